//! The generalised sequential probability ratio test, on the five scores that a pair can have.

use std::fmt::{self, Display};
use std::str::FromStr;

use lucena::support::text::plain_punctuation;
use serde::Serialize;

use super::expected_score;

/// The chance of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
const MOST_ELO: f64 = 1000.0;

/// H0: the first player leads by `elo0`. H1: by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Decision {
    #[serde(rename = "continue")]
    Continue,
    H0,
    H1,
}

impl Decision {
    pub fn of(llr: f64) -> Self {
        if llr.abs() < Sprt::bound() {
            Self::Continue
        } else if llr > 0.0 {
            Self::H1
        } else {
            Self::H0
        }
    }
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: &[u32; 5]) -> f64 {
        misfit(pairs, expected_score(self.elo0)) - misfit(pairs, expected_score(self.elo1))
    }
}

/// How much log-likelihood the pairs lose when their distribution must have the mean `score`.
///
/// The likeliest such distribution divides each observed frequency by 1 + λ·(its score − `score`),
/// where λ maximises the sum below. That sum is concave, so bisection on its slope finds λ. The range
/// of λ leaves room for scores that were never seen, so even a match of nothing but draws has a ratio.
fn misfit(pairs: &[u32; 5], score: f64) -> f64 {
    let seen = || {
        let seen = pairs.iter().enumerate().filter(|&(_, &count)| count > 0);
        seen.map(|(halves, &count)| (f64::from(count), halves as f64 / 4.0 - score))
    };
    let (mut low, mut high) = (-1.0 / (1.0 - score), 1.0 / score);
    for _ in 0..32 {
        let lambda = (low + high) / 2.0;
        let slope: f64 = seen().map(|(count, excess)| count * excess / (1.0 + lambda * excess)).sum();
        *(if slope > 0.0 { &mut low } else { &mut high }) = lambda;
    }
    seen().map(|(count, excess)| count * ((low + high) / 2.0 * excess).ln_1p()).sum()
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MOST_ELO);
        match plain_punctuation(text).split_once(',').and_then(|(low, high)| elo(low).zip(elo(high))) {
            Some((elo0, elo1)) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            _ => Err(format!("give two Elo bounds within ±{MOST_ELO}, the lower first, as in 0,5")),
        }
    }
}

impl Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.elo0, self.elo1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEST: Sprt = Sprt { elo0: 0.0, elo1: 5.0 };

    #[test]
    fn in_a_long_match_the_ratio_is_that_of_normal_distributions() {
        // 10,000 pairs with a mean of 0.5075 and a variance of 0.05619; 5 Elo is a score of 0.507195.
        let normal = 10_000.0 * 0.007_195 * (2.0 * 0.5075 - 1.007_195) / (2.0 * 0.05619);
        assert!((TEST.llr(&[500, 2350, 4000, 2650, 500]) - normal).abs() < 0.01);
    }

    #[test]
    fn one_sided_matches_have_a_finite_ratio() {
        assert!((TEST.llr(&[0, 0, 0, 0, 100]) - 100.0 * (0.507_195_f64 / 0.5).ln()).abs() < 1e-3);
        assert_eq!(Decision::of(TEST.llr(&[0, 0, 300, 0, 0])), Decision::H0);
        assert_eq!(TEST.llr(&[0; 5]), 0.0);
    }
}
