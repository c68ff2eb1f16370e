//! An engine's score, from the point of view of the side to move.

use std::fmt;
use std::ops::Neg;

use serde::{Deserialize, Serialize};

/// Mate on the board, in centipawns; each ply before it is one less.
const MATE: i32 = 32_000;
const MAX_MATE_PLIES: i32 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    #[serde(rename = "cp")]
    Centipawns(i32),
    /// In moves. Negative, or 0, when the mover is the one mated.
    Mate(i32),
}

impl Score {
    /// One scale for both kinds: a mate is ±(32000 − plies), and nothing else comes near.
    pub fn centipawns(self) -> i32 {
        let max_non_mate = MATE - MAX_MATE_PLIES - 1;
        match self {
            Self::Centipawns(score) => score.clamp(-max_non_mate, max_non_mate),
            Self::Mate(moves @ 1..) => MATE - (2 * moves.min(MAX_MATE_PLIES / 2) - 1),
            Self::Mate(moves) => -MATE - 2 * moves.max(-MAX_MATE_PLIES / 2),
        }
    }

    /// The reverse of [`Score::centipawns`].
    pub fn from_centipawns(score: i32) -> Self {
        match MATE - score.saturating_abs() {
            plies @ 0..=MAX_MATE_PLIES => Self::Mate(score.signum() * ((plies + 1) / 2)),
            _ => Self::Centipawns(score),
        }
    }
}

/// The same score, from the other side's point of view.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(score) => Self::Centipawns(score.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
        }
    }
}

/// `+0.25` in pawns, or `-M3` in moves.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Centipawns(score) => {
                let (sign, size) = (if score < 0 { '-' } else { '+' }, score.unsigned_abs());
                write!(f, "{sign}{}.{:02}", size / 100, size % 100)
            }
            Self::Mate(moves) => write!(f, "{}M{}", if moves > 0 { '+' } else { '-' }, moves.unsigned_abs()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_counted_in_plies_on_the_scale_and_in_moves_in_text() {
        for (number, text) in
            [(31_999, "+M1"), (31_997, "+M2"), (-31_998, "-M1"), (-5, "-0.05"), (120, "+1.20")]
        {
            let score = Score::from_centipawns(number);
            assert_eq!((score.to_string().as_str(), score.centipawns()), (text, number));
        }
    }
}
