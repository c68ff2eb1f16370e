//! A model of what a person of a given rating plays. Each legal move gets points for its features, and its chance
//! follows from its points.

mod candidate;
pub mod command;
mod features;
mod file;
mod fit;
mod looks;
mod predictions;
#[cfg(test)]
mod tests;

use lucena::Game;
use lucena::book::BookMove;
use lucena::levels::MIN_ELO;

use crate::eval::Evaluator;
use crate::search::{Limits, Signals};
use candidate::{Candidate, Situation};
use features::FEATURES;
pub use file::SHIPPED;
use looks::Looks;
pub use predictions::{Prediction, Predictions};

/// The two ratings at which each weight is given.
const RATINGS: [u32; 2] = [800, 2400];
/// This many more points double a move's odds.
const POINTS_TO_DOUBLE: f64 = 100.0;

/// One number for each feature.
type Values = [f64; FEATURES.len()];

#[derive(Clone, Debug, PartialEq)]
pub struct HumanModel {
    /// For each feature, its points at the two `RATINGS`.
    weights: [[i32; 2]; FEATURES.len()],
    /// The percentage of the points that counts, at `MIN_ELO` and at the two `RATINGS`.
    consistency: [i32; 3],
}

/// All that a person knows when choosing a move.
pub struct Question<'a> {
    pub game: &'a Game,
    pub evaluator: &'a Evaluator,
    pub book_moves: &'a [BookMove],
}

impl HumanModel {
    pub fn predict(&self, question: &Question, elo: u32, limits: &Limits, signals: &Signals) -> Predictions {
        let (looks, values) = question.features(limits, signals);
        let chances = probabilities(&self.weights_at(elo), &values);
        Predictions::new(looks, chances)
    }

    /// Between the two ratings a weight is a straight line. Too few games lie beyond them to carry it on.
    fn weights_at(&self, elo: u32) -> Values {
        let between = |share: f64, low: i32, high: i32| f64::from(low) + share * f64::from(high - low);
        let share = share_of_higher(elo).clamp(0.0, 1.0);
        let [lowest, low, high] = self.consistency;
        let percent = if elo < RATINGS[0] {
            between(f64::from(elo - MIN_ELO) / f64::from(RATINGS[0] - MIN_ELO), lowest, low)
        } else {
            between(share, low, high)
        };
        self.weights.map(|[low, high]| between(share, low, high) * percent / 100.0)
    }
}

impl Question<'_> {
    /// The legal moves, and the values of each one's features.
    fn features(&self, limits: &Limits, signals: &Signals) -> (Looks, Vec<Values>) {
        let looks = Looks::take(self.evaluator, self.game, limits, signals);
        let situation = Situation::new(self, &looks);
        let values_of = |looked_at| {
            let candidate = Candidate::new(&situation, looked_at);
            std::array::from_fn(|index| (FEATURES[index].value)(&candidate))
        };
        let values = looks.moves.iter().map(values_of).collect();
        (looks, values)
    }
}

/// 0 at the lower of the two ratings, and 1 at the higher.
fn share_of_higher(elo: u32) -> f64 {
    let [low, high] = RATINGS.map(f64::from);
    (f64::from(elo) - low) / (high - low)
}

/// The softmax of the moves' points.
fn probabilities(weights: &Values, moves: &[Values]) -> Vec<f64> {
    let points = |values: &Values| values.iter().zip(weights).map(|(value, weight)| value * weight).sum();
    let points: Vec<f64> = moves.iter().map(points).collect();
    let most = points.iter().copied().fold(f64::MIN, f64::max);
    let odds: Vec<f64> = points.iter().map(|points| ((points - most) / POINTS_TO_DOUBLE).exp2()).collect();
    let total: f64 = odds.iter().sum();
    odds.iter().map(|odds| odds / total).collect()
}
