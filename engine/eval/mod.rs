//! The evaluation: `Σ weight × count`, blended over three stages, with king danger squared and the lead
//! scaled in drawish endings. Each file counts one theme; `weights/terms.rs` says what each term means.

mod cache;
mod endings;
pub mod geometry;
mod king;
mod material;
mod passers;
mod pawns;
mod pieces;
mod placement;
mod sink;
mod stage;
mod sum;
mod survey;
#[cfg(test)]
pub mod tests;
mod threats;

use lucena::{Board, Color};

pub use cache::{Caches, hash_pair};
pub use sink::{Count, Record};
pub use stage::{Blend, Stage, Staged};
pub use sum::{DANGER_DIVISOR, MAX_DANGER, MAX_DRAWISH, MAX_EVALUATION, Steps};

use crate::cpu::{self, at_full_speed};
use crate::weights::{SLOT_COUNT, Slot, Term, Weights};
use cache::CachedSum;
use geometry::{any, several};
use sink::{Ledger, Sink};
use sum::{Sum, Table};
use survey::Survey;

/// Counts a side's share of some themes, each a function of the survey, the side and the sink.
macro_rules! count_for {
    ($sink:ident, $survey:expr, $side:ident, $($theme:path),+) => {
        $sink.for_side($side, #[inline(always)] |side, sink| { $($theme($survey, side, sink);)+ })
    };
}

/// The one evaluation function.
#[inline(always)]
fn count_terms(board: &Board, sink: &mut impl Ledger) {
    sink.material(board);
    let mut survey = Survey::new(board);
    for side in Color::ALL {
        count_for!(sink, &mut survey, side, pieces::activity);
    }
    survey.passed = sink.pawn_structure(board);
    // From here on every attack is known.
    for side in Color::ALL {
        count_for!(sink, &survey, side, placement::placement, king::castling);
        count_for!(sink, &survey, side, threats::threats, threats::space, king::attack);
        if any(survey.passed & board.colors(side)) || !several(board.colors(!side)) {
            count_for!(sink, &survey, side, passers::prospects, endings::bare_king);
        }
    }
    for side in sink.possible_leaders() {
        count_for!(sink, &survey, side, endings::fortresses);
    }
}

/// Weights made ready for counting.
#[derive(Clone)]
pub struct Evaluator {
    staged: Box<Table<Staged>>,
    /// The same for each blend of the stages, so that a count costs one multiplication.
    blended: Box<[Table<i32>]>,
    earliest: Stage,
}

impl Evaluator {
    /// The game is never weighed as earlier than `earliest`.
    pub fn new(weights: &Weights, earliest: Stage) -> Self {
        cpu::detect();
        let mut staged = Box::new([Staged::default(); SLOT_COUNT]);
        for slot in Slot::all() {
            for stage in Stage::ALL {
                let mut weight = weights.get(slot, stage);
                if slot.term == Term::PieceValue {
                    weight = weight * weights.get(Term::MaterialBalance, stage) / 100;
                }
                staged[slot.offset()].0[stage as usize] = weight;
            }
        }
        let blended = Blend::all().map(|blend| staged.map(|weight| blend.weigh(weight))).collect();
        Self { staged, blended, earliest }
    }

    /// What one count of a slot adds. For `piece_value` it is in centipawns, `material_balance` applied.
    pub fn weight(&self, slot: Slot) -> Staged {
        self.staged[slot.offset()]
    }

    #[inline(always)]
    pub fn blend(&self, board: &Board) -> Blend {
        Blend::of(board, self.earliest)
    }

    #[inline(always)]
    fn table(&self, blend: Blend) -> &Table<i32> {
        &self.blended[blend.index()]
    }

    /// The score for the side to move, as the search uses it. The caches must be this evaluator's own.
    #[inline(always)]
    pub fn evaluate(&self, board: &Board, caches: &mut Caches) -> i32 {
        at_full_speed(
            #[inline(always)]
            || {
                let mut sum = CachedSum::new(self, board, caches);
                count_terms(board, &mut sum);
                let for_white = sum.sums.steps().total();
                if board.side_to_move() == Color::White { for_white } else { -for_white }
            },
        )
    }

    /// The same score rebuilt from the board's record, step by step and from White's side.
    pub fn steps(&self, board: &Board, record: &Record) -> Steps {
        let mut sum = Sum::new(self.table(self.blend(board)), Color::White);
        record.0.iter().for_each(|count| sum.add(count.side, count.slot, count.count, count.squares));
        sum.for_white().steps()
    }
}
