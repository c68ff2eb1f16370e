//! Material and distance as players count them. The evaluation has its own, in the weights.

use crate::{BitBoard, Board, Color, Piece, Square};

/// In pawns. The king outranks everything.
pub fn value(piece: Piece) -> i32 {
    [1, 3, 3, 5, 9, 100][piece as usize]
}

/// The value of what is on a square: 0 if it is empty.
pub fn value_on(board: &Board, square: Square) -> i32 {
    board.piece_on(square).map_or(0, value)
}

/// The knights, bishops, rooks and queens of both sides.
pub fn pieces(board: &Board) -> BitBoard {
    board.occupied() - board.pieces(Piece::Pawn) - board.pieces(Piece::King)
}

/// The material balance for `color`, in pawns.
pub fn lead(board: &Board, color: Color) -> i32 {
    let count = |color, piece| board.colored_pieces(color, piece).len() as i32;
    Piece::ALL.into_iter().map(|piece| value(piece) * (count(color, piece) - count(!color, piece))).sum()
}

/// In king moves (Chebyshev distance).
pub fn distance(a: Square, b: Square) -> i32 {
    (a.file() as i32 - b.file() as i32).abs().max((a.rank() as i32 - b.rank() as i32).abs())
}
