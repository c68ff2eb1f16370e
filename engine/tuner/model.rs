//! The evaluation in floating point, its loss on labelled positions, and the gradient of that loss.

use std::array;

use rayon::prelude::*;

use super::dataset::{ATTACK, Chunk, Coefficient, DRAWISH, LINEAR, PackedSample, SUMS, positions_in};
use super::labels::Label;
use crate::eval::{DANGER_DIVISOR, MAX_DANGER, MAX_DRAWISH};
use crate::weights::{Slot, Stage, Term, Weights};

/// Chunks that one thread takes at a time. It is fixed, so that the sums do not depend on the number of cores.
const CHUNKS_PER_TASK: usize = 4;

/// A number for each stage; the fourth is unused.
pub type Lanes = [f32; 4];

/// A float for each weight, by its slot's offset.
#[derive(Clone)]
pub struct Vector(pub Box<[Lanes; Coefficient::OFFSETS]>);

impl Vector {
    pub fn zero() -> Self {
        Self(Box::new([[0.0; 4]; Coefficient::OFFSETS]))
    }

    pub fn of(weights: &Weights) -> Self {
        let mut vector = Self::zero();
        for slot in weights.slots() {
            let [opening, middle, end] = Stage::ALL.map(|stage| weights.get(slot, stage) as f32);
            vector.0[slot.offset()] = [opening, middle, end, 0.0];
        }
        vector
    }

    /// Rounds to whole numbers. The themes and the term definitions come from `origin`.
    pub fn rounded(&self, origin: &Weights) -> Weights {
        let mut weights = origin.clone();
        for slot in origin.slots() {
            for (stage, weight) in Stage::ALL.into_iter().zip(self.0[slot.offset()]) {
                weights.set(slot, stage, weight.round() as i32);
            }
        }
        weights
    }

    fn pawn_value(&self) -> Lanes {
        self.0[Slot::from(Term::MaterialBalance).offset()]
    }

    /// The same, with the piece values turned into centipawns.
    pub fn in_centipawns(&self) -> Self {
        let mut vector = self.clone();
        for offset in Term::PieceValue.slots().map(Slot::offset) {
            vector.0[offset] = array::from_fn(|lane| self.0[offset][lane] * self.pawn_value()[lane] / 100.0);
        }
        vector
    }
}

#[inline(always)]
fn add_scaled(sum: &mut Lanes, lanes: Lanes, factor: f32) {
    *sum = array::from_fn(|lane| sum[lane] + lanes[lane] * factor);
}

/// The loss function: the squared error between the expected result of the score and that of the label.
#[derive(Clone, Copy, Debug)]
pub struct Objective {
    /// The sigmoid's scale: an advantage of this many centipawns gives odds of ten to one.
    pub scale: f32,
    /// The same for the labels' scores, which may have another unit.
    pub label_scale: f32,
    /// How much the game's result counts where a label has a score too.
    pub result_share: f32,
    /// How far to ignore an error that neighbouring positions of a game share. A search compares similar
    /// positions, so a shared error changes no move.
    pub contrast: f32,
}

/// The loss on some positions, and its derivatives.
pub struct Derivatives {
    pub loss: f64,
    /// By each weight.
    pub gradient: Vector,
    /// By a common factor on all scores, which is what a smaller scale amounts to.
    pub by_steepness: f32,
}

/// A sample's score, and its derivative by each of its sums.
struct Prediction {
    score: f32,
    slopes: [f32; SUMS],
}

/// How far a sample's score is from its label.
struct SampleError {
    prediction: Prediction,
    points: f32,
    /// The share of the previous sample's error that was subtracted from this one's to give `residual`.
    contrast: f32,
    residual: f32,
}

/// Mirrors `eval::ScoreParts`.
#[inline(always)]
fn predict(weights: &Vector, sample: &PackedSample, coefficients: [&[Coefficient]; SUMS]) -> Prediction {
    let shares = shares_of(sample);
    let sum = |index: usize| {
        // Two running sums, so that each addition need not wait for the last.
        let (mut even, mut odd) = ([0.0; 4], [0.0; 4]);
        let (pairs, last) = coefficients[index].as_chunks::<2>();
        for [first, second] in pairs {
            add_scaled(&mut even, weights.0[first.offset()], first.count());
            add_scaled(&mut odd, weights.0[second.offset()], second.count());
        }
        last.iter().for_each(|coefficient| {
            add_scaled(&mut even, weights.0[coefficient.offset()], coefficient.count())
        });
        sample.fixed[index] + (0..3).map(|lane| (even[lane] + odd[lane]) * shares[lane]).sum::<f32>()
    };
    let (mut lead, mut slopes) = (sum(LINEAR), [0.0; SUMS]);
    slopes[LINEAR] = 1.0;
    for (index, sign) in [(ATTACK, 1.0), (ATTACK + 1, -1.0)] {
        let attack = sum(index).clamp(0.0, MAX_DANGER as f32);
        lead += sign * attack * attack / DANGER_DIVISOR as f32;
        slopes[index] =
            if attack < MAX_DANGER as f32 { sign * 2.0 * attack / DANGER_DIVISOR as f32 } else { 0.0 };
    }
    let leader_sum = DRAWISH + usize::from(lead < 0.0);
    let drawish = sum(leader_sum).clamp(-MAX_DRAWISH as f32, MAX_DRAWISH as f32);
    let kept = 1.0 - drawish / 100.0;
    slopes = slopes.map(|slope| slope * kept);
    slopes[leader_sum] = if drawish.abs() < MAX_DRAWISH as f32 { -lead / 100.0 } else { 0.0 };
    Prediction { score: lead * kept, slopes }
}

#[inline(always)]
fn shares_of(sample: &PackedSample) -> Lanes {
    let [opening, middle, end] = sample.phase.shares().map(|share| share as f32);
    [opening, middle, end, 0.0]
}

/// Each position's score from White's side, with its label.
pub fn scores(weights: &Vector, chunk: &Chunk) -> Vec<(f32, Label)> {
    let weights = weights.in_centipawns();
    chunk
        .iter()
        .map(|(sample, coefficients)| (predict(&weights, sample, coefficients).score, sample.label))
        .collect()
}

impl Objective {
    fn steepness(self) -> f32 {
        std::f32::consts::LN_10 / self.scale
    }

    /// The points that White can expect with this score.
    #[inline(always)]
    pub fn points(self, score: f32) -> f32 {
        1.0 / (1.0 + (-score * self.steepness()).exp())
    }

    #[inline(always)]
    pub fn target(self, label: Label) -> f32 {
        let by_score = label.score.map(|score| Self { scale: self.label_scale, ..self }.points(score));
        match (label.result, by_score) {
            (Some(result), Some(by_score)) => by_score + self.result_share * (result - by_score),
            (result, by_score) => result.or(by_score).unwrap_or(0.5),
        }
    }

    /// The weights are in centipawns.
    fn errors(self, weights: &Vector, chunk: &Chunk) -> Vec<SampleError> {
        let mut last_error = 0.0;
        let sample_error = |(sample, coefficients): (&PackedSample, _)| {
            let prediction = predict(weights, sample, coefficients);
            let points = self.points(prediction.score);
            let error = points - self.target(sample.label);
            let contrast = if sample.follows { self.contrast } else { 0.0 };
            let residual = error - contrast * std::mem::replace(&mut last_error, error);
            SampleError { prediction, points, contrast, residual }
        };
        chunk.iter().map(sample_error).collect()
    }

    /// Each chunk's summed loss.
    pub fn losses(self, weights: &Vector, chunks: &[Chunk]) -> Vec<f64> {
        let (weights, loss_of) =
            (weights.in_centipawns(), |sample_error: SampleError| f64::from(sample_error.residual).powi(2));
        chunks.par_iter().map(|chunk| self.errors(&weights, chunk).into_iter().map(loss_of).sum()).collect()
    }

    /// The loss's second derivative by the score, in a position that is not yet decided.
    pub fn curvature(self) -> f32 {
        2.0 * (0.2 * self.steepness()).powi(2)
    }

    pub fn gradient(self, weights: &Vector, chunks: &[Chunk]) -> Derivatives {
        let in_centipawns = weights.in_centipawns();
        let parts: Vec<_> = chunks
            .par_chunks(CHUNKS_PER_TASK)
            .map(|chunks| self.summed_gradient(&in_centipawns, chunks))
            .collect();
        let share = 1.0 / positions_in(chunks) as f32;
        let (mut loss, mut gradient, mut by_steepness) = (0.0, Vector::zero(), 0.0);
        for part in parts {
            loss += part.loss * f64::from(share);
            by_steepness += part.by_steepness * share;
            for (sum, &lanes) in gradient.0.iter_mut().zip(part.gradient.0.iter()) {
                add_scaled(sum, lanes, share);
            }
        }
        // Material is the product of two weights, and each gets the gradient times the other.
        for offset in Term::PieceValue.slots().map(Slot::offset) {
            let times = |other: Lanes| array::from_fn(|lane| gradient.0[offset][lane] * other[lane] / 100.0);
            let (for_pawn_value, for_piece) = (times(weights.0[offset]), times(weights.pawn_value()));
            add_scaled(&mut gradient.0[Slot::from(Term::MaterialBalance).offset()], for_pawn_value, 1.0);
            gradient.0[offset] = for_piece;
        }
        Derivatives { loss, gradient, by_steepness }
    }

    fn summed_gradient(self, weights: &Vector, chunks: &[Chunk]) -> Derivatives {
        let (mut loss, mut gradient, mut by_steepness) = (0.0, Vector::zero(), 0.0);
        for chunk in chunks {
            let errors = self.errors(weights, chunk);
            for (index, (sample, coefficients)) in chunk.iter().enumerate() {
                let SampleError { prediction: Prediction { score, slopes }, points, residual, .. } =
                    errors[index];
                loss += f64::from(residual * residual);
                let net_residual =
                    residual - errors.get(index + 1).map_or(0.0, |next| next.contrast * next.residual);
                let per_centipawn = 2.0 * net_residual * points * (1.0 - points) * self.steepness();
                by_steepness += per_centipawn * score;
                let shares = shares_of(sample);
                for (coefficients, slope) in
                    coefficients.into_iter().zip(slopes).filter(|&(_, slope)| slope != 0.0)
                {
                    let step = shares.map(|share| share * slope * per_centipawn);
                    for coefficient in coefficients {
                        add_scaled(&mut gradient.0[coefficient.offset()], step, coefficient.count());
                    }
                }
            }
        }
        Derivatives { loss, gradient, by_steepness }
    }
}
