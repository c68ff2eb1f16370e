//! Updates of the histories, the killer move and the correction history after a node is searched.

use super::Bound;
use super::alpha_beta::Node;
use super::history::{bonus, malus};
use super::move_loop::TriedMoves;
use super::moves::Candidate;
use super::params::history;
use super::score::{NO_SCORE, is_decisive};
use super::worker::Worker;

impl Worker<'_> {
    #[inline(always)]
    pub fn update_histories(
        &mut self,
        node: &Node,
        best: Candidate,
        score: i32,
        bound: Bound,
        tried: &TriedMoves,
    ) {
        match bound {
            Bound::Upper => self.reward_previous_move(node),
            _ if best.mv.is_some() => self.reward_best_move(node, best, score, tried),
            _ => {}
        }
        // The static evaluation is not meant to foresee captures, so it is not corrected when one is best.
        let is_comparable = !node.in_check && !best.noisy && !node.excluded.is_some() && !is_decisive(score);
        if is_comparable && bound.is_conclusive(score, node.static_eval) {
            self.data.corrections.update(node.correction_keys, score - node.static_eval, node.depth);
        }
    }

    /// A history bonus for the best move, and a malus for those that failed low before it.
    #[inline(never)]
    fn reward_best_move(&mut self, node: &Node, best: Candidate, score: i32, tried: &TriedMoves) {
        let (side, threats, recent) =
            (node.board.side_to_move(), self.stack(node.ply).threats, self.recent(node.ply));
        let eval_was_low = node.static_eval <= node.alpha;
        let depth =
            node.depth + i32::from(score > node.beta + history::clear_margin()) + i32::from(eval_was_low);
        let histories = &mut self.data.histories;
        let mut update = |candidate: Candidate, delta| {
            if candidate.noisy {
                histories.update_noisy(candidate, delta);
            } else if !best.noisy {
                histories.update_quiet(side, &threats, candidate.mv, delta);
                histories.update_continuations(recent, candidate.piece_to, delta);
            }
        };
        // The later the best move was ordered, the larger its bonus.
        let lateness = tried.len().min(6) as i32 - 1;
        update(best, bonus(depth) * (100 + history::late_percent() * lateness) / 100);
        let mut delta = malus(depth);
        for &candidate in tried {
            update(candidate, delta);
            delta = delta * history::later_malus_percent() / 100;
        }
        if !best.noisy {
            self.stack_mut(node.ply).killer = best.mv;
        }
    }

    /// A fail low at an expected cut node, or at high depth, earns the opponent's previous move a history bonus.
    #[inline(always)]
    fn reward_previous_move(&mut self, node: &Node) {
        let parent = self.stack_back(node.ply, 1);
        let is_significant = node.cut_node || node.depth >= history::unanswered_depth();
        if parent.played.is_quiet() && is_significant && !node.excluded.is_some() {
            let (threats, played, recent) = (parent.threats, parent.played, self.recent(node.ply - 1));
            let delta = bonus(node.depth) * history::unanswered_percent() / 100;
            self.data.histories.update_quiet(!node.board.side_to_move(), &threats, played.mv, delta);
            let delta = bonus(node.depth) * history::unanswered_continuation_percent() / 100;
            self.data.histories.update_continuations(recent, played.piece_to, delta);
        }
    }

    /// Static evaluation history: a quiet move gets a bonus or malus by how it changed the evaluation.
    #[inline(always)]
    pub fn update_eval_history(&mut self, node: &Node) {
        let parent = self.stack_back(node.ply, 1);
        let has_evals = parent.static_eval != NO_SCORE && !node.in_check;
        if parent.played.is_quiet() && has_evals && node.tt_entry.bound.is_none() {
            let delta = (history::per_gain() * (-node.static_eval - parent.static_eval))
                .clamp(-history::max_gain(), history::max_gain())
                + history::max_gain() / 4;
            let (threats, mv) = (parent.threats, parent.played.mv);
            self.data.histories.update_quiet(!node.board.side_to_move(), &threats, mv, delta);
        }
    }
}
