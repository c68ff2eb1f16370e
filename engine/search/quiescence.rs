//! Quiescence search: at the end of a line, captures are played out, so that no position is judged in the
//! middle of an exchange.

use lucena::{Board, Piece};

use super::Bound;
use super::moves::Packed;
use super::node::NodeType;
use super::params::quiescence;
use super::picker::{Batches, MovePicker};
use super::prospects::checks_directly;
use super::score::{DRAW, NO_SCORE, is_decisive, is_loss, mated_in};
use super::see::see_at_least;
use super::threats::Threats;
use super::transposition::Entry;
use super::worker::{Worker, adjusted};
use crate::cpu::at_full_speed;

/// So shallow a search overstates by how much it beat beta.
#[inline(always)]
fn damped(score: i32, beta: i32) -> i32 {
    if is_decisive(score) || is_decisive(beta) {
        score
    } else {
        beta + (score - beta) * quiescence::kept_percent() / 100
    }
}

impl Worker<'_> {
    #[inline(never)]
    pub fn quiesce<N: NodeType>(&mut self, board: &Board, alpha: i32, beta: i32, ply: usize) -> i32 {
        at_full_speed!(quiescence_search, || self.play_out_captures::<N>(board, alpha, beta, ply))
    }

    #[inline(always)]
    fn play_out_captures<N: NodeType>(
        &mut self,
        board: &Board,
        mut alpha: i32,
        beta: i32,
        ply: usize,
    ) -> i32 {
        if N::PV {
            self.root.clear_pv(ply);
        }
        if let Some(score) = self.settled_score(board, ply) {
            return score;
        }
        let key = self.frame(ply).tt_key();
        // This is found while the table's entry is on its way from memory.
        let correction = self.memory.corrections.get(self.features(board, ply));
        let known = self.tt.probe(key, ply);
        if !N::PV && known.settles(beta) && !known.mates_too_late(board.halfmove_clock(), ply) {
            return known.score;
        }

        // Unless it is in check, the side to move may stand pat: keep its evaluation and take nothing.
        let in_check = !board.checkers().is_empty();
        let mut found = Entry { was_pv: known.was_pv, ..Entry::NONE };
        let (mut best_score, mut evaluation) = (mated_in(ply), NO_SCORE);
        if !in_check {
            found.evaluation =
                if known.evaluation == NO_SCORE { self.evaluate(board) } else { known.evaluation };
            evaluation = adjusted(board, found.evaluation, correction);
            best_score = if !N::PV && known.settles(evaluation) && !is_decisive(known.score) {
                known.score
            } else {
                evaluation
            };
            if best_score >= beta {
                if known.evaluation == NO_SCORE {
                    self.tt.store(key, ply, found);
                }
                return damped(best_score, beta);
            }
            alpha = alpha.max(best_score);
        }
        self.frame_mut(ply).evaluation = evaluation;

        let has_move =
            known.mv.is_some() && (in_check || known.mv.is_noisy(board)) && board.is_legal(known.mv.unpack());
        let mut picker = MovePicker::all(if has_move { known.mv } else { Packed::NONE });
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
                if (tried >= quiescence::moves() && !is_recapture)
                    || is_underpromotion
                    || self.overlooks(board, mv, ply)
                {
                    continue;
                }
                self.prefetch(board, ply, candidate);
                let lack =
                    if in_check || is_recapture { -1 } else { alpha - evaluation - quiescence::futility() };
                let needed = match lack {
                    ..0 => quiescence::least_see(),
                    _ if is_decisive(alpha) || checks_directly(board, candidate) => 1,
                    _ => (lack * quiescence::lack_percent() / 100).max(1),
                };
                if !see_at_least(board, candidate, needed) {
                    continue;
                }
            }
            tried += 1;
            let mut next = board.clone();
            self.play(&mut next, ply, candidate, tried);
            let score = -self.quiesce::<N>(&next, -beta, -alpha, ply + 1);
            if self.stopped {
                return DRAW;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, found.mv) = (score, mv);
                if N::PV {
                    self.root.extend_pv(ply, mv);
                }
                if score >= beta {
                    break;
                }
            }
        }

        let bound = if best_score >= beta { Bound::Lower } else { Bound::Upper };
        if bound == Bound::Lower {
            best_score = damped(best_score, beta);
        }
        self.tt.store(key, ply, Entry { score: best_score, bound: Some(bound), depth: 0, ..found });
        best_score
    }
}
