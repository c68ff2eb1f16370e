//! Fitting the weights to the moves that people chose: maximum likelihood, by Newton's method.

use std::f64::consts::LN_2;

use rayon::prelude::*;

use super::features::FEATURES;
use super::file::MAX_POINTS;
use super::{HumanModel, POINTS_TO_DOUBLE, Values, probabilities, share_of_higher};

const COUNT: usize = FEATURES.len();
/// The weights at the lower rating, and then those at the higher.
type Vector = [f64; 2 * COUNT];

/// Games cannot tell these: a fit to single moves leaves the ratings too close together in whole games. They were
/// chosen by the matches and the losses in docs/levels.md.
const CONSISTENCY: [i32; 3] = [40, 82, 135];
/// The log-odds of one point.
const PER_POINT: f64 = LN_2 / POINTS_TO_DOUBLE;
/// Before any games, a weight is expected within about this many points of 0, and its two values of each other.
/// So a rare feature gets no extreme weight.
const EXPECTED_SIZE: f64 = 150.0;
const EXPECTED_DIFFERENCE: f64 = 60.0;
const MAX_STEPS: usize = 40;
/// The fit is done when no weight changes by more points than this.
const SETTLED: f64 = 0.1;
/// Moves less likely than this are left out of the curvature, for speed.
const MIN_PROBABILITY: f64 = 1e-3;
/// Values are stored as whole numbers of this fraction, in a quarter of the memory.
const RESOLUTION: f64 = 1024.0;
/// Sums are taken over chunks of a fixed size, so that they are the same for any number of threads.
const CHUNK: usize = 2048;

/// A position, and the move that a person chose in it.
pub struct Decision {
    moves: Vec<[i16; COUNT]>,
    played: usize,
    share: f64,
}

impl Decision {
    pub fn new(moves: &[Values], played: usize, elo: u32) -> Self {
        let moves = moves.iter().map(|values| values.map(|value| (value * RESOLUTION).round() as i16));
        Self { moves: moves.collect(), played, share: share_of_higher(elo) }
    }

    fn values(&self) -> Vec<Values> {
        self.moves.iter().map(|values| values.map(|value| f64::from(value) / RESOLUTION)).collect()
    }

    fn probabilities(&self, values: &[Values], weights: &Vector) -> Vec<f64> {
        let at_rating = |index| weights[index] + self.share * (weights[COUNT + index] - weights[index]);
        probabilities(&std::array::from_fn(at_rating), values)
    }
}

/// The model, and the share of the decisions in which its likeliest move was played.
pub fn fit(decisions: &[Decision]) -> (HumanModel, f64) {
    let mut weights = [0.0; 2 * COUNT];
    let mut here = Likelihood::at(&weights, decisions);
    for _ in 0..MAX_STEPS {
        let mut step = solve(here.curvature.clone(), here.gradient);
        // Far from the top, a whole step can overshoot it.
        while step.iter().any(|points| points.abs() > SETTLED) {
            let moved = std::array::from_fn(|index| weights[index] + step[index]);
            let there = Likelihood::at(&moved, decisions);
            if there.log > here.log {
                (weights, here) = (moved, there);
                break;
            }
            step = step.map(|points| points / 2.0);
        }
        if step.iter().all(|points| points.abs() <= SETTLED) {
            break;
        }
    }
    // Chance can make a loss that few see look slightly attractive.
    let points = |index: usize| {
        let max = if FEATURES[index % COUNT].is_loss() { 0 } else { MAX_POINTS };
        (weights[index].round() as i32).clamp(-MAX_POINTS, max)
    };
    let weights = std::array::from_fn(|index| [points(index), points(COUNT + index)]);
    (HumanModel { weights, consistency: CONSISTENCY }, here.foretold as f64 / decisions.len() as f64)
}

/// The log-likelihood of the decisions, with its first derivatives and its negated second ones.
struct Likelihood {
    log: f64,
    gradient: Vector,
    curvature: Vec<Vector>,
    foretold: usize,
}

impl Likelihood {
    fn zero() -> Self {
        Self {
            log: 0.0,
            gradient: [0.0; 2 * COUNT],
            curvature: vec![[0.0; 2 * COUNT]; 2 * COUNT],
            foretold: 0,
        }
    }

    fn at(weights: &Vector, decisions: &[Decision]) -> Self {
        let of_chunk = |chunk: &[Decision]| {
            let mut sum = Self::zero();
            chunk.iter().for_each(|decision| sum.add_decision(decision, weights));
            sum
        };
        let mut total = Self::prior(weights);
        for part in decisions.par_chunks(CHUNK).map(of_chunk).collect::<Vec<_>>() {
            (total.log, total.foretold) = (total.log + part.log, total.foretold + part.foretold);
            add_scaled(&mut total.gradient, 1.0, &part.gradient);
            total
                .curvature
                .iter_mut()
                .zip(&part.curvature)
                .for_each(|(row, more)| add_scaled(row, 1.0, more));
        }
        total
    }

    fn prior(weights: &Vector) -> Self {
        let [size, difference] = [EXPECTED_SIZE, EXPECTED_DIFFERENCE].map(|points| points.powi(-2));
        let mut prior = Self::zero();
        for (index, weight) in weights.iter().enumerate() {
            let twin = (index + COUNT) % (2 * COUNT);
            (prior.curvature[index][index], prior.curvature[index][twin]) = (size + difference, -difference);
            prior.gradient[index] = -size * weight - difference * (weight - weights[twin]);
            prior.log += weight * prior.gradient[index] / 2.0;
        }
        prior
    }

    fn add_decision(&mut self, decision: &Decision, weights: &Vector) {
        let values = decision.values();
        let chances = decision.probabilities(&values, weights);
        let played = chances[decision.played];
        self.log += played.max(f64::MIN_POSITIVE).ln();
        self.foretold += usize::from(chances.iter().all(|&other| other <= played));

        // The gradient is the played move's features less their mean, and the curvature their covariance.
        let (mut mean, mut covariance) = ([0.0; COUNT], [[0.0; COUNT]; COUNT]);
        values.iter().zip(&chances).for_each(|(values, &chance)| add_scaled(&mut mean, chance, values));
        for (values, &chance) in values.iter().zip(&chances).filter(|(_, chance)| **chance > MIN_PROBABILITY)
        {
            let deviation: Values = std::array::from_fn(|index| values[index] - mean[index]);
            for (row, &own) in covariance.iter_mut().zip(&deviation).filter(|(_, own)| **own != 0.0) {
                add_scaled(row, chance * own, &deviation);
            }
        }
        let shares = [1.0 - decision.share, decision.share].map(|share| share * PER_POINT);
        for (index, row) in self.curvature.iter_mut().enumerate() {
            let (feature, share) = (index % COUNT, shares[index / COUNT]);
            self.gradient[index] += share * (values[decision.played][feature] - mean[feature]);
            for (half, other) in row.chunks_mut(COUNT).zip(shares) {
                add_scaled(half, share * other, &covariance[feature]);
            }
        }
    }
}

fn add_scaled(sum: &mut [f64], factor: f64, values: &[f64]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: Vec<Vector>, mut right: Vector) -> Vector {
    for column in 0..right.len() {
        let pivot = matrix[column];
        for row in (0..right.len()).filter(|&row| row != column) {
            let factor = -matrix[row][column] / pivot[column];
            add_scaled(&mut matrix[row], factor, &pivot);
            right[row] += factor * right[column];
        }
    }
    std::array::from_fn(|index| right[index] / matrix[index][index])
}
