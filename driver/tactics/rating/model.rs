//! The rating model. A step is one move that the solver must find. Its difficulty is the sum of its features'
//! points, plus more if wrong moves look more appealing than the right one. A puzzle's rating is that of its
//! hardest step, plus a little for the other steps, plus the points of its own features.

use super::curve::PiecewiseLinear;
use super::features::{FeatureValues, Section, StepValues};

/// The softmax temperature over moves: this much more appeal makes a move e times as likely to be tried.
const MOVE_TEMPERATURE: f32 = 150.0;
/// The same over steps: two equally hard steps are ln 2 times this many points harder than one.
const STEP_TEMPERATURE: f32 = 600.0;
/// The range of Lichess's puzzle ratings.
const RATING_RANGE: (f32, f32) = (400.0, 3200.0);

#[derive(Clone)]
pub struct RatingModel {
    pub base: f32,
    /// For each section, a curve for each of its features.
    pub curves: [Vec<PiecewiseLinear>; 4],
}

/// An estimate, with the parts that an explanation and a fit need.
pub struct RatingEstimate {
    /// Before rounding and clamping.
    pub points: f32,
    /// The part of `points` that comes from the steps.
    pub of_steps: f32,
    pub steps: Vec<StepEstimate>,
    /// Each step's softmax weight.
    pub weights: Vec<f32>,
}

pub struct StepEstimate {
    pub points: f32,
    /// The part of `points` that is due to the appeal of wrong moves.
    pub temptation: f32,
    /// The probability that the solver tries each move, the right move first.
    pub probabilities: Vec<f32>,
}

impl RatingEstimate {
    pub fn rating(&self) -> u32 {
        self.points.clamp(RATING_RANGE.0, RATING_RANGE.1).round() as u32
    }
}

impl RatingModel {
    pub fn section(&self, section: Section) -> &[PiecewiseLinear] {
        &self.curves[section as usize]
    }

    pub fn estimate(&self, values: &FeatureValues) -> RatingEstimate {
        let steps: Vec<_> = values.steps.iter().map(|step| self.estimate_step(step)).collect();
        let mut weights: Vec<_> = steps.iter().map(|step| step.points).collect();
        let of_steps = log_sum_exp(&mut weights, STEP_TEMPERATURE);
        let points = self.base + of_steps + self.sum(Section::Puzzle, &values.puzzle);
        RatingEstimate { points, of_steps, steps, weights }
    }

    fn estimate_step(&self, values: &StepValues) -> StepEstimate {
        let mut probabilities: Vec<_> = values.moves.iter().map(|mv| self.sum(Section::Appeal, mv)).collect();
        let right_appeal = probabilities[0];
        let temptation = log_sum_exp(&mut probabilities, MOVE_TEMPERATURE) - right_appeal;
        let own = self.sum(Section::Move, &values.moves[0]) + self.sum(Section::Step, &values.step);
        StepEstimate { points: own + temptation, temptation, probabilities }
    }

    fn sum(&self, section: Section, values: &[i8]) -> f32 {
        self.section(section).iter().zip(values).map(|(curve, &value)| curve.at(value)).sum()
    }
}

/// A smooth maximum of `values`. Replaces them with their softmax weights.
fn log_sum_exp(values: &mut [f32], temperature: f32) -> f32 {
    let largest = values.iter().copied().fold(f32::MIN, f32::max);
    values.iter_mut().for_each(|value| *value = ((*value - largest) / temperature).exp());
    let total: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
    largest + temperature * total.ln()
}
