//! Fitting the model's curves to rated puzzles, by gradient descent (Adam) on the absolute error.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::curve::{ByReading, Curve};
use super::features::{Readings, Section};
use super::model::Model;

const PASSES: usize = 16;
const BATCH: usize = 256;
/// Rating points that a knot may move in one batch, at first.
const FIRST_STRIDE: f32 = 4.0;
/// Errors within this many points count by their square, which steadies the descent.
const SMALL_ERROR: f32 = 150.0;
/// The pull between neighbouring knots, per point of difference. It keeps rare readings from wild values.
const STIFFNESS: f32 = 0.02;
/// A move with less of the solver's attention is not worth the time that its slopes take.
const UNNOTICED: f32 = 1e-4;

pub struct Example {
    pub readings: Readings,
    pub rating: u32,
}

pub fn median_rating(examples: &[Example]) -> u32 {
    let mut ratings: Vec<_> = examples.iter().map(|example| example.rating).collect();
    ratings.sort_unstable();
    ratings.get(ratings.len() / 2).copied().unwrap_or(0)
}

pub fn mean_error(examples: &[Example], guess: impl Fn(&Readings) -> u32) -> f64 {
    let errors = examples.iter().map(|example| f64::from(guess(&example.readings).abs_diff(example.rating)));
    errors.sum::<f64>() / examples.len() as f64
}

/// The same examples always give the same model.
pub fn fit(examples: &[Example]) -> Model {
    let flat = |knots: &[i8]| Curve::new(knots.iter().map(|&reading| (reading, 0.0)).collect());
    let curves = Section::ALL.map(|section| section.features().iter().map(|it| flat(it.knots)).collect());
    let mut model = Model { base: median_rating(examples) as f32, curves };
    let knots = model.curves.iter().flatten().map(|curve| curve.knots().len()).sum();
    let mut momenta = vec![Momentum::default(); knots];
    let mut order: Vec<&Example> = examples.iter().collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let batches = examples.len().div_ceil(BATCH);
    for pass in 0..PASSES {
        order.shuffle(&mut random);
        for (index, batch) in order.chunks(BATCH).enumerate() {
            let left = 1.0 - (pass * batches + index) as f32 / (PASSES * batches) as f32;
            let slopes = Slopes::of(&model, batch);
            let stiffness = STIFFNESS * batch.len() as f32 / examples.len() as f32;
            descend(&mut model, &slopes, &mut momenta, FIRST_STRIDE * left, stiffness);
        }
    }
    center(&mut model, examples);
    model
}

/// An amount for each reading of each feature.
struct Slopes([Vec<ByReading>; 4]);

impl Slopes {
    fn zero(model: &Model) -> Self {
        Self(Section::ALL.map(|section| vec![ByReading::ZERO; model.section(section).len()]))
    }

    /// How the batch's error grows with each curve's height at each reading.
    fn of(model: &Model, batch: &[&Example]) -> Self {
        let mut slopes = Self::zero(model);
        for Example { readings, rating } in batch {
            let estimate = model.estimate(readings);
            let slope = ((estimate.points - *rating as f32) / SMALL_ERROR).clamp(-1.0, 1.0);
            slopes.add(Section::Puzzle, &readings.puzzle, slope);
            for (step, estimate) in readings.steps.iter().zip(&estimate.steps) {
                let slope = slope * estimate.share;
                slopes.add(Section::Step, &step.step, slope);
                slopes.add(Section::Move, &step.moves[0], slope);
                slopes.add(Section::Appeal, &step.moves[0], -slope);
                let noticed = step.moves.iter().zip(&estimate.attention).filter(|mv| *mv.1 > UNNOTICED);
                for (mv, attention) in noticed {
                    slopes.add(Section::Appeal, mv, slope * attention);
                }
            }
        }
        slopes
    }

    fn add(&mut self, section: Section, readings: &[i8], amount: f32) {
        for (slopes, &reading) in self.0[section as usize].iter_mut().zip(readings) {
            slopes.add(reading, amount);
        }
    }
}

#[derive(Clone, Default)]
struct Momentum {
    mean: f32,
    mean_square: f32,
}

impl Momentum {
    /// About ±1 while the slope keeps its sign.
    fn direction(&mut self, slope: f32) -> f32 {
        self.mean += 0.1 * (slope - self.mean);
        self.mean_square += 0.01 * (slope * slope - self.mean_square);
        self.mean / (self.mean_square.sqrt() + 1e-3)
    }
}

fn descend(model: &mut Model, slopes: &Slopes, momenta: &mut [Momentum], stride: f32, stiffness: f32) {
    let mut momenta = momenta.iter_mut();
    for (curve, slopes) in model.curves.iter_mut().flatten().zip(slopes.0.iter().flatten()) {
        let knots = curve.knots();
        let moved = curve.gather(slopes).into_iter().zip(&mut momenta).enumerate().map(
            |(index, (slope, momentum))| {
                let (reading, height) = knots[index];
                let neighbours = &knots[index.saturating_sub(1)..knots.len().min(index + 2)];
                let pull: f32 = neighbours.iter().map(|neighbour| height - neighbour.1).sum();
                (reading, height - stride * momentum.direction(slope + stiffness * pull))
            },
        );
        *curve = Curve::new(moved.collect());
    }
}

/// Shifts each curve to average 0 and rounds it, so that its height reads as "harder than usual by".
fn center(model: &mut Model, examples: &[Example]) {
    let mut counts = Slopes::zero(model);
    for Example { readings, .. } in examples {
        counts.add(Section::Puzzle, &readings.puzzle, 1.0);
        for step in &readings.steps {
            counts.add(Section::Step, &step.step, 1.0);
            counts.add(Section::Move, &step.moves[0], 1.0);
            step.moves.iter().for_each(|mv| counts.add(Section::Appeal, mv, 1.0));
        }
    }
    for section in Section::ALL {
        for (curve, counts) in model.curves[section as usize].iter_mut().zip(&counts.0[section as usize]) {
            let counts = curve.gather(counts);
            let total: f32 = curve.knots().iter().zip(&counts).map(|(knot, count)| knot.1 * count).sum();
            let mean = total / counts.iter().sum::<f32>();
            *curve = Curve::new(curve.knots().iter().map(|knot| (knot.0, (knot.1 - mean).round())).collect());
            // Appeal counts only as a difference between moves.
            model.base += if section == Section::Appeal { 0.0 } else { mean };
        }
    }
    model.base = model.base.round();
}
