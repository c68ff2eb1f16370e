//! At the end of a line, captures are played out, so that no position is judged in the middle of an exchange.

use lucena::{Board, Piece};

use super::Bound;
use super::exchange::gains_at_least;
use super::moves::Packed;
use super::node::Kind;
use super::params::quiescence::*;
use super::picker::{Batches, Picker};
use super::score::{DRAW, NO_SCORE, is_loss, is_mate, mated_in};
use super::table::Entry;
use super::threats::Threats;
use super::worker::{Worker, adjusted};
use crate::cpu::at_full_speed;

impl Worker<'_> {
    #[inline(never)]
    pub fn quiesce<K: Kind>(&mut self, board: &Board, alpha: i32, beta: i32, ply: usize) -> i32 {
        at_full_speed(
            #[inline(always)]
            || self.play_out_captures::<K>(board, alpha, beta, ply),
        )
    }

    #[inline(always)]
    fn play_out_captures<K: Kind>(&mut self, board: &Board, mut alpha: i32, beta: i32, ply: usize) -> i32 {
        if K::PV {
            self.root.enter_main_line(ply);
        }
        if let Some(score) = self.settled_score(board, ply) {
            return score;
        }
        let key = self.frame(ply).table_key();
        let known = self.table.probe(key, ply);
        if !K::PV && known.settles(beta) && !known.mates_too_late(board.halfmove_clock(), ply) {
            return known.score;
        }

        // Unless it is in check, the side to move may stand on its evaluation and take nothing.
        let in_check = !board.checkers().is_empty();
        let mut found = Entry { was_pv: known.was_pv, ..Entry::NONE };
        let (mut best_score, mut evaluation) = (mated_in(ply), NO_SCORE);
        if !in_check {
            let correction = self.memory.corrections.get(self.features(board, ply));
            found.evaluation =
                if known.evaluation == NO_SCORE { self.evaluate(board) } else { known.evaluation };
            evaluation = adjusted(board, found.evaluation, correction);
            best_score = if !K::PV && known.settles(evaluation) && !is_mate(known.score) {
                known.score
            } else {
                evaluation
            };
            if best_score >= beta {
                if known.evaluation == NO_SCORE {
                    self.table.store(key, ply, found);
                }
                return if is_mate(beta) { best_score } else { (best_score + beta) / 2 };
            }
            alpha = alpha.max(best_score);
        }
        self.frame_mut(ply).evaluation = evaluation;

        let has_move =
            known.mv.is_some() && (in_check || known.mv.is_noisy(board)) && board.is_legal(known.mv.unpack());
        let mut picker = Picker::all(if has_move { known.mv } else { Packed::NONE });
        if in_check {
            self.frame_mut(ply).threats = Threats::of(board);
        } else {
            picker.only_noisy();
        }
        let (last, mut tried) = (self.before(ply, 1).played, 0);
        let mut batches = Batches::default();
        while let Some(candidate) = picker.next(board, || self.ordering(ply), &mut batches) {
            let mv = candidate.mv;
            if !is_loss(best_score) {
                picker.skip_quiets();
                let is_recapture = last.noisy && last.mv.to() == mv.to();
                let is_underpromotion = mv.promotion().is_some_and(|piece| piece != Piece::Queen);
                if (tried >= MOVES && !is_recapture) || is_underpromotion || self.overlooks(board, mv, ply) {
                    continue;
                }
                let is_far_behind = !in_check && !is_recapture && evaluation + FUTILITY <= alpha;
                if !gains_at_least(board, candidate, if is_far_behind { 1 } else { LEAST_EXCHANGE }) {
                    continue;
                }
            }
            tried += 1;
            let mut next = board.clone();
            self.play(&mut next, ply, candidate);
            let score = -self.quiesce::<K>(&next, -beta, -alpha, ply + 1);
            if self.stopped {
                return DRAW;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, found.mv) = (score, mv);
                if K::PV {
                    self.root.extend_main_line(ply, mv);
                }
                if score >= beta {
                    break;
                }
            }
        }

        let bound = if best_score >= beta { Bound::Lower } else { Bound::Upper };
        self.table.store(key, ply, Entry { score: best_score, bound: Some(bound), depth: 0, ..found });
        best_score
    }
}
