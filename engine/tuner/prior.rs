//! What a fit believes before it sees data. A weight is near where it started, and it moves much as its
//! neighbours in the table and in the next stage do: so entries that games seldom show stay sensible. And of
//! the many fits that score alike, the best is the one that pays the simplest idea.

use lucena::Piece;

use super::census::Census;
use super::corpus::Set;
use super::model::{Objective, Vector};
use super::scope::Scope;
use crate::weights::{Axis, Role, Shape, Slot, Stage, Term, Theme};

/// How far each kind of change is expected to go, in centipawns.
const FROM_START: f32 = 45.0;
const BETWEEN_NEIGHBOURS: f32 = 18.0;
const BETWEEN_STAGES: f32 = 22.0;

/// What the books say that the men are worth.
const TEXTBOOK: [f32; 5] = [100.0, 320.0, 330.0, 500.0, 950.0];
/// The toll on what other terms add to the worth of a pawn.
const ON_SMEAR: f32 = 0.1;

/// What a term pays for the score that it claims, as a share of what an error of that size would cost.
fn toll(Slot { term, index }: Slot) -> f32 {
    use Term::*;
    match term {
        // It claims only what it adds to the textbook. With no toll, the end game's values and its drawish
        // terms grow together without bound.
        PieceValue if index < Piece::Rook as usize => 0.05,
        // The worth of rooks and queens truly changes with the stage.
        PieceValue => 0.006,
        // These grow with the number of men, so they would stand in for material.
        AdvancePawn | NearKing | KingSafety | PawnLead | Imbalance | QueenImbalance | SecondPiece => 0.3,
        _ if term.direction().is_residue => 0.025,
        _ if term.shape().size() > 1 => 0.0015,
        _ => 0.0,
    }
}

/// What some terms add to the worth of a pawn in one stage. That belongs in `piece_value`.
struct Smear {
    stage: usize,
    /// Each offset, with the counts that come with a pawn.
    counts: Vec<(usize, f32)>,
}

/// One for the rest of the material and one for all else, or they would cancel. In the end game a pawn's
/// worth does lie in the passed pawns that it makes or stops.
fn smears(scope: &Scope, census: &Census) -> Vec<Smear> {
    let smear = |stage: Stage, is_material: bool| {
        let is_plain =
            |term: &&Term| matches!(term.role(), Role::Dial | Role::Table) && **term != Term::PieceValue;
        let terms =
            Term::ALL.iter().filter(is_plain).filter(|term| (term.theme() == Theme::Material) == is_material);
        let counts =
            terms.flat_map(|term| term.slots()).map(|slot| (slot.offset(), census.per_pawn(slot, stage)));
        Smear { stage: stage as usize, counts: counts.collect() }
    };
    let stages = [Stage::Opening, Stage::Middle].into_iter().filter(|_| scope.is_whole());
    stages.flat_map(|stage| [smear(stage, true), smear(stage, false)]).collect()
}

struct Toll {
    offset: usize,
    /// The weight that pays nothing.
    free: f32,
    /// For each stage, the gradient for each centipawn from that, in units of the loss's curvature.
    rates: [f32; 3],
}

pub struct Prior {
    start: Vector,
    /// The offset of each slot that it holds, with the stages in which the slot counts.
    slots: Vec<(usize, &'static [Stage])>,
    neighbours: Vec<(usize, usize)>,
    tolls: Vec<Toll>,
    smears: Vec<Smear>,
}

impl Prior {
    pub fn new(start: Vector, scope: &Scope, training: &Set) -> Self {
        let free = || scope.terms().iter().flat_map(|term| term.slots());
        // Every position tells of the material, and a dial that is named is meant to move.
        let is_held = |slot: &Slot| {
            slot.term != Term::PieceValue && (scope.is_whole() || slot.term.role() != Role::Dial)
        };
        let positions = training.positions() as f32;
        let toll = |slot: Slot| Toll {
            offset: slot.offset(),
            free: if slot.term == Term::PieceValue { TEXTBOOK[slot.index] } else { 0.0 },
            rates: Stage::ALL.map(|stage| toll(slot) * training.census.information(slot, stage) / positions),
        };
        Self {
            start,
            smears: smears(scope, &training.census),
            slots: free().filter(is_held).map(|slot| (slot.offset(), slot.term.direction().stages)).collect(),
            neighbours: free().filter(is_held).flat_map(neighbours_before).collect(),
            tolls: free().filter(|_| scope.is_whole()).map(toll).collect(),
        }
    }

    /// Adds the pull of the belief. `noise` is the loss over the number of games: the more that games
    /// disagree and the fewer they are, the more the belief counts.
    pub fn pull(&self, weights: &Vector, noise: f32, objective: Objective, gradient: &mut Vector) {
        // With contrast the loss feels less of what changes slowly in a game, and the belief must not drown that.
        let (curvature, firmness) = (objective.curvature(), 1.0 - objective.contrast);
        let change = |offset: usize, stage: usize| weights.0[offset][stage] - self.start.0[offset][stage];
        let force = |gap: f32, expected: f32| 2.0 * firmness * noise * gap / (expected * expected);
        for &(offset, stages) in &self.slots {
            for (index, stage) in stages.iter().map(|&stage| stage as usize).enumerate() {
                gradient.0[offset][stage] += force(change(offset, stage), FROM_START);
                if index > 0 {
                    let tension = force(change(offset, stage) - change(offset, stage - 1), BETWEEN_STAGES);
                    gradient.0[offset][stage] += tension;
                    gradient.0[offset][stage - 1] -= tension;
                }
            }
        }
        for Smear { stage, counts } in &self.smears {
            let smear: f32 = counts.iter().map(|&(offset, count)| count * weights.0[offset][*stage]).sum();
            let pull = curvature * ON_SMEAR * smear;
            counts.iter().for_each(|&(offset, count)| gradient.0[offset][*stage] += pull * count);
        }
        for stage in 0..3 {
            for &(offset, neighbour) in &self.neighbours {
                let tension = force(change(offset, stage) - change(neighbour, stage), BETWEEN_NEIGHBOURS);
                gradient.0[offset][stage] += tension;
                gradient.0[neighbour][stage] -= tension;
            }
            for &Toll { offset, free, rates } in &self.tolls {
                gradient.0[offset][stage] +=
                    firmness * curvature * rates[stage] * (weights.0[offset][stage] - free);
            }
        }
    }
}

/// A slot's offset beside that of the entry above it, and of the entry to its left.
fn neighbours_before(slot: Slot) -> impl Iterator<Item = (usize, usize)> {
    let (rows, columns) = match slot.term.shape() {
        Shape::Single => (None, None),
        Shape::List(axis) => (None, Some(axis)),
        Shape::Grid(rows, columns) => (Some(rows), Some(columns)),
    };
    let width = slot.term.shape().width();
    let above = rows.is_some_and(is_ordered) && slot.index >= width;
    let left = columns.is_some_and(is_ordered) && !slot.index.is_multiple_of(width);
    [above.then_some(width), left.then_some(1)]
        .into_iter()
        .flatten()
        .map(move |back| (slot.offset(), slot.offset() - back))
}

/// Whether entries that lie side by side on the axis stand for things that are alike.
fn is_ordered(axis: Axis) -> bool {
    matches!(axis, Axis::Numbers(..)) || (matches!(axis.title(), "rank" | "file") && axis.size() >= 4)
}
