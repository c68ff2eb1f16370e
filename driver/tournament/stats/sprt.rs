//! The generalised sequential probability ratio test (GSPRT), on pentanomial or trinomial counts.

use std::fmt::{self, Display};
use std::str::FromStr;

use clap::ValueEnum;
use lucena::support::text::plain_punctuation;
use serde::Serialize;

use super::{NELO_PER_DEVIATION, expected_score};

const DEFAULT_ERROR_RATE: f64 = 0.05;
/// Stands in for a count of zero, where every outcome needs a probability above zero.
pub const MIN_COUNT: f64 = 1e-3;

/// H0: the first player leads by `elo0`. H1: by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    pub model: EloModel,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    Logistic,
    #[value(alias = "normalised")]
    Normalized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
pub enum Decision {
    #[serde(rename = "continue")]
    #[value(skip)]
    Continue,
    H0,
    H1,
}

impl Sprt {
    pub const fn logistic(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, model: EloModel::Logistic, alpha: DEFAULT_ERROR_RATE, beta: DEFAULT_ERROR_RATE }
    }

    pub fn checked(self) -> Result<Self, String> {
        let Self { elo0, elo1, model, alpha, beta } = self;
        let limit = if model == EloModel::Logistic { 1000.0 } else { 200.0 };
        if !(-limit <= elo0 && elo0 < elo1 && elo1 <= limit) {
            return Err(format!("give two bounds within ±{limit} {model}, the lower first, as in 0,5"));
        }
        if !(alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0) {
            return Err("alpha and beta must be above 0, and together below 1".into());
        }
        Ok(self)
    }

    /// The test ends when the log-likelihood ratio leaves this range.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn decide(&self, llr: f64) -> Decision {
        match self.bounds() {
            [lower, _] if llr <= lower => Decision::H0,
            [_, upper] if llr >= upper => Decision::H1,
            _ => Decision::Continue,
        }
    }

    /// The log-likelihood ratio of H1 to H0. `counts` are of pairs or of single games, by half points.
    pub fn llr<const N: usize>(&self, counts: [impl Into<f64>; N]) -> f64 {
        let counts = counts.map(Into::into);
        let loss = |elo: f64| match self.model {
            EloModel::Logistic => loss_for_mean(counts, expected_score(elo)),
            EloModel::Normalized => {
                let games = (N - 1) as f64 / 2.0;
                loss_for_normalized_lead(counts, games.sqrt() * elo / NELO_PER_DEVIATION)
            }
        };
        loss(self.elo0) - loss(self.elo1)
    }
}

fn scores<const N: usize>() -> [f64; N] {
    std::array::from_fn(|half_points| half_points as f64 / (N - 1) as f64)
}

/// The maximum-likelihood distribution under which `deviations` have a mean of zero divides each observed
/// frequency by 1 + λ·deviation, where λ is a Lagrange multiplier. This returns those divisors.
///
/// λ maximises a concave sum, so Newton's method finds it, with bisection where that would overshoot. Its range
/// allows for outcomes that never occurred, so even a match of nothing but draws has an LLR.
fn divisors<const N: usize>(counts: [f64; N], deviations: [f64; N]) -> [f64; N] {
    let [min, max] = [f64::min, f64::max].map(|pick| deviations.into_iter().fold(0.0, pick));
    let (mut low, mut high, mut lambda) = (-1.0 / max, -1.0 / min, 0.0);
    for _ in 0..100 {
        let (mut slope, mut curvature) = (0.0, 0.0);
        for at in 0..N {
            let term = deviations[at] / (1.0 + lambda * deviations[at]);
            (slope, curvature) = (slope + counts[at] * term, curvature + counts[at] * term * term);
        }
        *(if slope > 0.0 { &mut low } else { &mut high }) = lambda;
        let newton = lambda + slope / curvature;
        let next = if low < newton && newton < high { newton } else { (low + high) / 2.0 };
        if (newton - lambda).abs().min((next - lambda).abs()) < 1e-12 {
            break;
        }
        lambda = next;
    }
    deviations.map(|deviation| 1.0 + lambda * deviation)
}

fn log_likelihood_loss<const N: usize>(counts: [f64; N], divisors: [f64; N]) -> f64 {
    counts.into_iter().zip(divisors).map(|(count, divisor)| count * divisor.ln()).sum()
}

/// The log-likelihood lost by constraining the distribution to this mean score.
fn loss_for_mean<const N: usize>(counts: [f64; N], mean: f64) -> f64 {
    log_likelihood_loss(counts, divisors(counts, scores().map(|score| score - mean)))
}

/// The same, when the mean must lie `lead` standard deviations above one half. That constraint is not linear,
/// so it is linearised at the latest estimate until that converges (Van den Bergh).
fn loss_for_normalized_lead<const N: usize>(counts: [f64; N], lead: f64) -> f64 {
    let counts = counts.map(|count| count.max(MIN_COUNT));
    let (total, scores) = (counts.iter().sum::<f64>(), scores::<N>());
    let (mut estimate, mut found) = ([1.0 / N as f64; N], [1.0; N]);
    for _ in 0..10 {
        let mean: f64 = (0..N).map(|at| estimate[at] * scores[at]).sum();
        let variance: f64 = (0..N).map(|at| estimate[at] * (scores[at] - mean).powi(2)).sum();
        let spread = |score: f64| (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt());
        found = divisors(counts, scores.map(|score| score - 0.5 - lead * spread(score)));
        let earlier =
            std::mem::replace(&mut estimate, std::array::from_fn(|at| counts[at] / total / found[at]));
        if (0..N).all(|at| (estimate[at] - earlier[at]).abs() < 1e-4) {
            break;
        }
    }
    log_likelihood_loss(counts, found)
}

impl Display for EloModel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::Logistic { "logistic Elo" } else { "normalised Elo" })
    }
}

/// `ELO0,ELO1`. The `MatchSprt` tag adds `,MODEL,ALPHA,BETA` unless they are the defaults.
impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = plain_punctuation(text);
        let words: Vec<_> = text.split(',').map(str::trim).collect();
        let number = |at: usize| words.get(at).and_then(|word| word.parse().ok()).unwrap_or(f64::NAN);
        let default = Self::logistic(number(0), number(1));
        match words[..] {
            [_, _, model, _, _] => {
                Self { model: EloModel::from_str(model, true)?, alpha: number(3), beta: number(4), ..default }
            }
            [_, _] => default,
            _ => return Err("give two bounds, the lower first, as in 0,5".into()),
        }
        .checked()
    }
}

impl Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { elo0, elo1, model, alpha, beta } = *self;
        write!(f, "{elo0},{elo1}")?;
        if *self != Self::logistic(elo0, elo1) {
            write!(f, ",{},{alpha},{beta}", format!("{model:?}").to_lowercase())?;
        }
        Ok(())
    }
}

/// The SPRT flags of `match` and `report`.
#[derive(clap::Args)]
pub struct SprtArgs {
    /// Test whether the first player leads by ELO0 or by ELO1; a match stops once the games decide
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The scale of those bounds; fastchess and Fishtest use normalized [default: logistic]
    #[arg(long, value_name = "MODEL", ignore_case = true)]
    sprt_model: Option<EloModel>,
    /// The chance of accepting ELO1 when ELO0 is true [default: 0.05]
    #[arg(long, value_name = "A")]
    alpha: Option<f64>,
    /// The chance of accepting ELO0 when ELO1 is true [default: 0.05]
    #[arg(long, value_name = "B")]
    beta: Option<f64>,
    /// Exit with 1 unless the SPRT accepts this hypothesis: h1 for ELO1, h0 for ELO0
    #[arg(long, value_name = "VERDICT", ignore_case = true)]
    expect: Option<Decision>,
}

impl SprtArgs {
    /// Without `--sprt`, the other flags modify the SPRT that is `recorded` in the games.
    pub fn test(&self, recorded: Option<Sprt>) -> lucena::support::Result<Option<Sprt>> {
        let modified = |test: Sprt| Sprt {
            model: self.sprt_model.unwrap_or(test.model),
            alpha: self.alpha.unwrap_or(test.alpha),
            beta: self.beta.unwrap_or(test.beta),
            ..test
        };
        let test = match self.sprt.or(recorded) {
            None if self.sprt_model.is_some() || self.alpha.or(self.beta).is_some() => {
                Err("--sprt-model, --alpha and --beta need --sprt ELO0,ELO1".into())
            }
            None if self.expects_verdict() => Err("--expect needs --sprt ELO0,ELO1".into()),
            test => test.map(|test| modified(test).checked()).transpose(),
        };
        test.map_err(|cause| lucena::support::Error::input(format!("the SPRT: {cause}")))
    }

    pub fn expects_verdict(&self) -> bool {
        self.expect.is_some()
    }

    /// Fails if `--expect` names another decision.
    pub fn check_verdict(&self, decision: Decision) -> lucena::support::Result<()> {
        let Some(expected) = self.expect.filter(|&expected| expected != decision) else { return Ok(()) };
        Err(lucena::support::Error::run(match decision {
            Decision::Continue => format!("the SPRT has not ended, so it has not accepted {expected:?}"),
            _ => format!("the SPRT accepted {decision:?}, not {expected:?}"),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEST: Sprt = Sprt::logistic(0.0, 5.0);
    const NORMALIZED: Sprt = Sprt { model: EloModel::Normalized, ..TEST };

    #[test]
    fn in_a_long_match_the_ratio_is_that_of_normal_distributions() {
        // 10,000 pairs with a mean of 0.5075 and a variance of 0.05619; 5 Elo is a score of 0.507195.
        let pairs = [500, 2350, 4000, 2650, 500];
        let normal = |lead: f64| 10_000.0 * lead * (2.0 * 0.0075 - lead) / (2.0 * 0.05619);
        assert!((TEST.llr(pairs) - normal(0.007_195)).abs() < 0.01);
        let lead = 5.0 / 347.436 * (2.0 * 0.05619_f64).sqrt();
        assert!((NORMALIZED.llr(pairs) - normal(lead)).abs() < 0.01);
    }

    #[test]
    fn one_sided_matches_have_a_finite_ratio() {
        assert!((TEST.llr([0, 0, 0, 0, 100]) - 100.0 * (0.507_195_f64 / 0.5).ln()).abs() < 1e-3);
        assert_eq!(TEST.decide(TEST.llr([0, 0, 300, 0, 0])), Decision::H0);
        assert_eq!(TEST.llr([0; 5]), 0.0);
        for (elo0, elo1) in [(0.0, 0.5), (-200.0, 200.0), (199.0, 200.0)] {
            for seen in 0..3_u32.pow(5) {
                let pairs = [1, 3, 9, 27, 81].map(|power| [0, 1, 100_000][(seen / power % 3) as usize]);
                let llr = Sprt { elo0, elo1, ..NORMALIZED }.llr(pairs);
                assert!(llr.is_finite(), "{pairs:?} at {elo0},{elo1}");
            }
        }
    }

    #[test]
    fn a_test_is_recorded_whole_and_a_usual_one_by_its_bounds() {
        let test = Sprt { beta: 0.1, ..NORMALIZED };
        assert_eq!((test.to_string().parse(), TEST.to_string()), (Ok(test), "0,5".into()));
        assert_eq!(test.bounds().map(|bound| format!("{bound:.2}")), ["-2.25", "2.89"]);
    }
}
