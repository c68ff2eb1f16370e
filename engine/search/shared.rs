//! What all threads of one search share.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use lucena::{Board, Game, Position};

use super::root::RootMove;
use super::solved::SolvedEndings;
use super::time::TimeBudget;
use super::transposition::TranspositionTable;
use super::{CurrentMove, Limits, Signals, Tablebases};
use crate::eval::{Evaluator, GamePhase};
use crate::weights::Stage;

/// The clock and the signals are polled once in this many nodes.
const NODES_PER_CHECK: u64 = 512;

/// The inputs of one search.
#[derive(Clone, Copy)]
pub struct SearchContext<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub signals: &'a Signals,
    pub tt: &'a TranspositionTable,
    pub evaluator: &'a Evaluator,
    pub tablebases: &'a Tablebases,
    pub threads: usize,
    pub on_current_move: &'a (dyn Fn(CurrentMove) + Sync),
}

pub struct SharedState<'a> {
    pub ctx: SearchContext<'a>,
    /// The root position.
    pub board: &'a Board,
    /// Those that the tablebases rank highest come first.
    pub root_moves: Vec<RootMove>,
    /// Positions with this many pieces or fewer are probed in the tablebases.
    pub probe_pieces: usize,
    pub solved: SolvedEndings,
    pub budget: TimeBudget,
    pub start: Instant,
    finished: AtomicBool,
    /// The nodes of all threads, each as of its last check of the limits.
    pub nodes: AtomicU64,
    pub tbhits: AtomicU64,
}

impl<'a> SharedState<'a> {
    pub fn new(ctx: SearchContext<'a>) -> Self {
        let (SearchContext { game, limits, tablebases, .. }, start) = (ctx, Instant::now());
        let (board, mut moves) = (game.position().board(), game.position().legal_moves());
        let budget = TimeBudget::new(limits, GamePhase::of(board, Stage::Opening), moves.len() == 1);
        if moves.iter().any(|mv| limits.root_moves.contains(mv)) {
            moves.retain(|mv| limits.root_moves.contains(mv));
        }
        let (root_moves, probe_pieces) = tablebases.probe_root(game, &moves);
        let hits = root_moves.iter().filter(|ranked| ranked.tb_rank.is_some()).count() as u64;
        let solved = SolvedEndings::for_root(board, limits);
        let (finished, nodes, tbhits) = (AtomicBool::new(false), AtomicU64::new(0), AtomicU64::new(hits));
        Self { ctx, board, root_moves, probe_pieces, solved, budget, start, finished, nodes, tbhits }
    }

    /// Tells the helper threads to stop.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub fn is_pondering(&self) -> bool {
        self.ctx.signals.pondering.load(Relaxed)
    }

    /// The time that the clock has run, when all threads have searched so many nodes.
    pub fn time_used(&self, nodes: u64) -> Duration {
        match self.ctx.limits.nodes_per_ms {
            Some(rate) => Duration::from_micros(nodes.saturating_mul(1000) / rate),
            None => self.start.elapsed(),
        }
    }

    /// Adds a thread's new nodes to the count. Returns how many it may search before its next check, or `None` once
    /// a limit is reached. Every thread checks, since the main thread may be descheduled.
    pub fn nodes_until_check(&self, new_nodes: u64) -> Option<u64> {
        let SearchContext { limits, signals, threads, .. } = self.ctx;
        let nodes = self.nodes.fetch_add(new_nodes, Relaxed) + new_nodes;
        let nodes_left = limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(nodes));
        let out_of_time =
            self.budget.hard.is_some_and(|hard| self.time_used(nodes) >= hard) && !self.is_pondering();
        let is_over =
            nodes_left == 0 || out_of_time || signals.stop.load(Relaxed) || self.finished.load(Relaxed);
        let share = limits.nodes.map_or(u64::MAX, |limit| limit / (32 * threads as u64) + 1);
        let millisecond = limits.nodes_per_ms.map_or(u64::MAX, u64::from);
        if is_over { None } else { Some(nodes_left.min(share).min(millisecond).min(NODES_PER_CHECK)) }
    }
}

/// The keys of the positions that have occurred twice since the last irreversible move.
pub fn repeated_keys(game: &Game) -> Vec<u64> {
    let recent = game.positions().iter().rev().take(game.position().halfmove_clock() as usize + 1);
    let mut seen = HashSet::new();
    recent.map(Position::key).filter(|&key| !seen.insert(key)).collect()
}
