//! Scores and best lines from a UCI engine, taken from the last depth that it completed.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Game, Move, Position};

use crate::players::uci::{PvLine, Query, UciEngine};
use crate::players::{Limits, PlayerSpec, Score};

/// The limit of a full search, if the player specifies none.
const DEFAULT_NODES: u64 = 400_000;
/// Sent along with a node limit, so that the search of a simple position ends early.
const MAX_DEPTH: u32 = 24;

/// A fraction of the full limit on nodes or time. Under a depth limit, each halving takes off one ply.
#[derive(Clone, Copy)]
pub enum SearchBudget {
    Full = 0,
    Quarter = 2,
    Eighth = 3,
    Sixteenth = 4,
    ThirtySecond = 5,
}

/// Scores are from the side to move, in [`Score::centipawns`].
pub struct SearchResult {
    pub score: i32,
    /// Empty if the game is over.
    pub line: Vec<Move>,
    /// The score of the next best move, if it was asked for and there is one.
    pub second_score: Option<i32>,
}

pub struct Analyst {
    /// Public for setting options, and for searches that stream their lines.
    pub uci: UciEngine,
    pub spec: PlayerSpec,
    full_limits: Limits,
}

impl Analyst {
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        if spec.limits.control.is_some() {
            return Err(Error::input("analysis has no clock: instead of tc= give nodes=, depth= or st="));
        }
        let default = Limits { nodes: Some(DEFAULT_NODES), ..Limits::default() };
        let full_limits = if spec.limits.is_empty() { default } else { spec.limits };
        let mut uci = UciEngine::start(spec)?;
        // A book move comes without a score, and threads make a search differ from run to run.
        for (option, value) in [("ownbook", "false"), ("threads", "1")] {
            let is_chosen = spec.settings().to_lowercase().contains(&format!("option.{option}="));
            if uci.has_option(option) && !is_chosen {
                uci.set_option(option, value)?;
            }
        }
        Ok(Self { uci, spec: spec.clone(), full_limits })
    }

    /// Lucena, with its default settings.
    pub fn lucena() -> Result<Self> {
        Self::lucena_with_ideas(None)
    }

    /// [`Analyst::lucena`], with a user's file of ideas.
    pub fn lucena_with_ideas(file: Option<&str>) -> Result<Self> {
        let mut spec = PlayerSpec::parse("lucena")?;
        spec.ideas = file.map(String::from);
        Self::start(&spec)
    }

    pub fn can_analyse(&self, start: &Position) -> bool {
        !start.is_chess960() || self.uci.has_option("UCI_Chess960")
    }

    /// Clears the engine's hash table, so that results do not depend on earlier searches.
    pub fn new_game(&mut self) -> Result<()> {
        Ok(self.uci.new_game()?)
    }

    pub fn best_line(&mut self, game: &Game, budget: SearchBudget) -> Result<SearchResult> {
        self.best_line_within(game, self.limits(budget))
    }

    pub fn best_line_within(&mut self, game: &Game, limits: Limits) -> Result<SearchResult> {
        if let Some(outcome) = game.outcome() {
            let score = outcome.result.winner().map_or(0, |_| Score::Mate(0).centipawns());
            return Ok(SearchResult { score, line: Vec::new(), second_score: None });
        }
        self.search(game, limits, 1, Vec::new())
    }

    pub fn best_two_lines(&mut self, game: &Game, budget: SearchBudget) -> Result<SearchResult> {
        let mut moves = game.position().legal_moves();
        if moves.len() < 2 || game.outcome().is_some() {
            return self.best_line(game, budget);
        }
        if self.uci.has_option("MultiPV") {
            return self.search(game, self.limits(budget), 2, Vec::new());
        }
        let best = self.best_line(game, budget)?;
        moves.retain(|mv| best.line.first() != Some(mv));
        let second = self.search(game, self.limits(budget), 1, moves)?;
        if second.line.first() == best.line.first() {
            let cause = "cannot name a second best move: it has neither MultiPV nor searchmoves";
            return Err(Error::input(format!("{} {cause}", self.spec.name)));
        }
        Ok(SearchResult { second_score: Some(second.score), ..best })
    }

    fn search(
        &mut self,
        game: &Game,
        limits: Limits,
        multi_pv: usize,
        root_moves: Vec<Move>,
    ) -> Result<SearchResult> {
        let stop = AtomicBool::new(false);
        let query = Query { limits, multi_pv, root_moves, stop: Some(&stop) };
        let node_limit = limits.nodes.unwrap_or(u64::MAX);
        let mut depths = CompletedDepth { multi_pv, node_limit, ..Default::default() };
        let analysis = self.uci.analyse(game, &query, &mut |line| {
            // Some engines ignore the node limit.
            stop.fetch_or(line.nodes / 2 > node_limit, Ordering::Relaxed);
            depths.add(line);
        })?;
        let lines = if depths.completed.is_empty() { analysis.lines } else { depths.completed };
        let mut lines = lines.into_iter();
        let best =
            lines.next().ok_or_else(|| Error::run(format!("{} gave a move but no score", self.spec.name)))?;
        let score = best.score.centipawns();
        // If the engine gave no second line, assume that the second move is as good as the first.
        let second = lines.next().map_or(score, |line| line.score.centipawns());
        let second_score = if multi_pv > 1 { Some(second) } else { None };
        Ok(SearchResult { score, line: best.pv, second_score })
    }

    fn limits(&self, budget: SearchBudget) -> Limits {
        let (Limits { depth, nodes, movetime, .. }, halvings) = (self.full_limits, budget as u32);
        Limits {
            depth: depth.map(|depth| depth.saturating_sub(halvings).max(1)).or(nodes.and(Some(MAX_DEPTH))),
            nodes: nodes.map(|nodes| (nodes >> halvings).max(1)),
            movetime: movetime.map(|time| (time / (1 << halvings)).max(Duration::from_millis(1))),
            control: None,
        }
    }
}

/// Keeps the lines of the last depth at which all had exact scores. An interrupted iteration mixes two depths,
/// whose scores cannot be compared.
#[derive(Default)]
struct CompletedDepth {
    multi_pv: usize,
    node_limit: u64,
    latest: Vec<PvLine>,
    completed: Vec<PvLine>,
}

impl CompletedDepth {
    fn add(&mut self, line: &PvLine) {
        self.latest.truncate(line.rank - 1);
        let fits = |earlier: &PvLine| earlier.depth == line.depth && earlier.pv.first() != line.pv.first();
        let follows = self.latest.len() == line.rank - 1 && self.latest.iter().all(fits);
        if follows && line.exact && line.nodes < self.node_limit {
            self.latest.push(line.clone());
            if self.latest.len() == self.multi_pv {
                self.completed.clone_from(&self.latest);
                self.completed.sort_by_key(|line| -line.score.centipawns());
            }
        }
    }
}

#[test]
fn scores_come_from_the_last_depth_that_was_completed() {
    let line = |rank: usize, depth, score, exact, nodes| PvLine {
        rank,
        depth,
        score: Score::Centipawns(score),
        exact,
        nodes,
        time: Duration::ZERO,
        pv: vec![["e2e4", "d2d4"][rank - 1].parse().unwrap()],
    };
    let completed = [line(1, 5, 300, true, 500), line(2, 5, 10, true, 500)];
    for interrupted in [
        [line(1, 6, 900, true, 700), line(2, 5, 10, true, 700)],
        [line(1, 6, 900, false, 700), line(2, 6, 20, true, 700)],
        [line(1, 6, 900, true, 1000), line(2, 6, 20, true, 1000)],
    ] {
        let mut depths = CompletedDepth { multi_pv: 2, node_limit: 1000, ..Default::default() };
        completed.iter().chain(&interrupted).for_each(|line| depths.add(line));
        assert_eq!(depths.completed, completed);
    }
}
