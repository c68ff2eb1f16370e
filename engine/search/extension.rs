//! The moves that deserve more search than their share.

use lucena::Board;

use super::Bound;
use super::moves::Candidate;
use super::node::{Node, NodeType, NonPvNode, Query};
use super::params::singular;
use super::score::is_decisive;
use super::worker::Worker;

pub enum Singularity {
    Extend(i32),
    /// Another move reaches beta as well, with this score.
    MultiCut(i32),
}

impl Worker<'_> {
    /// If every other move falls well short of the table's, much hangs on that one, and it is searched deeper.
    /// `None` where the table knows too little to ask. Worth 0 ± 33 Elo.
    #[inline(always)]
    pub fn singular_extension<N: NodeType>(
        &mut self,
        node: &Node,
        candidate: Candidate,
    ) -> Option<Singularity> {
        let Node { entry, depth, ply, .. } = *node;
        let is_trusted = entry.depth >= depth - singular::tt_depth_slack()
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && !is_decisive(entry.score);
        if N::ROOT
            || candidate.mv != entry.mv
            || depth < singular::min_depth()
            || !is_trusted
            || !self.may_extend(ply)
        {
            return None;
        }
        let bar =
            entry.score - singular::margin_per_depth() * depth * (1 + i32::from(node.was_pv && !N::PV)) / 16;
        let query = Query { excluded: entry.mv, ..Query::reaches(bar, (depth - 1) / 2, ply, node.cut_node) };
        let others = self.search::<NonPvNode>(node.board, query);
        Some(if others < bar {
            let double = !N::PV && others < bar - singular::double_margin();
            let triple = double && !candidate.noisy && others < bar - singular::triple_margin();
            Singularity::Extend(1 + i32::from(double) + i32::from(triple))
        } else if !N::PV && others >= node.beta && !is_decisive(others) {
            Singularity::MultiCut(others)
        } else if entry.score >= node.beta || node.cut_node {
            Singularity::Extend(-3 + i32::from(N::PV))
        } else {
            Singularity::Extend(0)
        })
    }

    /// A check is searched a ply deeper. So is the first move of a shallow node, if the table says that it makes
    /// up for a poor evaluation: that is a cheap guess at a singular move.
    #[inline(always)]
    pub fn plain_extension(&self, node: &Node, number: i32, next: &Board) -> i32 {
        let seems_singular = number == 1
            && node.cut_node
            && node.depth < singular::min_depth()
            && node.entry.bound == Some(Bound::Lower)
            && !node.in_check
            && node.evaluation + singular::shallow_deficit() <= node.alpha;
        i32::from((seems_singular || !next.checkers().is_empty()) && self.may_extend(node.ply))
    }

    /// Extensions end at twice the nominal depth, or a line could feed on them for ever.
    #[inline(always)]
    pub fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root.depth
    }
}
