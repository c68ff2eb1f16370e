//! Adding up weighted counts, and the few steps from those sums to a score.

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

/// As one side sees them: its lead, and in each pair its own sum first.
#[derive(Clone, Copy, Default)]
pub struct Sums<T> {
    pub linear: T,
    pub danger: [T; 2],
    pub drawish: [T; 2],
}

impl<T: Weight> Sums<T> {
    #[inline(always)]
    fn turned_if(self, turn: bool) -> Self {
        let swapped = |[own, other]: [T; 2]| [other, own];
        let (danger, drawish) = (swapped(self.danger), swapped(self.drawish));
        if turn { Self { linear: self.linear * -1, danger, drawish } } else { self }
    }
}

/// It keeps the sums as the side that is being counted sees them, so that no count has to ask whose it is.
pub struct Sum<'a, T> {
    table: &'a Table<T>,
    side: Color,
    sums: Sums<T>,
}

impl<'a, T: Weight> Sum<'a, T> {
    #[inline(always)]
    pub fn new(table: &'a Table<T>) -> Self {
        Self { table, side: Color::White, sums: Sums::default() }
    }

    #[inline(always)]
    pub fn for_white(&self) -> Sums<T> {
        self.sums.turned_if(self.side != Color::White)
    }

    #[inline(always)]
    pub fn include(&mut self, for_white: Sums<T>) {
        self.turn_to(Color::White);
        self.sums.linear += for_white.linear;
        for side in 0..2 {
            self.sums.danger[side] += for_white.danger[side];
            self.sums.drawish[side] += for_white.drawish[side];
        }
    }
}

impl Sum<'_, i32> {
    #[inline(always)]
    pub fn steps(&self) -> Steps {
        let Sums { linear, danger, drawish } = self.for_white();
        let attack = |danger| Blend::whole(danger).clamp(0, MAX_DANGER).pow(2) / DANGER_DIVISOR;
        let attacks = [attack(danger[0]), attack(danger[1])];
        let steps = Steps { linear: Blend::whole(linear), attacks, drawish: 0 };
        let leaders = if steps.leader() == Color::White { drawish[0] } else { drawish[1] };
        Steps { drawish: Blend::whole(leaders).clamp(-MAX_DRAWISH, MAX_DRAWISH), ..steps }
    }
}

impl<T: Weight> Sink for Sum<'_, T> {
    #[inline(always)]
    fn add(&mut self, side: Color, slot: impl Into<Slot>, count: i32, _: BitBoard) {
        let slot = slot.into();
        let (weight, sums) = (self.table[slot.offset()], &mut self.sums);
        match (slot.term.role(), side == self.side) {
            (Role::Danger, true) => sums.danger[0] += weight * count,
            (Role::Danger, false) => sums.danger[1] += weight * count,
            (Role::Drawish, true) => sums.drawish[0] += weight * count,
            (Role::Drawish, false) => sums.drawish[1] += weight * count,
            (_, true) => sums.linear += weight * count,
            (_, false) => sums.linear += weight * -count,
        }
    }

    #[inline(always)]
    fn turn_to(&mut self, side: Color) {
        (self.sums, self.side) = (self.sums.turned_if(side != self.side), side);
    }
}
