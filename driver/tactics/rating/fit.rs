//! Fitting the model's curves to rated puzzles, by gradient descent (Adam) on the Huber loss.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::curve::{PiecewiseLinear, ValueTable};
use super::features::{FeatureValues, Section};
use super::model::RatingModel;

const EPOCHS: usize = 16;
const BATCH_SIZE: usize = 256;
/// In rating points per batch. It decays linearly to 0.
const LEARNING_RATE: f32 = 4.0;
/// The loss is quadratic for errors up to this, which steadies the descent, and linear beyond.
const HUBER_DELTA: f32 = 150.0;
/// Penalises differences between neighbouring knots, so that rare feature values do not get extreme points.
const SMOOTHING: f32 = 0.02;
/// Moves less likely than this are left out of the gradient, for speed.
const MIN_PROBABILITY: f32 = 1e-4;

pub struct RatedPuzzle {
    pub values: FeatureValues,
    pub rating: u32,
}

pub fn median_rating(examples: &[RatedPuzzle]) -> u32 {
    let mut ratings: Vec<_> = examples.iter().map(|example| example.rating).collect();
    ratings.sort_unstable();
    ratings.get(ratings.len() / 2).copied().unwrap_or(0)
}

pub fn mean_error(examples: &[RatedPuzzle], guess: impl Fn(&FeatureValues) -> u32) -> f64 {
    let errors = examples.iter().map(|example| f64::from(guess(&example.values).abs_diff(example.rating)));
    errors.sum::<f64>() / examples.len() as f64
}

/// The same examples always give the same model.
pub fn fit(examples: &[RatedPuzzle]) -> RatingModel {
    let flat = |knots: &[i8]| PiecewiseLinear::new(knots.iter().map(|&value| (value, 0.0)).collect());
    let curves = Section::ALL.map(|section| section.features().iter().map(|it| flat(it.knots)).collect());
    let mut model = RatingModel { base: median_rating(examples) as f32, curves };
    let knots = model.curves.iter().flatten().map(|curve| curve.knots().len()).sum();
    let mut states = vec![AdamState::default(); knots];
    let mut order: Vec<&RatedPuzzle> = examples.iter().collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let batches = examples.len().div_ceil(BATCH_SIZE);
    for epoch in 0..EPOCHS {
        order.shuffle(&mut rng);
        for (index, batch) in order.chunks(BATCH_SIZE).enumerate() {
            let left = 1.0 - (epoch * batches + index) as f32 / (EPOCHS * batches) as f32;
            let gradients = FeatureSums::gradient(&model, batch);
            let smoothing = SMOOTHING * batch.len() as f32 / examples.len() as f32;
            descend(&mut model, &gradients, &mut states, LEARNING_RATE * left, smoothing);
        }
    }
    center(&mut model, examples);
    model
}

/// A sum for each value of each feature.
struct FeatureSums([Vec<ValueTable>; 4]);

impl FeatureSums {
    fn zero(model: &RatingModel) -> Self {
        Self(Section::ALL.map(|section| vec![ValueTable::ZERO; model.section(section).len()]))
    }

    /// The gradient of the batch's loss with respect to each curve's height at each value.
    fn gradient(model: &RatingModel, batch: &[&RatedPuzzle]) -> Self {
        let mut gradients = Self::zero(model);
        for RatedPuzzle { values, rating } in batch {
            let estimate = model.estimate(values);
            let gradient = ((estimate.points - *rating as f32) / HUBER_DELTA).clamp(-1.0, 1.0);
            gradients.add(Section::Puzzle, &values.puzzle, gradient);
            for ((step, estimate), weight) in values.steps.iter().zip(&estimate.steps).zip(&estimate.weights)
            {
                let gradient = gradient * weight;
                gradients.add(Section::Step, &step.step, gradient);
                gradients.add(Section::Move, &step.moves[0], gradient);
                gradients.add(Section::Appeal, &step.moves[0], -gradient);
                let likely =
                    step.moves.iter().zip(&estimate.probabilities).filter(|mv| *mv.1 > MIN_PROBABILITY);
                for (mv, probability) in likely {
                    gradients.add(Section::Appeal, mv, gradient * probability);
                }
            }
        }
        gradients
    }

    fn add(&mut self, section: Section, values: &[i8], amount: f32) {
        for (gradients, &value) in self.0[section as usize].iter_mut().zip(values) {
            gradients.add(value, amount);
        }
    }
}

#[derive(Clone, Default)]
struct AdamState {
    mean: f32,
    mean_square: f32,
}

impl AdamState {
    /// About ±1 while the gradient keeps its sign.
    fn direction(&mut self, gradient: f32) -> f32 {
        self.mean += 0.1 * (gradient - self.mean);
        self.mean_square += 0.01 * (gradient * gradient - self.mean_square);
        self.mean / (self.mean_square.sqrt() + 1e-3)
    }
}

fn descend(
    model: &mut RatingModel,
    gradients: &FeatureSums,
    states: &mut [AdamState],
    rate: f32,
    smoothing: f32,
) {
    let mut states = states.iter_mut();
    for (curve, gradients) in model.curves.iter_mut().flatten().zip(gradients.0.iter().flatten()) {
        let knots = curve.knots();
        let update = |(index, (gradient, adam)): (usize, (f32, &mut AdamState))| {
            let (value, height) = knots[index];
            let neighbours = &knots[index.saturating_sub(1)..knots.len().min(index + 2)];
            let pull: f32 = neighbours.iter().map(|neighbour| height - neighbour.1).sum();
            (value, height - rate * adam.direction(gradient + smoothing * pull))
        };
        let at_knots = curve.distribute(gradients).into_iter().zip(&mut states);
        *curve = PiecewiseLinear::new(at_knots.enumerate().map(update).collect());
    }
}

/// Shifts each curve to a mean of 0 and rounds it, so that its points mean "this much harder than average".
fn center(model: &mut RatingModel, examples: &[RatedPuzzle]) {
    let mut counts = FeatureSums::zero(model);
    for RatedPuzzle { values, .. } in examples {
        counts.add(Section::Puzzle, &values.puzzle, 1.0);
        for step in &values.steps {
            counts.add(Section::Step, &step.step, 1.0);
            counts.add(Section::Move, &step.moves[0], 1.0);
            step.moves.iter().for_each(|mv| counts.add(Section::Appeal, mv, 1.0));
        }
    }
    for section in Section::ALL {
        for (curve, counts) in model.curves[section as usize].iter_mut().zip(&counts.0[section as usize]) {
            let counts = curve.distribute(counts);
            let total: f32 = curve.knots().iter().zip(&counts).map(|(knot, count)| knot.1 * count).sum();
            let mean = total / counts.iter().sum::<f32>();
            let centered = curve.knots().iter().map(|knot| (knot.0, (knot.1 - mean).round()));
            *curve = PiecewiseLinear::new(centered.collect());
            // Appeal counts only as a difference between moves.
            model.base += if section == Section::Appeal { 0.0 } else { mean };
        }
    }
    model.base = model.base.round();
}
