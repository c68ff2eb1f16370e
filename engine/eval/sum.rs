//! Adding up weighted counts, and the few steps from those sums to a score.

use std::hint::select_unpredictable;
use std::ops::{AddAssign, Mul};

use lucena::{BitBoard, Color};

use super::sink::Sink;
use super::stage::Blend;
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

/// A weight for each slot: one for each stage, or one blended.
pub type Table<T> = [T; SLOT_COUNT];

pub trait Weight: Copy + Default + AddAssign + Mul<i32, Output = Self> {}

impl<T: Copy + Default + AddAssign + Mul<i32, Output = Self>> Weight for T {}

/// White's lead, and each side's sums.
#[derive(Clone, Copy, Default)]
pub struct Sums<T> {
    pub linear: T,
    pub danger: [T; 2],
    pub drawish: [T; 2],
}

impl Sums<i32> {
    #[inline(always)]
    pub fn steps(&self) -> Steps {
        let attack = |danger| Blend::whole(danger).clamp(0, MAX_DANGER).pow(2) / DANGER_DIVISOR;
        let attacks = [attack(self.danger[0]), attack(self.danger[1])];
        let steps = Steps { linear: Blend::whole(self.linear), attacks, drawish: 0 };
        let drawish = Blend::whole(self.drawish[steps.leader() as usize]);
        Steps { drawish: drawish.clamp(-MAX_DRAWISH, MAX_DRAWISH), ..steps }
    }
}

/// It keeps the sums as one side sees them, so that no count of that side's has to ask whose it is.
pub struct Sum<'a, T> {
    table: &'a Table<T>,
    side: Color,
    lead: T,
    /// The side's own, then the other's.
    danger: (T, T),
    drawish: (T, T),
}

impl<'a, T: Weight> Sum<'a, T> {
    #[inline(always)]
    pub fn new(table: &'a Table<T>, side: Color) -> Self {
        Self { table, side, lead: T::default(), danger: Default::default(), drawish: Default::default() }
    }

    #[inline(always)]
    fn credit(&mut self, side: Color, slot: Slot, value: T) {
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
    pub fn add_to(self, sums: &mut Sums<T>) {
        let (own, other) = (self.side as usize, !self.side as usize);
        sums.linear += self.lead * (1 - 2 * own as i32);
        sums.danger[own] += self.danger.0;
        sums.danger[other] += self.danger.1;
        sums.drawish[own] += self.drawish.0;
        sums.drawish[other] += self.drawish.1;
    }

    pub fn for_white(self) -> Sums<T> {
        let mut sums = Sums::default();
        self.add_to(&mut sums);
        sums
    }
}

impl<T: Weight> Sink for Sum<'_, T> {
    #[inline(always)]
    fn add(&mut self, side: Color, slot: impl Into<Slot>, count: i32, _: BitBoard) {
        let slot = slot.into();
        self.credit(side, slot, self.table[slot.offset()] * count);
    }

    /// Without the hint this compiles to a branch, which the processor often guesses wrong.
    #[inline(always)]
    fn when(&mut self, side: Color, slot: impl Into<Slot>, condition: bool, _: BitBoard) {
        let slot = slot.into();
        self.credit(side, slot, select_unpredictable(condition, self.table[slot.offset()], T::default()));
    }
}
