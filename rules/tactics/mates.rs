//! The mates in which the king's own pieces take its squares away.

use cozy_chess::get_king_moves;

use super::line::{Gain, Line};
use super::{Finding, Motif};
use crate::{Piece, Rank};

pub fn back_rank_mate(line: &Line, gain: &Gain) -> Option<Finding> {
    let (board, loser) = (gain.ply.after.board(), !line.winner());
    let (king, back_rank) = (board.king(loser), Rank::First.relative_to(loser).bitboard());
    let is_on_back_rank = back_rank.has(king) && !board.checkers().is_disjoint(back_rank);
    let is_shut_in = (get_king_moves(king) - back_rank).is_subset(board.colors(loser));
    (gain.is_mate() && is_on_back_rank && is_shut_in).then(|| gain.ply.shows(Motif::BackRankMate))
}

pub fn smothered_mate(line: &Line, gain: &Gain) -> Option<Finding> {
    let (board, loser) = (gain.ply.after.board(), !line.winner());
    let is_by_knight = !board.checkers().is_disjoint(board.pieces(Piece::Knight));
    let is_surrounded = get_king_moves(board.king(loser)).is_subset(board.colors(loser));
    (gain.is_mate() && is_by_knight && is_surrounded).then(|| gain.ply.shows(Motif::SmotheredMate))
}
