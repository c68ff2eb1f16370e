//! Scores: centipawns for the side to move, with mates at the two ends of the range.

use std::fmt;
use std::ops::Neg;

/// No line is searched further.
pub const MAX_PLY: usize = 128;
/// The fifty-move rule's limit, in plies.
pub const FIFTY_MOVES: usize = 100;
pub const DRAW: i32 = 0;
/// A mate scores this, less its distance in plies.
pub const MATE: i32 = 32_000;
pub const INFINITE: i32 = MATE + 1;
/// Stands for no score at all, as for the evaluation of a position in check.
pub const NO_SCORE: i32 = MATE + 2;
/// Scores from here on are mates. A solved ending can put the mate beyond the last ply.
pub const MIN_MATE_SCORE: i32 = MATE - 1000;
/// A win that the tablebases know, less its distance in plies: above any evaluation, and below any mate.
pub const TABLEBASE_WIN: i32 = 25_000;
/// Scores from here on are proven, by a mate or by the tablebases. No margin applies to them.
pub const MIN_WIN_SCORE: i32 = TABLEBASE_WIN - 2 * MAX_PLY as i32;

pub fn mating_in(plies: usize) -> i32 {
    MATE - plies as i32
}

pub fn mated_in(plies: usize) -> i32 {
    -mating_in(plies)
}

pub fn is_loss(score: i32) -> bool {
    score <= -MIN_WIN_SCORE
}

pub fn is_decisive(score: i32) -> bool {
    score.abs() >= MIN_WIN_SCORE
}

pub fn is_mate(score: i32) -> bool {
    score.abs() >= MIN_MATE_SCORE
}

/// A score for the side to move: centipawns, ±(25000 − plies) for a tablebase win, or ±(32000 − plies) for a mate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    pub fn from_mate_in(moves: i32) -> Self {
        let plies = 2 * moves.unsigned_abs() as usize;
        Self(if moves > 0 { mating_in(plies - 1) } else { mated_in(plies) })
    }

    /// Moves to mate, not plies; negative for the side that is mated.
    pub fn mate_in(self) -> Option<i32> {
        if is_mate(self.0) { Some(self.0.signum() * ((MATE - self.0.abs() + 1) / 2)) } else { None }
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
