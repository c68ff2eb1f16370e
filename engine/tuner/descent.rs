//! The fit: gradient descent by Adam on small batches of positions, with every term held to its direction.
//! A whole fit holds the pawn at 100 and fits the scale instead; midway it turns off tables that earn nothing.

use std::f32::consts::PI;

use rand::prelude::*;

use super::corpus::{Chunk, Set};
use super::labels::Label;
use super::model::{Objective, Slopes, Vector, scores};
use super::prior::Prior;
use super::scope::Scope;
use super::shaping::Shaping;
use crate::weights::{Role, Slot, Stage, Term, Weights};

const CHUNKS_PER_STEP: usize = 32;
/// A fit takes at least this many passes, and with little data enough of them for this many steps.
const LEAST_PASSES: usize = 24;
const LEAST_STEPS: usize = 1200;
/// The longest step of a weight, in centipawns. It shrinks to nothing over the fit.
const RATE: f32 = 1.8;
/// The same for the scale, as a share of it.
const SCALE_RATE: f32 = 0.004;
const WARM_UP_STEPS: f32 = 40.0;
/// How slowly Adam's running means of the gradient and of its square forget.
const MEMORY: (f32, f32) = (0.92, 0.995);
/// The part of a whole fit after which the tables are judged.
const MIDWAY: f32 = 0.5;
/// From this part of the fit on, a few weights are rounded at each step, up to this share of them in all.
const ROUNDING: (f32, f32) = (0.65, 0.08);
/// A table that names no idea stays only if the held-out loss is greater by this share without it.
const LEAST_EARNINGS: f64 = 0.001;
/// The positions of a game are much alike: it tells about as much as this many from different games.
const POSITIONS_THAT_COUNT: f32 = 6.0;
/// Enough to find a scale, or to judge a table.
const ENOUGH_CHUNKS: usize = 400;

pub fn default_passes(training: &Set) -> usize {
    LEAST_STEPS.div_ceil(training.chunks.len().div_ceil(CHUNKS_PER_STEP)).max(LEAST_PASSES)
}

/// The scale at which the weights, as they are, best foretell what `target` makes of each label.
pub fn fit_scale(weights: &Weights, chunks: &[Chunk], target: impl Fn(Label) -> Option<f32>) -> Option<f32> {
    let weights = Vector::of(weights);
    let spread =
        chunks.iter().step_by(1 + chunks.len() / ENOUGH_CHUNKS).flat_map(|chunk| scores(&weights, chunk));
    let known: Vec<(f32, f32)> = spread
        .filter_map(|(score, label)| Some((score, target(label)?)))
        .filter(|&(score, _)| score != 0.0)
        .collect();
    let loss = |scale: f32| {
        let objective = Objective { scale, label_scale: scale, result_share: 1.0, contrast: 0.0 };
        known.iter().map(|&(score, points)| f64::from(objective.points(score) - points).powi(2)).sum::<f64>()
    };
    let scales = (5..=60).map(|step| 25.0 * step as f32).filter(|_| !known.is_empty());
    scales.map(|scale| (loss(scale), scale)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, scale)| scale)
}

pub struct Fitted {
    pub weights: Weights,
    /// With the scale that suits those weights.
    pub objective: Objective,
    pub turned_off: Vec<Term>,
}

/// A weight that the descent still moves.
struct Free {
    slot: Slot,
    /// It can be rounded before the others.
    is_loose: bool,
}

struct Descent {
    weights: Vector,
    objective: Objective,
    free: Vec<Free>,
    shapings: Vec<Shaping>,
    mean: Vector,
    mean_square: Vector,
    steps: f32,
}

/// Fits the weights in the scope. `after_pass` hears each pass's mean loss.
pub fn descend(
    start: &Weights,
    scope: &Scope,
    [training, held_out]: [&mut Set; 2],
    objective: Objective,
    passes: usize,
    mut after_pass: impl FnMut(f64),
) -> Fitted {
    let mut descent = Descent::new(start, scope, training, objective);
    let prior = Prior::new(descent.weights.clone(), scope, training);
    let (games, steps_per_pass) =
        (training.games() as f32 * POSITIONS_THAT_COUNT, training.chunks.len().div_ceil(CHUNKS_PER_STEP));
    let (mut rng, mut turned_off, mut rounded) = (StdRng::seed_from_u64(0), None, 0);
    let free_at_first = descent.free.len() as f32;
    for _ in 0..passes {
        training.chunks.shuffle(&mut rng);
        let mut pass_loss = 0.0;
        // Batches of equal size, since a small last one would be as loud as the rest and noisier.
        for batch in training.chunks.chunks(training.chunks.len().div_ceil(steps_per_pass)) {
            let progress = (descent.steps + 1.0) / (passes as f32 * steps_per_pass as f32 + 1.0);
            if scope.is_whole() && progress >= MIDWAY && turned_off.is_none() {
                turned_off = Some(descent.turn_off_idle_tables(held_out));
            }
            let due = ROUNDING.1 * ((progress - ROUNDING.0).max(0.0) / (1.0 - ROUNDING.0)).powi(2);
            while rounded < (due * free_at_first) as usize {
                descent.round_loudest();
                rounded += 1;
            }
            let Slopes { loss, mut gradient, steeper } = descent.objective.gradient(&descent.weights, batch);
            let cooling = 0.5 + 0.5 * (PI * progress).cos();
            if scope.is_whole() {
                descent.objective.scale *= (SCALE_RATE * cooling * steeper.signum()).exp();
            }
            prior.pull(&descent.weights, loss as f32 / games, descent.objective, &mut gradient);
            descent.step(gradient, cooling);
            pass_loss += loss / steps_per_pass as f64;
        }
        after_pass(pass_loss);
    }
    // With equal stiffness, putting one chain in order leaves the chains across it in order.
    descent.shapings.iter().for_each(|shaping| shaping.enforce(&mut descent.weights, |_, _| 1.0));
    Fitted {
        weights: descent.weights.rounded(start),
        objective: descent.objective,
        turned_off: turned_off.unwrap_or_default(),
    }
}

impl Descent {
    fn new(start: &Weights, scope: &Scope, training: &Set, objective: Objective) -> Self {
        let mut weights = Vector::of(start);
        if scope.is_whole() {
            weights = weights.in_centipawns();
            weights.0[Slot::from(Term::MaterialBalance).offset()] = [100.0, 100.0, 100.0, 0.0];
            weights.0[Term::PieceValue.at(0).offset()] = [100.0, 100.0, 100.0, 0.0];
        }
        wake_king_danger(&mut weights, scope);
        let kept = (!scope.is_whole()).then_some(&weights);
        let shapings: Vec<_> =
            scope.terms().iter().map(|&term| Shaping::new(term, &training.census, kept)).collect();
        shapings.iter().for_each(|shaping| shaping.enforce(&mut weights, |_, _| 1.0));
        let free = shapings
            .iter()
            .flat_map(|shaping| shaping.term.slots().map(|slot| Free { slot, is_loose: shaping.is_loose() }));
        let free = free.filter(|free| scope.is_free(free.slot)).collect();
        Self {
            weights,
            objective,
            free,
            shapings,
            mean: Vector::zero(),
            mean_square: Vector::zero(),
            steps: 0.0,
        }
    }

    fn step(&mut self, mut gradient: Vector, cooling: f32) {
        self.steps += 1.0;
        self.shapings.iter().for_each(|shaping| shaping.level(&mut gradient));
        let unbiased = (1.0 - MEMORY.1.powf(self.steps)).sqrt() / (1.0 - MEMORY.0.powf(self.steps));
        let rate = RATE * cooling * unbiased * (self.steps / WARM_UP_STEPS).min(1.0);
        for Free { slot, .. } in &self.free {
            let (offset, rate) = (slot.offset(), rate * pace(slot.term));
            for stage in 0..Stage::ALL.len() {
                let slope = gradient.0[offset][stage];
                let (mean, mean_square) =
                    (&mut self.mean.0[offset][stage], &mut self.mean_square.0[offset][stage]);
                *mean += (1.0 - MEMORY.0) * (slope - *mean);
                *mean_square += (1.0 - MEMORY.1) * (slope * slope - *mean_square);
                self.weights.0[offset][stage] -= rate * *mean / (mean_square.sqrt() + 1e-12);
            }
        }
        let stiffness = |offset: usize, stage: usize| self.mean_square.0[offset][stage].sqrt() + 1e-12;
        self.shapings.iter().for_each(|shaping| shaping.enforce(&mut self.weights, stiffness));
    }

    fn turn_off_idle_tables(&mut self, held_out: &Set) -> Vec<Term> {
        let chunks = &held_out.chunks[..held_out.chunks.len().min(ENOUGH_CHUNKS)];
        let tables: Vec<Term> = self
            .shapings
            .iter()
            .map(|shaping| shaping.term)
            .filter(|term| term.direction().is_residue)
            .collect();
        let (mut loss, mut turned_off) = (self.objective.loss(&self.weights, chunks), Vec::new());
        for term in tables {
            let mut without = self.weights.clone();
            term.slots().for_each(|slot| without.0[slot.offset()] = [0.0; 4]);
            let loss_without = self.objective.loss(&without, chunks);
            if loss_without < loss * (1.0 + LEAST_EARNINGS) {
                (self.weights, loss) = (without, loss_without);
                turned_off.push(term);
            }
        }
        self.free.retain(|free| !turned_off.contains(&free.slot.term));
        turned_off
    }

    /// A weight with a large count is far off once it is a whole number. So those that the loss feels most are
    /// rounded early and left alone, while the others can still make up for it.
    fn round_loudest(&mut self) {
        let loudness =
            |&index: &usize| self.mean_square.0[self.free[index].slot.offset()].iter().sum::<f32>();
        let loose = (0..self.free.len()).filter(|&index| self.free[index].is_loose);
        if let Some(index) = loose.max_by(|a, b| loudness(a).total_cmp(&loudness(b))) {
            let offset = self.free.swap_remove(index).slot.offset();
            self.weights.0[offset] = self.weights.0[offset].map(f32::round);
        }
    }
}

/// Piece values have the furthest to go. Drawish terms move slowly, since each of their points is a percent of
/// the score; and so do dials, whose counts are large.
fn pace(term: Term) -> f32 {
    match term.role() {
        _ if term == Term::PieceValue => 4.0,
        Role::Drawish | Role::Dial => 0.5,
        _ => 1.0,
    }
}

/// A square has no slope at zero, so king danger that is all off would stay off.
fn wake_king_danger(weights: &mut Vector, scope: &Scope) {
    let base = Slot::from(Term::DangerBase);
    let mut danger =
        Term::ALL.iter().filter(|term| term.role() == Role::Danger).flat_map(|term| term.slots());
    if scope.is_free(base) && danger.all(|slot| weights.0[slot.offset()] == [0.0; 4]) {
        weights.0[base.offset()] = [40.0, 40.0, 40.0, 0.0];
    }
}
