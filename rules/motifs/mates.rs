//! Patterns of checkmate.

use cozy_chess::get_king_moves;

use crate::{Move, Piece, Position, Rank};

/// Of several promotions that mate, the queen's.
pub fn mate_in_one(position: &Position) -> Option<Move> {
    let mates = position.legal_moves().into_iter().filter(|&mv| position.after(mv).is_checkmate());
    mates.max_by_key(|mv| mv.promotion)
}

/// Mate along the home rank, with the king shut in by its own men alone.
pub fn back_rank(position: &Position) -> bool {
    let (board, loser) = (position.board(), position.side_to_move());
    let (king, home) = (board.king(loser), Rank::First.relative_to(loser).bitboard());
    let mut ways_out = (get_king_moves(king) - home).into_iter();
    position.is_checkmate()
        && home.has(king)
        && !board.checkers().is_disjoint(home)
        && ways_out
            .all(|square| board.colors(loser).has(square) && position.attackers(square, !loser).is_empty())
}

/// Mate by a knight, with the king's own men on every square around it.
pub fn smothered(position: &Position) -> bool {
    let (board, loser) = (position.board(), position.side_to_move());
    position.is_checkmate()
        && !board.checkers().is_disjoint(board.pieces(Piece::Knight))
        && get_king_moves(board.king(loser)).is_subset(board.colors(loser))
}
