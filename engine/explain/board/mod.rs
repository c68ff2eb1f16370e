//! What a player sees on the board without calculating. A term counts roughly, to be fast, so sentences rest on these.

mod kings;
mod pawns;
mod pieces;

use lucena::measures::value;
use lucena::{BitBoard, Board, Color, Game, Position, Square};

pub use crate::eval::geometry::is_pawn_ending;
use crate::eval::geometry::pieces_of;
pub use kings::*;
pub use pawns::*;
pub use pieces::*;

/// In an ending, neither side's pieces are worth more than two rooks and a minor piece.
const MAX_ENDING_FORCE: i32 = 13;

pub fn those(squares: BitBoard, holds: impl Fn(Square) -> bool) -> BitBoard {
    squares.into_iter().filter(|&square| holds(square)).collect()
}

/// The value of a side's knights, bishops, rooks and queens, in pawns.
pub fn force(board: &Board, side: Color) -> i32 {
    pieces_of(board, side).into_iter().filter_map(|square| board.piece_on(square)).map(value).sum()
}

pub fn is_ending(board: &Board) -> bool {
    Color::ALL.into_iter().all(|side| force(board, side) <= MAX_ENDING_FORCE)
}

/// The position with this side to move. `None` if the other side is in check, and so cannot pass.
pub fn turn_of(position: &Position, side: Color) -> Option<Position> {
    if position.side_to_move() == side { Some(position.clone()) } else { position.after_null_move() }
}

/// Where the piece that stands on `square` before a ply of a line stood at the line's start.
pub fn origin(line: &Game, ply: usize, square: Square) -> Square {
    let owner = line.positions()[ply].board().color_on(square);
    let earlier = line.positions().iter().zip(&line.moves()[..ply]).rev();
    let own_moves = earlier.filter(|(position, _)| Some(position.side_to_move()) == owner);
    own_moves.fold(
        square,
        |square, (position, &mv)| {
            if position.landing_square(mv) == square { mv.from } else { square }
        },
    )
}
