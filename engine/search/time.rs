//! Time management: how long to think.

use std::time::Duration;

use lucena::Board;

use super::Limits;
use super::params::{stability_factor, time};
use crate::eval::GamePhase;
use crate::weights::Stage;

#[derive(Clone, Copy, Debug)]
pub struct TimeBudget {
    /// No iteration starts after this, scaled by the `IterationStats`.
    soft: Option<Duration>,
    /// The search is aborted here.
    pub hard: Option<Duration>,
}

/// How stable the search looks after an iteration.
pub struct IterationStats {
    /// For how many iterations the best move has not changed.
    pub stable_iterations: usize,
    /// The best move's share of all nodes.
    pub effort: f64,
    /// How far the score is below its running average.
    pub score_drop: i32,
}

fn thousandths(number: i32) -> f64 {
    f64::from(number) / 1000.0
}

impl Limits {
    /// The time that a usual move may take in this position, if any limit is one of time.
    pub fn usual_time(&self, board: &Board) -> Option<Duration> {
        let budget = TimeBudget::new(self, GamePhase::of(board, Stage::Opening), false);
        budget.soft.into_iter().chain(budget.hard).min()
    }
}

impl TimeBudget {
    pub fn new(limits: &Limits, phase: GamePhase, only_move: bool) -> Self {
        let Some(clock) = limits.clock else { return Self { soft: None, hard: limits.movetime } };
        // No game needs more, and the products below stay far from overflow.
        let longest = Duration::from_secs(1 << 32);
        let remaining = clock.remaining.min(longest).saturating_sub(limits.overhead);
        let increment = clock.increment.min(longest).saturating_sub(limits.overhead);
        /// Budget for this many moves at most.
        const MAX_MOVES_TO_GO: u32 = 40;
        let horizon = (time::horizon() + time::horizon_per_piece() * phase.index() as i32 / 1000) as u32;
        let moves =
            clock.moves_to_go.map_or(horizon, |moves| moves.saturating_add(1).clamp(2, MAX_MOVES_TO_GO));
        let budget = remaining / moves + increment.mul_f64(thousandths(time::increment_share()));
        let hard = budget
            .mul_f64(thousandths(time::hard()))
            .min(remaining.mul_f64(thousandths(time::max_of_clock())));
        let soft =
            if only_move { Duration::ZERO } else { budget.mul_f64(thousandths(time::soft())).min(hard) };
        Self { soft: Some(soft), hard: Some(limits.movetime.map_or(hard, |movetime| movetime.min(hard))) }
    }

    pub fn allows_next_iteration(&self, elapsed: Duration, stats: &IterationStats) -> bool {
        let stability = thousandths(stability_factor(stats.stable_iterations));
        let effort = thousandths(time::effort_base()) - thousandths(time::effort_slope()) * stats.effort;
        let falling_score = (1.0 + thousandths(time::per_drop()) * f64::from(stats.score_drop))
            .clamp(thousandths(time::min_for_drop()), thousandths(time::max_for_drop()));
        let soft = self.soft.map(|soft| soft.mul_f64(stability * effort * falling_score));
        [soft, self.hard].into_iter().flatten().all(|limit| elapsed < limit)
    }
}
