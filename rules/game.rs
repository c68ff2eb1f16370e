//! A game's history, and the outcome that the rules give it.

use cozy_chess::{Color, Move};

use crate::{Outcome, Position, Termination};

/// A start position and the legal moves played from it.
///
/// ```
/// use lucena::{Game, Move, Position};
///
/// let there_and_back = ["g1f3", "g8f6", "f3g1", "f6g8"].map(|text| text.parse::<Move>().unwrap());
/// let mut game = Game::of(&Position::startpos(), &there_and_back).followed_by(&there_and_back);
/// assert_eq!((game.moves().len(), game.positions().len(), game.repetitions()), (8, 9, 3));
/// assert_eq!(game.outcome().unwrap().to_string(), "1/2-1/2 (threefold repetition)");
///
/// let last = game.undo().unwrap();
/// assert_eq!(game.outcome(), None);
/// game.play(last);
/// assert_eq!(game.position().key(), Game::new(game.start().clone()).position().key());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The game of these legal moves from `start`.
    pub fn of(start: &Position, moves: &[Move]) -> Self {
        Self::new(start.clone()).followed_by(moves)
    }

    /// The same game, with more legal moves.
    pub fn followed_by(mut self, moves: &[Move]) -> Self {
        moves.iter().for_each(|&mv| self.play(mv));
        self
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// Every position from the start to the current one: move `n` was played in position `n`.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a legal move; see [`Position::play`]. A game may go on past a draw that nobody claimed.
    pub fn play(&mut self, mv: Move) {
        self.positions.push(self.position().after(mv));
        self.moves.push(mv);
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// How often the current position has occurred, this time included.
    pub fn repetitions(&self) -> usize {
        let current = self.position();
        let key = current.key();
        let reversible = self.positions.iter().rev().take(current.halfmove_clock() as usize + 1);
        reversible.step_by(2).filter(|earlier| earlier.key() == key).count()
    }

    /// The outcome by the rules, if the game is over. A draw that could be claimed counts as claimed.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        let draw = if !position.has_legal_move() {
            if position.in_check() {
                return Some(Outcome::win(!position.side_to_move(), Termination::Checkmate));
            }
            Termination::Stalemate
        } else if !Color::ALL.into_iter().any(|color| position.has_mating_material(color)) {
            Termination::InsufficientMaterial
        } else if position.halfmove_clock() >= 100 {
            Termination::FiftyMoves
        } else if self.repetitions() >= 3 {
            Termination::ThreefoldRepetition
        } else {
            return None;
        };
        Some(Outcome::draw(draw))
    }

    /// [`Game::outcome`], or a draw once each side has made `max_moves` moves.
    #[doc(hidden)]
    pub fn outcome_within(&self, max_moves: Option<u32>) -> Option<Outcome> {
        let at_limit = max_moves.is_some_and(|limit| self.moves.len() / 2 >= limit as usize);
        self.outcome().or(at_limit.then_some(Outcome::draw(Termination::MoveLimit)))
    }
}

#[doc(hidden)]
impl Game {
    /// A hash of all its positions. Journals store it, so it must not change.
    pub fn key(&self) -> u64 {
        self.positions().iter().fold(0, |key: u64, position| key.rotate_left(7) ^ position.key())
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::startpos())
    }
}
