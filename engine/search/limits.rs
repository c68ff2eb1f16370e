//! The limits of a search, and the signals that control it while it runs.

use std::num::NonZeroU64;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use lucena::Move;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// Moves until more time is added.
    pub moves_to_go: Option<u32>,
}

/// The search ends at the first limit that it reaches. With none, it runs until it is stopped.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    /// No new depth is begun after this many nodes.
    pub soft_nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub clock: Option<Clock>,
    /// If set, the clock runs in nodes, so many to the millisecond.
    pub nodes_per_ms: Option<NonZeroU64>,
    /// Look for a mate in this many moves or fewer, and miss none.
    pub mate: Option<u32>,
    /// UCI's `searchmoves`. If none of them is legal, all moves are searched.
    pub root_moves: Vec<Move>,
    /// How many of the best moves get a line. 0 is taken as 1.
    pub multi_pv: usize,
    /// The time that each move loses outside the search.
    pub overhead: Duration,
    /// Keep one in this many visited positions, for `Searcher::take_sidelines`.
    pub sideline_every: Option<u64>,
}

/// Set by another thread while the search runs. The search only reads them.
#[derive(Debug, Default)]
pub struct Signals {
    pub stop: AtomicBool,
    /// While it is set, time does not end the search.
    pub pondering: AtomicBool,
}
