//! Gradient descent by Adam, on small batches of positions.

use std::f32::consts::PI;

use rand::prelude::*;

use super::corpus::{Chunk, Set};
use super::model::{Objective, Vector, scores};
use super::prior::Prior;
use crate::eval::Stage;
use crate::weights::{Role, Slot, Term, Weights};

const CHUNKS_PER_STEP: usize = 32;
/// A fit takes at least this many passes, and with little data enough of them for this many steps.
const LEAST_PASSES: usize = 24;
const LEAST_STEPS: usize = 1200;
/// The longest step of a weight, in centipawns. It shrinks to nothing over the fit.
const RATE: f32 = 1.5;
const WARM_UP_STEPS: f32 = 40.0;
/// How slowly Adam's running means of the gradient and of its square forget.
const MEMORY: (f32, f32) = (0.92, 0.995);
/// From this part of the fit on, a few weights are rounded at each step, up to this share of them in all.
const ROUNDING: (f32, f32) = (0.6, 0.1);

/// For each slot, whether a fit of these terms may change it; with none named, of all tables.
pub fn free_slots(only: &[Term]) -> Vec<bool> {
    let is_chosen = |term: Term| {
        if only.is_empty() {
            !matches!(term.role(), Role::Dial | Role::Technique)
        } else {
            only.contains(&term)
        }
    };
    // Piece values are in hundredths of a pawn, so the pawn's is the unit.
    Slot::all().map(|slot| is_chosen(slot.term) && slot != Term::PieceValue.at(0)).collect()
}

pub fn default_passes(training: &Set) -> usize {
    LEAST_STEPS.div_ceil(training.chunks.len().div_ceil(CHUNKS_PER_STEP)).max(LEAST_PASSES)
}

/// The scale at which the weights, as they are, best foretell the results; `None` without results.
pub fn fit_scale(weights: &Weights, chunks: &[Chunk]) -> Option<f32> {
    const ENOUGH_CHUNKS: usize = 400;
    let weights = Vector::of(weights);
    let spread =
        chunks.iter().step_by(1 + chunks.len() / ENOUGH_CHUNKS).flat_map(|chunk| scores(&weights, chunk));
    let known: Vec<(f32, f32)> = spread
        .filter_map(|(score, label)| Some((score, label.result?)))
        .filter(|&(score, _)| score != 0.0)
        .collect();
    let loss = |scale: f32| {
        let objective = Objective { scale, result_share: 1.0 };
        known.iter().map(|&(score, result)| f64::from(objective.points(score) - result).powi(2)).sum::<f64>()
    };
    let scales = (8..=60).map(|step| 25.0 * step as f32).filter(|_| !known.is_empty());
    scales.map(|scale| (loss(scale), scale)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, scale)| scale)
}

/// Fits the free weights. `after_pass` hears each pass's mean loss.
pub fn descend(
    start: &Weights,
    is_free: &[bool],
    training: &mut Set,
    objective: Objective,
    passes: usize,
    mut after_pass: impl FnMut(f64),
) -> Weights {
    let mut weights = Vector::of(start);
    wake_king_danger(&mut weights, is_free);
    let prior = Prior::new(weights.clone());
    let mut free: Vec<(usize, f32)> = Slot::all()
        .filter(|slot| is_free[slot.offset()])
        .map(|slot| (slot.offset(), pace(slot.term)))
        .collect();
    let (mut mean, mut mean_square) = (Vector::zero(), Vector::zero());
    let (games, steps_per_pass) = (training.games() as f32, training.chunks.len().div_ceil(CHUNKS_PER_STEP));
    let (mut rng, mut step) = (StdRng::seed_from_u64(0), 0.0_f32);
    let free_at_first = free.len();
    for _ in 0..passes {
        training.chunks.shuffle(&mut rng);
        let mut pass_loss = 0.0;
        // Batches of equal size, since a small last one would be as loud as the rest and noisier.
        for batch in training.chunks.chunks(training.chunks.len().div_ceil(steps_per_pass)) {
            let (loss, mut gradient) = objective.gradient(&weights, batch);
            prior.pull(&weights, loss as f32 / games, &mut gradient);
            pass_loss += loss / steps_per_pass as f64;
            step += 1.0;
            let progress = step / (passes as f32 * steps_per_pass as f32 + 1.0);
            let due = ROUNDING.1 * ((progress - ROUNDING.0).max(0.0) / (1.0 - ROUNDING.0)).powi(2);
            while free_at_first - free.len() < (due * free_at_first as f32) as usize {
                round_loudest(&mut weights, &mut free, &mean_square);
            }
            let cooling = 0.5 + 0.5 * (PI * progress).cos();
            let unbiased = (1.0 - MEMORY.1.powf(step)).sqrt() / (1.0 - MEMORY.0.powf(step));
            let rate = RATE * cooling * unbiased * (step / WARM_UP_STEPS).min(1.0);
            for &(offset, pace) in &free {
                for stage in 0..Stage::ALL.len() {
                    let slope = gradient.0[offset][stage];
                    let (mean, mean_square) = (&mut mean.0[offset][stage], &mut mean_square.0[offset][stage]);
                    *mean += (1.0 - MEMORY.0) * (slope - *mean);
                    *mean_square += (1.0 - MEMORY.1) * (slope * slope - *mean_square);
                    weights.0[offset][stage] -= rate * pace * *mean / (mean_square.sqrt() + 1e-12);
                }
            }
        }
        after_pass(pass_loss);
    }
    weights.rounded()
}

/// A weight with a large count is far off once it is a whole number. So those that the loss feels most are
/// rounded early and left alone, while the others can still make up for it.
fn round_loudest(weights: &mut Vector, free: &mut Vec<(usize, f32)>, mean_square: &Vector) {
    let loudness = |index: &usize| mean_square.0[free[*index].0].iter().sum::<f32>();
    if let Some(index) = (0..free.len()).max_by(|a, b| loudness(a).total_cmp(&loudness(b))) {
        let (offset, _) = free.swap_remove(index);
        weights.0[offset] = weights.0[offset].map(f32::round);
    }
}

/// Piece values move fastest, so that they hold what a piece is worth and its tables stay near zero.
/// Drawish terms move slowest, since each of their points is a percent of the score.
fn pace(term: Term) -> f32 {
    match term.role() {
        _ if term == Term::PieceValue => 5.0,
        Role::Drawish => 0.4,
        _ => 1.0,
    }
}

/// A square has no slope at zero, so king danger that is all off would stay off.
fn wake_king_danger(weights: &mut Vector, is_free: &[bool]) {
    let base = Slot::from(Term::DangerBase).offset();
    let is_off = Slot::all()
        .filter(|slot| slot.term.role() == Role::Danger)
        .all(|slot| weights.0[slot.offset()] == [0.0; 4]);
    if is_off && is_free[base] {
        weights.0[base] = [40.0, 40.0, 40.0, 0.0];
    }
}
