//! Levels of play: below the highest, the engine looks less far ahead and overlooks moves.

use lucena::Game;
use rand::{Rng, RngExt};

use crate::options::MAX_LEVEL;
use crate::search::Limits;
use crate::search::oversight::Oversight;

/// The depth in plies and the [`Oversight::sight`] of each level but the highest.
/// `scripts/levels.py` measures the ladder that they make.
const LADDER: [(u32, i32); MAX_LEVEL as usize - 1] = [
    (1, -18),
    (1, -13),
    (1, -8),
    (1, -4),
    (1, 0),
    (1, 4),
    (2, 3),
    (2, 7),
    (3, 7),
    (3, 11),
    (4, 11),
    (4, 15),
    (5, 15),
    (5, 19),
    (6, 19),
    (7, 20),
    (8, 22),
    (9, 24),
    (12, 32),
];

/// The limits for one move at a level. The highest level leaves them, and `random`, as they are.
pub fn weaken(level: u8, game: &Game, mut limits: Limits, random: &mut impl Rng) -> Limits {
    let Some(&(depth, sight)) = LADDER.get(usize::from(level).saturating_sub(1)) else { return limits };
    let oversight = Oversight { sight, seed: random.random() };
    limits.depth = Some(limits.depth.map_or(depth, |asked| asked.min(depth)));
    limits.oversight = Some(oversight);
    // The search always tries its likeliest move, yet a beginner can miss even a free queen.
    if limits.root_moves.is_empty() {
        let position = game.position();
        limits.root_moves = position.legal_moves();
        limits.root_moves.retain(|&mv| !oversight.overlooks(position.board(), mv, 0));
    }
    limits
}

/// Whether a level still remembers the compiled-in book: level 5 knows it up to move 5.
pub fn knows_theory(level: u8, game: &Game) -> bool {
    level == MAX_LEVEL || game.position().fullmove_number() <= level.into()
}
