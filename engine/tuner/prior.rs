//! What a fit believes before it sees data: a weight is near where it started, and it moves much as its
//! neighbours in the table and in the next stage do. So entries that games seldom show stay sensible.

use super::model::Vector;
use crate::weights::{Axis, Role, Shape, Slot, Term};

/// How far each kind of change is expected to go, in centipawns.
const FROM_START: f32 = 70.0;
const BETWEEN_NEIGHBOURS: f32 = 40.0;
const BETWEEN_STAGES: f32 = 45.0;

pub struct Prior {
    start: Vector,
    /// The offsets of the slots that it holds, and of each pair of neighbours.
    slots: Vec<usize>,
    neighbours: Vec<(usize, usize)>,
}

impl Prior {
    pub fn new(start: Vector) -> Self {
        // Every position tells of the dials and the material, so those need no belief.
        let held =
            || Slot::all().filter(|slot| slot.term.role() != Role::Dial && slot.term != Term::PieceValue);
        let neighbours = held().flat_map(|slot| {
            let (rows, columns) = match slot.term.shape() {
                Shape::Single => (None, None),
                Shape::List(axis) => (None, Some(axis)),
                Shape::Grid(rows, columns) => (Some(rows), Some(columns)),
            };
            let width = columns.map_or(1, Axis::size);
            let above = rows.is_some_and(is_ordered) && slot.index >= width;
            let left = columns.is_some_and(is_ordered) && slot.index % width > 0;
            [above.then_some(width), left.then_some(1)]
                .into_iter()
                .flatten()
                .map(move |back| (slot.offset(), slot.offset() - back))
        });
        Self { start, slots: held().map(Slot::offset).collect(), neighbours: neighbours.collect() }
    }

    /// Adds the pull of the belief. `noise` is the loss over the number of games: the more that games
    /// disagree and the fewer they are, the more the belief counts.
    pub fn pull(&self, weights: &Vector, noise: f32, gradient: &mut Vector) {
        let change = |offset: usize, stage: usize| weights.0[offset][stage] - self.start.0[offset][stage];
        let force = |gap: f32, expected: f32| 2.0 * noise * gap / (expected * expected);
        for stage in 0..3 {
            for &offset in &self.slots {
                gradient.0[offset][stage] += force(change(offset, stage), FROM_START);
                if stage > 0 {
                    let tension = force(change(offset, stage) - change(offset, stage - 1), BETWEEN_STAGES);
                    gradient.0[offset][stage] += tension;
                    gradient.0[offset][stage - 1] -= tension;
                }
            }
            for &(offset, neighbour) in &self.neighbours {
                let tension = force(change(offset, stage) - change(neighbour, stage), BETWEEN_NEIGHBOURS);
                gradient.0[offset][stage] += tension;
                gradient.0[neighbour][stage] -= tension;
            }
        }
    }
}

/// Whether entries that lie side by side on the axis stand for things that are alike.
fn is_ordered(axis: Axis) -> bool {
    matches!(axis, Axis::Numbers(..)) || (matches!(axis.title(), "rank" | "file") && axis.size() >= 4)
}
