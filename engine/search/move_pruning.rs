//! Pruning of single moves, inside the move loop.

use super::alpha_beta::{Node, NodeType};
use super::breakthrough::{self, is_breakthrough};
use super::move_picker::{MovePicker, PickerLists};
use super::moves::Candidate;
use super::params::{PLY, futility, quiet_pruning, see_pruning};
use super::quiet_bonuses::checks_directly;
use super::reduction::{LOG2, MoveInfo};
use super::score::is_decisive;
use super::see::see_at_least;
use crate::eval::geometry::any;

/// Late move pruning, futility pruning and history pruning in one: the move score that a quiet move needs in order
/// to be searched. It falls with the depth and the static evaluation, and rises with the move number.
#[derive(Clone, Copy)]
pub struct QuietThreshold(i32);

impl QuietThreshold {
    const NONE: Self = Self(i32::MIN / 2);

    #[inline(always)]
    pub fn of<N: NodeType>(node: &Node) -> Self {
        const MAX_LEAD: i32 = 100;
        const MAX_DEFICIT: i32 = 500;
        if N::ROOT || node.depth > quiet_pruning::max_depth() || any(breakthrough::squares(node.board)) {
            return Self::NONE;
        }
        let lead = if is_decisive(node.alpha) { 0 } else { node.eval_above_alpha() };
        let per_deficit = quiet_pruning::per_deficit() + quiet_pruning::per_shallow_deficit() / node.depth;
        Self(
            quiet_pruning::base() + per_deficit * (-lead).clamp(0, MAX_DEFICIT)
                - quiet_pruning::per_lead() * lead.clamp(0, MAX_LEAD)
                - quiet_pruning::per_depth() * node.depth
                - quiet_pruning::improving() * i32::from(node.improving)
                - quiet_pruning::pv() * i32::from(N::PV),
        )
    }

    #[inline(always)]
    fn for_move(self, number: i32) -> i32 {
        self.0 + ((quiet_pruning::per_doubling() * LOG2[(number as usize).min(63)]) >> 8)
    }

    #[inline(always)]
    pub fn is_met(self, move_score: i32, number: i32) -> bool {
        move_score >= self.for_move(number)
    }

    /// Whether the threshold is so high that quiet moves are not even generated.
    #[inline(always)]
    pub fn skips_all_quiets(self, node: &Node, number: i32) -> bool {
        node.depth < futility::checks_from_depth() && self.for_move(number) > quiet_pruning::skip_quiets()
    }
}

/// Whether to prune a quiet move that is below the threshold. It also drops the later ones, which score no higher.
#[inline(always)]
pub fn prune_quiet(node: &Node, mv: Candidate, picker: &mut MovePicker, lists: &mut PickerLists) -> bool {
    if node.depth < futility::checks_from_depth() {
        picker.skip_quiets();
        return true;
    }
    // Checks are kept: they may lead to mate, however bad the evaluation.
    lists.list.keep_checks();
    !checks_directly(node.board, mv)
}

/// SEE pruning, and futility pruning of bad captures.
#[inline(always)]
pub fn prune_by_see(node: &Node, info: MoveInfo, picker: &MovePicker) -> bool {
    let Node { board, depth, .. } = *node;
    let mv = info.candidate;
    if info.candidate.noisy {
        let futile = picker.in_bad_noisy_stage()
            && depth <= futility::noisy_max_depth()
            && node.static_eval + futility::noisy_per_depth() * depth <= node.alpha
            && !(depth >= futility::checks_from_depth() && checks_directly(board, mv));
        // A loss that still leaves the evaluation above alpha is allowed, so that a desperado capture is searched.
        let see_threshold = see_pruning::noisy_per_depth() * depth
            - info.history / see_pruning::history_divisor()
            - node.eval_above_alpha().max(0);
        return futile || (!picker.in_good_noisy_stage() && !see_at_least(board, mv, see_threshold));
    }
    let lmr_depth = (depth - info.base_reduction(depth) / PLY).max(0);
    let see_threshold = see_pruning::quiet_per_depth_squared() * lmr_depth * lmr_depth;
    info.is_attacked && !is_breakthrough(board, mv) && !see_at_least(board, mv, see_threshold)
}
