//! Searches for the commands that study positions instead of playing.

use std::time::Duration;

use clap::value_parser;
use lucena::{Game, Move, Position};

use crate::eval::{Caches, Evaluator, Stage};
use crate::options::MAX_MILLISECONDS;
use crate::search::{Limits, Line, Searcher, Signals};
use crate::weights::Weights;

#[derive(clap::Args)]
pub struct LimitArgs {
    /// Search this many plies deep
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many positions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_MILLISECONDS))]
    movetime: Option<u64>,
}

impl LimitArgs {
    /// `None` if no limit was given.
    pub fn limits(&self) -> Option<Limits> {
        let (depth, nodes, movetime) = (self.depth, self.nodes, self.movetime.map(Duration::from_millis));
        let given = depth.is_some() || nodes.is_some() || movetime.is_some();
        given.then(|| Limits { depth, nodes, movetime, ..Limits::default() })
    }
}

/// Each search starts afresh, so that its result does not depend on those before it.
pub struct Analyst {
    searcher: Searcher,
    caches: Caches,
    limits: Limits,
}

impl Analyst {
    pub fn new(weights: &Weights, earliest: Stage, limits: &Limits) -> Self {
        let searcher = Searcher::new(Evaluator::new(weights, earliest));
        Self { searcher, caches: Caches::default(), limits: limits.clone() }
    }

    /// The lines of the best `count` moves among `first_moves`, or among all if that is empty.
    pub fn lines(&mut self, position: &Position, first_moves: &[Move], count: usize) -> Vec<Line> {
        let limits = Limits { root_moves: first_moves.to_vec(), multi_pv: count, ..self.limits.clone() };
        self.search(position, &limits).into_iter().map(|line| self.played_out(position, line)).collect()
    }

    /// `None` if there is no legal move.
    pub fn best(&mut self, position: &Position, first_moves: &[Move]) -> Option<Line> {
        self.lines(position, first_moves, 1).pop()
    }

    /// A search may cut a line short where it knows the score already, even in the middle of an exchange.
    /// This plays on, if that leads to a position whose evaluation is much nearer the score.
    pub fn played_out(&mut self, start: &Position, mut line: Line) -> Line {
        const TOLERATED_GAP: i32 = 50;
        const DEEPEST: u32 = 4;
        let (end, mut gap) = (end_of(start, &line.pv), self.gap(start, &line));
        let known = line.pv.clone();
        for depth in 1..=DEEPEST {
            if gap <= TOLERATED_GAP || line.score.mate_in().is_some() {
                break;
            }
            let limits = Limits { depth: Some(depth), ..Limits::default() };
            let Some(sequel) = self.search(&end, &limits).pop() else { break };
            let longer = Line { pv: [&known[..], &sequel.pv].concat(), ..line };
            let new_gap = self.gap(start, &longer);
            if new_gap < gap / 2 {
                (line, gap) = (longer, new_gap);
            }
        }
        line
    }

    /// How far a line's score is from the evaluation at its end.
    fn gap(&mut self, start: &Position, line: &Line) -> i32 {
        let evaluation =
            self.searcher.evaluator().evaluate(end_of(start, &line.pv).board(), &mut self.caches);
        (line.score.0 - if line.pv.len().is_multiple_of(2) { evaluation } else { -evaluation }).abs()
    }

    fn search(&mut self, position: &Position, limits: &Limits) -> Vec<Line> {
        self.searcher.clear();
        let report =
            self.searcher.search(&Game::new(position.clone()), limits, &Signals::default(), &mut |_| {});
        report.lines.into_iter().filter(|line| !line.pv.is_empty()).collect()
    }
}

pub fn end_of(start: &Position, moves: &[Move]) -> Position {
    moves.iter().fold(start.clone(), |position, &mv| position.after(mv))
}
