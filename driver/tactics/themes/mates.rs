//! Patterns of checkmate.

use cozy_chess::get_king_moves;
use lucena::{Piece, Rank};

use crate::tactics::Puzzle;

/// Mate along the home rank, with the king shut in by its own men alone.
pub fn back_rank(puzzle: &Puzzle) -> bool {
    let (position, loser) = (puzzle.line().position(), !puzzle.solver());
    let board = position.board();
    let (king, home) = (board.king(loser), Rank::First.relative_to(loser).bitboard());
    let mut ways_out = (get_king_moves(king) - home).into_iter();
    puzzle.ends_in_mate()
        && home.has(king)
        && !board.checkers().is_disjoint(home)
        && ways_out
            .all(|square| board.colors(loser).has(square) && position.attackers(square, !loser).is_empty())
}

/// Mate by a knight, with the king's own men on every square around it.
pub fn smothered(puzzle: &Puzzle) -> bool {
    let (board, loser) = (puzzle.line().position().board(), !puzzle.solver());
    puzzle.ends_in_mate()
        && !board.checkers().is_disjoint(board.pieces(Piece::Knight))
        && get_king_moves(board.king(loser)).is_subset(board.colors(loser))
}
