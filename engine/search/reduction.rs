//! Late move reductions (LMR): a move that is ordered late is first searched to a lower depth.

use super::alpha_beta::{Node, NodeType};
use super::breakthrough::is_breakthrough;
use super::moves::Candidate;
use super::params::{PLY, lmr};
use super::worker::Worker;

/// A move, with what the move loop knows of it.
#[derive(Clone, Copy)]
pub struct MoveInfo {
    pub candidate: Candidate,
    /// From 1, in the move order.
    pub number: i32,
    pub history: i32,
    /// The opponent attacks its from-square or its to-square.
    pub is_attacked: bool,
}

/// Base-2 logarithms in 256ths. Integer arithmetic keeps the node count the same on every machine.
pub const LOG2: [i32; 64] = {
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

impl MoveInfo {
    /// In units of `PLY`. It grows with the depth and the move number, and shrinks with a good history.
    #[inline(always)]
    pub fn base_reduction(self, depth: i32) -> i32 {
        let Self { candidate, number, history, .. } = self;
        let logs = (LOG2[(depth as usize).min(63)] * LOG2[(number as usize).min(63)]) >> 8;
        if candidate.noisy {
            lmr::noisy_base() + ((lmr::noisy_scale() * logs) >> 8) - history / lmr::noisy_history_divisor()
        } else {
            lmr::quiet_base() + ((lmr::quiet_scale() * logs) >> 8) - history / lmr::quiet_history_divisor()
        }
    }
}

impl Worker<'_> {
    /// How many plies to take off a move's first search. It is negative for a very promising move.
    #[inline(always)]
    pub fn late_move_reduction<N: NodeType>(&self, node: &Node, info: MoveInfo, gives_check: bool) -> i32 {
        let tt_move_is_noisy = node.tt_entry.mv.is_some() && node.tt_entry.mv.is_noisy(node.board);
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let total = info.base_reduction(node.depth)
            + when(!N::PV, lmr::non_pv())
            + when(N::ROOT, lmr::root())
            + when(node.was_pv, lmr::was_pv())
            + when(!node.improving, lmr::not_improving())
            + when(node.cut_node, lmr::cut_node())
            + when(node.cut_node && !node.tt_entry.mv.is_some(), lmr::cut_node_without_move())
            + when(tt_move_is_noisy && !info.candidate.noisy, lmr::tt_move_is_noisy())
            + when(gives_check, lmr::gives_check())
            + when(is_breakthrough(node.board, info.candidate), lmr::breakthrough())
            + when(info.candidate.mv == self.stack(node.ply).killer, lmr::killer())
            + when(self.stack(node.ply + 1).cutoffs > lmr::few_cutoffs(), lmr::many_cutoffs())
            + when(node.tt_entry.bound.is_some() && node.tt_entry.score <= node.alpha, lmr::tt_fails_low())
            + when(node.tt_entry.depth >= node.depth, lmr::tt_is_deep())
            + lmr::per_correction() * node.correction.abs();
        total / PLY
    }
}
