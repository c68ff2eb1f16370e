//! How long to think.

use std::time::Duration;

use super::Limits;
use super::params::time::*;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// After this, scaled by how the search goes, no new depth is begun.
    soft: Option<Duration>,
    /// The search is cut off here.
    pub hard: Option<Duration>,
}

/// How settled the search looks after a depth.
pub struct Confidence {
    /// For how many depths the best move has not changed.
    pub stable_depths: usize,
    /// The best move's share of all nodes.
    pub effort: f64,
    /// How far the score is below its running average.
    pub score_drop: i32,
}

impl Budget {
    pub fn new(limits: &Limits, only_move: bool) -> Self {
        let Some(clock) = limits.clock else { return Self { soft: None, hard: limits.movetime } };
        // No game needs more, and the products below stay far from overflow.
        let longest = Duration::from_secs(1 << 32);
        let remaining = clock.remaining.min(longest).saturating_sub(limits.overhead);
        let increment = clock.increment.min(longest).saturating_sub(limits.overhead);
        let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.saturating_add(1).clamp(2, 2 * HORIZON));
        let share = remaining / moves + increment.mul_f64(INCREMENT_SHARE);
        let hard = share.mul_f64(HARD).min(remaining.mul_f64(MOST_OF_CLOCK));
        let soft = if only_move { Duration::ZERO } else { share.mul_f64(SOFT).min(hard) };
        Self { soft: Some(soft), hard: Some(limits.movetime.map_or(hard, |movetime| movetime.min(hard))) }
    }

    pub fn allows_next_depth(&self, elapsed: Duration, confidence: &Confidence) -> bool {
        let stability = STABILITY[confidence.stable_depths.min(STABILITY.len() - 1)];
        let effort = EFFORT_BASE - EFFORT_SLOPE * confidence.effort;
        let worry = (1.0 + PER_DROP * f64::from(confidence.score_drop)).clamp(DROP_RANGE.0, DROP_RANGE.1);
        let soft = self.soft.map(|soft| soft.mul_f64(stability * effort * worry));
        [soft, self.hard].into_iter().flatten().all(|limit| elapsed < limit)
    }
}
