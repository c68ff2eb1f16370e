//! What the protocols share: the trait that each implements, and a record of the moves already sent.

use std::sync::LazyLock;

use lucena::support::{Error, Result, excerpt};
use lucena::{Color, Game, Move, Outcome, Position, Termination};

use super::player::{Action, Diagnostics, Fault, Identity, MoveRequest};
use super::spec::PlayerSpec;
use super::warning::Warning;
use crate::expect::Session;

/// Plays games with a program in one protocol. It starts the program whenever none is running.
pub trait Adapter: Send {
    fn identity(&self) -> Identity {
        Identity::default()
    }

    fn option_warnings(&self) -> Vec<Warning> {
        Vec::new()
    }

    /// Fails, with the reason, if the program cannot be given this opening.
    fn check_opening(&self, opening: &Game) -> Result<(), &'static str>;

    fn new_game(&mut self, opening: &Game, color: Color, seed: u64) -> Result<(), Fault>;

    fn choose(&mut self, request: &MoveRequest) -> Result<Action, Fault>;

    fn take_diagnostics(&mut self) -> Diagnostics {
        Diagnostics::default()
    }

    fn ponder(&mut self, _request: &MoveRequest) {}

    fn game_over(&mut self, _outcome: Outcome) -> Result<(), Fault> {
        Ok(())
    }

    fn command(&mut self, _game: &Game, _command: &str) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    fn set_option(&mut self, name: &str, _value: &str) -> Result<(), Fault> {
        Err(Error::input(format!("a program with prompts has no option `{name}`")).into())
    }

    fn raw_session(&mut self, game: &Game) -> Result<&mut Session, Fault>;

    fn last_output(&self) -> Option<String>;

    /// The settings for later games and restarts.
    fn spec_mut(&mut self) -> &mut PlayerSpec;

    /// Ends the program, so that no late output of it reaches a later game.
    fn terminate(&mut self);
}

/// The start position and the moves that a program has been sent, or has played itself.
#[derive(Default)]
pub struct SentGame {
    start: Option<Position>,
    moves: Vec<Move>,
}

impl SentGame {
    /// How many of the game's plies the program has, or `None` if what it has is not a prefix of this game.
    pub fn plies_sent(&self, game: &Game) -> Option<usize> {
        let is_prefix = self.start.as_ref() == Some(game.start()) && game.moves().starts_with(&self.moves);
        if is_prefix { Some(self.moves.len()) } else { None }
    }

    pub fn set(&mut self, game: &Game) {
        self.start = Some(game.start().clone());
        game.moves().clone_into(&mut self.moves);
    }

    /// Adds a move that the program itself played.
    pub fn push(&mut self, mv: Move) {
        self.moves.push(mv);
    }
}

/// The moves from ply `first` on, each with the position that it is played in.
pub fn moves_from(game: &Game, first: usize) -> impl Iterator<Item = (&Position, Move)> {
    game.positions()[first..].iter().zip(game.moves()[first..].iter().copied())
}

/// Parses `text`, the move in the `answer` of the program `name`. An illegal move forfeits the game.
pub fn read_move(name: &str, position: &Position, text: &str, answer: &str) -> Result<Move, Fault> {
    position.parse_move(text).map_err(|error| {
        let message = format!("{name} answered `{}`, an illegal move: {error}", excerpt(answer));
        Fault::Forfeit(Termination::IllegalMove, message)
    })
}

pub fn is_startpos(position: &Position) -> bool {
    static START: LazyLock<Position> = LazyLock::new(Position::startpos);
    *position == *START
}
