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

    /// The clock that the referee keeps for it.
    fn control(&self) -> Option<TimeControl> {
        None
    }

    /// Its `st=`, and the `timemargin=` by which it may overstep that.
    fn movetime(&self) -> Option<(Duration, Duration)> {
        None
    }

    /// Refuses a game that it could not be brought into.
    fn check_opening(&self, _opening: &Game) -> Result<()> {
        Ok(())
    }

    /// No clock runs during this.
    fn new_game(&mut self, _opening: &Game, _color: Color, _seed: Seed) -> Result<(), Fault> {
        Ok(())
    }

    /// Takes a turn. The game need not follow from the last one that it saw: moves may have been taken back.
    fn choose(&mut self, turn: &Turn, opponent: &mut dyn Player) -> Result<Action, Fault>;

    /// What came with its last move.
    fn take_asides(&mut self) -> Asides {
        Asides::default()
    }

    /// What is wrong with its options. These were printed as it started.
    fn option_warnings(&self) -> Vec<Warning> {
        Vec::new()
    }

    /// Whether a move of its own is to come, so that its opponent has something to ponder on.
    fn will_reply(&self) -> bool {
        true
    }

    /// It has moved, and may think during the opponent's `turn`. This returns at once.
    fn ponder(&mut self, _turn: &Turn) {}

    fn game_over(&mut self, _outcome: Outcome) {}

    /// Its answer to a person's command such as `reload`, or `None` if it has no such command.
    fn command(&mut self, _game: &Game, _command: &str) -> Result<Option<String>> {
        Ok(None)
    }

    /// Changes an option between two games.
    fn set_option(&mut self, _name: &str, _value: &str) -> Result<()> {
        Err(Error::input(format!("{} has no options", self.name())))
    }

    /// Its program, at the game's position, for someone else to talk to. It finds its way back by itself.
    fn lend(&mut self, _game: &Game) -> Result<&mut Session> {
        Err(Error::run(format!("{} is no program to talk to", self.name())))
    }

    /// What its program last printed, on lines of their own, to end a message with.
    fn last_output(&self) -> String {
        String::new()
    }

    fn set_timeout(&mut self, _timeout: Duration) {}
}

pub struct Turn<'a> {
    pub game: &'a Game,
    /// White's and Black's.
    pub clocks: [Option<Clock>; 2],
}

impl Turn<'_> {
    /// The mover's clock.
    pub fn clock(&self) -> Option<Clock> {
        self.clocks[self.game.position().side_to_move() as usize]
    }

    /// How long a program may take over this turn.
    pub(super) fn wait(&self, limits: &Limits, timeout: Duration) -> Wait<'static> {
        match self.clock() {
            Some(clock) => Wait::at_most(clock.allowance(), "a move"),
            None => Wait::while_alive(limits.movetime.unwrap_or_default(), timeout, "a move"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A program's move comes with a thought, even an empty one, and is timed in the PGN.
    Move(Move, Option<Thought>),
    /// Back to the mover's last turn.
    Undo,
    Resign,
    /// Leaves the game unfinished.
    Quit,
}

/// What a program said about its move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thought {
    /// The last exact score, and its depth.
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub seldepth: Option<u32>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub hashfull: Option<u32>,
    pub tbhits: Option<u64>,
    /// By its own clock.
    pub time: Option<Duration>,
}

#[derive(Debug, Default)]
pub struct Asides {
    pub warnings: Vec<Warning>,
    /// Its program's lines, if its spec asks to keep them.
    pub output: Vec<String>,
}

/// What a program says of itself as it starts.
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
    /// The player loses the game. The message names it, and its first line stands alone.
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
}

impl Seed {
    /// `own` is the player's `seed=`, which counts before the run's.
    pub fn for_player(self, own: Option<u64>, color: Color) -> u64 {
        // An odd constant with well-spread bits, so that neighbouring runs share no game.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        let base = own.or(self.run).unwrap_or_else(rand::random);
        base.wrapping_add(self.game.wrapping_mul(2).wrapping_add(color as u64).wrapping_mul(STRIDE))
    }
}
