//! Levels and ratings: below the highest, the engine looks less far ahead and overlooks moves.

use lucena::Game;
use rand::{Rng, RngExt};

use crate::options::{MAX_ELO, MAX_LEVEL, MIN_ELO};
use crate::search::{Handicap, Limits};

/// The depth in plies and the [`Handicap::threshold`] of each level but the highest.
/// `scripts/measure/levels.py` measures the ladder that they make.
const LEVELS: [(u32, i32); MAX_LEVEL as usize - 1] = [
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

/// Ratings on the scale of Stockfish 15.1's `UCI_Elo`, with their levels. docs/levels.md has the matches behind them.
const RATINGS: [(u32, f64); 5] =
    [(MIN_ELO, 1.0), (1500, 7.2), (2000, 17.0), (2500, 18.9), (MAX_ELO, MAX_LEVEL as f64)];

/// A level, or a strength between two: then each move is played at one of them, by chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strength {
    level: u8,
    /// The share of the moves that are played a level higher.
    share_above: f64,
}

impl Strength {
    pub fn of_level(level: u8) -> Self {
        Self { level, share_above: 0.0 }
    }

    pub fn of_elo(elo: u32) -> Self {
        let above = RATINGS.partition_point(|&(rating, _)| rating <= elo).clamp(1, RATINGS.len() - 1);
        let [(low_rating, low), (high_rating, high)] = [RATINGS[above - 1], RATINGS[above]];
        let part = f64::from(elo.saturating_sub(low_rating)) / f64::from(high_rating - low_rating);
        let level = (low + part * (high - low)).min(high);
        Self { level: level as u8, share_above: level.fract() }
    }

    /// The limits for one move. At the highest level they are unchanged, and `rng` is not used.
    pub fn weaken(self, game: &Game, mut limits: Limits, rng: &mut impl Rng) -> Limits {
        let plays_above = self.share_above > 0.0 && rng.random_bool(self.share_above);
        let level = usize::from(self.level) + usize::from(plays_above);
        let Some(&(depth, threshold)) = LEVELS.get(level.saturating_sub(1)) else { return limits };
        let handicap = Handicap { threshold, seed: rng.random() };
        limits.depth = Some(limits.depth.map_or(depth, |asked| asked.min(depth)));
        limits.handicap = Some(handicap);
        // The search never skips its first move, so the root moves are filtered here: a beginner can miss a free
        // queen.
        if limits.root_moves.is_empty() {
            let position = game.position();
            limits.root_moves = position.legal_moves();
            limits.root_moves.retain(|&mv| !handicap.overlooks(position.board(), mv, 0));
        }
        limits
    }

    /// Whether this level still uses the compiled-in book: level 5 does up to move 5.
    pub fn uses_book(self, game: &Game) -> bool {
        self.level == MAX_LEVEL || game.position().fullmove_number() <= self.level.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strength_rises_with_every_point_of_elo_from_the_lowest_level_to_the_highest() {
        let strengths = (MIN_ELO..=MAX_ELO).map(Strength::of_elo);
        assert!(strengths.is_sorted_by(|a, b| (a.level, a.share_above) < (b.level, b.share_above)));
        assert_eq!([MIN_ELO, MAX_ELO].map(Strength::of_elo), [1, MAX_LEVEL].map(Strength::of_level));
    }
}
