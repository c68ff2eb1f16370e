//! The evaluation: `Σ weight × count`, blended over three stages, with king danger squared and the lead
//! scaled in drawish endings. Each file counts one theme; `weights/terms.rs` says what each term means.

mod endings;
pub mod geometry;
mod king;
mod material;
mod passers;
mod pawns;
mod pieces;
mod sink;
mod stage;
mod sum;
mod survey;
#[cfg(test)]
pub mod tests;
mod threats;

use lucena::{Board, Color};

pub use sink::{Count, Record};
pub use stage::{Blend, Stage, Staged};
pub use sum::{DANGER_DIVISOR, MAX_DANGER, MAX_DRAWISH, MAX_EVALUATION, PawnCache, Steps, hash_pair};

use crate::weights::{Role, SLOT_COUNT, Slot, Term, Weights};
use sink::Sink;
use sum::Sum;
use survey::Survey;

/// Runs a step for each side. Written out, not looped, so that the colour is known when compiling.
macro_rules! both_sides {
    ($side:ident => $step:expr) => {
        [
            {
                let $side = lucena::Color::White;
                $step
            },
            {
                let $side = lucena::Color::Black;
                $step
            },
        ]
    };
}
use both_sides;

/// The one evaluation function. Everything in it is inlined, so that the sums stay in registers and each
/// caller gets the instructions that it was compiled for.
#[inline(always)]
fn count_terms(board: &Board, sink: &mut impl Sink) {
    let passed = sink.pawn_structure(board);
    let mut survey = Survey::new(board, passed);
    both_sides!(side => material::balance(&survey, side, sink));
    both_sides!(side => pieces::activity(&mut survey, side, sink));

    // From here on every attack is known.
    both_sides!(side => pieces::placement(&survey, side, sink));
    both_sides!(side => threats::threats(&survey, side, sink));
    both_sides!(side => threats::space(&survey, side, sink));
    both_sides!(side => passers::prospects(&survey, side, sink));
    both_sides!(side => king::castling(&survey, side, sink));
    both_sides!(side => king::attack(&survey, side, sink));
    both_sides!(side => endings::bare_king(&survey, side, sink));
    both_sides!(side => if sink.may_lead(side) {
        endings::drawishness(&survey, side, sink);
    });
}

/// A power of two, so that a mask stands in for the bounds check.
const TABLE_SIZE: usize = SLOT_COUNT.next_power_of_two();

/// Weights made ready for counting.
#[derive(Clone)]
pub struct Evaluator {
    table: Box<[Staged; TABLE_SIZE]>,
    earliest: Stage,
}

impl Evaluator {
    /// The game is never weighed as earlier than `earliest`.
    pub fn new(weights: &Weights, earliest: Stage) -> Self {
        let mut table = Box::new([Staged::default(); TABLE_SIZE]);
        for slot in Slot::all() {
            for stage in Stage::ALL {
                let mut weight = weights.get(slot, stage);
                if slot.term == Term::PieceValue {
                    weight = weight * weights.get(Term::MaterialBalance, stage) / 100;
                }
                table[slot.offset()].0[stage as usize] = weight;
            }
        }
        Self { table, earliest }
    }

    /// What one count of a slot adds. For `piece_value` it is in centipawns, `material_balance` applied.
    #[inline(always)]
    pub fn weight(&self, slot: Slot) -> Staged {
        self.table[slot.offset() % TABLE_SIZE]
    }

    #[inline(always)]
    pub fn blend(&self, board: &Board) -> Blend {
        Blend::of(board, self.earliest)
    }

    /// The score for the side to move, as the search uses it. The cache must be this evaluator's own.
    #[inline]
    pub fn evaluate(&self, board: &Board, cache: &mut PawnCache) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
            // SAFETY: the processor has AVX2 and BMI2, and with them come the older BMI1, LZCNT and POPCNT.
            return unsafe { self.evaluate_with_avx2(board, cache) };
        }
        self.evaluate_anywhere(board, cache)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn evaluate_with_avx2(&self, board: &Board, cache: &mut PawnCache) -> i32 {
        self.sum(board, cache)
    }

    #[inline(never)]
    fn evaluate_anywhere(&self, board: &Board, cache: &mut PawnCache) -> i32 {
        self.sum(board, cache)
    }

    #[inline(always)]
    fn sum(&self, board: &Board, cache: &mut PawnCache) -> i32 {
        let mut sum = Sum::new(self, self.blend(board), Some(cache));
        count_terms(board, &mut sum);
        let for_white = sum.steps().total();
        if board.side_to_move() == Color::White { for_white } else { -for_white }
    }

    /// The same score rebuilt from the board's record, step by step and from White's side.
    pub fn steps(&self, board: &Board, record: &Record) -> Steps {
        let mut sum = Sum::new(self, self.blend(board), None);
        let (drawish, rest): (Vec<&Count>, Vec<&Count>) =
            record.0.iter().partition(|count| count.slot.term.role() == Role::Drawish);
        for count in rest {
            sum.add(count.side, count.slot, count.count, count.squares);
        }
        let leader = sum.steps().leader();
        for count in drawish.into_iter().filter(|count| count.side == leader) {
            sum.add(leader, count.slot, count.count, count.squares);
        }
        sum.steps()
    }
}
