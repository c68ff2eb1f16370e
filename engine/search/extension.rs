//! Extensions: singular, check, and a cheap substitute for singular at low depth.

use lucena::Board;

use super::Bound;
use super::alpha_beta::{Node, NodeType, NonPvNode, SearchArgs};
use super::moves::Candidate;
use super::params::singular;
use super::score::is_decisive;
use super::worker::Worker;

pub enum SingularResult {
    Extend(i32),
    /// Multi-cut: another move fails high as well, with this score.
    MultiCut(i32),
}

impl Worker<'_> {
    /// Singular extension: the TT move is extended if every other move falls well short of its score, and reduced
    /// (a negative extension) if it is not singular and a cutoff is likely. `None` if the move is not tested.
    #[inline(always)]
    pub fn singular_extension<N: NodeType>(
        &mut self,
        node: &Node,
        candidate: Candidate,
    ) -> Option<SingularResult> {
        let Node { tt_entry: entry, depth, ply, .. } = *node;
        let is_trusted = entry.depth >= depth - singular::tt_depth_slack()
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && !is_decisive(entry.score);
        let is_tt_move = !N::ROOT && candidate.mv == entry.mv;
        if !is_tt_move || depth < singular::min_depth() || !is_trusted || !self.may_extend(ply) {
            return None;
        }
        let margin = singular::margin_per_depth() * depth * (1 + i32::from(node.was_pv && !N::PV)) / 16;
        let singular_beta = entry.score - margin;
        let args = SearchArgs::null_window(singular_beta, (depth - 1) / 2, ply, node.cut_node);
        let score = self.search::<NonPvNode>(node.board, SearchArgs { excluded: entry.mv, ..args });
        Some(if score < singular_beta {
            let double = !N::PV && score < singular_beta - singular::double_margin();
            let triple = double && !candidate.noisy && score < singular_beta - singular::triple_margin();
            SingularResult::Extend(1 + i32::from(double) + i32::from(triple))
        } else if !N::PV && score >= node.beta && !is_decisive(score) {
            SingularResult::MultiCut(score)
        } else if entry.score >= node.beta || node.cut_node {
            SingularResult::Extend(-3 + i32::from(N::PV))
        } else {
            SingularResult::Extend(0)
        })
    }

    /// Check extension. It also extends the first move of a shallow cut node that has a TT lower bound despite a
    /// poor static evaluation, since that move is probably singular.
    #[inline(always)]
    pub fn check_extension(&self, node: &Node, number: i32, next: &Board) -> i32 {
        let seems_singular = number == 1
            && node.cut_node
            && node.depth < singular::min_depth()
            && node.tt_entry.bound == Some(Bound::Lower)
            && !node.in_check
            && node.static_eval + singular::shallow_deficit() <= node.alpha;
        i32::from((seems_singular || !next.checkers().is_empty()) && self.may_extend(node.ply))
    }

    /// Extensions stop at twice the root depth, or a line could be extended for ever.
    #[inline(always)]
    pub fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root.depth
    }
}
