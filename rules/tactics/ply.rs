//! One move of a game, with the positions before and after it.

use crate::exchange::immediate_gain;
use crate::{Color, Game, Move, Piece, Position, Square};

#[derive(Clone, Copy, Debug)]
pub struct Ply<'a> {
    /// Its place in the game, from 0.
    pub index: usize,
    pub before: &'a Position,
    pub mv: Move,
    pub after: &'a Position,
}

impl<'a> Ply<'a> {
    /// # Panics
    /// If the game has no such move.
    pub fn of(game: &'a Game, index: usize) -> Self {
        let positions = game.positions();
        Self { index, before: &positions[index], mv: game.moves()[index], after: &positions[index + 1] }
    }

    pub fn mover(&self) -> Color {
        self.before.side_to_move()
    }

    /// The piece that moves: a pawn for a promotion, and the king for castling.
    pub fn piece(&self) -> Piece {
        self.before.board().piece_on(self.mv.from).expect("a legal move moves a piece")
    }

    /// Where that piece lands.
    pub fn to(&self) -> Square {
        self.before.landing_square(self.mv)
    }

    pub fn captured(&self) -> Option<Piece> {
        self.before.captured_by(self.mv)
    }

    /// Where the captured piece stood, which en passant is not where the capturer lands.
    pub fn captured_square(&self) -> Option<Square> {
        let enemy = !self.mover();
        (self.before.board().colors(enemy) - self.after.board().colors(enemy)).next_square()
    }

    pub fn captures_on(&self, square: Square) -> bool {
        self.mv.to == square && self.captured().is_some()
    }

    pub fn gives_check(&self) -> bool {
        self.after.in_check()
    }

    /// What it takes and what it promotes to, in pawns.
    pub fn material(&self) -> i32 {
        immediate_gain(self.before, self.mv)
    }
}
