//! Histories: how often each move has been the best lately, in several contexts.

use lucena::{BitBoard, Color};

use super::moves::{Arrival, Candidate, Packed};
use super::params::{HISTORY_LIMIT, history};
use super::threats::Threats;
use crate::cpu::on_heap;

/// The moves one, two and four plies back.
pub type Recent = [Arrival; 3];

pub struct Histories {
    /// By the side, whether the move's squares are attacked, and those squares.
    butterfly: Box<[[[i16; 4096]; 4]; 2]>,
    /// By an earlier move and this one.
    continuation: Box<[[i16; Arrival::COUNT]; Arrival::COUNT]>,
    /// By the move and its victim.
    capture: Box<[[i16; 8]; Arrival::COUNT]>,
}

impl Default for Histories {
    fn default() -> Self {
        Self {
            butterfly: on_heap([[0; 4096]; 4]),
            continuation: on_heap([0; Arrival::COUNT]),
            capture: on_heap([0; 8]),
        }
    }
}

pub fn bonus(depth: i32) -> i32 {
    (history::bonus_per_depth() * depth + history::bonus_base()).min(history::max_bonus())
}

pub fn malus(depth: i32) -> i32 {
    -(history::malus_per_depth() * depth + history::malus_base()).min(history::max_malus())
}

/// Moves a value by `step`, and the less the nearer it is to `limit` on that side, so that it never passes it.
#[inline(always)]
pub fn apply_gravity(value: &mut i16, step: i32, limit: i32) {
    *value += (step - i32::from(*value) * step.abs() / limit) as i16;
}

impl Histories {
    pub fn clear(&mut self) {
        self.butterfly.as_flattened_mut().as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.capture.fill([0; 8]);
    }

    #[inline(always)]
    pub fn of_quiets(&self, side: Color, threats: &Threats, recent: Recent) -> QuietHistory<'_> {
        let after = |back: usize| &self.continuation[recent[back].index()];
        QuietHistory {
            own: &self.butterfly[side as usize],
            after: [after(0), after(1), after(2)],
            attacked: threats.all,
        }
    }

    #[inline(always)]
    pub fn of_noisy(&self, arrival: Arrival, victim: usize) -> i32 {
        self.capture[arrival.index()][victim % 8].into()
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, side: Color, threats: &Threats, mv: Packed, step: i32) {
        apply_gravity(
            &mut self.butterfly[side as usize][exposure(threats.all, mv)][mv.squares()],
            step,
            HISTORY_LIMIT,
        );
    }

    #[inline(always)]
    pub fn update_continuations(&mut self, recent: Recent, arrival: Arrival, step: i32) {
        for earlier in recent {
            apply_gravity(&mut self.continuation[earlier.index()][arrival.index()], step, HISTORY_LIMIT);
        }
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, candidate: Candidate, step: i32) {
        apply_gravity(
            &mut self.capture[candidate.arrival.index()][usize::from(candidate.victim) % 8],
            step,
            HISTORY_LIMIT,
        );
    }
}

/// The histories of one position's quiet moves, with the look-ups that they share done once.
pub struct QuietHistory<'a> {
    own: &'a [[i16; 4096]; 4],
    after: [&'a [i16; Arrival::COUNT]; 3],
    attacked: BitBoard,
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub fn get(&self, mv: Packed, arrival: Arrival) -> i32 {
        let after = |back: usize| i32::from(self.after[back][arrival.index()]);
        i32::from(self.own[exposure(self.attacked, mv)][mv.squares()]) + after(0) + after(1) + (after(2) >> 1)
    }
}

/// From 0 to 3: whether the move leaves an attacked square, and whether it enters one.
#[inline(always)]
pub fn exposure(attacked: BitBoard, mv: Packed) -> usize {
    2 * usize::from(attacked.has(mv.from())) + usize::from(attacked.has(mv.to()))
}
