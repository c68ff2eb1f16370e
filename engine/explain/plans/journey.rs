//! The moves of one piece or pawn along a line.

use lucena::exchange::is_en_prise;
use lucena::{Color, Game, Move, Piece, Position, Square};

use super::candidate::{Aim, Candidate};
use crate::explain::board::turn_of;

pub struct Journey<'a> {
    pub line: &'a Game,
    pub side: Color,
    pub piece: Piece,
    /// Where it stands at the line's start.
    pub origin: Square,
    /// The plies at which it moves, until it is taken or castles.
    pub plies: Vec<usize>,
}

impl<'a> Journey<'a> {
    /// `None` if the square is empty.
    pub fn of(line: &'a Game, origin: Square) -> Option<Self> {
        let (side, piece) = line.start().piece_on(origin)?;
        let (mut square, mut plies) = (origin, Vec::new());
        for (ply, (position, &mv)) in line.positions().iter().zip(line.moves()).enumerate() {
            if mv.from == square && !position.is_castling(mv) {
                square = mv.to;
                plies.push(ply);
            }
            if line.positions()[ply + 1].piece_on(square) != Some((side, piece)) {
                break;
            }
        }
        Some(Self { line, side, piece, origin, plies })
    }

    /// The piece's first few moves.
    pub fn moves(&self, steps: usize) -> Vec<Move> {
        self.plies[..steps].iter().map(|&ply| self.line.moves()[ply]).collect()
    }

    /// The line's position just after so many of the piece's moves, one at least.
    pub fn after(&self, steps: usize) -> &Position {
        &self.line.positions()[self.plies[steps - 1] + 1]
    }

    /// How many moves the piece makes before it first captures, promotes, answers a check or flees from an attack.
    pub fn free_steps(&self) -> usize {
        let is_free = |&&ply: &&usize| {
            let (position, mv) = (&self.line.positions()[ply], self.line.moves()[ply]);
            let flees = self.piece != Piece::Pawn && is_en_prise(position, mv.from);
            position.captured_by(mv).is_none() && mv.promotion.is_none() && !position.in_check() && !flees
        };
        self.plies.iter().take_while(is_free).count()
    }

    /// The line's start with only these steps made, if they are legal there. A sentence is read against the board as
    /// it stands, so what it says must hold here as well as in the line.
    pub fn on_board(&self, steps: usize) -> Option<Position> {
        let mut position = self.line.start().clone();
        for &ply in &self.plies[..steps] {
            position = turn_of(&position, self.side)?;
            let (mv, in_line) = (self.line.moves()[ply], &self.line.positions()[ply]);
            let is_possible = position.is_legal(mv) && !position.is_castling(mv);
            if !is_possible || position.captured_by(mv) != in_line.captured_by(mv) {
                return None;
            }
            position.play(mv);
        }
        Some(position)
    }

    /// Whether what stands on a square at the line's start has stayed there up to this ply.
    pub fn has_stayed(&self, square: Square, ply: usize) -> bool {
        let standing = self.line.start().piece_on(square);
        self.line.positions()[..=ply].iter().all(|position| position.piece_on(square) == standing)
    }

    pub fn candidate(&self, steps: usize, aim: Aim) -> Candidate {
        Candidate { side: self.side, moves: self.moves(steps), aim }
    }
}
