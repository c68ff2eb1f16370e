//! What the protocols share: how a game is held with a program, and how much of it the program has been told.

use std::sync::LazyLock;
use std::time::Duration;

use lucena::support::{Error, Result, excerpt};
use lucena::{Color, Game, Move, Outcome, Position, Termination};

use super::player::{Action, Asides, Fault, Identity, Turn};
use crate::expect::Session;

/// One protocol's way to hold a game with a program. It starts the program whenever none is running.
pub trait Conversation: Send {
    fn identity(&self) -> Identity {
        Identity::default()
    }

    /// Refuses a game that the program could not be brought into, and says why.
    fn check_opening(&self, opening: &Game) -> Result<(), &'static str>;

    fn new_game(&mut self, opening: &Game, color: Color, seed: u64) -> Result<(), Fault>;

    fn choose(&mut self, turn: &Turn) -> Result<Action, Fault>;

    fn take_asides(&mut self) -> Asides {
        Asides::default()
    }

    fn ponder(&mut self, _turn: &Turn) {}

    fn game_over(&mut self, _outcome: Outcome) -> Result<(), Fault> {
        Ok(())
    }

    fn command(&mut self, _game: &Game, _command: &str) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    fn set_option(&mut self, name: &str, _value: &str) -> Result<(), Fault> {
        Err(Error::input(format!("a program with prompts has no option `{name}`")).into())
    }

    fn lend(&mut self, game: &Game) -> Result<&mut Session, Fault>;

    fn last_output(&self) -> Option<String>;

    fn set_timeout(&mut self, timeout: Duration);

    /// Ends the program, so that nothing it still has to say reaches a later game.
    fn hang_up(&mut self);
}

/// How much of a game a program has been told.
#[derive(Default)]
pub struct Known {
    start: Option<Position>,
    moves: Vec<Move>,
}

impl Known {
    /// How many of the game's moves it knows, or `None` if what it knows does not lead to this game.
    pub fn plies_of(&self, game: &Game) -> Option<usize> {
        let leads_there = self.start.as_ref() == Some(game.start()) && game.moves().starts_with(&self.moves);
        leads_there.then_some(self.moves.len())
    }

    pub fn set(&mut self, game: &Game) {
        self.start = Some(game.start().clone());
        game.moves().clone_into(&mut self.moves);
    }

    /// Adds a move of its own.
    pub fn push(&mut self, mv: Move) {
        self.moves.push(mv);
    }
}

/// The moves from ply `first` on, each with the position that it is played in.
pub fn moves_from(game: &Game, first: usize) -> impl Iterator<Item = (&Position, Move)> {
    game.positions()[first..].iter().zip(game.moves()[first..].iter().copied())
}

/// Reads the move `text` from the `answer` of the program `name`.
pub fn read_move(name: &str, position: &Position, text: &str, answer: &str) -> Result<Move, Fault> {
    position.parse_move(text).map_err(|error| {
        let message = format!("{name} answered `{}`, an illegal move: {error}", excerpt(answer));
        Fault::Forfeit(Termination::IllegalMove, message)
    })
}

pub fn is_usual_start(position: &Position) -> bool {
    static START: LazyLock<Position> = LazyLock::new(Position::startpos);
    *position == *START
}
