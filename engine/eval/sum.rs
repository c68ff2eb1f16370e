//! Adding up weighted counts, and the few steps from those sums to a score.

use std::hint::select_unpredictable;
use std::ops::{AddAssign, Mul};

use lucena::{BitBoard, Color};

use super::blend::{Blended, Staged};
use super::sink::Sink;
use crate::weights::{Role, SLOT_COUNT, Slot};

/// An attack scores `attack × attack / DANGER_DIVISOR`, with the attack held from 0 to [`MAX_DANGER`].
pub const DANGER_DIVISOR: i32 = 256;
pub const MAX_DANGER: i32 = 1024;
/// The drawish percentage is held within this, either way. Below zero it enlarges the lead.
pub const MAX_DRAWISH: i32 = 100;
/// No evaluation goes beyond this, so none can pass for a mate.
pub const MAX_EVALUATION: i32 = 20_000;

/// The steps from the sums to the score, in centipawns from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps {
    /// All terms that are added as they are.
    pub linear: i32,
    /// What each side's attack on the enemy king scores for it.
    pub attacks: [i32; 2],
    /// The percentage that the side ahead loses of its lead.
    pub drawish: i32,
}

impl Steps {
    #[inline(always)]
    pub fn before_scaling(self) -> i32 {
        self.linear + self.attacks[0] - self.attacks[1]
    }

    #[inline(always)]
    pub fn leader(self) -> Color {
        if self.before_scaling() >= 0 { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub fn before_clamp(self) -> i32 {
        (i64::from(self.before_scaling()) * i64::from(100 - self.drawish) / 100) as i32
    }

    #[inline(always)]
    pub fn total(self) -> i32 {
        self.before_clamp().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

/// A weight for each slot that is built in: one for each stage, or one blended.
pub type BySlot<T> = [T; SLOT_COUNT];

pub trait Weight: Copy + Default {
    /// What holds a sum of such weights.
    type Total: From<Self> + Copy + Default + AddAssign + Mul<i32, Output = Self::Total>;
}

impl Weight for Staged {
    type Total = Self;
}

impl Weight for i32 {
    type Total = Blended;
}

/// White's lead, and each side's sums.
#[derive(Clone, Copy, Default)]
pub struct Sums<T> {
    pub linear: T,
    pub danger: [T; 2],
    pub drawish: [T; 2],
}

impl Sums<Blended> {
    /// Each side's attack counts for its percentage, which cannot go into weights that are squared.
    #[inline(always)]
    pub fn steps(&self, attack_percents: [i32; 2]) -> Steps {
        let attack = |side: usize| {
            self.danger[side].whole().clamp(0, MAX_DANGER).pow(2) / DANGER_DIVISOR * attack_percents[side]
                / 100
        };
        let steps = Steps { linear: self.linear.whole(), attacks: [attack(0), attack(1)], drawish: 0 };
        let drawish = self.drawish[steps.leader() as usize].whole();
        Steps { drawish: drawish.clamp(-MAX_DRAWISH, MAX_DRAWISH), ..steps }
    }
}

/// It keeps the sums as one side sees them, so that no count of that side's has to ask whose it is.
pub struct Sum<'a, T: Weight> {
    side: Color,
    lead: T::Total,
    /// The side's own, then the other's.
    weights: (&'a BySlot<T>, &'a BySlot<T>),
    danger: (T::Total, T::Total),
    drawish: (T::Total, T::Total),
}

impl<'a, T: Weight> Sum<'a, T> {
    /// The weights are White's and Black's.
    #[inline(always)]
    pub fn new(weights: [&'a BySlot<T>; 2], side: Color) -> Self {
        let weights = (weights[side as usize], weights[!side as usize]);
        Self {
            weights,
            side,
            lead: Default::default(),
            danger: Default::default(),
            drawish: Default::default(),
        }
    }

    #[inline(always)]
    fn weight(&self, side: Color, slot: Slot) -> T {
        (if side == self.side { self.weights.0 } else { self.weights.1 })[slot.offset()]
    }

    #[inline(always)]
    fn credit(&mut self, side: Color, slot: Slot, value: T::Total) {
        match (slot.term.role(), side == self.side) {
            (Role::Danger, true) => self.danger.0 += value,
            (Role::Danger, false) => self.danger.1 += value,
            (Role::Drawish, true) => self.drawish.0 += value,
            (Role::Drawish, false) => self.drawish.1 += value,
            (_, true) => self.lead += value,
            (_, false) => self.lead += value * -1,
        }
    }

    #[inline(always)]
    pub fn add_to(self, sums: &mut Sums<T::Total>) {
        let (own, other) = (self.side as usize, !self.side as usize);
        sums.linear += self.lead * (1 - 2 * own as i32);
        sums.danger[own] += self.danger.0;
        sums.danger[other] += self.danger.1;
        sums.drawish[own] += self.drawish.0;
        sums.drawish[other] += self.drawish.1;
    }

    pub fn for_white(self) -> Sums<T::Total> {
        let mut sums = Sums::default();
        self.add_to(&mut sums);
        sums
    }
}

impl<T: Weight> Sink for Sum<'_, T> {
    #[inline(always)]
    fn add(&mut self, side: Color, slot: impl Into<Slot>, count: i32, _: BitBoard) {
        let slot = slot.into();
        self.credit(side, slot, T::Total::from(self.weight(side, slot)) * count);
    }

    /// Without the hint this compiles to a branch, which the processor often guesses wrong.
    #[inline(always)]
    fn when(&mut self, side: Color, slot: impl Into<Slot>, condition: bool, _: BitBoard) {
        let slot = slot.into();
        self.credit(
            side,
            slot,
            select_unpredictable(condition, self.weight(side, slot), T::default()).into(),
        );
    }
}
