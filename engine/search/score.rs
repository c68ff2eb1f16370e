//! Scores: centipawns for the side to move, with mates at the two ends of the range.

use std::fmt;
use std::ops::Neg;

/// No line is searched further.
pub const MAX_PLY: usize = 128;
/// The plies after which a game is drawn if nothing is taken and no pawn moves.
pub const FIFTY_MOVES: usize = 100;
pub const DRAW: i32 = 0;
/// A mate scores this, less its distance in plies.
pub const MATE: i32 = 32_000;
pub const INFINITE: i32 = MATE + 1;
/// Stands for no score at all, as for the evaluation of a position in check.
pub const NO_SCORE: i32 = MATE + 2;
/// Scores from here on are mates. A solved ending can put the mate beyond the last ply.
pub const LEAST_MATE: i32 = MATE - 1000;

pub fn mating_in(plies: usize) -> i32 {
    MATE - plies as i32
}

pub fn mated_in(plies: usize) -> i32 {
    -mating_in(plies)
}

pub fn is_loss(score: i32) -> bool {
    score <= -LEAST_MATE
}

pub fn is_mate(score: i32) -> bool {
    score.abs() >= LEAST_MATE
}

/// A search's verdict for the side to move: centipawns, or ±(32000 − plies) for a mate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    /// Moves to mate, not plies; negative for the side that is mated.
    pub fn mate_in(self) -> Option<i32> {
        is_mate(self.0).then(|| self.0.signum() * ((MATE - self.0.abs() + 1) / 2))
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// As UCI writes it: `cp 34` or `mate -2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.mate_in() {
            Some(moves) => write!(f, "mate {moves}"),
            None => write!(f, "cp {}", self.0),
        }
    }
}
