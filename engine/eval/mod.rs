//! The evaluation: `Σ weight × count`, tapered over three stages, with king danger squared and drawish endings
//! scaled down. Each file counts one theme; `weights/terms.rs` says what each term means.

mod cache;
mod center;
mod custom;
mod endings;
mod evaluator;
pub mod geometry;
mod info;
mod king;
mod material;
mod passers;
mod pawns;
mod phase;
mod pieces;
mod placement;
mod sink;
pub mod sliders;
mod sum;
#[cfg(test)]
pub mod tests;
mod threats;

use lucena::{Board, Color};

pub use cache::{Caches, hash_pair};
pub use evaluator::Evaluator;
pub use phase::GamePhase;
pub use sink::TermCount;
pub use sum::{DANGER_DIVISOR, MAX_DANGER, MAX_DRAWISH, MAX_EVALUATION, ScoreParts};

use crate::cpu::multiversion;
use geometry::{any, several};
use info::EvalInfo;
use sink::Accumulator;

/// Calls some evaluation functions for one side, as one function that is not inlined. Inlining everything into
/// `count_terms` makes it twice as slow: it spills registers and overflows the instruction cache.
macro_rules! count_for {
    ($name:ident: $sink:ident, $info:expr, $side:ident, $($theme:path),+) => {
        {
            let (sink, info) = (&mut *$sink, $info);
            multiversion!($name, move || sink.for_side($side, #[inline(always)] |side, sink| { $($theme(info, side, sink);)+ }))
        }
    };
}

/// The evaluation function, shared by the search, `explain` and the tuner.
#[inline(always)]
fn count_terms(board: &Board, sink: &mut impl Accumulator) {
    let mut info = EvalInfo::new(board);
    for side in Color::ALL {
        count_for!(count_activity: sink, &mut info, side, pieces::activity);
    }
    // The search's caches have had time to load their entries.
    sink.material(board);
    info.passed = sink.pawn_structure(board);
    // From here on every attack is known.
    for side in Color::ALL {
        count_for!(count_placement: sink, &info, side, placement::placement, king::castling);
        count_for!(count_attacks: sink, &info, side, threats::threats, center::center, center::space, king::enemy_king);
        if any(info.passed & board.colors(side)) || !several(board.colors(!side)) {
            count_for!(count_passers: sink, &info, side, passers::passed_pawns, endings::bare_king);
        }
    }
    sink.custom_terms(&info);
    for side in sink.possible_leaders() {
        count_for!(count_drawishness: sink, &info, side, endings::drawishness);
    }
}
