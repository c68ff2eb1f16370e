//! How good each legal move looks: at a glance, after the reply, a little further, and after some thought.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use lucena::{Game, Move};

use crate::eval::Evaluator;
use crate::search::{Limits, PvLine, Searcher, Signals};

/// The depth of each look in plies, the move itself included. Captures are played out beyond it.
pub const DEPTHS: [u32; 4] = [1, 2, 4, 7];
/// The last look is only at this many moves, the best of the look before.
const CANDIDATES: usize = 6;
/// About twenty times what all the looks usually take. It ends them early only in freak positions.
const MAX_NODES: u64 = 200_000;
/// Enough for these searches, and quick to allocate.
const HASH_MB: u32 = 1;

pub struct LookedAt {
    /// From the deepest look at this move. It starts with the move.
    pub line: PvLine,
    pub depth: u32,
    /// The move's score at each look. Where a look was not taken, the move keeps its distance from the best.
    pub scores: [i32; DEPTHS.len()],
}

impl LookedAt {
    pub fn mv(&self) -> Move {
        self.line.pv[0]
    }
}

pub struct Looks {
    /// All the legal moves.
    pub moves: Vec<LookedAt>,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Looks {
    /// Takes as many looks as the limits allow, and always the first. The tables start empty, so that a position
    /// always looks the same.
    pub fn take(evaluator: &Evaluator, game: &Game, limits: &Limits, signals: &Signals) -> Self {
        let mut looker = Looker::new(evaluator, game, limits, signals);
        let glance = |mv| {
            let line = looker.search(mv, DEPTHS[0]).0;
            LookedAt { scores: [line.score.0; DEPTHS.len()], depth: DEPTHS[0], line }
        };
        let mut moves: Vec<_> = game.position().legal_moves().into_iter().map(glance).collect();
        for (look, depth) in DEPTHS.into_iter().enumerate().skip(1) {
            moves.sort_by_key(|it| Reverse(it.scores[look - 1]));
            let count = if look + 1 == DEPTHS.len() { CANDIDATES } else { usize::MAX };
            let lines = moves.iter().take(count).map(|it| looker.line_within_limits(it.mv(), depth));
            let Some(lines) = lines.collect::<Option<Vec<_>>>() else { break };
            let Some(best) = lines.iter().map(|line| line.score.0).max() else { break };
            let shift = best - moves[0].scores[look - 1];
            moves.iter_mut().for_each(|it| it.scores[look..].iter_mut().for_each(|score| *score += shift));
            for (looked_at, line) in moves.iter_mut().zip(lines) {
                looked_at.scores[look..].fill(line.score.0);
                (looked_at.line, looked_at.depth) = (line, depth);
            }
        }
        Self { moves, nodes: looker.nodes, elapsed: looker.start.elapsed() }
    }
}

/// Searches one move at a time, and counts all the searches against one set of limits.
struct Looker<'a> {
    searcher: Searcher,
    game: &'a Game,
    signals: &'a Signals,
    max_depth: u32,
    max_nodes: u64,
    max_time: Option<Duration>,
    nodes: u64,
    start: Instant,
}

impl<'a> Looker<'a> {
    fn new(evaluator: &Evaluator, game: &'a Game, limits: &Limits, signals: &'a Signals) -> Self {
        let (start, time) = (Instant::now(), limits.usual_time(game.position().board()));
        let time_in_nodes = limits
            .nodes_per_ms
            .zip(time)
            .map(|(rate, time)| rate.get().saturating_mul(time.as_millis() as u64));
        Self {
            searcher: Searcher::with_hash(evaluator.clone(), HASH_MB),
            game,
            signals,
            max_depth: limits.depth.unwrap_or(u32::MAX),
            max_nodes: limits.nodes.into_iter().chain(time_in_nodes).fold(MAX_NODES, u64::min),
            max_time: if time_in_nodes.is_some() { None } else { time },
            nodes: 0,
            start,
        }
    }

    /// `None` if a limit cuts the search short.
    fn line_within_limits(&mut self, mv: Move, depth: u32) -> Option<PvLine> {
        if depth > self.max_depth || self.nodes >= self.max_nodes || self.signals.stop.load(Relaxed) {
            return None;
        }
        let (line, reached) = self.search(mv, depth);
        if reached == depth { Some(line) } else { None }
    }

    /// The move's line, and the depth that was reached.
    fn search(&mut self, mv: Move, depth: u32) -> (PvLine, u32) {
        let limits = Limits {
            root_moves: vec![mv],
            depth: Some(depth),
            nodes: Some(self.max_nodes.saturating_sub(self.nodes).max(1)),
            movetime: self.max_time.map(|time| time.saturating_sub(self.start.elapsed())),
            ..Limits::default()
        };
        let mut report = self.searcher.search(self.game, &limits);
        self.nodes += report.nodes;
        (report.lines.swap_remove(0), report.depth)
    }
}
