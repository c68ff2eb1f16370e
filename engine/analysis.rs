//! Searches for the commands that study positions instead of playing.

use std::time::Duration;

use clap::value_parser;
use lucena::{Game, Move, Position};

use crate::eval::{Evaluator, Stage};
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
    limits: Limits,
}

impl Analyst {
    pub fn new(weights: &Weights, earliest: Stage, limits: &Limits) -> Self {
        Self { searcher: Searcher::new(Evaluator::new(weights, earliest)), limits: limits.clone() }
    }

    /// The lines of the best `count` moves among `first_moves`, or among all if that is empty.
    pub fn lines(&mut self, position: &Position, first_moves: &[Move], count: usize) -> Vec<Line> {
        let limits = Limits { root_moves: first_moves.to_vec(), multi_pv: count, ..self.limits.clone() };
        self.searcher.clear();
        let report =
            self.searcher.search(&Game::new(position.clone()), &limits, &Signals::default(), &mut |_| {});
        report.lines.into_iter().filter(|line| !line.pv.is_empty()).collect()
    }

    /// `None` if there is no legal move.
    pub fn best(&mut self, position: &Position, first_moves: &[Move]) -> Option<Line> {
        self.lines(position, first_moves, 1).pop()
    }
}

pub fn end_of(start: &Position, moves: &[Move]) -> Position {
    moves.iter().fold(start.clone(), |position, &mv| position.after(mv))
}
