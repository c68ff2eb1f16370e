//! Sums the weighted counts, then applies king danger, endgame scaling and the clamp.

use std::hint::select_unpredictable;
use std::ops::{AddAssign, Mul};

use lucena::{BitBoard, Color};

use super::phase::{Staged, Tapered};
use super::sink::Sink;
use crate::weights::{Role, SLOT_COUNT, Slot};

/// King danger scores `danger² / DANGER_DIVISOR`, with the danger clamped to 0..=[`MAX_DANGER`].
pub const DANGER_DIVISOR: i32 = 256;
pub const MAX_DANGER: i32 = 1024;
/// The limit of the drawish percentage, either way. Below zero it enlarges the advantage.
pub const MAX_DRAWISH: i32 = 100;
/// Keeps evaluations below mate scores.
pub const MAX_EVALUATION: i32 = 20_000;

/// The parts of a score, in centipawns from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreParts {
    /// The sum of the linear terms.
    pub linear: i32,
    /// What each side's attack on the enemy king scores for it.
    pub attacks: [i32; 2],
    /// The percentage by which the advantage is scaled down.
    pub drawish: i32,
}

impl ScoreParts {
    #[inline(always)]
    pub fn before_scaling(self) -> i32 {
        self.linear + self.attacks[0] - self.attacks[1]
    }

    #[inline(always)]
    pub fn leader(self) -> Color {
        if self.before_scaling() >= 0 { Color::White } else { Color::Black }
    }

    #[inline(always)]
    fn scaled(self) -> i64 {
        i64::from(self.before_scaling()) * i64::from(100 - self.drawish) / 100
    }

    /// A score that is far beyond the clamp is not enlarged further, since it might no longer fit.
    pub fn before_clamp(self) -> i32 {
        let limit = i64::from(self.before_scaling().abs().max(100 * MAX_EVALUATION));
        self.scaled().clamp(-limit, limit) as i32
    }

    #[inline(always)]
    pub fn total(self) -> i32 {
        self.scaled().clamp((-MAX_EVALUATION).into(), MAX_EVALUATION.into()) as i32
    }
}

/// A weight for each built-in slot, either [`Staged`] or tapered.
pub type BySlot<T> = [T; SLOT_COUNT];

pub trait Weight: Copy + Default {
    /// The type of a sum of such weights.
    type Total: From<Self> + Copy + Default + AddAssign + Mul<i32, Output = Self::Total>;
}

impl Weight for Staged {
    type Total = Self;
}

impl Weight for i32 {
    type Total = Tapered;
}

/// `linear` is White's less Black's; the others are by colour.
#[derive(Clone, Copy, Default)]
pub struct Sums<T> {
    pub linear: T,
    pub danger: [T; 2],
    pub drawish: [T; 2],
}

impl AddAssign for Sums<Tapered> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.linear += other.linear;
        for side in 0..2 {
            self.danger[side] += other.danger[side];
            self.drawish[side] += other.drawish[side];
        }
    }
}

impl Sums<Tapered> {
    /// King danger is squared, so its theme's percentage is applied here and not folded into the weights.
    #[inline(always)]
    pub fn score_parts(&self, attack_percents: [i32; 2]) -> ScoreParts {
        let attack = |side: usize| {
            self.danger[side].centipawns().clamp(0, MAX_DANGER).pow(2) / DANGER_DIVISOR
                * attack_percents[side]
                / 100
        };
        let parts =
            ScoreParts { linear: self.linear.centipawns(), attacks: [attack(0), attack(1)], drawish: 0 };
        let drawish = self.drawish[parts.leader() as usize].centipawns();
        ScoreParts { drawish: drawish.clamp(-MAX_DRAWISH, MAX_DRAWISH), ..parts }
    }
}

/// Sums relative to one side, so that adding that side's counts needs no branch on colour.
pub struct SideSum<'a, T: Weight> {
    side: Color,
    linear: T::Total,
    /// The side's own, then the other's.
    weights: (&'a BySlot<T>, &'a BySlot<T>),
    danger: (T::Total, T::Total),
    drawish: (T::Total, T::Total),
}

impl<'a, T: Weight> SideSum<'a, T> {
    /// The weights are White's and Black's.
    #[inline(always)]
    pub fn new(weights: [&'a BySlot<T>; 2], side: Color) -> Self {
        let weights = (weights[side as usize], weights[!side as usize]);
        Self {
            weights,
            side,
            linear: Default::default(),
            danger: Default::default(),
            drawish: Default::default(),
        }
    }

    #[inline(always)]
    fn weight(&self, side: Color, slot: Slot) -> T {
        (if side == self.side { self.weights.0 } else { self.weights.1 })[slot.offset()]
    }

    #[inline(always)]
    fn accumulate(&mut self, side: Color, slot: Slot, value: T::Total) {
        match (slot.term.role(), side == self.side) {
            (Role::Danger, true) => self.danger.0 += value,
            (Role::Danger, false) => self.danger.1 += value,
            (Role::Drawish, true) => self.drawish.0 += value,
            (Role::Drawish, false) => self.drawish.1 += value,
            (_, true) => self.linear += value,
            (_, false) => self.linear += value * -1,
        }
    }

    #[inline(always)]
    pub fn add_to(self, sums: &mut Sums<T::Total>) {
        let (own, other) = (self.side as usize, !self.side as usize);
        sums.linear += self.linear * (1 - 2 * own as i32);
        sums.danger[own] += self.danger.0;
        sums.danger[other] += self.danger.1;
        sums.drawish[own] += self.drawish.0;
        sums.drawish[other] += self.drawish.1;
    }

    pub fn into_sums(self) -> Sums<T::Total> {
        let mut sums = Sums::default();
        self.add_to(&mut sums);
        sums
    }
}

impl<T: Weight> Sink for SideSum<'_, T> {
    #[inline(always)]
    fn add(&mut self, side: Color, slot: impl Into<Slot>, count: i32, _: BitBoard) {
        let slot = slot.into();
        self.accumulate(side, slot, T::Total::from(self.weight(side, slot)) * count);
    }

    /// Without the hint this compiles to a branch that is often mispredicted.
    #[inline(always)]
    fn when(&mut self, side: Color, slot: impl Into<Slot>, condition: bool, _: BitBoard) {
        let slot = slot.into();
        let weight = select_unpredictable(condition, self.weight(side, slot), T::default());
        self.accumulate(side, slot, weight.into());
    }
}
