//! How much search each move deserves: none, less than its share, or more.

use super::Bound;
use super::moves::Candidate;
use super::node::{Node, NodeType, NonPvNode, Query};
use super::ordering::checks_directly;
use super::params::{PLY, futility, history_pruning, lmp, lmr, see_pruning, singular};
use super::picker::{Batches, MovePicker};
use super::score::is_decisive;
use super::see::see_at_least;
use super::worker::Worker;

/// A move in its turn.
#[derive(Clone, Copy)]
pub struct Turn {
    pub candidate: Candidate,
    /// From 1, in the picker's order.
    pub number: i32,
    pub history: i32,
    /// The opponent attacks one of its squares.
    pub is_exposed: bool,
}

pub enum Singularity {
    Extend(i32),
    /// Another move reaches beta as well, with this score.
    MultiCut(i32),
}

/// Base-2 logarithms in 256ths, by integers alone, so that every machine builds the same tree.
const LOG2: [i32; 64] = {
    let mut logs = [0; 64];
    let mut number = 1_u64;
    while number < 64 {
        let whole = number.ilog2();
        let (mut log, mut rest, mut bit) = (whole as i32, (number << 16) >> whole, 0);
        while bit < 8 {
            rest = (rest * rest) >> 16;
            let carry = rest >> 17;
            log = 2 * log + carry as i32;
            rest >>= carry;
            bit += 1;
        }
        logs[number as usize] = log;
        number += 1;
    }
    logs
};

impl Turn {
    /// The later a move comes and the worse its history, the less likely it is to be the best.
    #[inline(always)]
    fn lateness(self, depth: i32) -> i32 {
        let logs = (LOG2[(depth as usize).min(63)] * LOG2[(self.number as usize).min(63)]) >> 8;
        if self.candidate.noisy {
            lmr::noisy_base() + ((lmr::noisy_scale() * logs) >> 8)
                - self.history / lmr::noisy_history_divisor()
        } else {
            lmr::quiet_base() + ((lmr::quiet_scale() * logs) >> 8)
                - self.history / lmr::quiet_history_divisor()
        }
    }
}

/// Whether the position is so far below alpha that no quiet move will make it up in `depth` plies.
#[inline(always)]
pub fn quiets_are_futile(node: &Node, depth: i32, history: i32) -> bool {
    let hope = futility::base() + futility::per_depth() * depth + history / futility::history_divisor();
    node.evaluation + hope <= node.alpha
        && depth <= futility::max_depth()
        && !node.in_check
        && !is_decisive(node.alpha)
}

/// Whether a move is too unlikely to be searched at all: late move pruning (LMP), and futility, history and SEE
/// pruning. It may tell the picker to give no more quiet moves.
#[inline(always)]
pub fn is_pruned(node: &Node, turn: Turn, picker: &mut MovePicker, batches: &mut Batches) -> bool {
    let Node { board, depth, .. } = *node;
    let mv = turn.candidate;
    let (base, factor) = match node.improving {
        true => (lmp::improving_base(), lmp::improving_factor()),
        false => (lmp::base(), lmp::factor()),
    };
    if 100 * (turn.number + 1) > base + factor * depth * depth {
        picker.skip_quiets();
    }
    if turn.candidate.noisy {
        let futile = picker.gave_bad_noisy()
            && depth <= futility::noisy_max_depth()
            && node.evaluation + futility::noisy_per_depth() * depth <= node.alpha
            && !(depth >= futility::checks_from_depth() && checks_directly(board, mv));
        let bearable = see_pruning::noisy_per_depth() * depth - turn.history / see_pruning::history_divisor();
        return futile || (!picker.gave_good_noisy() && !see_at_least(board, mv, bearable));
    }
    let reduced = (depth - turn.lateness(depth) / PLY).max(0);
    let has_bad_history =
        depth <= history_pruning::max_depth() && turn.history < history_pruning::per_depth() * depth;
    if quiets_are_futile(node, reduced, turn.history) {
        // A check may start a mate, which no lack of material rules out.
        if depth < futility::checks_from_depth() {
            picker.skip_quiets();
            return true;
        }
        batches.keep_checks();
        if !checks_directly(board, mv) {
            return true;
        }
    }
    let bearable = see_pruning::quiet_per_depth_squared() * reduced * reduced;
    has_bad_history || (turn.is_exposed && !see_at_least(board, mv, bearable))
}

impl Worker<'_> {
    /// LMR: how many plies to take off a late move's first search.
    #[inline(always)]
    pub fn late_move_reduction<N: NodeType>(&self, node: &Node, turn: Turn, gives_check: bool) -> i32 {
        let tt_move_is_noisy = node.entry.mv.is_some() && node.entry.mv.is_noisy(node.board);
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let total = turn.lateness(node.depth)
            + when(!N::PV, lmr::non_pv())
            + when(node.was_pv, lmr::was_pv())
            + when(!node.improving, lmr::not_improving())
            + when(node.cut_node, lmr::cut_node())
            + when(tt_move_is_noisy && !turn.candidate.noisy, lmr::tt_move_is_noisy())
            + when(gives_check, lmr::gives_check())
            + when(turn.candidate.mv == self.frame(node.ply).killer, lmr::killer())
            + when(self.frame(node.ply + 1).cutoffs > lmr::few_cutoffs(), lmr::many_cutoffs())
            + when(node.entry.bound.is_some() && node.entry.score <= node.alpha, lmr::tt_fails_low())
            + when(node.entry.depth >= node.depth, lmr::tt_is_deep())
            + lmr::per_correction() * node.correction.abs();
        total / PLY
    }

    /// If every other move falls well short of the table's, much hangs on that one, and it is searched deeper.
    /// `None` where the table knows too little to ask.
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
            Singularity::Extend(-2 + i32::from(N::PV))
        } else {
            Singularity::Extend(0)
        })
    }

    /// Extensions end at twice the nominal depth, or a line could feed on them for ever.
    #[inline(always)]
    pub fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root.depth
    }
}
