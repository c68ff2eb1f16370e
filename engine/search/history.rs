//! The history heuristic: butterfly, continuation and capture history.

use lucena::{BitBoard, Color, Square};

use super::moves::{Candidate, PackedMove, PieceTo};
use super::params::{HISTORY_LIMIT, history};
use super::threats::Threats;
use crate::cpu::{boxed_array, prefetch};
use crate::huge_pages::HugeArray;

/// The moves one, two and four plies back.
pub type RecentMoves = [PieceTo; 3];

pub struct Histories {
    /// By side, by whether the from-square and to-square are attacked, and by those squares.
    butterfly: Box<[[[i16; 4096]; 4]; 2]>,
    /// By an earlier move and this one.
    continuation: HugeArray<[i16; PieceTo::COUNT], { PieceTo::COUNT }>,
    /// By the move and its victim.
    capture: Box<[[i16; 8]; PieceTo::COUNT]>,
}

impl Default for Histories {
    fn default() -> Self {
        Self {
            butterfly: boxed_array([[0; 4096]; 4]),
            continuation: HugeArray::new([0; PieceTo::COUNT]),
            capture: boxed_array([0; 8]),
        }
    }
}

pub fn bonus(depth: i32) -> i32 {
    (history::bonus_per_depth() * depth + history::bonus_base()).min(history::max_bonus())
}

pub fn malus(depth: i32) -> i32 {
    -(history::malus_per_depth() * depth + history::malus_base()).min(history::max_malus())
}

/// History gravity: adds `delta`, scaled down as the value nears `limit`, so that it never passes it.
#[inline(always)]
pub fn apply_gravity(value: &mut i16, delta: i32, limit: i32) {
    *value += (delta - i32::from(*value) * delta.abs() / limit) as i16;
}

impl Histories {
    pub fn clear(&mut self) {
        self.butterfly.as_flattened_mut().as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.capture.fill([0; 8]);
    }

    #[inline(always)]
    pub fn quiet_history(&self, side: Color, threats: &Threats, recent: RecentMoves) -> QuietHistory<'_> {
        let after = |back: usize| &self.continuation[recent[back].index()];
        QuietHistory {
            butterfly: &self.butterfly[side as usize],
            continuations: [after(0), after(1), after(2)],
            attacked: threats.all,
        }
    }

    #[inline(always)]
    pub fn capture_history(&self, piece_to: PieceTo, victim: usize) -> i32 {
        self.capture[piece_to.index()][victim % 8].into()
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, side: Color, threats: &Threats, mv: PackedMove, delta: i32) {
        let entry = &mut self.butterfly[side as usize][threat_index(threats.all, mv)][mv.squares()];
        apply_gravity(entry, delta, HISTORY_LIMIT);
    }

    #[inline(always)]
    pub fn update_continuations(&mut self, recent: RecentMoves, piece_to: PieceTo, delta: i32) {
        for earlier in recent {
            apply_gravity(&mut self.continuation[earlier.index()][piece_to.index()], delta, HISTORY_LIMIT);
        }
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, candidate: Candidate, delta: i32) {
        let entry = &mut self.capture[candidate.piece_to.index()][usize::from(candidate.victim) % 8];
        apply_gravity(entry, delta, HISTORY_LIMIT);
    }
}

/// The histories of one position's quiet moves, with the look-ups that they share done once.
pub struct QuietHistory<'a> {
    butterfly: &'a [[i16; 4096]; 4],
    continuations: [&'a [i16; PieceTo::COUNT]; 3],
    attacked: BitBoard,
}

impl QuietHistory<'_> {
    /// Starts loading what the side's moves scored after the last move, which is seldom in the nearest cache.
    #[inline(always)]
    pub fn prefetch(&self, side: Color) {
        const PER_CACHE_LINE: usize = 32;
        let first = PieceTo::new(side, 0, Square::A1).index();
        self.continuations[0][first..][..PieceTo::COUNT / 2]
            .iter()
            .step_by(PER_CACHE_LINE)
            .for_each(prefetch);
    }

    #[inline(always)]
    pub fn get(&self, mv: PackedMove, piece_to: PieceTo) -> i32 {
        let after = |back: usize| i32::from(self.continuations[back][piece_to.index()]);
        let butterfly = i32::from(self.butterfly[threat_index(self.attacked, mv)][mv.squares()]);
        butterfly + after(0) + after(1) + (after(2) >> 1)
    }
}

/// From 0 to 3: whether the move leaves an attacked square, and whether it enters one.
#[inline(always)]
pub fn threat_index(attacked: BitBoard, mv: PackedMove) -> usize {
    2 * usize::from(attacked.has(mv.from())) + usize::from(attacked.has(mv.to()))
}
