//! The statistics of fastchess and cutechess-cli, where their formulas differ from ours.

use crate::tournament::results::Wdl;
use crate::tournament::stats::{
    ELO_PER_LOGIT, MIN_COUNT, NELO_PER_DEVIATION, Sample, Sprt, Z_95, expected_score, normal_cdf,
};

/// cutechess-cli approximates the normal distribution, so its intervals are a little narrow.
pub const CUTECHESS_Z_95: f64 = 1.957_162;

#[derive(Clone, Copy)]
pub struct SprtConfig {
    pub sprt: Sprt,
    pub scale: BoundsScale,
}

/// The scale of an SPRT's bounds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoundsScale {
    /// Logistic or normalised Elo, as its [`Sprt::model`] says.
    Model,
    /// fastchess's `model=bayesian`: BayesElo.
    Bayesian,
    /// Logistic Elo, turned into BayesElo by the slope of that scale at zero.
    Cutechess,
}

/// A player's results as those tools count them: complete pairs only, or single games.
#[derive(Clone, Copy)]
pub struct PlayerStats {
    pub wdl: Wdl,
    pub sample: Sample,
    pub has_pairs: bool,
    /// Whether repeated games were left out. What remains may be too little for those tools' formulas, which give
    /// certainty for results that never vary.
    pub lacks_repeats: bool,
    /// Half the 95% interval, in standard errors.
    pub quantile: f64,
}

impl PlayerStats {
    pub fn new(all: Wdl, sample: Sample, has_pairs: bool) -> Self {
        if !has_pairs {
            let sample = Sample { pairs: [0; 5], singles: [all.losses, all.draws, all.wins] };
            return Self { wdl: all, sample, has_pairs, lacks_repeats: false, quantile: Z_95 };
        }
        let [losses, draws, wins] = sample.singles;
        let wdl = Wdl { wins: all.wins - wins, draws: all.draws - draws, losses: all.losses - losses };
        Self {
            wdl,
            sample: Sample { singles: [0; 3], ..sample },
            has_pairs,
            lacks_repeats: false,
            quantile: Z_95,
        }
    }

    pub fn score(&self) -> f64 {
        self.sample.points() / self.sample.games()
    }

    fn standard_error(&self) -> f64 {
        self.sample.variance(self.score()).sqrt() / self.sample.games()
    }

    /// The score on a scale, and half the width of its interval. Unlike ours, these may be infinite or NaN.
    fn on_scale(&self, scale: impl Fn(f64) -> f64) -> [f64; 2] {
        let (score, margin) = (self.score(), self.quantile * self.standard_error());
        if self.lacks_repeats && self.sample.elo().and_then(|elo| elo.error).is_none() {
            return [scale(score), f64::NAN];
        }
        [scale(score), (scale(score + margin) - scale(score - margin)) / 2.0]
    }

    pub fn elo(&self) -> [f64; 2] {
        self.on_scale(logistic_elo)
    }

    pub fn normalized_elo(&self) -> [f64; 2] {
        let deviation = self.standard_error() * self.sample.games().sqrt();
        self.on_scale(|score| NELO_PER_DEVIATION * (score - 0.5) / deviation)
    }

    /// fastchess uses the observed variance, where we and cutechess-cli use that of equal players.
    pub fn los(&self) -> f64 {
        if self.lacks_repeats {
            return self.sample.los();
        }
        normal_cdf((self.score() - 0.5) / self.standard_error())
    }

    pub fn draw_ratio(&self) -> f64 {
        let level = if self.has_pairs { 2 * self.sample.pairs[2] } else { self.wdl.draws };
        f64::from(level) / self.sample.games()
    }

    pub fn llr(&self, SprtConfig { sprt, scale }: SprtConfig) -> f64 {
        let nonzero = |count: u32| f64::from(count).max(MIN_COUNT);
        let games = self.sample.singles;
        match scale {
            BoundsScale::Model if self.has_pairs => sprt.llr(self.sample.pairs.map(nonzero)),
            BoundsScale::Model => sprt.llr(games.map(nonzero)),
            BoundsScale::Bayesian if self.wdl.wins.min(self.wdl.losses) == 0 => 0.0,
            BoundsScale::Bayesian => {
                let games = games.map(nonzero);
                let [elo0, elo1] = [sprt.elo0, sprt.elo1].map(|elo| {
                    let [_, draw, win] = bayes_probabilities(elo, draw_elo(games));
                    logistic_elo(win + draw / 2.0)
                });
                Sprt { elo0, elo1, ..sprt }.llr(games)
            }
            BoundsScale::Cutechess => {
                let games = games.map(|count| f64::from(count) + 0.5);
                let draw_elo = draw_elo(games);
                let slope = 4.0 * expected_score(draw_elo) * expected_score(-draw_elo);
                let [h0, h1] = [sprt.elo0, sprt.elo1].map(|elo| bayes_probabilities(elo / slope, draw_elo));
                (0..3).map(|at| games[at] * (h1[at] / h0[at]).ln()).sum()
            }
        }
    }
}

fn logistic_elo(score: f64) -> f64 {
    -ELO_PER_LOGIT * (1.0 / score - 1.0).ln()
}

/// In the BayesElo model, the handicap that a player must overcome to win rather than draw.
fn draw_elo([losses, draws, wins]: [f64; 3]) -> f64 {
    let games = losses + draws + wins;
    -(logistic_elo(wins / games) + logistic_elo(losses / games)) / 2.0
}

/// The probabilities of a loss, a draw and a win.
fn bayes_probabilities(elo: f64, draw_elo: f64) -> [f64; 3] {
    let (win, loss) = (expected_score(elo - draw_elo), expected_score(-elo - draw_elo));
    [loss, 1.0 - win - loss, win]
}
