//! Between iterations, a share of the nodes goes to the searches for mates.
//!
//! Alpha-beta misses long mates because it prunes by the evaluation: their lines give material away, and their quiet
//! moves come late in the order. The share is large only while the defender has few moves, so it costs little in ordinary play.

use super::params::mate_search;
use super::proof_number::ProofGraph;
use super::score::{is_loss, is_mate, mating_in};
use super::shared::repeated_keys;
use super::worker::Worker;
use super::{Bound, PvLine, Score};

/// The graph may hold one position per this many bytes of TT. A position takes fewer bytes than that.
const BYTES_PER_POSITION: usize = 80;
/// A larger graph would stall the search each time that it grows.
const MAX_POSITIONS: usize = 900_000;
/// The budget is checked again after at least this many nodes.
const MIN_SLICE_NODES: u64 = 200;

impl Worker<'_> {
    /// Once a game is won, alpha-beta reduces the quiet key move of a mate in two like any other that wins nothing.
    /// Trying every move costs a few thousand nodes. Returns whether it was tried.
    pub fn try_mate_in_two(&mut self) -> bool {
        let [best] = &self.root.result.lines[..] else { return false };
        let is_due = !self.stopped
            && self.nodes >= mate_search::first_node() as u64
            && (mate_search::won_score()..mating_in(3)).contains(&best.score.0)
            // The solver knows nothing of repetitions.
            && repeated_keys(self.shared.ctx.game).is_empty();
        if is_due && let Some(line) = self.solve_mate(2) {
            self.root.result.lines = vec![line];
        }
        is_due
    }

    /// Replaces the best line by a proven mate, if that is better. `spent` counts the proof-number nodes of this
    /// search. The graph is kept, so that the following moves need not prove the mate again.
    pub fn run_proof_search(&mut self, spent: &mut u64) {
        let (game, limits) = (self.shared.ctx.game, self.shared.ctx.limits);
        if self.root.result.lines.len() > 1 || !limits.root_moves.is_empty() {
            return;
        }
        let (board, score) = (self.shared.board, self.root.result.lines[0].score.0);
        let (drawn, mut graph) = (repeated_keys(game), std::mem::take(&mut self.data.proofs));
        // A graph from an earlier move does not know which positions would now be a third repetition.
        let mate = |graph: &ProofGraph, spent| {
            if spent > 0 || drawn.is_empty() { graph.mate_from(board) } else { None }
        };

        let should_run = self.nodes >= mate_search::first_node() as u64 && !is_mate(score) && !is_loss(score);
        if should_run && mate(&graph, *spent).is_none() {
            if *spent == 0 {
                graph = ProofGraph::new(board, &drawn);
            }
            let capacity = (self.shared.ctx.tt.bytes() / BYTES_PER_POSITION).min(MAX_POSITIONS);
            while let Some(proof_number) = graph.root_proof_number()
                && !self.stopped
                && graph.positions() < capacity
                && *spent < node_budget(self.nodes - *spent, proof_number, score)
            {
                let end = *spent + MIN_SLICE_NODES.max(*spent / 16);
                graph.search(board, &mut || {
                    self.count_node();
                    *spent += 1;
                    *spent < end && !self.stopped
                });
            }
        }
        if let Some(pv) = mate(&graph, *spent).filter(|pv| mating_in(pv.len()) > score) {
            self.root.result.lines =
                vec![PvLine { score: Score(mating_in(pv.len())), bound: Bound::Exact, pv }];
        }
        self.data.proofs = graph;
    }
}

/// The full share while the proof number is low, falling with its cube above that. A good score raises the limit.
fn node_budget(alpha_beta_nodes: u64, proof_number: u32, score: i32) -> u64 {
    let low = mate_search::low_proof() + score.clamp(0, 2000) * mate_search::lead_percent() / 100;
    let scale = (100 * low as u64 / u64::from(proof_number)).min(100).pow(3);
    alpha_beta_nodes / 100 * mate_search::share_percent() as u64 * scale / 1_000_000
}
