//! Asking a UCI engine for scores, at a chosen effort, from the last depth that it finished.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Game, Move, Position};

use crate::players::uci::{Line, Query, Uci};
use crate::players::{Limits, PlayerSpec, Score};

/// For the deepest search, where the player is given no limit.
const DEFAULT_NODES: u64 = 500_000;
/// Beside a node limit. It ends the search of a simple position early.
const DEEP_ENOUGH: u32 = 24;

/// A fraction of the deepest search: each step halves the nodes or the time, or takes off a ply.
#[derive(Clone, Copy)]
pub enum Effort {
    Deep = 0,
    Medium = 2,
    Light = 3,
    Quick = 5,
}

/// What the engine thinks of a position, from the mover's side, in [`Score::centipawns`].
pub struct Opinion {
    pub score: i32,
    /// Empty where the game is over.
    pub line: Vec<Move>,
    /// The score of the next best move, if it was asked for and there is one.
    pub second: Option<i32>,
}

pub struct Analyst {
    engine: Uci,
    name: String,
    deepest: Limits,
}

impl Analyst {
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        if spec.limits.control.is_some() {
            return Err(Error::input("analysis has no clock: instead of tc= give nodes=, depth= or st="));
        }
        let default = Limits { nodes: Some(DEFAULT_NODES), ..Limits::default() };
        let deepest = if spec.limits.is_empty() { default } else { spec.limits };
        let mut engine = Uci::start(spec)?;
        // A book move comes without a score, and threads make a search differ from run to run.
        for (option, value) in [("ownbook", "false"), ("threads", "1")] {
            let is_chosen = spec.settings().to_lowercase().contains(&format!("option.{option}="));
            if engine.has_option(option) && !is_chosen {
                engine.set_option(option, value)?;
            }
        }
        Ok(Self { engine, name: spec.name.clone(), deepest })
    }

    pub fn can_analyse(&self, start: &Position) -> bool {
        !start.is_chess960() || self.engine.has_option("UCI_Chess960")
    }

    /// Makes what follows independent of what came before.
    pub fn forget(&mut self) -> Result<()> {
        Ok(self.engine.new_game()?)
    }

    pub fn best(&mut self, game: &Game, effort: Effort) -> Result<Opinion> {
        if let Some(outcome) = game.outcome() {
            let score = outcome.result.winner().map_or(0, |_| Score::Mate(0).centipawns());
            return Ok(Opinion { score, line: Vec::new(), second: None });
        }
        self.search(game, effort, 1, Vec::new())
    }

    pub fn best_two(&mut self, game: &Game, effort: Effort) -> Result<Opinion> {
        let mut moves = game.position().legal_moves();
        if moves.len() < 2 || game.outcome().is_some() {
            return self.best(game, effort);
        }
        if self.engine.has_option("MultiPV") {
            return self.search(game, effort, 2, Vec::new());
        }
        let best = self.best(game, effort)?;
        moves.retain(|mv| best.line.first() != Some(mv));
        let second = self.search(game, effort, 1, moves)?;
        if second.line.first() == best.line.first() {
            let cause = "cannot name a second best move: it has neither MultiPV nor searchmoves";
            return Err(Error::input(format!("{} {cause}", self.name)));
        }
        Ok(Opinion { second: Some(second.score), ..best })
    }

    fn search(
        &mut self,
        game: &Game,
        effort: Effort,
        ranks: usize,
        root_moves: Vec<Move>,
    ) -> Result<Opinion> {
        let (limits, stop) = (self.limits(effort), AtomicBool::new(false));
        let query = Query { limits, multi_pv: ranks, root_moves, stop: Some(&stop) };
        let mut depths = FinishedDepth::new(ranks, limits.nodes.unwrap_or(u64::MAX));
        let analysis = self.engine.analyse(game, &query, &mut |line| {
            // Some engines know no node limit.
            stop.fetch_or(line.nodes / 2 > depths.node_limit, Ordering::Relaxed);
            depths.add(line);
        })?;
        let lines = if depths.finished.is_empty() { analysis.lines } else { depths.finished };
        let mut lines = lines.into_iter();
        let best =
            lines.next().ok_or_else(|| Error::run(format!("{} gave a move but no score", self.name)))?;
        let score = best.score.centipawns();
        // A second move of which nothing is known may be as good as the first.
        let second = (ranks > 1).then(|| lines.next().map_or(score, |line| line.score.centipawns()));
        Ok(Opinion { score, line: best.pv, second })
    }

    fn limits(&self, effort: Effort) -> Limits {
        let (Limits { depth, nodes, movetime, .. }, steps) = (self.deepest, effort as u32);
        Limits {
            depth: Some(depth.map_or(DEEP_ENOUGH, |depth| depth.saturating_sub(steps).max(1)))
                .filter(|_| depth.is_some() || nodes.is_some()),
            nodes: nodes.map(|nodes| (nodes >> steps).max(1)),
            movetime: movetime.map(|time| (time / (1 << steps)).max(Duration::from_millis(1))),
            control: None,
        }
    }
}

/// Keeps the lines of the last depth at which each had an exact score. A search that is cut off mixes two
/// depths, and its scores cannot be compared.
struct FinishedDepth {
    ranks: usize,
    node_limit: u64,
    latest: Vec<Line>,
    finished: Vec<Line>,
}

impl FinishedDepth {
    fn new(ranks: usize, node_limit: u64) -> Self {
        Self { ranks, node_limit, latest: Vec::new(), finished: Vec::new() }
    }

    fn add(&mut self, line: &Line) {
        self.latest.truncate(line.rank - 1);
        let fits = |earlier: &Line| earlier.depth == line.depth && earlier.pv.first() != line.pv.first();
        let follows = self.latest.len() == line.rank - 1 && self.latest.iter().all(fits);
        if follows && line.exact && line.nodes < self.node_limit {
            self.latest.push(line.clone());
            if self.latest.len() == self.ranks {
                self.finished.clone_from(&self.latest);
                self.finished.sort_by_key(|line| -line.score.centipawns());
            }
        }
    }
}

#[test]
fn scores_come_from_the_last_depth_that_was_finished() {
    let line = |rank: usize, depth, score, exact, nodes| Line {
        rank,
        depth,
        score: Score::Centipawns(score),
        exact,
        nodes,
        time: Duration::ZERO,
        pv: vec![["e2e4", "d2d4"][rank - 1].parse().unwrap()],
    };
    let finished = [line(1, 5, 300, true, 500), line(2, 5, 10, true, 500)];
    for unfinished in [
        [line(1, 6, 900, true, 700), line(2, 5, 10, true, 700)],
        [line(1, 6, 900, false, 700), line(2, 6, 20, true, 700)],
        [line(1, 6, 900, true, 1000), line(2, 6, 20, true, 1000)],
    ] {
        let mut depths = FinishedDepth::new(2, 1000);
        finished.iter().chain(&unfinished).for_each(|line| depths.add(line));
        assert_eq!(depths.finished, finished);
    }
}
