//! Regularisation. A weight is pulled toward its starting value, and toward the change of its neighbours in the
//! table and in the next stage, so that rare entries stay sensible. L2 penalties make the simplest term take
//! the credit where several overlap.

use lucena::Piece;

use super::dataset::Dataset;
use super::model::{Objective, Vector};
use super::scope::FitScope;
use super::stats::SlotStats;
use crate::weights::{Axis, Role, Shape, Slot, Stage, Term, Theme};

/// The standard deviation of each kind of change, in centipawns.
const FROM_START: f32 = 45.0;
const BETWEEN_NEIGHBOURS: f32 = 18.0;
const BETWEEN_STAGES: f32 = 22.0;

/// The textbook piece values.
const TEXTBOOK_VALUES: [f32; 5] = [100.0, 320.0, 330.0, 500.0, 950.0];
/// The strength of the penalty on a [`PawnLeak`].
const PAWN_LEAK_PENALTY: f32 = 0.03;

/// The L2 penalty on a slot's score, relative to the loss from an error of the same size.
fn l2_strength(Slot { term, index }: Slot) -> f32 {
    use Term::*;
    match term {
        // Only the distance from the textbook value is penalised. Without that, the end game's piece values and
        // drawish terms grow together without bound.
        PieceValue if index < Piece::Rook as usize => 0.012,
        // The value of rooks and queens really does change with the stage.
        PieceValue => 0.004,
        // These grow with the number of pieces, so they would stand in for material.
        AdvancePawn | NearKing | KingSafety | PawnLead | Imbalance | QueenImbalance | SecondPiece => 0.05,
        // So would these, which count only where one side has more.
        PieceForPawns | DrawSmallLead => 0.05,
        _ if term.direction().is_generic => 0.005,
        _ if term.shape().size() > 1 => 0.0005,
        _ => 0.0,
    }
}

/// What some terms add to the value of a pawn in one stage. That belongs in `piece_value`.
struct PawnLeak {
    stage: usize,
    /// Each offset, with how far its count falls when a pawn is removed.
    counts: Vec<(usize, f32)>,
}

/// The other material terms and the positional terms are penalised apart, or they would cancel. The end game is
/// exempt: there a pawn's value does lie in the passed pawns that it makes or stops.
fn pawn_leaks(stats: &SlotStats) -> Vec<PawnLeak> {
    let leak = |stage: Stage, is_material: bool| {
        let terms = Term::ALL.iter().filter(|&&term| {
            let is_linear = matches!(term.role(), Role::Dial | Role::Table);
            is_linear && term != Term::PieceValue && (term.theme() == Theme::Material) == is_material
        });
        let counts =
            terms.flat_map(|term| term.slots()).map(|slot| (slot.offset(), stats.per_pawn(slot, stage)));
        PawnLeak { stage: stage as usize, counts: counts.collect() }
    };
    let stages = [Stage::Opening, Stage::Middle];
    stages.into_iter().flat_map(|stage| [leak(stage, true), leak(stage, false)]).collect()
}

struct L2Penalty {
    offset: usize,
    /// The weight at which the penalty is zero.
    center: f32,
    /// For each stage, the gradient for each centipawn from that, in units of the loss's curvature.
    rates: [f32; 3],
}

pub struct Prior {
    start: Vector,
    /// The offset of each regularised slot, with the stages in which it applies.
    slots: Vec<(usize, &'static [Stage])>,
    neighbours: Vec<(usize, usize)>,
    penalties: Vec<L2Penalty>,
    pawn_leaks: Vec<PawnLeak>,
}

impl Prior {
    pub fn new(start: Vector, scope: &FitScope, training: &Dataset) -> Self {
        let free = || scope.terms.iter().flat_map(|term| term.slots());
        // Piece values have plenty of data, and a dial that `--only` names is meant to move.
        let is_regularized =
            |slot: &Slot| slot.term != Term::PieceValue && (scope.is_full || slot.term.role() != Role::Dial);
        let regularized = || free().filter(is_regularized);
        let positions = training.positions() as f32;
        let penalty = |slot: Slot| L2Penalty {
            offset: slot.offset(),
            center: if slot.term == Term::PieceValue { TEXTBOOK_VALUES[slot.index] } else { 0.0 },
            rates: Stage::ALL
                .map(|stage| l2_strength(slot) * training.stats.sum_of_squares(slot, stage) / positions),
        };
        Self {
            start,
            pawn_leaks: if scope.is_full { pawn_leaks(&training.stats) } else { Vec::new() },
            slots: regularized().map(|slot| (slot.offset(), slot.term.direction().stages)).collect(),
            neighbours: regularized().flat_map(neighbours_before).collect(),
            penalties: if scope.is_full { free().map(penalty).collect() } else { Vec::new() },
        }
    }

    /// Adds the prior's gradient. `noise` is the loss divided by the number of games: the noisier and the fewer
    /// the games, the more the prior counts.
    pub fn add_gradient(&self, weights: &Vector, noise: f32, objective: Objective, gradient: &mut Vector) {
        // Contrast weakens the gradient of whatever changes slowly in a game, so the prior is weakened to match.
        let (curvature, strength) = (objective.curvature(), 1.0 - objective.contrast);
        let change = |offset: usize, stage: usize| weights.0[offset][stage] - self.start.0[offset][stage];
        let force = |gap: f32, expected: f32| 2.0 * strength * noise * gap / (expected * expected);
        for &(offset, stages) in &self.slots {
            for (index, stage) in stages.iter().map(|&stage| stage as usize).enumerate() {
                gradient.0[offset][stage] += force(change(offset, stage), FROM_START);
                if index > 0 {
                    let pull = force(change(offset, stage) - change(offset, stage - 1), BETWEEN_STAGES);
                    gradient.0[offset][stage] += pull;
                    gradient.0[offset][stage - 1] -= pull;
                }
            }
        }
        for PawnLeak { stage, counts } in &self.pawn_leaks {
            let leak: f32 = counts.iter().map(|&(offset, count)| count * weights.0[offset][*stage]).sum();
            let pull = curvature * PAWN_LEAK_PENALTY * leak;
            counts.iter().for_each(|&(offset, count)| gradient.0[offset][*stage] += pull * count);
        }
        for stage in 0..3 {
            for &(offset, neighbour) in &self.neighbours {
                let pull = force(change(offset, stage) - change(neighbour, stage), BETWEEN_NEIGHBOURS);
                gradient.0[offset][stage] += pull;
                gradient.0[neighbour][stage] -= pull;
            }
            for &L2Penalty { offset, center, rates } in &self.penalties {
                gradient.0[offset][stage] +=
                    strength * curvature * rates[stage] * (weights.0[offset][stage] - center);
            }
        }
    }
}

/// A slot's offset, paired with that of the entry above it and that of the entry to its left.
fn neighbours_before(slot: Slot) -> impl Iterator<Item = (usize, usize)> {
    let (rows, columns) = match slot.term.shape() {
        Shape::Single => (None, None),
        Shape::List(axis) => (None, Some(axis)),
        Shape::Grid(rows, columns) => (Some(rows), Some(columns)),
    };
    let width = slot.term.shape().width();
    let above = rows.is_some_and(is_ordered) && slot.index >= width;
    let left = columns.is_some_and(is_ordered) && !slot.index.is_multiple_of(width);
    let steps_back = [above.then_some(width), left.then_some(1)].into_iter().flatten();
    steps_back.map(move |back| (slot.offset(), slot.offset() - back))
}

/// Whether neighbouring entries on the axis stand for similar things.
fn is_ordered(axis: Axis) -> bool {
    matches!(axis, Axis::Numbers(..)) || (matches!(axis.title(), "rank" | "file") && axis.size() >= 4)
}
