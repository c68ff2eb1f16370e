//! The evaluation: `Σ weight × count`, tapered over three stages, with king danger squared and the lead
//! scaled in drawish endings. Each file counts one theme; `weights/terms.rs` says what each term means.

mod blend;
mod cache;
mod center;
mod custom;
mod endings;
pub mod geometry;
mod king;
mod material;
mod passers;
mod pawns;
mod pieces;
mod placement;
mod sink;
pub mod sliders;
mod sum;
mod survey;
#[cfg(test)]
pub mod tests;
mod threats;
mod weighing;

use lucena::{Board, Color};

pub use blend::Blend;
pub use cache::{Caches, hash_pair};
pub use custom::squares_of;
pub use sink::Count;
pub use sum::{DANGER_DIVISOR, MAX_DANGER, MAX_DRAWISH, MAX_EVALUATION, Steps};
pub use weighing::Evaluator;

use crate::cpu::at_full_speed;
use geometry::{any, several};
use sink::Ledger;
use survey::Survey;

/// Counts a side's share of some themes, each a function of the survey, the side and the sink.
/// Each such part is one named function for both sides. Inlined into one whole, the parts compile to code that
/// is twice as slow: it overflows the registers and the processor's nearest cache.
macro_rules! count_for {
    ($name:ident: $sink:ident, $survey:expr, $side:ident, $($theme:path),+) => {
        {
            let (sink, survey) = (&mut *$sink, $survey);
            at_full_speed!($name, move || sink.for_side($side, #[inline(always)] |side, sink| { $($theme(survey, side, sink);)+ }))
        }
    };
}

/// The one evaluation function.
#[inline(always)]
fn count_terms(board: &Board, sink: &mut impl Ledger) {
    sink.material(board);
    let mut survey = Survey::new(board);
    for side in Color::ALL {
        count_for!(count_activity: sink, &mut survey, side, pieces::activity);
    }
    survey.passed = sink.pawn_structure(board);
    // From here on every attack is known.
    for side in Color::ALL {
        count_for!(count_placement: sink, &survey, side, placement::placement, king::castling);
        count_for!(count_attacks: sink, &survey, side, threats::threats, center::center, center::space, king::enemy_king);
        if any(survey.passed & board.colors(side)) || !several(board.colors(!side)) {
            count_for!(count_passers: sink, &survey, side, passers::prospects, endings::bare_king);
        }
    }
    sink.custom_terms(&survey);
    for side in sink.possible_leaders() {
        count_for!(count_fortresses: sink, &survey, side, endings::fortresses);
    }
}
