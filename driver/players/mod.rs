//! Whoever can take a side in a game, behind one trait.

mod builtin;
mod known;
mod limits;
pub mod locate;
mod program;
mod prompt;
mod score;
mod spec;
pub mod uci;
mod xboard;

use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Color, Game, Move, Outcome, Position, Termination};

use crate::expect::{Failure, Session, Wait, printable};
pub use limits::{Clock, Limits, TimeControl, parse_seconds};
pub use locate::engine_path;
pub use prompt::shipped_files;
pub use score::Score;
pub use spec::{Kind, PlayerSpec, distinguish, split_words};

pub trait Player {
    fn name(&self) -> &str;

    /// The clock that the referee keeps for it.
    fn control(&self) -> Option<TimeControl> {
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

    fn game_over(&mut self, _outcome: Outcome) {}

    /// Its answer to a person's command such as `reload`, or `None` if it has no such command.
    fn command(&mut self, _game: &Game, _command: &str) -> Result<Option<String>> {
        Ok(None)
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
    fn wait(&self, limits: &Limits, timeout: Duration) -> Wait<'static> {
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
    pub score: Option<Score>,
    pub depth: Option<u32>,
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

/// Reads the move `text` from the `answer` of the program `name`.
fn read_move(name: &str, position: &Position, text: &str, answer: &str) -> Result<Move, Fault> {
    position.parse_move(text).map_err(|error| {
        let message = format!("{name} answered `{}`, an illegal move: {error}", printable(answer));
        Fault::Forfeit(Termination::IllegalMove, message)
    })
}

fn is_usual_start(position: &Position) -> bool {
    static START: std::sync::LazyLock<Position> = std::sync::LazyLock::new(Position::startpos);
    *position == *START
}
