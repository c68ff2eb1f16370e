//! The rating model. A step is as hard as its features say, and harder as wrong moves outshine the right
//! one. A puzzle is as hard as its hardest step, a little more for the others, plus its own features.

use super::curve::Curve;
use super::features::{Readings, Section, StepReadings};

/// Rating points of appeal that make a move e times as likely to be tried.
const MOVE_SOFTNESS: f32 = 150.0;
/// The same for steps: two equally hard ones are this many points × ln 2 harder than one.
const STEP_SOFTNESS: f32 = 600.0;
/// The span of Lichess's puzzle ratings.
const RATINGS: (f32, f32) = (400.0, 3200.0);

#[derive(Clone)]
pub struct Model {
    pub base: f32,
    /// For each section, a curve for each of its features.
    pub curves: [Vec<Curve>; 4],
}

/// An estimate, with the parts that an explanation and a fit need.
pub struct Estimate {
    /// Before it is rounded and held to the span of ratings.
    pub points: f32,
    /// What the steps come to together.
    pub of_steps: f32,
    pub steps: Vec<StepEstimate>,
}

pub struct StepEstimate {
    pub points: f32,
    /// The part of `points` that is due to the appeal of wrong moves.
    pub temptation: f32,
    /// Each move's share of the solver's attention, the right move first.
    pub attention: Vec<f32>,
    /// The step's share in the puzzle's hardness.
    pub share: f32,
}

impl Estimate {
    pub fn rating(&self) -> u32 {
        self.points.clamp(RATINGS.0, RATINGS.1).round() as u32
    }
}

impl Model {
    pub fn section(&self, section: Section) -> &[Curve] {
        &self.curves[section as usize]
    }

    pub fn estimate(&self, readings: &Readings) -> Estimate {
        let mut steps: Vec<_> = readings.steps.iter().map(|step| self.estimate_step(step)).collect();
        let mut shares: Vec<_> = steps.iter().map(|step| step.points).collect();
        let of_steps = soft_maximum(&mut shares, STEP_SOFTNESS);
        for (step, share) in steps.iter_mut().zip(shares) {
            step.share = share;
        }
        Estimate {
            points: self.base + of_steps + self.sum(Section::Puzzle, &readings.puzzle),
            of_steps,
            steps,
        }
    }

    fn estimate_step(&self, readings: &StepReadings) -> StepEstimate {
        let mut attention: Vec<_> = readings.moves.iter().map(|mv| self.sum(Section::Appeal, mv)).collect();
        let right_appeal = attention[0];
        let temptation = soft_maximum(&mut attention, MOVE_SOFTNESS) - right_appeal;
        let own = self.sum(Section::Move, &readings.moves[0]) + self.sum(Section::Step, &readings.step);
        StepEstimate { points: own + temptation, temptation, attention, share: 0.0 }
    }

    fn sum(&self, section: Section, readings: &[i8]) -> f32 {
        self.section(section).iter().zip(readings).map(|(curve, &reading)| curve.at(reading)).sum()
    }
}

/// The largest value, plus a little for each that comes near it. Leaves each value's share in its place.
fn soft_maximum(values: &mut [f32], softness: f32) -> f32 {
    let largest = values.iter().copied().fold(f32::MIN, f32::max);
    values.iter_mut().for_each(|value| *value = ((*value - largest) / softness).exp());
    let total: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
    largest + softness * total.ln()
}
