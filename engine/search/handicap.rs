//! The handicap of the lower levels: the search overlooks moves, more often if they are deep or hard to spot.

use lucena::{Board, Move, Piece};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A move's difficulty is counted in quarters of a ply.
const PLY: i32 = 4;
const QUIET: i32 = 4;
const BACKWARD: i32 = 3;
const LONG: i32 = 2;
const KNIGHT: i32 = 2;
/// A move over this many files or ranks is long.
const LONG_STEPS: i32 = 4;

/// The chance of missing a move grows by this for each unit of difficulty above the threshold.
const PERCENT_PER_QUARTER: i32 = 3;
const MAX_PERCENT: i32 = 75;

#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    /// Moves up to this difficulty are never missed.
    pub threshold: i32,
    /// Decides which moves are the blind spots of this search.
    pub seed: u64,
}

impl Handicap {
    /// Whether the search skips a move at `ply`. As with a person, a move missed at one ply is missed at all later
    /// ones. Check evasions are never missed.
    pub fn overlooks(&self, board: &Board, mv: Move, ply: usize) -> bool {
        let excess = PLY * ply as i32 + difficulty(board, mv) - self.threshold;
        let percent = (PERCENT_PER_QUARTER * excess).min(MAX_PERCENT);
        percent > 0 && board.checkers().is_empty() && self.roll(board, mv) < percent
    }

    /// From 0 to 99, and the same for a move throughout a search.
    fn roll(&self, board: &Board, mv: Move) -> i32 {
        let index = (board.side_to_move() as u64 * 64 + mv.from as u64) * 64 + mv.to as u64;
        Xoshiro256PlusPlus::seed_from_u64(self.seed ^ index).random_range(0..100)
    }
}

fn difficulty(board: &Board, mv: Move) -> i32 {
    let mover = board.side_to_move();
    let advance = mv.to.rank().relative_to(mover) as i32 - mv.from.rank().relative_to(mover) as i32;
    let steps = advance.abs().max((mv.to.file() as i32 - mv.from.file() as i32).abs());
    let traits = [
        (QUIET, !board.colors(!mover).has(mv.to) && mv.promotion.is_none()),
        (BACKWARD, advance < 0),
        (LONG, steps >= LONG_STEPS),
        (KNIGHT, board.pieces(Piece::Knight).has(mv.from)),
    ];
    traits.into_iter().map(|(quarters, applies)| quarters * i32::from(applies)).sum()
}

#[cfg(test)]
mod tests {
    use lucena::Position;

    use super::*;

    /// In how many of a thousand searches a move is missed.
    fn misses(fen: &str, text: &str, ply: usize) -> usize {
        let position = Position::from_fen(fen).unwrap();
        let mv = position.parse_move(text).unwrap();
        (0..1000)
            .filter(|&seed| Handicap { threshold: PLY, seed }.overlooks(position.board(), mv, ply))
            .count()
    }

    #[test]
    fn far_quiet_and_backward_moves_are_missed_more_often() {
        let fen = "7k/8/3p4/3R4/8/8/8/K7 w";
        assert_eq!(misses(fen, "Rxd6", 1), 0);
        let rising = [("Rxd6", 2), ("Re5", 2), ("Rd4", 2), ("Rd1", 2), ("Rd1", 4)]
            .map(|(mv, ply)| misses(fen, mv, ply));
        assert!(rising[0] > 0 && rising.is_sorted_by(|a, b| a < b), "{rising:?}");
    }

    #[test]
    fn a_check_evasion_is_never_missed() {
        assert_eq!(misses("7k/8/8/8/r3K3/8/8/8 w", "Kd3", 20), 0);
    }
}
