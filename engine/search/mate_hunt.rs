//! Between two depths, a share of the nodes goes to the proof-number search.
//!
//! Alpha-beta misses long mates because it prunes by the evaluation: their lines give material away, and their quiet
//! moves come late in the order. The share is large only while the defender has few moves, so a game pays little.

use super::params::mate_hunt;
use super::proof::ProofGraph;
use super::score::{is_loss, is_mate, mating_in};
use super::task::repeated_keys;
use super::worker::Worker;
use super::{Bound, Line, Score};

/// The graph may have a position for so many bytes of the transposition table, which is more than it takes.
const BYTES_PER_POSITION: usize = 80;
/// A larger graph would stall the search each time that it grows.
const MAX_POSITIONS: usize = 900_000;
/// The share is judged afresh after so many nodes.
const SLICE: u64 = 200;

impl Worker<'_> {
    /// Puts a proven mate in the place of the best line, if it is better. `spent` counts the nodes of this search's
    /// hunts. The proof is kept, so that the following moves need not find it again.
    pub fn hunt_mate(&mut self, spent: &mut u64) {
        let (game, limits) = (self.task.order.game, self.task.order.limits);
        if self.root.findings.lines.len() > 1 || limits.oversight.is_some() || !limits.root_moves.is_empty() {
            return;
        }
        let (board, score) = (game.position().board(), self.root.findings.lines[0].score.0);
        let (drawn, mut graph) = (repeated_keys(game), std::mem::take(&mut self.memory.proofs));
        let mate =
            |graph: &ProofGraph, spent| graph.mate_from(board).filter(|_| spent > 0 || drawn.is_empty());

        let is_due = self.nodes >= mate_hunt::first_node() as u64 && !is_mate(score) && !is_loss(score);
        if is_due && mate(&graph, *spent).is_none() {
            if *spent == 0 {
                graph = ProofGraph::new(board, &drawn);
            }
            let room = (self.task.order.tt.bytes() / BYTES_PER_POSITION).min(MAX_POSITIONS);
            while let Some(work) = graph.work_left().filter(|_| !self.stopped && graph.positions() < room)
                && *spent < allowance(self.nodes - *spent, work, score)
            {
                let end = *spent + SLICE.max(*spent / 16);
                graph.search(board, &mut || {
                    self.count_node();
                    *spent += 1;
                    *spent < end && !self.stopped
                });
            }
        }
        if let Some(pv) = mate(&graph, *spent).filter(|pv| mating_in(pv.len()) > score) {
            self.root.findings.lines =
                vec![Line { score: Score(mating_in(pv.len())), bound: Bound::Exact, pv }];
        }
        self.memory.proofs = graph;
    }
}

/// The full share while the proof number is low, and less by its cube as it grows. A lead raises what counts as low.
fn allowance(alpha_beta_nodes: u64, proof_number: u32, score: i32) -> u64 {
    let low = mate_hunt::low_proof() + score.clamp(0, 2000) * mate_hunt::lead_percent() / 100;
    let promise = (100 * low as u64 / u64::from(proof_number)).min(100).pow(3);
    alpha_beta_nodes / 100 * mate_hunt::share_percent() as u64 * promise / 1_000_000
}
