//! Ways to spare a whole position its full search, tried before its moves are.

use lucena::Piece;

use super::Bound;
use super::moves::Packed;
use super::node::{Node, NodeType, NonPvNode, Query};
use super::params::{PLY, hindsight, iir, nmp, probcut, razoring, rfp};
use super::picker::{Batches, MovePicker};
use super::score::{NO_SCORE, is_decisive};
use super::see::see_at_least;
use super::threats::Threats;
use super::worker::Worker;
use crate::eval::geometry::{any, several};

/// ProbCut by a search that the table remembers.
#[inline(always)]
pub fn tt_probcut(node: &Node) -> Option<i32> {
    let (entry, raised) = (&node.entry, node.beta + probcut::tt_margin());
    let holds =
        entry.score >= raised && entry.settles(raised) && entry.depth >= node.depth - probcut::reduction();
    (holds && !node.excluded.is_some() && !is_decisive(node.beta) && !is_decisive(entry.score))
        .then_some(raised)
}

impl Worker<'_> {
    /// The last move was reduced unseen. Its evaluation now shows whether that was too much or too little.
    /// Worth 23 ± 33 Elo.
    #[inline(always)]
    pub fn adjust_in_hindsight(&self, node: &mut Node) {
        let parent = self.before(node.ply, 1);
        if parent.reduction > 0 && parent.evaluation != NO_SCORE {
            let movers_loss = parent.evaluation + node.evaluation;
            if parent.reduction >= hindsight::large_reduction() && movers_loss < 0 {
                node.depth += 1;
            } else if node.depth >= 2 && movers_loss > hindsight::loss() {
                node.depth -= 1;
            }
        }
    }

    /// RFP: so far above beta that the few plies left will not bring the score down. Worth 98 ± 33 Elo.
    #[inline(always)]
    pub fn reverse_futility_pruning(&self, node: &Node) -> Option<i32> {
        let lead = node.estimate - node.beta;
        if lead < rfp::least() || node.depth > rfp::max_depth() || node.was_pv || is_decisive(node.beta) {
            return None;
        }
        let margin = rfp::per_depth() * node.depth + node.correction.abs() * rfp::correction_percent() / 100;
        // The later the opponent's move came in its order, the likelier it is that the lead is real.
        let lateness = (self.before(node.ply, 1).number + 1).min(16).ilog2() as i32 - 2;
        let trust = rfp::late_percent() * lateness
            + rfp::tt_percent() * i32::from(node.entry.bound == Some(Bound::Lower));
        let margin = margin * (100 - trust) / 100;
        let is_near = node.improving && lead >= margin - rfp::improving();
        let holds = lead >= margin || (is_near && !any(Threats::of(node.board).outvalued(node.board)));
        holds.then_some(node.beta + lead * rfp::kept_percent() / 100)
    }

    /// So far below alpha that only a capture could help. Worth 1 ± 33 Elo.
    #[inline(always)]
    pub fn razoring(&mut self, node: &Node) -> Option<i32> {
        if node.depth > razoring::max_depth()
            || node.estimate + razoring::per_depth() * node.depth > node.alpha
            || is_decisive(node.alpha)
        {
            return None;
        }
        Some(self.quiesce::<NonPvNode>(node.board, node.alpha, node.beta, node.ply))
            .filter(|&score| score <= node.alpha)
    }

    /// NMP: if even passing keeps the score above beta, some real move will. That fails in zugzwang, so the
    /// side must have a piece, and a deep cut is verified. Worth 15 ± 33 Elo.
    #[inline(always)]
    pub fn null_move_pruning(&mut self, node: &Node) -> Option<i32> {
        let Node { board, beta, depth, ply, .. } = *node;
        let margin = nmp::margin() - nmp::per_depth() * depth + nmp::all_node() * i32::from(!node.cut_node);
        let promising = node.estimate >= beta && node.evaluation >= beta + margin;
        let has_a_piece = several(board.colors(board.side_to_move()) - board.pieces(Piece::Pawn));
        let allowed = ply >= self.null_move_from && self.before(ply, 1).played.mv.is_some();
        if depth < nmp::min_depth() || !promising || !has_a_piece || !allowed || is_decisive(beta) {
            return None;
        }
        let reduced = depth
            - (nmp::reduction() + nmp::reduction_per_depth() * depth) / PLY
            - ((node.estimate - beta) / nmp::lead_per_ply()).min(nmp::max_for_lead());
        let next = self.pass(board, ply)?;
        let score = -self.search::<NonPvNode>(&next, Query::reaches(1 - beta, reduced, ply + 1, false));
        if score < beta {
            return None;
        }
        if depth >= nmp::verify_depth() && self.null_move_from == 0 {
            self.null_move_from = ply + 1 + reduced.max(0) as usize * 3 / 4;
            let verified = self.search::<NonPvNode>(board, Query::reaches(beta, reduced, ply, false));
            self.null_move_from = 0;
            if verified < beta {
                return None;
            }
        }
        // A mate that needs a pass is no mate.
        Some(if is_decisive(score) { beta } else { score })
    }

    /// A capture that beats beta by a wide margin in a shallow search will beat it in a deep one.
    /// Worth -9 ± 33 Elo, with `tt_probcut`.
    #[inline(always)]
    pub fn probcut(&mut self, node: &Node) -> Option<i32> {
        let Node { board, depth, ply, entry, .. } = *node;
        let raised = node.beta + probcut::margin() - probcut::improving() * i32::from(node.improving);
        let tt_disagrees =
            entry.bound.is_some() && entry.depth > depth - probcut::reduction() && entry.score < raised;
        if depth < probcut::min_depth() || is_decisive(node.beta) || tt_disagrees {
            return None;
        }
        let needed = (raised - node.evaluation) * probcut::see_percent() / 100;
        let mut picker = MovePicker::all(if entry.mv.is_noisy(board) { entry.mv } else { Packed::NONE });
        picker.only_noisy();
        let mut batches = Batches::default();
        while let Some(candidate) = picker.next(board, || self.ordering(ply), &mut batches) {
            let mv = candidate.mv;
            self.prefetch(board, ply, candidate);
            if !see_at_least(board, candidate, needed) || self.overlooks(board, mv, ply) {
                continue;
            }
            let mut next = board.clone();
            self.play(&mut next, ply, candidate, 1);
            let mut score = -self.quiesce::<NonPvNode>(&next, -raised, 1 - raised, ply + 1);
            if score >= raised {
                let query = Query::reaches(1 - raised, depth - probcut::reduction(), ply + 1, !node.cut_node);
                score = -self.search::<NonPvNode>(&next, query);
            }
            if score >= raised && !self.stopped {
                self.remember(node, mv, score, Bound::Lower, depth - probcut::reduction() + 1);
                return Some(if is_decisive(score) { score } else { score - (raised - node.beta) });
            }
        }
        None
    }

    /// IIR: with no move from the transposition table the ordering is poor and the search dear. A shallower
    /// one finds a move for the next visit. Worth 28 ± 33 Elo.
    #[inline(always)]
    pub fn internal_iterative_reduction<N: NodeType>(&self, node: &mut Node) {
        if !N::ROOT && (N::PV || node.cut_node) && node.depth >= iir::min_depth() && !node.entry.mv.is_some()
        {
            node.depth -= 1;
        }
    }
}
