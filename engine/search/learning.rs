//! What the search of one position teaches the rest of the tree.

use super::Bound;
use super::history::{bonus, malus};
use super::move_loop::Failures;
use super::moves::Candidate;
use super::node::Node;
use super::params::history;
use super::score::{NO_SCORE, is_decisive};
use super::worker::Worker;

impl Worker<'_> {
    #[inline(always)]
    pub fn learn(&mut self, node: &Node, best: Candidate, score: i32, bound: Bound, failures: &Failures) {
        match bound {
            Bound::Upper => self.reward_last_move(node),
            _ if best.mv.is_some() => self.reward_best_move(node, best, score, failures),
            _ => {}
        }
        // The evaluation is not meant to foresee captures, so it is not blamed for them.
        let is_comparable = !node.in_check && !best.noisy && !node.excluded.is_some() && !is_decisive(score);
        if is_comparable && bound.settles(score, node.evaluation) {
            self.memory.corrections.learn(node.features, score - node.evaluation, node.depth);
        }
    }

    /// The best move is tried sooner from now on, and those that failed later.
    #[inline(never)]
    fn reward_best_move(&mut self, node: &Node, best: Candidate, score: i32, failures: &Failures) {
        let (side, threats, recent) =
            (node.board.side_to_move(), self.frame(node.ply).threats, self.recent(node.ply));
        let was_surprise = node.evaluation <= node.alpha;
        let depth =
            node.depth + i32::from(score > node.beta + history::clear_margin()) + i32::from(was_surprise);
        let histories = &mut self.memory.histories;
        let mut update = |candidate: Candidate, step| {
            if candidate.noisy {
                histories.update_noisy(candidate, step);
            } else if !best.noisy {
                histories.update_quiet(side, &threats, candidate.mv, step);
                histories.update_continuations(recent, candidate.arrival, step);
            }
        };
        // The more moves came before it, the more the order has to learn.
        let lateness = failures.len().min(6) as i32 - 1;
        update(best, bonus(depth) * (100 + history::late_percent() * lateness) / 100);
        let mut step = malus(depth);
        for &failure in failures {
            update(failure, step);
            step = step * history::later_malus_percent() / 100;
        }
        if !best.noisy {
            self.frame_mut(node.ply).killer = best.mv;
        }
    }

    /// No move held up here, in a deep search or where one was expected to: the opponent's last move was better than it looked.
    #[inline(always)]
    fn reward_last_move(&mut self, node: &Node) {
        let parent = self.before(node.ply, 1);
        let is_telling = node.cut_node || node.depth >= history::unanswered_depth();
        if parent.played.is_quiet() && is_telling && !node.excluded.is_some() {
            let (threats, played, recent) = (parent.threats, parent.played, self.recent(node.ply - 1));
            let (histories, share) =
                (&mut self.memory.histories, |percent| bonus(node.depth) * percent / 100);
            histories.update_quiet(
                !node.board.side_to_move(),
                &threats,
                played.mv,
                share(history::unanswered_percent()),
            );
            histories.update_continuations(
                recent,
                played.arrival,
                share(history::unanswered_continuation_percent()),
            );
        }
    }

    /// A quiet move that raised its side's evaluation is worth trying early elsewhere.
    #[inline(always)]
    pub fn credit_last_move_with_its_gain(&mut self, node: &Node) {
        let parent = self.before(node.ply, 1);
        if parent.played.is_quiet()
            && parent.evaluation != NO_SCORE
            && !node.in_check
            && node.entry.bound.is_none()
        {
            let step = (history::per_gain() * (-node.evaluation - parent.evaluation))
                .clamp(-history::max_gain(), history::max_gain())
                + history::max_gain() / 4;
            let (threats, mv) = (parent.threats, parent.played.mv);
            self.memory.histories.update_quiet(!node.board.side_to_move(), &threats, mv, step);
        }
    }
}
