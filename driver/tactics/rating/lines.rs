//! The bishops, rooks and queens that are lined up with a square.

use cozy_chess::{get_between_rays, get_bishop_rays, get_rook_rays};
use lucena::{BitBoard, Board, Color, Piece, Square};

/// Those of `color` that would attack `square` if nothing stood in between.
pub fn aimed_at(board: &Board, square: Square, color: Color) -> BitBoard {
    let or_queens = |piece| board.pieces(piece) | board.pieces(Piece::Queen);
    let sliders = (get_bishop_rays(square) & or_queens(Piece::Bishop))
        | (get_rook_rays(square) & or_queens(Piece::Rook));
    sliders & board.colors(color)
}

/// The pieces of either side that stand alone between `square` and a piece of `color` aimed at it.
pub fn blockers(board: &Board, square: Square, color: Color) -> BitBoard {
    let between = aimed_at(board, square, color)
        .into_iter()
        .map(|from| get_between_rays(from, square) & board.occupied());
    between.filter(|pieces| pieces.len() == 1).fold(BitBoard::EMPTY, |all, piece| all | piece)
}
