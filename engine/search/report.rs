//! The results of a search.

use std::time::Duration;

use lucena::Move;

use super::Score;

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is this or less.
    Upper = 1,
    /// The true score is this or more.
    Lower = 2,
    Exact = 3,
}

impl Bound {
    pub(super) fn of(score: i32, alpha: i32, beta: i32) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }

    /// Whether `score` with this bound proves on which side of `threshold` the true score lies.
    #[inline(always)]
    pub(super) fn is_conclusive(self, score: i32, threshold: i32) -> bool {
        let needed = if score >= threshold { Self::Lower } else { Self::Upper };
        self as u8 & needed as u8 != 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PvLine {
    pub score: Score,
    pub bound: Bound,
    /// The moves that both sides are expected to play. Empty only if there is no legal move.
    pub pv: Vec<Move>,
}

#[derive(Clone, Debug)]
pub struct SearchReport {
    pub depth: u32,
    /// The selective depth: the deepest ply reached on a PV.
    pub seldepth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// How full the hash table is, in thousandths.
    pub hashfull: u32,
    /// How many positions were found in the tablebases.
    pub tbhits: u64,
    /// Whether the solved endings or the tablebases know the root.
    pub is_solved: bool,
    /// The best first. Never empty.
    pub lines: Vec<PvLine>,
}

/// The root move that is being searched.
#[derive(Clone, Copy, Debug)]
pub struct CurrentMove {
    pub depth: u32,
    pub mv: Move,
    /// From 1.
    pub number: usize,
}

impl SearchReport {
    /// `None` only if there is no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.lines[0].pv.first().copied()
    }

    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}
