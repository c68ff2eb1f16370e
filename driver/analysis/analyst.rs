//! Asking a UCI engine for scores, at a chosen effort, from the last depth that it finished.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lucena::support::{Error, Result};
use lucena::{Game, Move, Position};
use serde_json::Value;

use crate::players::uci::{Line, Query, Uci, first_error};
use crate::players::{Limits, PlayerSpec, Score};

/// For the deepest search, where the player is given no limit.
const DEFAULT_NODES: u64 = 400_000;
/// Beside a node limit. It ends the search of a simple position early.
const DEEP_ENOUGH: u32 = 24;

/// A fraction of the deepest search: each step halves the nodes or the time, or takes off a ply.
#[derive(Clone, Copy)]
pub enum Effort {
    Deep = 0,
    Medium = 2,
    Light = 3,
    Brief = 4,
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
    /// For options, and for a search whose lines are wanted as they come.
    pub uci: Uci,
    spec: PlayerSpec,
    deepest: Limits,
}

impl Analyst {
    pub fn start(spec: &PlayerSpec) -> Result<Self> {
        if spec.limits.control.is_some() {
            return Err(Error::input("analysis has no clock: instead of tc= give nodes=, depth= or st="));
        }
        let default = Limits { nodes: Some(DEFAULT_NODES), ..Limits::default() };
        let deepest = if spec.limits.is_empty() { default } else { spec.limits };
        let mut uci = Uci::start(spec)?;
        // A book move comes without a score, and threads make a search differ from run to run.
        for (option, value) in [("ownbook", "false"), ("threads", "1")] {
            let is_chosen = spec.settings().to_lowercase().contains(&format!("option.{option}="));
            if uci.has_option(option) && !is_chosen {
                uci.set_option(option, value)?;
            }
        }
        Ok(Self { uci, spec: spec.clone(), deepest })
    }

    pub fn spec(&self) -> &PlayerSpec {
        &self.spec
    }

    pub fn can_analyse(&self, start: &Position) -> bool {
        !start.is_chess960() || self.uci.has_option("UCI_Chess960")
    }

    /// Makes what follows independent of what came before.
    pub fn forget(&mut self) -> Result<()> {
        Ok(self.uci.new_game()?)
    }

    /// Sends one of Lucena's own commands, such as `explain json`, which is about the last position set.
    pub fn json(&mut self, command: &str) -> Result<Value> {
        let lines = self.uci.ask(command)?;
        let is_json = |line: &&String| line.starts_with(['{', '[']);
        lines.iter().filter(is_json).find_map(|line| serde_json::from_str(line).ok()).ok_or_else(|| {
            let refusal = first_error(&lines);
            let cause = refusal.map(|cause| format!(": {cause}")).unwrap_or_default();
            Error::run(format!("{} gave no answer to `{command:.40}`{cause}", self.spec.name))
        })
    }

    /// Lucena's reasons for the better of two lines from a game's last position, each with the mover's score.
    pub fn explain_lines(&mut self, game: &Game, lines: [(i32, &[Move]); 2]) -> Result<Value> {
        let [first, second] = lines.map(|(score, line)| {
            let moves = game.position().uci_line(line).join(" ");
            match Score::from_centipawns(score) {
                Score::Centipawns(score) => format!("cp {score} pv {moves}"),
                Score::Mate(length) => format!("mate {length} pv {moves}"),
            }
        });
        self.uci.set_position(game)?;
        self.json(&format!("explain lines json {first} versus {second}"))
    }

    /// Whether it has Lucena's `explain lines`, which came with the themes.
    pub fn gives_reasons(&mut self) -> bool {
        self.json("explain json").is_ok_and(|explanation| explanation.get("themes").is_some())
    }

    pub fn best(&mut self, game: &Game, effort: Effort) -> Result<Opinion> {
        self.best_within(game, self.limits(effort))
    }

    pub fn best_within(&mut self, game: &Game, limits: Limits) -> Result<Opinion> {
        if let Some(outcome) = game.outcome() {
            let score = outcome.result.winner().map_or(0, |_| Score::Mate(0).centipawns());
            return Ok(Opinion { score, line: Vec::new(), second: None });
        }
        self.search(game, limits, 1, Vec::new())
    }

    pub fn best_two(&mut self, game: &Game, effort: Effort) -> Result<Opinion> {
        let mut moves = game.position().legal_moves();
        if moves.len() < 2 || game.outcome().is_some() {
            return self.best(game, effort);
        }
        if self.uci.has_option("MultiPV") {
            return self.search(game, self.limits(effort), 2, Vec::new());
        }
        let best = self.best(game, effort)?;
        moves.retain(|mv| best.line.first() != Some(mv));
        let second = self.search(game, self.limits(effort), 1, moves)?;
        if second.line.first() == best.line.first() {
            let cause = "cannot name a second best move: it has neither MultiPV nor searchmoves";
            return Err(Error::input(format!("{} {cause}", self.spec.name)));
        }
        Ok(Opinion { second: Some(second.score), ..best })
    }

    fn search(
        &mut self,
        game: &Game,
        limits: Limits,
        ranks: usize,
        root_moves: Vec<Move>,
    ) -> Result<Opinion> {
        let stop = AtomicBool::new(false);
        let query = Query { limits, multi_pv: ranks, root_moves, stop: Some(&stop) };
        let mut depths = FinishedDepth::new(ranks, limits.nodes.unwrap_or(u64::MAX));
        let analysis = self.uci.analyse(game, &query, &mut |line| {
            // Some engines know no node limit.
            stop.fetch_or(line.nodes / 2 > depths.node_limit, Ordering::Relaxed);
            depths.add(line);
        })?;
        let lines = if depths.finished.is_empty() { analysis.lines } else { depths.finished };
        let mut lines = lines.into_iter();
        let best =
            lines.next().ok_or_else(|| Error::run(format!("{} gave a move but no score", self.spec.name)))?;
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
