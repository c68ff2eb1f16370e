//! The figures that those tools print, where their formulas are not ours.

use crate::tournament::results::Wdl;
use crate::tournament::stats::{
    ELO_PER_LOGIT, NELO_PER_DEVIATION, Sample, Sprt, UNSEEN, Z_95, expected_score, normal_cdf,
};

#[derive(Clone, Copy)]
pub struct Test {
    pub sprt: Sprt,
    pub scale: Scale,
}

/// What the bounds of a test mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// What its model says.
    Own,
    /// fastchess's `model=bayesian`: BayesElo.
    Bayesian,
    /// Logistic Elo, turned into BayesElo by the slope of that scale at zero.
    Cutechess,
}

/// A player's results as those tools count them: whole pairs only, or single games.
#[derive(Clone, Copy)]
pub struct Figures {
    pub wdl: Wdl,
    pub sample: Sample,
    pub has_pairs: bool,
}

impl Figures {
    pub fn new(all: Wdl, sample: Sample, has_pairs: bool) -> Self {
        if !has_pairs {
            return Self {
                wdl: all,
                sample: Sample { pairs: [0; 5], singles: [all.losses, all.draws, all.wins] },
                has_pairs,
            };
        }
        let [losses, draws, wins] = sample.singles;
        let wdl = Wdl { wins: all.wins - wins, draws: all.draws - draws, losses: all.losses - losses };
        Self { wdl, sample: Sample { singles: [0; 3], ..sample }, has_pairs }
    }

    pub fn score(&self) -> f64 {
        self.sample.points() / self.sample.games()
    }

    fn standard_error(&self) -> f64 {
        self.sample.scatter(self.score()).sqrt() / self.sample.games()
    }

    /// On a scale, with half the width of the interval. Unlike ours, these may be infinite or no number.
    fn on(&self, scale: impl Fn(f64) -> f64) -> [f64; 2] {
        let (score, margin) = (self.score(), Z_95 * self.standard_error());
        [scale(score), (scale(score + margin) - scale(score - margin)) / 2.0]
    }

    pub fn elo(&self) -> [f64; 2] {
        self.on(logistic_elo)
    }

    pub fn normalized_elo(&self) -> [f64; 2] {
        let deviation = self.standard_error() * self.sample.games().sqrt();
        self.on(|score| NELO_PER_DEVIATION * (score - 0.5) / deviation)
    }

    /// fastchess takes the variance that was seen, where we and cutechess-cli take that of equal players.
    pub fn superiority(&self) -> f64 {
        normal_cdf((self.score() - 0.5) / self.standard_error())
    }

    pub fn draw_ratio(&self) -> f64 {
        let level = if self.has_pairs { 2 * self.sample.pairs[2] } else { self.wdl.draws };
        f64::from(level) / self.sample.games()
    }

    pub fn llr(&self, Test { sprt, scale }: Test) -> f64 {
        let possible = |count: u32| f64::from(count).max(UNSEEN);
        let games = self.sample.singles;
        match scale {
            Scale::Own if self.has_pairs => sprt.llr(self.sample.pairs.map(possible)),
            Scale::Own => sprt.llr(games.map(possible)),
            Scale::Bayesian if self.wdl.wins.min(self.wdl.losses) == 0 => 0.0,
            Scale::Bayesian => {
                let games = games.map(possible);
                let [elo0, elo1] = [sprt.elo0, sprt.elo1].map(|elo| {
                    let [_, draw, win] = bayes_chances(elo, draw_elo(games));
                    logistic_elo(win + draw / 2.0)
                });
                Sprt { elo0, elo1, ..sprt }.llr(games)
            }
            Scale::Cutechess => {
                let games = games.map(|count| f64::from(count) + 0.5);
                let draw_elo = draw_elo(games);
                let slope = 4.0 * expected_score(draw_elo) * expected_score(-draw_elo);
                let [h0, h1] = [sprt.elo0, sprt.elo1].map(|elo| bayes_chances(elo / slope, draw_elo));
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

/// Of a loss, a draw and a win.
fn bayes_chances(elo: f64, draw_elo: f64) -> [f64; 3] {
    let (win, loss) = (expected_score(elo - draw_elo), expected_score(-elo - draw_elo));
    [loss, 1.0 - win - loss, win]
}
