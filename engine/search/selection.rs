//! How much search each move deserves: none, less than its share, or more.

use super::Bound;
use super::exchange::gains_at_least;
use super::moves::Candidate;
use super::node::{Kind, Node, Query, SideLine};
use super::ordering::checks_directly;
use super::params::reduction::{self, PLY};
use super::params::{exchange_pruning, futility, history_pruning, late_moves, singular};
use super::picker::{Batches, Picker};
use super::score::is_mate;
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
    let mut table = [0; 64];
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
        table[number as usize] = log;
        number += 1;
    }
    table
};

impl Turn {
    /// The later a move comes and the worse its history, the less likely it is to be the best.
    #[inline(always)]
    fn lateness(self, depth: i32) -> i32 {
        use reduction::*;
        let logs = (LOG2[(depth as usize).min(63)] * LOG2[(self.number as usize).min(63)]) >> 8;
        if self.candidate.noisy {
            NOISY_BASE + ((NOISY_SCALE * logs) >> 8) - self.history / NOISY_HISTORY_DIVISOR
        } else {
            QUIET_BASE + ((QUIET_SCALE * logs) >> 8) - self.history / QUIET_HISTORY_DIVISOR
        }
    }
}

/// Whether the position is so far below alpha that no quiet move will make it up in `depth` plies.
#[inline(always)]
pub fn quiets_are_futile(node: &Node, depth: i32, history: i32) -> bool {
    use futility::*;
    let hope = BASE + PER_DEPTH * depth + history / HISTORY_DIVISOR;
    node.evaluation + hope <= node.alpha && depth <= MAX_DEPTH && !node.in_check && !is_mate(node.alpha)
}

/// Whether a move is too unlikely to be searched at all. It may tell the picker to give no more quiet moves.
#[inline(always)]
pub fn is_hopeless(node: &Node, turn: Turn, picker: &mut Picker, batches: &mut Batches) -> bool {
    let Node { board, depth, .. } = *node;
    let mv = turn.candidate;
    if turn.number >= (late_moves::BASE + depth * depth) >> i32::from(!node.improving) {
        picker.skip_quiets();
    }
    if turn.candidate.noisy {
        let futile = picker.gave_bad_noisy()
            && depth <= futility::NOISY_MAX_DEPTH
            && node.evaluation + futility::NOISY_PER_DEPTH * depth <= node.alpha
            && !(depth >= futility::CHECKS_FROM_DEPTH && checks_directly(board, mv));
        let bearable =
            exchange_pruning::NOISY_PER_DEPTH * depth - turn.history / exchange_pruning::HISTORY_DIVISOR;
        return futile || (!picker.gave_good_noisy() && !gains_at_least(board, mv, bearable));
    }
    let reduced = (depth - turn.lateness(depth) / PLY).max(0);
    let has_bad_history =
        depth <= history_pruning::MAX_DEPTH && turn.history < history_pruning::PER_DEPTH * depth;
    if quiets_are_futile(node, reduced, turn.history) {
        // A check may start a mate, which no lack of material rules out.
        if depth < futility::CHECKS_FROM_DEPTH {
            picker.skip_quiets();
            return true;
        }
        batches.keep_checks();
        if !checks_directly(board, mv) {
            return true;
        }
    }
    let bearable = exchange_pruning::QUIET_PER_DEPTH_SQUARED * reduced * reduced;
    has_bad_history || (turn.is_exposed && !gains_at_least(board, mv, bearable))
}

impl Worker<'_> {
    /// How many plies to take off a late move's first search.
    #[inline(always)]
    pub fn reduction<K: Kind>(&self, node: &Node, turn: Turn, gives_check: bool) -> i32 {
        use reduction::*;
        let table_move_is_noisy = node.entry.mv.is_some() && node.entry.mv.is_noisy(node.board);
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let total = turn.lateness(node.depth)
            + when(!K::PV, OFF_MAIN_LINE)
            + when(node.was_pv, ONCE_MAIN_LINE)
            + when(!node.improving, NOT_IMPROVING)
            + when(node.expects_cut, EXPECTED_CUT)
            + when(table_move_is_noisy && !turn.candidate.noisy, TABLE_MOVE_IS_NOISY)
            + when(gives_check, GIVES_CHECK)
            + when(turn.candidate.mv == self.frame(node.ply).killer, KILLER)
            + when(self.frame(node.ply + 1).refutations > EASY_REFUTATIONS, EASILY_REFUTED)
            + PER_CORRECTION * node.correction.abs();
        total / PLY
    }

    /// If every other move falls well short of the table's, much hangs on that one, and it is searched deeper.
    /// `None` where the table knows too little to ask.
    #[inline(always)]
    pub fn singularity<K: Kind>(&mut self, node: &Node, candidate: Candidate) -> Option<Singularity> {
        use singular::*;
        let Node { entry, depth, ply, .. } = *node;
        let is_trusted = entry.depth >= depth - TABLE_DEPTH_SLACK
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            && !is_mate(entry.score);
        if K::ROOT || candidate.mv != entry.mv || depth < MIN_DEPTH || !is_trusted || !self.may_extend(ply) {
            return None;
        }
        let bar = entry.score - MARGIN_PER_DEPTH * depth * (1 + i32::from(node.was_pv && !K::PV)) / 16;
        let query =
            Query { excluded: entry.mv, ..Query::reaches(bar, (depth - 1) / 2, ply, node.expects_cut) };
        let others = self.search::<SideLine>(node.board, query);
        Some(if others < bar {
            let double = !K::PV && others < bar - DOUBLE_MARGIN;
            let triple = double && !candidate.noisy && others < bar - TRIPLE_MARGIN;
            Singularity::Extend(1 + i32::from(double) + i32::from(triple))
        } else if !K::PV && others >= node.beta && !is_mate(others) {
            Singularity::MultiCut(others)
        } else if entry.score >= node.beta || node.expects_cut {
            Singularity::Extend(-2 + i32::from(K::PV))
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
