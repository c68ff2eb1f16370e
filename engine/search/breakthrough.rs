//! Breakthroughs in pawn endings. They give pawns away before one queens, so every way to search less would hide them.

use lucena::{BitBoard, Board, Piece, Square};

use super::moves::Candidate;
use crate::eval::geometry::{distance, forward, is_pawn_ending, queening_square, rank_of, ranks};

/// In a pawn ending, the squares of rank 6 or 7 to which the side to move can push a pawn that the enemy king cannot
/// catch.
#[inline(always)]
pub fn squares(board: &Board) -> BitBoard {
    if is_pawn_ending(board) { runaway_pushes(board) } else { BitBoard::EMPTY }
}

#[inline(always)]
pub fn is_breakthrough(board: &Board, candidate: Candidate) -> bool {
    candidate.kind == Piece::Pawn as u8 && squares(board).has(candidate.mv.to())
}

#[inline(never)]
fn runaway_pushes(board: &Board) -> BitBoard {
    let us = board.side_to_move();
    let pushes = (forward(us, board.colored_pieces(us, Piece::Pawn)) & ranks(us, 6, 7)) - board.occupied();
    let outruns_king =
        |to: &Square| distance(board.king(!us), queening_square(us, *to)) > 9 - rank_of(us, *to);
    pushes.iter().filter(outruns_king).collect()
}
