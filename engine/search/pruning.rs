//! Pruning and depth adjustments of a whole node, tried before the move loop.

use lucena::Piece;

use super::Bound;
use super::alpha_beta::{Node, NodeType, NonPvNode, SearchArgs};
use super::breakthrough;
use super::move_picker::{MovePicker, PickerLists};
use super::moves::PackedMove;
use super::params::{PLY, hindsight, iir, nmp, probcut, razoring, rfp};
use super::score::{NO_SCORE, is_decisive};
use super::see::see_at_least;
use super::threats::Threats;
use super::worker::Worker;
use crate::eval::geometry::{any, several};

/// ProbCut from the TT: a slightly shallower entry already beats beta by a wide margin.
#[inline(always)]
pub fn tt_probcut(node: &Node) -> Option<i32> {
    let (entry, high_beta) = (&node.tt_entry, node.beta + probcut::tt_margin());
    let fails_high = entry.score >= high_beta && entry.is_conclusive(high_beta) && !is_decisive(entry.score);
    let is_deep = entry.depth >= node.depth - probcut::reduction();
    (fails_high && is_deep && !node.excluded.is_some() && !is_decisive(node.beta)).then_some(high_beta)
}

impl Worker<'_> {
    /// Hindsight extension and reduction: the static evaluation shows whether the parent reduced its move too much
    /// or too little.
    #[inline(always)]
    pub fn hindsight_adjustment(&self, node: &mut Node) {
        let parent = self.stack_back(node.ply, 1);
        if parent.reduction > 0 && parent.static_eval != NO_SCORE {
            let eval_loss = parent.static_eval + node.static_eval;
            if parent.reduction >= hindsight::large_reduction() && eval_loss < 0 {
                node.depth += 1;
            } else if node.depth >= 2 && eval_loss > hindsight::loss() {
                node.depth -= 1;
            }
        }
    }

    /// Reverse futility pruning (RFP): the evaluation is so far above beta that the few plies left will not bring
    /// it down.
    #[inline(always)]
    pub fn reverse_futility_pruning(&self, node: &Node) -> Option<i32> {
        let surplus = node.eval_estimate - node.beta;
        if surplus < rfp::min_margin()
            || node.depth > rfp::max_depth()
            || node.was_pv
            || is_decisive(node.beta)
        {
            return None;
        }
        let margin = rfp::per_depth() * node.depth + node.correction.abs() * rfp::correction_percent() / 100;
        // The later the opponent's move was ordered, the likelier it is to be bad, so the margin shrinks.
        let lateness = (self.stack_back(node.ply, 1).number + 1).min(16).ilog2() as i32 - 2;
        let discount = rfp::late_percent() * lateness
            + rfp::tt_percent() * i32::from(node.tt_entry.bound == Some(Bound::Lower));
        let margin = margin * (100 - discount) / 100;
        let is_near = node.improving && surplus >= margin - rfp::improving();
        let fails_high =
            surplus >= margin || (is_near && !any(Threats::of(node.board).attacked_by_lesser(node.board)));
        if fails_high { Some(node.beta + surplus * rfp::kept_percent() / 100) } else { None }
    }

    /// Razoring: so far below alpha that only a capture could help, so quiescence search decides.
    #[inline(always)]
    pub fn razoring(&mut self, node: &Node) -> Option<i32> {
        if node.depth > razoring::max_depth()
            || node.eval_estimate + razoring::per_depth() * node.depth > node.alpha
            || is_decisive(node.alpha)
            || any(breakthrough::squares(node.board))
        {
            return None;
        }
        let score = self.quiesce::<NonPvNode>(node.board, node.alpha, node.beta, node.ply);
        if score <= node.alpha { Some(score) } else { None }
    }

    /// Null move pruning (NMP): if even passing fails high, some real move will. That is false in zugzwang, so the
    /// side must have more than pawns, and a cutoff at high depth is verified.
    #[inline(always)]
    pub fn null_move_pruning(&mut self, node: &Node) -> Option<i32> {
        let Node { board, beta, depth, ply, .. } = *node;
        let margin = nmp::margin() - nmp::per_depth() * depth + nmp::all_node() * i32::from(!node.cut_node);
        let beats_beta = node.eval_estimate >= beta && node.static_eval >= beta + margin;
        let has_a_piece = several(board.colors(board.side_to_move()) - board.pieces(Piece::Pawn));
        let allowed = ply >= self.nmp_min_ply && self.stack_back(ply, 1).played.mv.is_some();
        if depth < nmp::min_depth() || !beats_beta || !has_a_piece || !allowed || is_decisive(beta) {
            return None;
        }
        let reduced = depth
            - (nmp::reduction() + nmp::reduction_per_depth() * depth) / PLY
            - ((node.eval_estimate - beta) / nmp::lead_per_ply()).min(nmp::max_for_lead());
        let next = self.make_null_move(board, ply)?;
        let score =
            -self.search::<NonPvNode>(&next, SearchArgs::null_window(1 - beta, reduced, ply + 1, false));
        if score < beta {
            return None;
        }
        if depth >= nmp::verify_depth() && self.nmp_min_ply == 0 {
            self.nmp_min_ply = ply + 1 + reduced.max(0) as usize * 3 / 4;
            let verified =
                self.search::<NonPvNode>(board, SearchArgs::null_window(beta, reduced, ply, false));
            self.nmp_min_ply = 0;
            if verified < beta {
                return None;
            }
        }
        // A mate found after a null move is not proven.
        Some(if is_decisive(score) { beta } else { score })
    }

    /// ProbCut: a capture that beats beta by a wide margin in a shallow search will probably beat it in a deep one.
    #[inline(always)]
    pub fn probcut(&mut self, node: &Node) -> Option<i32> {
        let Node { board, depth, ply, tt_entry: entry, .. } = *node;
        let high_beta = node.beta + probcut::margin() - probcut::improving() * i32::from(node.improving);
        let tt_disagrees =
            entry.bound.is_some() && entry.depth > depth - probcut::reduction() && entry.score < high_beta;
        if depth < probcut::min_depth() || is_decisive(node.beta) || tt_disagrees {
            return None;
        }
        let see_threshold = (high_beta - node.static_eval) * probcut::see_percent() / 100;
        let mut picker = MovePicker::all(if entry.mv.is_noisy(board) { entry.mv } else { PackedMove::NONE });
        picker.only_noisy();
        let mut lists = PickerLists::default();
        while let Some(candidate) = picker.next(board, || self.ordering_context(ply), &mut lists) {
            let mv = candidate.mv;
            self.prefetch(board, ply, candidate);
            if !see_at_least(board, candidate, see_threshold) {
                continue;
            }
            let mut next = board.clone();
            self.make_move(&mut next, ply, candidate, 1);
            let mut score = -self.quiesce::<NonPvNode>(&next, -high_beta, 1 - high_beta, ply + 1);
            if score >= high_beta {
                let args = SearchArgs::null_window(
                    1 - high_beta,
                    depth - probcut::reduction(),
                    ply + 1,
                    !node.cut_node,
                );
                score = -self.search::<NonPvNode>(&next, args);
            }
            if score >= high_beta && !self.stopped {
                self.store_tt(node, mv, score, Bound::Lower, depth - probcut::reduction() + 1);
                return Some(if is_decisive(score) { score } else { score - (high_beta - node.beta) });
            }
        }
        None
    }

    /// Internal iterative reduction (IIR): with no TT move, ordering is poor and the search expensive. A shallower
    /// search finds a move for the next visit.
    #[inline(always)]
    pub fn internal_iterative_reduction<N: NodeType>(&self, node: &mut Node) {
        if !N::ROOT
            && (N::PV || node.cut_node)
            && node.depth >= iir::min_depth()
            && !node.tt_entry.mv.is_some()
        {
            node.depth -= 1;
        }
    }
}
