//! Quiescence search: at the end of a line, captures are played out, so that no position is judged in the
//! middle of an exchange.

use lucena::{Board, Piece};

use super::Bound;
use super::alpha_beta::NodeType;
use super::move_picker::{MovePicker, PickerLists};
use super::movegen::is_legal;
use super::moves::PackedMove;
use super::params::quiescence;
use super::quiet_bonuses::checks_directly;
use super::score::{DRAW, NO_SCORE, is_decisive, is_loss, mated_in};
use super::see::see_at_least;
use super::threats::Threats;
use super::transposition::TtEntry;
use super::worker::{Worker, corrected_eval};
use crate::cpu::multiversion;

/// Pulls a fail high toward beta, since so shallow a search overstates its margin.
#[inline(always)]
fn toward_beta(score: i32, beta: i32) -> i32 {
    if is_decisive(score) || is_decisive(beta) {
        score
    } else {
        beta + (score - beta) * quiescence::kept_percent() / 100
    }
}

impl Worker<'_> {
    #[inline(never)]
    pub fn quiesce<N: NodeType>(&mut self, board: &Board, alpha: i32, beta: i32, ply: usize) -> i32 {
        multiversion!(quiescence_search, || self.qsearch::<N>(board, alpha, beta, ply))
    }

    #[inline(always)]
    fn qsearch<N: NodeType>(&mut self, board: &Board, mut alpha: i32, beta: i32, ply: usize) -> i32 {
        if N::PV {
            self.root.clear_pv(ply);
        }
        if let Some(score) = self.terminal_score(board, ply) {
            return score;
        }
        let key = self.stack(ply).tt_key();
        // Computed before the probe, while the prefetch is still in flight.
        let correction_keys = self.correction_keys(board, ply);
        self.data.corrections.prefetch(correction_keys);
        let entry = self.tt.probe(key, ply);
        if !N::PV && entry.is_conclusive(beta) && !entry.mates_too_late(board.halfmove_clock(), ply) {
            return entry.score;
        }

        // Unless it is in check, the side to move may stand pat: keep its evaluation instead of capturing.
        let in_check = !board.checkers().is_empty();
        let mut new_entry = TtEntry { was_pv: entry.was_pv, ..TtEntry::NONE };
        let (mut best_score, mut static_eval) = (mated_in(ply), NO_SCORE);
        if !in_check {
            new_entry.raw_eval =
                if entry.raw_eval == NO_SCORE { self.evaluate(board) } else { entry.raw_eval };
            static_eval =
                corrected_eval(board, new_entry.raw_eval, self.data.corrections.get(correction_keys));
            best_score = if !N::PV && entry.is_conclusive(static_eval) && !is_decisive(entry.score) {
                entry.score
            } else {
                static_eval
            };
            if best_score >= beta {
                if entry.raw_eval == NO_SCORE {
                    self.tt.store(key, ply, new_entry);
                }
                return toward_beta(best_score, beta);
            }
            alpha = alpha.max(best_score);
        }
        self.stack_mut(ply).static_eval = static_eval;

        let has_tt_move =
            entry.mv.is_some() && (in_check || entry.mv.is_noisy(board)) && is_legal(board, entry.mv);
        let mut picker = MovePicker::all(if has_tt_move { entry.mv } else { PackedMove::NONE });
        if in_check {
            self.stack_mut(ply).threats = Threats::of(board);
        } else {
            picker.only_noisy();
        }
        let (last, mut tried) = (self.stack_back(ply, 1).played, 0);
        let mut lists = PickerLists::default();
        while let Some(candidate) = picker.next(board, || self.ordering_context(ply), &mut lists) {
            let mv = candidate.mv;
            if !is_loss(best_score) {
                picker.skip_quiets();
                let is_recapture = last.noisy && last.mv.to() == mv.to();
                let is_underpromotion = mv.promotion().is_some_and(|piece| piece != Piece::Queen);
                if (tried >= quiescence::moves() && !is_recapture) || is_underpromotion {
                    continue;
                }
                self.prefetch(board, ply, candidate);
                // Delta pruning: the further below alpha, the more a capture must win by SEE.
                let deficit =
                    if in_check || is_recapture { -1 } else { alpha - static_eval - quiescence::futility() };
                let see_threshold = match deficit {
                    ..0 => quiescence::min_see(),
                    _ if is_decisive(alpha) || checks_directly(board, candidate) => 1,
                    _ => (deficit * quiescence::lack_percent() / 100).max(1),
                };
                if !see_at_least(board, candidate, see_threshold) {
                    continue;
                }
            }
            tried += 1;
            let mut next = board.clone();
            self.make_move(&mut next, ply, candidate, tried);
            let score = -self.quiesce::<N>(&next, -beta, -alpha, ply + 1);
            if self.stopped {
                return DRAW;
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, new_entry.mv) = (score, mv);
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
            best_score = toward_beta(best_score, beta);
        }
        self.tt.store(key, ply, TtEntry { score: best_score, bound: Some(bound), depth: 0, ..new_entry });
        best_score
    }
}
