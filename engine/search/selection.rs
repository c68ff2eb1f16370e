//! The moves that deserve less search than their share, or none.

use super::moves::Candidate;
use super::node::{Node, NodeType};
use super::params::{PLY, bar, futility, lmr, see_pruning};
use super::picker::{Batches, MovePicker};
use super::prospects::checks_directly;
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

/// The promise that a quiet move needs in order to be searched, which is late move pruning, futility pruning and
/// history pruning in one. It is lower where the search is deep or the evaluation high, and rises with each move.
/// With `Prospects` it is worth 32 ± 18 Elo over those three apart.
#[derive(Clone, Copy)]
pub struct Bar(i32);

impl Bar {
    const NONE: Self = Self(i32::MIN / 2);

    #[inline(always)]
    pub fn of<N: NodeType>(node: &Node) -> Self {
        const MOST_LEAD: i32 = 100;
        const MOST_DEFICIT: i32 = 500;
        if N::ROOT || node.depth > bar::max_depth() {
            return Self::NONE;
        }
        let lead = if is_decisive(node.alpha) { 0 } else { node.lead() };
        let per_deficit = bar::per_deficit() + bar::per_shallow_deficit() / node.depth;
        Self(
            bar::base() + per_deficit * (-lead).clamp(0, MOST_DEFICIT)
                - bar::per_lead() * lead.clamp(0, MOST_LEAD)
                - bar::per_depth() * node.depth
                - bar::improving() * i32::from(node.improving)
                - bar::pv() * i32::from(N::PV),
        )
    }

    #[inline(always)]
    fn for_move(self, number: i32) -> i32 {
        self.0 + ((bar::per_doubling() * LOG2[(number as usize).min(63)]) >> 8)
    }

    #[inline(always)]
    pub fn is_met(self, promise: i32, number: i32) -> bool {
        promise >= self.for_move(number)
    }

    /// Whether quiet moves from this number on are not even worth generating.
    #[inline(always)]
    pub fn is_out_of_reach(self, node: &Node, number: i32) -> bool {
        node.depth < futility::checks_from_depth() && self.for_move(number) > bar::out_of_reach()
    }
}

/// Whether a quiet move that is below the bar is left out. The picker is told to leave out the like.
#[inline(always)]
pub fn is_turned_away(node: &Node, mv: Candidate, picker: &mut MovePicker, batches: &mut Batches) -> bool {
    if node.depth < futility::checks_from_depth() {
        picker.skip_quiets();
        return true;
    }
    // A check may start a mate, which no lack of material rules out.
    batches.keep_checks();
    !checks_directly(node.board, mv)
}

/// Whether a move loses too much material to be searched: by SEE, or as a futile sacrifice.
#[inline(always)]
pub fn loses_too_much(node: &Node, turn: Turn, picker: &MovePicker) -> bool {
    let Node { board, depth, .. } = *node;
    let mv = turn.candidate;
    if turn.candidate.noisy {
        let futile = picker.gave_bad_noisy()
            && depth <= futility::noisy_max_depth()
            && node.evaluation + futility::noisy_per_depth() * depth <= node.alpha
            && !(depth >= futility::checks_from_depth() && checks_directly(board, mv));
        // A man that is lost anyway should sell its life, so a loss that the lead over alpha covers is bearable.
        let bearable = see_pruning::noisy_per_depth() * depth
            - turn.history / see_pruning::history_divisor()
            - node.lead().max(0);
        return futile || (!picker.gave_good_noisy() && !see_at_least(board, mv, bearable));
    }
    let reduced = (depth - turn.lateness(depth) / PLY).max(0);
    let bearable = see_pruning::quiet_per_depth_squared() * reduced * reduced;
    turn.is_exposed && !see_at_least(board, mv, bearable)
}

impl Worker<'_> {
    /// LMR: how many plies to take off a late move's first search; less than none for a likely one.
    /// Worth 141 ± 33 Elo.
    #[inline(always)]
    pub fn late_move_reduction<N: NodeType>(&self, node: &Node, turn: Turn, gives_check: bool) -> i32 {
        let tt_move_is_noisy = node.entry.mv.is_some() && node.entry.mv.is_noisy(node.board);
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let total = turn.lateness(node.depth)
            + when(!N::PV, lmr::non_pv())
            + when(N::ROOT, lmr::root())
            + when(node.was_pv, lmr::was_pv())
            + when(!node.improving, lmr::not_improving())
            + when(node.cut_node, lmr::cut_node())
            + when(node.cut_node && !node.entry.mv.is_some(), lmr::cut_node_without_move())
            + when(tt_move_is_noisy && !turn.candidate.noisy, lmr::tt_move_is_noisy())
            + when(gives_check, lmr::gives_check())
            + when(turn.candidate.mv == self.frame(node.ply).killer, lmr::killer())
            + when(self.frame(node.ply + 1).cutoffs > lmr::few_cutoffs(), lmr::many_cutoffs())
            + when(node.entry.bound.is_some() && node.entry.score <= node.alpha, lmr::tt_fails_low())
            + when(node.entry.depth >= node.depth, lmr::tt_is_deep())
            + lmr::per_correction() * node.correction.abs();
        total / PLY
    }
}
