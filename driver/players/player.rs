//! What the referee asks of a player, and what it may answer.

use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Color, Game, Move, Outcome, Termination};

use super::limits::{Clock, Limits, TimeControl};
use super::option::{self, EngineOption};
use super::score::Score;
use super::warning::Warning;
use crate::expect::{Failure, Session, Wait};

pub trait Player {
    fn name(&self) -> &str;

    fn identity(&self) -> Identity {
        Identity::default()
    }

    /// Its time control. The referee keeps the clock.
    fn control(&self) -> Option<TimeControl> {
        None
    }

    /// Its `st=`, and the `timemargin=` by which it may overstep that.
    fn movetime(&self) -> Option<(Duration, Duration)> {
        None
    }

    /// Fails if it cannot be given this opening.
    fn check_opening(&self, _opening: &Game) -> Result<()> {
        Ok(())
    }

    /// No clock runs during this.
    fn new_game(&mut self, _opening: &Game, _color: Color, _seed: Seed) -> Result<(), Fault> {
        Ok(())
    }

    /// Chooses a move or another action. The game need not continue the last one it saw: moves may have been taken
    /// back.
    fn choose(&mut self, request: &MoveRequest, opponent: &mut dyn Player) -> Result<Action, Fault>;

    /// The warnings and output of its last move.
    fn take_diagnostics(&mut self) -> Diagnostics {
        Diagnostics::default()
    }

    /// The warnings about its options, which were printed when it started.
    fn option_warnings(&self) -> Vec<Warning> {
        Vec::new()
    }

    /// Lets it ponder after its move; `request` is the opponent's. Returns at once.
    fn ponder(&mut self, _request: &MoveRequest) {}

    fn game_over(&mut self, _outcome: Outcome) {}

    /// Its answer to a person's command such as `reload`, or `None` if it has no such command.
    fn command(&mut self, _game: &Game, _command: &str) -> Result<Option<String>> {
        Ok(None)
    }

    /// Changes an option between two games.
    fn set_option(&mut self, _name: &str, _value: &str) -> Result<()> {
        Err(Error::input(format!("{} has no options", self.name())))
    }

    /// Direct access to its program, set to the game's position. The player resynchronises before its next move.
    fn raw_session(&mut self, _game: &Game) -> Result<&mut Session> {
        Err(Error::run(format!("{} is not a program", self.name())))
    }

    /// Its program's last output, to append to an error message.
    fn last_output(&self) -> String {
        String::new()
    }

    fn set_timeout(&mut self, _timeout: Duration) {}
}

pub struct MoveRequest<'a> {
    pub game: &'a Game,
    /// White's and Black's.
    pub clocks: [Option<Clock>; 2],
}

impl MoveRequest<'_> {
    /// The mover's clock.
    pub fn clock(&self) -> Option<Clock> {
        self.clocks[self.game.position().side_to_move() as usize]
    }

    /// How long to wait for a program's move.
    pub(super) fn wait(&self, limits: &Limits, timeout: Duration) -> Wait<'static> {
        match self.clock().filter(Clock::runs_in_real_time) {
            Some(clock) => Wait::at_most(clock.allowance(), "a move"),
            None => Wait::until_silent(limits.movetime.unwrap_or_default(), timeout, "a move"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A program's move always has search information, if only empty, and its time goes into the PGN.
    Move(Move, Option<SearchInfo>),
    /// A legal move from a book, which costs no time and earns no increment.
    BookMove(Move),
    /// Takes back the last two plies.
    Undo,
    Resign,
    /// Ends the game in a draw that the opponent has accepted.
    AgreeDraw,
    /// Leaves the game unfinished.
    Quit,
}

/// What an engine reported about its search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchInfo {
    /// The last exact score, and its depth.
    pub score: Option<Score>,
    pub depth: Option<u32>,
    /// The last score and the last depth of the best line, though the score be only a bound, or the depth unfinished.
    pub last_score: Option<Score>,
    pub last_depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub hashfull: Option<u32>,
    pub tbhits: Option<u64>,
    /// As the engine measured it.
    pub time: Option<Duration>,
}

#[derive(Debug, Default)]
pub struct Diagnostics {
    pub warnings: Vec<Warning>,
    /// The engine's output, if `Conduct::keeps_output` is set.
    pub output: Vec<String>,
}

/// What an engine declares in its handshake.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub name: Option<String>,
    pub author: Option<String>,
    pub options: Vec<EngineOption>,
}

impl Identity {
    pub fn default_of(&self, option: &str) -> Option<&str> {
        option::find(&self.options, option)?.default.as_deref()
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    /// The player loses the game. The message names it, and its first line is a complete summary.
    Forfeit(Termination, String),
    /// The whole run stops.
    Abort(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Abort(error)
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Timeout(message) => Self::Forfeit(Termination::Timeout, message),
            Failure::Ended(message, _) => Self::Forfeit(Termination::Crash, message),
            Failure::Interrupted => Self::Abort(Error::Interrupted),
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Fault::from(failure).into()
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Forfeit(_, message) => Self::Run(message),
            Fault::Abort(error) => error,
        }
    }
}

/// Where a game's random choices come from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seed {
    /// `--seed`. Without it, and without a seed of the player's own, the choices do not repeat.
    pub run: Option<u64>,
    /// The game's number.
    pub game: u64,
    /// The number of its opening, which the games of a pair share.
    pub opening: u64,
}

impl Seed {
    /// For a game that shares its opening with no other.
    pub const fn new(run: Option<u64>, game: u64) -> Self {
        Self { run, game, opening: game }
    }

    /// The same for both players, in every game of this opening.
    pub fn for_opening(self, own: Option<u64>) -> u64 {
        Self { game: self.opening, ..self }.for_player(own, Color::White)
    }

    /// `own` is the player's `seed=`, which overrides the run's.
    pub fn for_player(self, own: Option<u64>, color: Color) -> u64 {
        // An odd constant with well-spread bits, so that neighbouring runs share no game.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        let base = own.or(self.run).unwrap_or_else(rand::random);
        base.wrapping_add(self.game.wrapping_mul(2).wrapping_add(color as u64).wrapping_mul(STRIDE))
    }
}
