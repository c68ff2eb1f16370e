//! The evaluation in real numbers, its loss on labelled positions, and the gradient of that loss.

use std::array;

use rayon::prelude::*;

use super::corpus::{ATTACK, Chunk, DRAWISH, LINEAR, SUMS, Sample, Tally, positions_in};
use super::labels::Label;
use crate::eval::{DANGER_DIVISOR, MAX_DANGER, MAX_DRAWISH};
use crate::weights::{Slot, Stage, Term, Weights};

/// Chunks that one thread takes at a time. It is fixed, so that the sums do not depend on the number of cores.
const CHUNKS_PER_TASK: usize = 4;

/// A number for each stage; the fourth is unused.
pub type Lanes = [f32; 4];

/// A real number for each weight, by its slot's offset.
#[derive(Clone)]
pub struct Vector(pub Box<[Lanes; Tally::OFFSETS]>);

impl Vector {
    pub fn zero() -> Self {
        Self(Box::new([[0.0; 4]; Tally::OFFSETS]))
    }

    pub fn of(weights: &Weights) -> Self {
        let mut vector = Self::zero();
        for slot in weights.slots() {
            Stage::ALL
                .into_iter()
                .for_each(|stage| vector.0[slot.offset()][stage as usize] = weights.get(slot, stage) as f32);
        }
        vector
    }

    /// With the themes and the definitions of the weights that it was made of.
    pub fn rounded(&self, origin: &Weights) -> Weights {
        let mut weights = origin.clone();
        for slot in origin.slots() {
            Stage::ALL.into_iter().for_each(|stage| {
                weights.set(slot, stage, self.0[slot.offset()][stage as usize].round() as i32)
            });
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

/// What a fit minimises: the squared gap between the points that the score promises and the label's.
#[derive(Clone, Copy, Debug)]
pub struct Objective {
    /// A lead of this many centipawns wins ten points for each that it loses.
    pub scale: f32,
    /// The same for the labels' scores, which may have another unit.
    pub label_scale: f32,
    /// How much the game's result counts where a label has a score too.
    pub result_share: f32,
    /// The share of a position's error that the next position of its game may repeat for free. A search
    /// compares positions that are much alike, so an error that they share changes no move.
    pub contrast: f32,
}

/// The loss on some positions, and how it changes.
pub struct Slopes {
    pub loss: f64,
    /// With each weight.
    pub gradient: Vector,
    /// With all scores enlarged alike, which is what a smaller scale does.
    pub steeper: f32,
}

/// A sample's score, and how it changes with each of its sums.
struct Judgement {
    score: f32,
    slopes: [f32; SUMS],
}

/// How far a sample's score is from its label.
struct Miss {
    judgement: Judgement,
    points: f32,
    /// The share of the error before it that was taken off its own, which leaves `gap`.
    forgiven: f32,
    gap: f32,
}

/// Follows `eval::Steps`.
#[inline(always)]
fn judge(weights: &Vector, sample: &Sample, shares: Lanes, tallies: [&[Tally]; SUMS]) -> Judgement {
    let sum = |index: usize| {
        // Two running sums, so that each addition need not wait for the last.
        let (mut even, mut odd) = ([0.0; 4], [0.0; 4]);
        let (pairs, last) = tallies[index].as_chunks::<2>();
        for [first, second] in pairs {
            add_scaled(&mut even, weights.0[first.offset()], first.count());
            add_scaled(&mut odd, weights.0[second.offset()], second.count());
        }
        last.iter().for_each(|tally| add_scaled(&mut even, weights.0[tally.offset()], tally.count()));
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
    let leaders = DRAWISH + usize::from(lead < 0.0);
    let drawish = sum(leaders).clamp(-MAX_DRAWISH as f32, MAX_DRAWISH as f32);
    let kept = 1.0 - drawish / 100.0;
    slopes = slopes.map(|slope| slope * kept);
    slopes[leaders] = if drawish.abs() < MAX_DRAWISH as f32 { -lead / 100.0 } else { 0.0 };
    Judgement { score: lead * kept, slopes }
}

#[inline(always)]
fn shares_of(sample: &Sample) -> Lanes {
    let [opening, middle, end] = sample.blend.shares().map(|share| share as f32);
    [opening, middle, end, 0.0]
}

/// Each position's score from White's side, with its label.
pub fn scores(weights: &Vector, chunk: &Chunk) -> Vec<(f32, Label)> {
    let weights = weights.in_centipawns();
    chunk
        .iter()
        .map(|(sample, tallies)| (judge(&weights, sample, shares_of(sample), tallies).score, sample.label))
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
        let both = label
            .result
            .zip(by_score)
            .map(|(result, by_score)| by_score + self.result_share * (result - by_score));
        both.or(label.result).or(by_score).unwrap_or(0.5)
    }

    /// The weights are in centipawns.
    fn misses(self, weights: &Vector, chunk: &Chunk) -> Vec<Miss> {
        let mut last_error = 0.0;
        let miss = |(sample, tallies): (&Sample, _)| {
            let judgement = judge(weights, sample, shares_of(sample), tallies);
            let points = self.points(judgement.score);
            let error = points - self.target(sample.label);
            let forgiven = if sample.follows { self.contrast } else { 0.0 };
            let gap = error - forgiven * std::mem::replace(&mut last_error, error);
            Miss { judgement, points, forgiven, gap }
        };
        chunk.iter().map(miss).collect()
    }

    /// Each chunk's summed loss.
    pub fn losses(self, weights: &Vector, chunks: &[Chunk]) -> Vec<f64> {
        let (weights, loss_of) = (weights.in_centipawns(), |miss: Miss| f64::from(miss.gap).powi(2));
        chunks.par_iter().map(|chunk| self.misses(&weights, chunk).into_iter().map(loss_of).sum()).collect()
    }

    /// The mean loss.
    pub fn loss(self, weights: &Vector, chunks: &[Chunk]) -> f64 {
        self.losses(weights, chunks).iter().sum::<f64>() / positions_in(chunks) as f64
    }

    /// How sharply the loss rises with an error of a centipawn, in a position that is not yet decided.
    pub fn curvature(self) -> f32 {
        2.0 * (0.2 * self.steepness()).powi(2)
    }

    pub fn gradient(self, weights: &Vector, chunks: &[Chunk]) -> Slopes {
        let in_centipawns = weights.in_centipawns();
        let parts: Vec<_> = chunks
            .par_chunks(CHUNKS_PER_TASK)
            .map(|chunks| self.summed_gradient(&in_centipawns, chunks))
            .collect();
        let share = 1.0 / positions_in(chunks) as f32;
        let (mut loss, mut gradient, mut steeper) = (0.0, Vector::zero(), 0.0);
        for part in parts {
            loss += part.loss * f64::from(share);
            steeper += part.steeper * share;
            gradient
                .0
                .iter_mut()
                .zip(part.gradient.0.iter())
                .for_each(|(sum, &lanes)| add_scaled(sum, lanes, share));
        }
        // Material is the product of two weights, and each gets the gradient times the other.
        for offset in Term::PieceValue.slots().map(Slot::offset) {
            let times = |other: Lanes| array::from_fn(|lane| gradient.0[offset][lane] * other[lane] / 100.0);
            let (for_pawn_value, for_piece) = (times(weights.0[offset]), times(weights.pawn_value()));
            add_scaled(&mut gradient.0[Slot::from(Term::MaterialBalance).offset()], for_pawn_value, 1.0);
            gradient.0[offset] = for_piece;
        }
        Slopes { loss, gradient, steeper }
    }

    fn summed_gradient(self, weights: &Vector, chunks: &[Chunk]) -> Slopes {
        let (mut loss, mut gradient, mut steeper) = (0.0, Vector::zero(), 0.0);
        for chunk in chunks {
            let misses = self.misses(weights, chunk);
            for (index, (sample, tallies)) in chunk.iter().enumerate() {
                let Miss { judgement: Judgement { score, slopes }, points, gap, .. } = misses[index];
                loss += f64::from(gap * gap);
                let blame = gap - misses.get(index + 1).map_or(0.0, |next| next.forgiven * next.gap);
                let per_centipawn = 2.0 * blame * points * (1.0 - points) * self.steepness();
                steeper += per_centipawn * score;
                let shares = shares_of(sample);
                for (tallies, slope) in tallies.into_iter().zip(slopes).filter(|&(_, slope)| slope != 0.0) {
                    let step = shares.map(|share| share * slope * per_centipawn);
                    for tally in tallies {
                        add_scaled(&mut gradient.0[tally.offset()], step, tally.count());
                    }
                }
            }
        }
        Slopes { loss, gradient, steeper }
    }
}
