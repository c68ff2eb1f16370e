//! The statistics of matches. Elo is logistic unless it is called normalised: a lead of d scores
//! 1 / (1 + 10^(-d/400)).

mod ratings;
mod sample;
#[cfg(test)]
mod simulation;
mod sprt;

pub use ratings::{Anchor, Pairing, ratings};
pub use sample::{Sample, normal_cdf};
pub use sprt::{Decision, EloModel, MIN_COUNT, Sprt, SprtArgs};

/// Half the width of a 95% interval, in standard errors.
pub const Z_95: f64 = 1.959_964;
/// With fewer games the variance is too uncertain, and an interval would be too narrow.
const MIN_GAMES_FOR_INTERVAL: f64 = 20.0;
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// Normalised Elo is the lead over an even score, in standard deviations of one game, times this.
pub const NELO_PER_DEVIATION: f64 = 2.0 * ELO_PER_LOGIT;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    pub value: f64,
    /// Half the width of its 95% interval, if the games give one.
    pub error: Option<f64>,
}

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

/// `None` for a score of 0 or 1, whose Elo difference is infinite.
fn elo_of(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| ELO_PER_LOGIT * (score / (1.0 - score)).ln())
}
