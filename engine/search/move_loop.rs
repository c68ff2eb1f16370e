//! The move loop of alpha-beta.

use arrayvec::ArrayVec;
use lucena::Board;

use super::Bound;
use super::alpha_beta::{Node, NodeType, NonPvNode, PvNode, SearchArgs};
use super::extension::SingularResult;
use super::history::{bonus, malus, threat_index};
use super::move_picker::{MovePicker, PickerLists};
use super::move_pruning::{QuietThreshold, prune_by_see, prune_quiet};
use super::moves::Candidate;
use super::params::lmr;
use super::reduction::MoveInfo;
use super::score::{DRAW, INFINITE, is_decisive, is_loss, mated_in};
use super::threats::Threats;
use super::worker::Worker;

/// The moves that were searched and did not raise alpha. They get a history malus.
pub type TriedMoves = ArrayVec<Candidate, 32>;

impl Worker<'_> {
    #[inline(always)]
    pub fn move_loop<N: NodeType>(&mut self, node: &mut Node) -> i32 {
        let (board, ply, original_alpha) = (node.board, node.ply, node.alpha);
        if !node.excluded.is_some() {
            self.stack_mut(ply).threats = Threats::of(board);
        }
        let (mut picker, threshold) = (MovePicker::all(node.tt_entry.mv), QuietThreshold::of::<N>(node));
        let mut tried = TriedMoves::new();
        let (mut best_score, mut best, mut number) = (-INFINITE, Candidate::default(), 0);

        let mut lists = PickerLists::default();
        while let Some(candidate) = picker.next(board, || self.ordering_context(ply), &mut lists) {
            let mv = candidate.mv;
            if mv == node.excluded || (N::ROOT && !self.root.is_searchable(mv)) {
                continue;
            }
            number += 1;
            if N::ROOT {
                self.report_current_move(mv, number);
            }
            // Nothing is pruned until some move avoids being mated, so that mate scores are sound.
            let may_prune = !is_loss(best_score);
            let scores_low = !candidate.noisy && !threshold.is_met(picker.quiet_score(), number);
            if may_prune && scores_low && prune_quiet(node, candidate, &mut picker, &mut lists) {
                continue;
            }
            self.prefetch(board, ply, candidate);
            let info = self.move_info(node, candidate, number);
            if may_prune && !N::ROOT && prune_by_see(node, info, &picker) {
                continue;
            }
            let extension = match self.singular_extension::<N>(node, candidate) {
                Some(SingularResult::MultiCut(score)) => return score,
                Some(SingularResult::Extend(plies)) => Some(plies),
                None => None,
            };

            let nodes_before = self.nodes;
            let mut next = board.clone();
            self.make_move(&mut next, ply, candidate, number);
            if let Some((upcoming, move_score)) = picker.next_quiet(&lists)
                && threshold.is_met(move_score, number + 1)
            {
                self.prefetch(board, ply, Candidate::quiet(board, upcoming));
            }
            let extension = extension.unwrap_or_else(|| self.check_extension(node, number, &next));
            let new_depth = node.depth - 1 + extension;
            let score = self.pvs::<N>(node, &next, info, new_depth, best_score);
            if self.stopped {
                return DRAW;
            }
            if N::ROOT {
                let bound = Bound::of(score, node.alpha, node.beta);
                self.root.record(mv, score, bound, self.nodes - nodes_before);
            }

            best_score = best_score.max(score);
            if score <= node.alpha {
                let _ = tried.try_push(candidate);
                if !is_loss(best_score) && threshold.skips_all_quiets(node, number + 1) {
                    picker.skip_quiets();
                }
                continue;
            }
            best = candidate;
            if N::PV {
                self.root.extend_pv(ply, mv);
            }
            if score >= node.beta {
                self.stack_mut(ply).cutoffs += 1;
                break;
            }
            node.alpha = score;
        }

        if number == 0 {
            return match node.excluded.is_some() {
                true => node.alpha,
                false if node.in_check => mated_in(ply),
                false => DRAW,
            };
        }
        best_score = best_score.max(node.min_score).min(node.max_score);
        let bound = Bound::of(best_score, original_alpha, node.beta);
        self.update_histories(node, best, best_score, bound, &tried);
        if bound == Bound::Lower && !N::ROOT && !is_decisive(best_score) && !is_decisive(node.beta) {
            // A shallow fail high overstates its margin, so the score is pulled toward beta.
            best_score = (best_score * node.depth + node.beta) / (node.depth + 1);
        }
        if !node.excluded.is_some() && (!N::ROOT || self.root.is_first_line()) {
            self.store_tt(node, best.mv, best_score, bound, node.depth);
        }
        best_score
    }

    #[inline(always)]
    fn move_info(&self, node: &Node, candidate: Candidate, number: i32) -> MoveInfo {
        let (histories, threats) = (&self.data.histories, &self.stack(node.ply).threats);
        let history = if candidate.noisy {
            histories.capture_history(candidate.piece_to, candidate.victim.into())
        } else {
            histories
                .quiet_history(node.board.side_to_move(), threats, self.recent(node.ply))
                .get(candidate.mv, candidate.piece_to)
        };
        MoveInfo { candidate, number, history, is_attacked: threat_index(threats.all, candidate.mv) > 0 }
    }

    /// Principal variation search (PVS): every move but the first gets a null window, and late ones a reduced
    /// depth. A move that beats alpha is searched again, at full depth and then with the full window.
    #[inline(always)]
    fn pvs<N: NodeType>(
        &mut self,
        node: &Node,
        next: &Board,
        info: MoveInfo,
        mut depth: i32,
        best_score: i32,
    ) -> i32 {
        let (alpha, ply) = (node.alpha, node.ply);
        let null_window = |depth, cut_node| SearchArgs::null_window(-alpha, depth, ply + 1, cut_node);
        let mut score = alpha + 1;
        if node.depth >= 2 && info.number > 1 + i32::from(N::ROOT) {
            let reduced = (depth - self.late_move_reduction::<N>(node, info, !next.checkers().is_empty()))
                .min(depth + i32::from(self.may_extend(ply)))
                .max(1);
            self.stack_mut(ply).reduction = depth - reduced;
            score = -self.search::<NonPvNode>(next, null_window(reduced, true));
            self.stack_mut(ply).reduction = 0;
            if score > alpha && reduced < depth {
                depth +=
                    i32::from(score > best_score + lmr::deeper_margin() + lmr::deeper_per_depth() * depth);
                depth -= i32::from(score < best_score + lmr::shallower_margin() && !N::ROOT);
                if reduced < depth {
                    score = -self.search::<NonPvNode>(next, null_window(depth, !node.cut_node));
                }
                if !info.candidate.noisy && (score <= alpha || score >= node.beta) {
                    let delta = if score <= alpha { malus(depth.max(1)) } else { bonus(depth.max(1)) };
                    let recent = self.recent(ply);
                    self.data.histories.update_continuations(recent, info.candidate.piece_to, delta);
                }
            }
        } else if !N::PV || info.number > 1 {
            score = -self.search::<NonPvNode>(next, null_window(depth, !node.cut_node));
        }
        if N::PV && score > alpha {
            score = -self.search::<PvNode>(next, SearchArgs::new(-node.beta, -alpha, depth, ply + 1));
        }
        score
    }
}
