//! Trying the moves of a position, one after the other.

use arrayvec::ArrayVec;
use lucena::Board;

use super::Bound;
use super::extension::Singularity;
use super::history::{bonus, exposure, malus};
use super::moves::Candidate;
use super::node::{Node, NodeType, NonPvNode, PvNode, Query};
use super::params::lmr;
use super::picker::{Batches, MovePicker};
use super::score::{DRAW, INFINITE, is_decisive, is_loss, mated_in};
use super::selection::{Bar, Turn, is_turned_away, loses_too_much};
use super::threats::Threats;
use super::worker::Worker;

/// The first moves that were searched and were not the best.
pub type Failures = ArrayVec<Candidate, 32>;

impl Worker<'_> {
    #[inline(always)]
    pub fn try_moves<N: NodeType>(&mut self, node: &mut Node) -> i32 {
        let (board, ply, first_alpha) = (node.board, node.ply, node.alpha);
        if !node.excluded.is_some() {
            self.frame_mut(ply).threats = Threats::of(board);
        }
        let (mut picker, bar) = (MovePicker::all(node.entry.mv), Bar::of::<N>(node));
        let mut failures = Failures::new();
        let (mut best_score, mut best, mut number) = (-INFINITE, Candidate::default(), 0);

        let mut batches = Batches::default();
        while let Some(candidate) = picker.next(board, || self.ordering(ply), &mut batches) {
            let mv = candidate.mv;
            if mv == node.excluded || (N::ROOT && !self.root.is_open(mv)) {
                continue;
            }
            number += 1;
            if N::ROOT {
                self.announce(mv, number);
            }
            // Nothing is skipped until a move is known that escapes mate, so a mate score is always true.
            let may_skip = !is_loss(best_score);
            let is_below_bar = !candidate.noisy && !bar.is_met(picker.promise(), number);
            if may_skip && is_below_bar && is_turned_away(node, candidate, &mut picker, &mut batches) {
                continue;
            }
            self.prefetch(board, ply, candidate);
            let turn = self.turn(node, candidate, number);
            if may_skip
                && ((!N::ROOT && loses_too_much(node, turn, &picker)) || self.overlooks(board, mv, ply))
            {
                continue;
            }
            let extension = match self.singular_extension::<N>(node, turn.candidate) {
                Some(Singularity::MultiCut(score)) => return score,
                Some(Singularity::Extend(plies)) => Some(plies),
                None => None,
            };

            let nodes_before = self.nodes;
            let mut next = board.clone();
            self.play(&mut next, ply, candidate, number);
            if let Some((upcoming, promise)) = picker.next_quiet(&batches)
                && bar.is_met(promise, number + 1)
            {
                self.prefetch(board, ply, Candidate::quiet(board, upcoming));
            }
            let extension = extension.unwrap_or_else(|| self.plain_extension(node, number, &next));
            let score = self.principal_variation_search::<N>(
                node,
                &next,
                turn,
                node.depth - 1 + extension,
                best_score,
            );
            if self.stopped {
                return DRAW;
            }
            if N::ROOT {
                self.root.record(
                    mv,
                    score,
                    Bound::of(score, node.alpha, node.beta),
                    self.nodes - nodes_before,
                );
            }

            best_score = best_score.max(score);
            if score <= node.alpha {
                let _ = failures.try_push(turn.candidate);
                if !is_loss(best_score) && bar.is_out_of_reach(node, number + 1) {
                    picker.skip_quiets();
                }
                continue;
            }
            best = turn.candidate;
            if N::PV {
                self.root.extend_pv(ply, mv);
            }
            if score >= node.beta {
                self.frame_mut(ply).cutoffs += 1;
                break;
            }
            node.alpha = score;
        }

        if number == 0 {
            return match node.excluded.is_some() {
                true => node.alpha,
                false if node.in_check => mated_in(ply),
                false => DRAW,
            };
        }
        best_score = best_score.max(node.floor).min(node.ceiling);
        let bound = Bound::of(best_score, first_alpha, node.beta);
        self.learn(node, best, best_score, bound, &failures);
        if bound == Bound::Lower && !N::ROOT && !is_decisive(best_score) && !is_decisive(node.beta) {
            // A shallow search overstates by how much it beat beta.
            best_score = (best_score * node.depth + node.beta) / (node.depth + 1);
        }
        if !node.excluded.is_some() && (!N::ROOT || self.root.is_first_line()) {
            self.remember(node, best.mv, best_score, bound, node.depth);
        }
        best_score
    }

    #[inline(always)]
    fn turn(&self, node: &Node, candidate: Candidate, number: i32) -> Turn {
        let (histories, threats) = (&self.memory.histories, &self.frame(node.ply).threats);
        let history = if candidate.noisy {
            histories.of_noisy(candidate.arrival, candidate.victim.into())
        } else {
            histories
                .of_quiets(node.board.side_to_move(), threats, self.recent(node.ply))
                .get(candidate.mv, candidate.arrival)
        };
        Turn { candidate, number, history, is_exposed: exposure(threats.all, candidate.mv) > 0 }
    }

    /// PVS: a move after the first must show cheaply that it beats alpha, before it gets the full depth and the full window.
    #[inline(always)]
    fn principal_variation_search<N: NodeType>(
        &mut self,
        node: &Node,
        next: &Board,
        turn: Turn,
        mut depth: i32,
        best_score: i32,
    ) -> i32 {
        let (alpha, ply) = (node.alpha, node.ply);
        let beats_alpha = |depth, cut_node| Query::reaches(-alpha, depth, ply + 1, cut_node);
        let mut score = alpha + 1;
        if node.depth >= 2 && turn.number > 1 + i32::from(N::ROOT) {
            let reduced = (depth - self.late_move_reduction::<N>(node, turn, !next.checkers().is_empty()))
                .min(depth + i32::from(self.may_extend(ply)))
                .max(1);
            self.frame_mut(ply).reduction = depth - reduced;
            score = -self.search::<NonPvNode>(next, beats_alpha(reduced, true));
            self.frame_mut(ply).reduction = 0;
            if score > alpha && reduced < depth {
                depth +=
                    i32::from(score > best_score + lmr::deeper_margin() + lmr::deeper_per_depth() * depth);
                depth -= i32::from(score < best_score + lmr::shallower_margin() && !N::ROOT);
                if reduced < depth {
                    score = -self.search::<NonPvNode>(next, beats_alpha(depth, !node.cut_node));
                }
                if !turn.candidate.noisy && (score <= alpha || score >= node.beta) {
                    let step = if score <= alpha { malus(depth.max(1)) } else { bonus(depth.max(1)) };
                    let recent = self.recent(ply);
                    self.memory.histories.update_continuations(recent, turn.candidate.arrival, step);
                }
            }
        } else if !N::PV || turn.number > 1 {
            score = -self.search::<NonPvNode>(next, beats_alpha(depth, !node.cut_node));
        }
        if N::PV && score > alpha {
            score = -self.search::<PvNode>(next, Query::new(-node.beta, -alpha, depth, ply + 1));
        }
        score
    }
}
