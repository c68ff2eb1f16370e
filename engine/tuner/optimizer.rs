//! Mini-batch gradient descent with Adam, projected onto each term's constraints. A full fit fixes the pawn at
//! 100 and fits the scale instead; midway it turns off generic tables that do not lower the held-out loss.

use std::collections::HashSet;
use std::f32::consts::PI;

use rand::prelude::*;

use super::constraints::Constraints;
use super::dataset::{Chunk, Dataset};
use super::labels::Label;
use super::model::{Derivatives, Objective, Vector, scores};
use super::prior::Prior;
use super::scope::FitScope;
use super::significance::Gain;
use crate::weights::{Role, Slot, Stage, Term, Weights};

const CHUNKS_PER_STEP: usize = 32;
/// A fit takes at least this many passes, and with little data enough of them for this many steps.
const MIN_PASSES: usize = 24;
const MIN_STEPS: usize = 1200;
/// The learning rate, in centipawns. It decays to zero along a cosine.
const LEARNING_RATE: f32 = 1.8;
/// The relative learning rate of the scale.
const SCALE_RATE: f32 = 0.004;
const WARM_UP_STEPS: f32 = 40.0;
/// Adam's decay rates, for the mean of the gradient and of its square.
const BETAS: (f32, f32) = (0.92, 0.995);
/// The progress of a full fit at which useless tables are turned off.
const PRUNE_AT: f32 = 0.5;
/// From this progress on, a few weights are rounded and frozen at each step, up to this share of them in all.
const ROUNDING: (f32, f32) = (0.65, 0.08);
/// A generic table is turned off if the held-out games show that it lowers the loss by less than this share.
const MIN_TABLE_GAIN: f64 = 0.001;
/// The positions of a game are correlated, so a game counts as this many independent samples.
const SAMPLES_PER_GAME: f32 = 6.0;
/// Enough to fit a scale, or to test a table.
const ENOUGH_CHUNKS: usize = 400;

pub fn default_passes(training: &Dataset) -> usize {
    MIN_STEPS.div_ceil(training.chunks.len().div_ceil(CHUNKS_PER_STEP)).max(MIN_PASSES)
}

/// The scale at which the given weights best predict the `target` of each label.
pub fn fit_scale(weights: &Weights, chunks: &[Chunk], target: impl Fn(Label) -> Option<f32>) -> Option<f32> {
    let weights = Vector::of(weights);
    let sampled =
        chunks.iter().step_by(1 + chunks.len() / ENOUGH_CHUNKS).flat_map(|chunk| scores(&weights, chunk));
    let known: Vec<(f32, f32)> = sampled
        .filter_map(|(score, label)| Some((score, target(label)?)))
        .filter(|&(score, _)| score != 0.0)
        .collect();
    let loss = |scale: f32| {
        let objective = Objective { scale, label_scale: scale, result_share: 1.0, contrast: 0.0 };
        known.iter().map(|&(score, points)| f64::from(objective.points(score) - points).powi(2)).sum::<f64>()
    };
    if known.is_empty() {
        return None;
    }
    let scales = (5..=60).map(|step| 25.0 * step as f32);
    scales.map(|scale| (loss(scale), scale)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, scale)| scale)
}

pub struct Fitted {
    pub weights: Weights,
    /// With the scale that suits those weights.
    pub objective: Objective,
    pub turned_off: Vec<Term>,
}

struct Optimizer {
    weights: Vector,
    objective: Objective,
    /// The weights that are still being fitted.
    free: Vec<Slot>,
    constraints: Vec<Constraints>,
    mean: Vector,
    mean_square: Vector,
    steps: f32,
}

/// Fits the weights in the scope. `after_pass` is called with each pass's mean loss.
pub fn optimize(
    start: &Weights,
    scope: &FitScope,
    [training, held_out]: [&mut Dataset; 2],
    objective: Objective,
    passes: usize,
    mut after_pass: impl FnMut(f64),
) -> Fitted {
    let mut optimizer = Optimizer::new(start, scope, training, objective);
    let prior = Prior::new(optimizer.weights.clone(), scope, training);
    let (games, steps_per_pass) =
        (training.games() as f32 * SAMPLES_PER_GAME, training.chunks.len().div_ceil(CHUNKS_PER_STEP));
    let (mut rng, mut turned_off, mut rounded) = (StdRng::seed_from_u64(0), None, 0);
    let free_at_first = optimizer.free.len() as f32;
    for _ in 0..passes {
        training.chunks.shuffle(&mut rng);
        let mut pass_loss = 0.0;
        // Batches of equal size, since a small last one would take as large a step on a noisier gradient.
        for batch in training.chunks.chunks(training.chunks.len().div_ceil(steps_per_pass)) {
            let progress = (optimizer.steps + 1.0) / (passes as f32 * steps_per_pass as f32 + 1.0);
            if scope.is_full && progress >= PRUNE_AT && turned_off.is_none() {
                turned_off = Some(optimizer.turn_off_useless_tables(held_out));
            }
            let due = ROUNDING.1 * ((progress - ROUNDING.0).max(0.0) / (1.0 - ROUNDING.0)).powi(2);
            while rounded < (due * free_at_first) as usize {
                optimizer.round_most_sensitive();
                rounded += 1;
            }
            let Derivatives { loss, mut gradient, by_steepness } =
                optimizer.objective.gradient(&optimizer.weights, batch);
            let decay = 0.5 + 0.5 * (PI * progress).cos();
            if scope.is_full {
                optimizer.objective.scale *= (SCALE_RATE * decay * by_steepness.signum()).exp();
            }
            prior.add_gradient(&optimizer.weights, loss as f32 / games, optimizer.objective, &mut gradient);
            optimizer.step(gradient, decay);
            pass_loss += loss / steps_per_pass as f64;
        }
        after_pass(pass_loss);
    }
    // With equal stiffness, sorting a table's rows keeps its columns sorted, so one projection is enough.
    optimizer
        .constraints
        .iter()
        .for_each(|constraint| constraint.enforce(&mut optimizer.weights, |_, _| 1.0));
    Fitted {
        weights: optimizer.weights.rounded(start),
        objective: optimizer.objective,
        turned_off: turned_off.unwrap_or_default(),
    }
}

impl Optimizer {
    fn new(start: &Weights, scope: &FitScope, training: &Dataset, objective: Objective) -> Self {
        let mut weights = Vector::of(start);
        if scope.is_full {
            weights = weights.in_centipawns();
            weights.0[Slot::from(Term::MaterialBalance).offset()] = [100.0, 100.0, 100.0, 0.0];
            weights.0[Term::PieceValue.at(0).offset()] = [100.0, 100.0, 100.0, 0.0];
        }
        seed_king_danger(&mut weights, scope);
        let kept = (!scope.is_full).then_some(&weights);
        let constraints: Vec<_> =
            scope.terms.iter().map(|&term| Constraints::new(term, &training.stats, kept)).collect();
        constraints.iter().for_each(|constraint| constraint.enforce(&mut weights, |_, _| 1.0));
        let free =
            scope.terms.iter().flat_map(|term| term.slots()).filter(|&slot| scope.is_free(slot)).collect();
        Self {
            weights,
            objective,
            free,
            constraints,
            mean: Vector::zero(),
            mean_square: Vector::zero(),
            steps: 0.0,
        }
    }

    fn step(&mut self, mut gradient: Vector, decay: f32) {
        self.steps += 1.0;
        self.constraints.iter().for_each(|constraint| constraint.project_gradient(&mut gradient));
        let bias_correction = (1.0 - BETAS.1.powf(self.steps)).sqrt() / (1.0 - BETAS.0.powf(self.steps));
        let rate = LEARNING_RATE * decay * bias_correction * (self.steps / WARM_UP_STEPS).min(1.0);
        for slot in &self.free {
            let (offset, rate) = (slot.offset(), rate * rate_factor(slot.term));
            for stage in 0..Stage::ALL.len() {
                let slope = gradient.0[offset][stage];
                let (mean, mean_square) =
                    (&mut self.mean.0[offset][stage], &mut self.mean_square.0[offset][stage]);
                *mean += (1.0 - BETAS.0) * (slope - *mean);
                *mean_square += (1.0 - BETAS.1) * (slope * slope - *mean_square);
                self.weights.0[offset][stage] -= rate * *mean / (mean_square.sqrt() + 1e-12);
            }
        }
        let stiffness = |offset: usize, stage: usize| self.mean_square.0[offset][stage].sqrt() + 1e-12;
        self.constraints.iter().for_each(|constraint| constraint.enforce(&mut self.weights, stiffness));
    }

    fn turn_off_useless_tables(&mut self, held_out: &Dataset) -> Vec<Term> {
        let chunks = &held_out.chunks[..held_out.chunks.len().min(ENOUGH_CHUNKS)];
        let terms = self.constraints.iter().map(|constraint| constraint.term);
        let (mut losses, mut turned_off) = (self.objective.losses(&self.weights, chunks), Vec::new());
        for term in terms.filter(|term| term.direction().is_generic) {
            let mut without = self.weights.clone();
            term.slots().for_each(|slot| without.0[slot.offset()] = [0.0; 4]);
            let losses_without = self.objective.losses(&without, chunks);
            let gain = Gain::between(&losses_without, &losses);
            if gain.total + gain.margin < MIN_TABLE_GAIN * losses.iter().sum::<f64>() {
                (self.weights, losses) = (without, losses_without);
                turned_off.push(term);
            }
        }
        self.free.retain(|slot| !turned_off.contains(&slot.term));
        turned_off
    }

    /// Rounding a weight with large counts causes a large error. So the weights to which the loss is most
    /// sensitive are rounded and frozen early, while the others can still compensate.
    fn round_most_sensitive(&mut self) {
        let sensitivity = |&index: &usize| self.mean_square.0[self.free[index].offset()].iter().sum::<f32>();
        let independent = self.constraints.iter().filter(|constraint| constraint.is_independent());
        let independent: HashSet<Term> = independent.map(|constraint| constraint.term).collect();
        let roundable = (0..self.free.len()).filter(|&index| independent.contains(&self.free[index].term));
        if let Some(index) = roundable.max_by(|a, b| sensitivity(a).total_cmp(&sensitivity(b))) {
            let offset = self.free.swap_remove(index).offset();
            self.weights.0[offset] = self.weights.0[offset].map(f32::round);
        }
    }
}

/// Piece values have the furthest to move. Drawish terms move slowly, since each unit is a percent of the
/// score; so do dials, whose counts are large.
fn rate_factor(term: Term) -> f32 {
    match term.role() {
        _ if term == Term::PieceValue => 4.0,
        Role::Drawish | Role::Dial => 0.5,
        _ => 1.0,
    }
}

/// King danger is squared, so its gradient is zero while all its weights are: start it above zero.
fn seed_king_danger(weights: &mut Vector, scope: &FitScope) {
    let base = Slot::from(Term::DangerBase);
    let mut danger =
        Term::ALL.iter().filter(|term| term.role() == Role::Danger).flat_map(|term| term.slots());
    if scope.is_free(base) && danger.all(|slot| weights.0[slot.offset()] == [0.0; 4]) {
        weights.0[base.offset()] = [40.0, 40.0, 40.0, 0.0];
    }
}
