//! Ways to spare a whole position its full search, tried before its moves are.

use lucena::Piece;

use super::Bound;
use super::exchange::gains_at_least;
use super::moves::Packed;
use super::node::{Kind, Node, Query, SideLine};
use super::params::{UNKNOWN_POSITION_DEPTH, hindsight, null_move, probcut, razoring, reverse_futility};
use super::picker::{Batches, Picker};
use super::score::{NO_SCORE, is_mate};
use super::threats::Threats;
use super::worker::Worker;
use crate::eval::geometry::several;

impl Worker<'_> {
    /// The last move was reduced unseen. Its evaluation now shows whether that was too much or too little.
    #[inline(always)]
    pub fn adjust_in_hindsight(&self, node: &mut Node) {
        let parent = self.before(node.ply, 1);
        if parent.reduction > 0 && parent.evaluation != NO_SCORE {
            let movers_loss = parent.evaluation + node.evaluation;
            if parent.reduction >= hindsight::LARGE_REDUCTION && movers_loss < 0 {
                node.depth += 1;
            } else if node.depth >= 2 && movers_loss > hindsight::LOSS {
                node.depth -= 1;
            }
        }
    }

    /// So far above beta that the few plies left will not bring the score down.
    #[inline(always)]
    pub fn reverse_futility(&self, node: &Node) -> Option<i32> {
        use reverse_futility::*;
        let (lead, margin) = (node.estimate - node.beta, PER_DEPTH * node.depth + node.correction.abs() / 2);
        if lead < (margin - IMPROVING).max(LEAST)
            || node.depth > MAX_DEPTH
            || node.was_pv
            || is_mate(node.beta)
        {
            return None;
        }
        let holds = lead >= margin || (node.improving && !Threats::of(node.board).win_material(node.board));
        holds.then_some(node.beta + lead / 2)
    }

    /// So far below alpha that only a capture could help.
    #[inline(always)]
    pub fn razoring(&mut self, node: &Node) -> Option<i32> {
        use razoring::*;
        if node.depth > MAX_DEPTH
            || node.estimate + PER_DEPTH * node.depth > node.alpha
            || is_mate(node.alpha)
        {
            return None;
        }
        Some(self.quiesce::<SideLine>(node.board, node.alpha, node.beta, node.ply))
            .filter(|&score| score <= node.alpha)
    }

    /// If even passing keeps the score above beta, some real move will. That fails in zugzwang, so the side
    /// must have a piece, and a deep cut is verified.
    #[inline(always)]
    pub fn null_move(&mut self, node: &Node) -> Option<i32> {
        use null_move::*;
        let Node { board, beta, depth, ply, .. } = *node;
        let promising = node.estimate >= beta && node.evaluation >= beta + MARGIN - PER_DEPTH * depth;
        let has_a_piece = several(board.colors(board.side_to_move()) - board.pieces(Piece::Pawn));
        let allowed = ply >= self.null_move_from && self.before(ply, 1).played.mv.is_some();
        if depth < MIN_DEPTH || !promising || !has_a_piece || !allowed || is_mate(beta) {
            return None;
        }
        let reduced = depth
            - REDUCTION
            - depth / DEPTH_DIVISOR
            - ((node.estimate - beta) / LEAD_PER_PLY).min(MAX_FOR_LEAD);
        let next = self.pass(board, ply)?;
        let score = -self.search::<SideLine>(&next, Query::reaches(1 - beta, reduced, ply + 1, false));
        if score < beta {
            return None;
        }
        if depth >= VERIFY_DEPTH && self.null_move_from == 0 {
            self.null_move_from = ply + 1 + reduced.max(0) as usize * 3 / 4;
            let verified = self.search::<SideLine>(board, Query::reaches(beta, reduced, ply, false));
            self.null_move_from = 0;
            if verified < beta {
                return None;
            }
        }
        // A mate that needs a pass is no mate.
        Some(if is_mate(score) { beta } else { score })
    }

    /// A capture that beats beta by a wide margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    pub fn probcut(&mut self, node: &Node) -> Option<i32> {
        use probcut::*;
        let Node { board, depth, ply, entry, .. } = *node;
        let raised = node.beta + MARGIN - IMPROVING * i32::from(node.improving);
        let table_disagrees =
            entry.bound.is_some() && entry.depth > depth - REDUCTION && entry.score < raised;
        if depth < MIN_DEPTH || is_mate(node.beta) || table_disagrees {
            return None;
        }
        let mut picker = Picker::all(if entry.mv.is_noisy(board) { entry.mv } else { Packed::NONE });
        picker.only_noisy();
        let mut batches = Batches::default();
        while let Some(candidate) = picker.next(board, || self.ordering(ply), &mut batches) {
            let mv = candidate.mv;
            if !gains_at_least(board, candidate, raised - node.evaluation) || self.overlooks(board, mv, ply) {
                continue;
            }
            let mut next = board.clone();
            self.play(&mut next, ply, candidate);
            let mut score = -self.quiesce::<SideLine>(&next, -raised, 1 - raised, ply + 1);
            if score >= raised {
                let query = Query::reaches(1 - raised, depth - REDUCTION, ply + 1, !node.expects_cut);
                score = -self.search::<SideLine>(&next, query);
            }
            if score >= raised && !self.stopped {
                self.remember(node, mv, score, Bound::Lower, depth - REDUCTION + 1);
                return Some(if is_mate(score) { score } else { score - (raised - node.beta) });
            }
        }
        None
    }

    /// With no move from the table the ordering is poor and the search dear. A shallower one finds a move
    /// for the next visit.
    #[inline(always)]
    pub fn shorten_if_unknown<K: Kind>(&self, node: &mut Node) {
        if !K::ROOT
            && (K::PV || node.expects_cut)
            && node.depth >= UNKNOWN_POSITION_DEPTH
            && !node.entry.mv.is_some()
        {
            node.depth -= 1;
        }
    }
}
