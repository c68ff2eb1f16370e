//! Histories: how often each move has been the best lately, in several contexts.

use lucena::Color;

use super::moves::{Arrival, Candidate, Packed};
use super::params::history::*;
use super::threats::Threats;

/// The moves one, two and four plies back.
pub type Recent = [Arrival; 3];

pub struct Histories {
    /// By the side, the move's squares and whether they are attacked.
    quiet: Box<[[i16; 4]]>,
    /// By an earlier move and this one.
    continuation: Box<[[i16; Arrival::COUNT]]>,
    /// By the move, its victim and whether the victim is defended.
    noisy: Box<[[[i16; 2]; 8]]>,
}

impl Default for Histories {
    fn default() -> Self {
        Self {
            quiet: vec![[0; 4]; 2 * 4096].into(),
            continuation: vec![[0; Arrival::COUNT]; Arrival::COUNT].into(),
            noisy: vec![[[0; 2]; 8]; Arrival::COUNT].into(),
        }
    }
}

pub fn bonus(depth: i32) -> i32 {
    (BONUS_PER_DEPTH * depth + BONUS_BASE).min(MAX_BONUS)
}

pub fn malus(depth: i32) -> i32 {
    -(MALUS_PER_DEPTH * depth + MALUS_BASE).min(MAX_MALUS)
}

/// Moves a value by `step`, and the less the nearer it is to `limit` on that side, so that it never passes it.
#[inline(always)]
pub fn nudge(value: &mut i16, step: i32, limit: i32) {
    *value += (step - i32::from(*value) * step.abs() / limit) as i16;
}

impl Histories {
    pub fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.noisy.fill([[0; 2]; 8]);
    }

    /// Gives a function from a quiet move to its history, with the look-ups that all moves share done once.
    #[inline(always)]
    pub fn of_quiets(
        &self,
        side: Color,
        threats: &Threats,
        recent: Recent,
    ) -> impl Fn(Packed, Arrival) -> i32 {
        let own = &self.quiet[side as usize * 4096..][..4096];
        let after = |back: usize| &self.continuation[recent[back].index()];
        let (last, second_last, fourth_last) = (after(0), after(1), after(2));
        move |mv, arrival| {
            i32::from(own[mv.squares()][threats.exposure(mv)])
                + i32::from(last[arrival.index()])
                + i32::from(second_last[arrival.index()])
                + i32::from(fourth_last[arrival.index()]) / 2
        }
    }

    #[inline(always)]
    pub fn of_noisy(&self, threats: &Threats, candidate: Candidate) -> i32 {
        let defended = usize::from(threats.all.has(candidate.mv.to()));
        i32::from(self.noisy[candidate.arrival.index()][usize::from(candidate.victim) % 8][defended])
    }

    #[inline(always)]
    pub fn update_quiet(&mut self, side: Color, threats: &Threats, mv: Packed, step: i32) {
        nudge(&mut self.quiet[side as usize * 4096 + mv.squares()][threats.exposure(mv)], step, LIMIT);
    }

    #[inline(always)]
    pub fn update_continuations(&mut self, recent: Recent, arrival: Arrival, step: i32) {
        for earlier in recent {
            nudge(&mut self.continuation[earlier.index()][arrival.index()], step, LIMIT);
        }
    }

    #[inline(always)]
    pub fn update_noisy(&mut self, threats: &Threats, candidate: Candidate, step: i32) {
        let defended = usize::from(threats.all.has(candidate.mv.to()));
        nudge(
            &mut self.noisy[candidate.arrival.index()][usize::from(candidate.victim) % 8][defended],
            step,
            LIMIT,
        );
    }
}
