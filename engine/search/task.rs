//! What all threads of one search share.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use lucena::{Game, Position};

use super::solved::SolvedEndings;
use super::tablebases::{RankedMove, RootProbe};
use super::time::TimeBudget;
use super::transposition::TranspositionTable;
use super::{CurrentMove, Limits, Signals, Tablebases};
use crate::eval::{Blend, Evaluator};
use crate::weights::Stage;

/// The clock and the signals are looked at once in this many nodes.
const NODES_PER_CHECK: u64 = 512;

/// What a search is asked, and what it has to work with.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub tt: &'a TranspositionTable,
    pub evaluator: &'a Evaluator,
    pub tablebases: &'a Tablebases,
    pub threads: usize,
    pub on_current_move: &'a (dyn Fn(CurrentMove) + Sync),
}

pub struct Task<'a> {
    pub order: Order<'a>,
    /// Those that the tablebases rank highest come first.
    pub root_moves: Vec<RankedMove>,
    /// Positions with this many men or fewer are looked up in the tablebases.
    pub probe_men: usize,
    pub solved: SolvedEndings,
    pub budget: TimeBudget,
    pub start: Instant,
    finished: AtomicBool,
    /// What the threads have counted, each up to its last look at the limits.
    pub nodes: AtomicU64,
    pub tbhits: AtomicU64,
}

impl<'a> Task<'a> {
    pub fn new(order: Order<'a>) -> Self {
        let (Order { game, limits, tablebases, .. }, start) = (order, Instant::now());
        let mut moves = game.position().legal_moves();
        let budget =
            TimeBudget::new(limits, Blend::of(game.position().board(), Stage::Opening), moves.len() == 1);
        if moves.iter().any(|mv| limits.root_moves.contains(mv)) {
            moves.retain(|mv| limits.root_moves.contains(mv));
        }
        // A weakened search does not look its endings up.
        let RootProbe { root_moves, probe_men, hits } = match limits.oversight {
            None => tablebases.probe_root(game, &moves),
            Some(_) => RootProbe::unranked(&moves, 0),
        };
        let solved = SolvedEndings::for_root(game.position().board(), limits);
        let (finished, nodes, tbhits) = (AtomicBool::new(false), AtomicU64::new(0), AtomicU64::new(hits));
        Self { order, root_moves, probe_men, solved, budget, start, finished, nodes, tbhits }
    }

    /// Tells the helping threads to stop.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub fn is_pondering(&self) -> bool {
        self.order.signals.pondering.load(Relaxed)
    }

    /// Counts a thread's latest nodes. Gives how many more it may search before it asks again, or `None` once
    /// a limit is reached. Every thread asks, since the leader may have no processor for a while.
    pub fn allowance(&self, new_nodes: u64) -> Option<u64> {
        let Order { limits, signals, threads, .. } = self.order;
        let nodes = self.nodes.fetch_add(new_nodes, Relaxed) + new_nodes;
        let nodes_left = limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        let out_of_time =
            self.budget.hard.is_some_and(|hard| self.start.elapsed() >= hard) && !self.is_pondering();
        let is_over =
            nodes_left == 0 || out_of_time || signals.stop.load(Relaxed) || self.finished.load(Relaxed);
        let share = limits.nodes.map_or(u64::MAX, |limit| limit / (32 * threads as u64) + 1);
        (!is_over).then(|| nodes_left.min(share).min(NODES_PER_CHECK))
    }
}

/// Of the positions that have stood twice, and could come again.
pub fn repeated_keys(game: &Game) -> Vec<u64> {
    let recent = game.positions().iter().rev().take(game.position().halfmove_clock() as usize + 1);
    let mut seen = HashSet::new();
    recent.map(Position::key).filter(|&key| !seen.insert(key)).collect()
}
