//! The constraints that the tuner puts on a term's weights, so that the term means what its name says.

use super::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// Never below zero.
    Good,
    /// Never above zero.
    Bad,
    Either,
}

impl Sign {
    pub const ALL: [Self; 3] = [Self::Good, Self::Bad, Self::Either];

    pub fn name(self) -> &'static str {
        ["good", "bad", "either"][self as usize]
    }

    pub fn allows(self, weight: i32) -> bool {
        match self {
            Self::Good => weight >= 0,
            Self::Bad => weight <= 0,
            Self::Either => true,
        }
    }
}

/// How the weights must change along an axis.
#[derive(Clone, Copy, Debug)]
pub enum Trend {
    Any,
    Rising,
    /// Rising by at least [`Trend::min_step`] from each entry to the next.
    RisingSteeply,
    Falling,
    /// Rising through these entries, in this order. The others are free.
    RisingThrough(&'static [usize]),
}

impl Trend {
    /// In centipawns.
    pub fn min_step(self) -> f32 {
        if matches!(self, Self::RisingSteeply) { 9.0 } else { 0.0 }
    }

    /// The indices along an axis, in the order in which their weights must not decrease.
    pub fn chain(self, size: usize) -> Vec<usize> {
        match self {
            Self::Any => Vec::new(),
            Self::Rising | Self::RisingSteeply => (0..size).collect(),
            Self::Falling => (0..size).rev().collect(),
            Self::RisingThrough(entries) => entries.to_vec(),
        }
    }
}

/// Which entries must average zero over the training positions, so that each means better or worse than usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Centering {
    None,
    Whole,
    EachRow,
}

#[derive(Clone, Copy, Debug)]
pub struct Direction {
    sign: Sign,
    /// A row of a grid that has another sign.
    exception: Option<(usize, Sign)>,
    /// Along a list, or along each row of a grid.
    pub along: Trend,
    /// Down each column of a grid.
    pub down: Trend,
    pub centering: Centering,
    /// A piece-square table or the like. It is regularised, so that terms with a chess meaning take the credit
    /// first.
    pub is_generic: bool,
    /// The stages in which the term applies. It is zero in the others.
    pub stages: &'static [Stage],
}

pub const EARLY: &[Stage] = &[Stage::Opening, Stage::Middle];
pub const LATE: &[Stage] = &[Stage::Middle, Stage::End];
pub const END: &[Stage] = &[Stage::End];

pub const EITHER: Direction = Direction {
    sign: Sign::Either,
    exception: None,
    along: Trend::Any,
    down: Trend::Any,
    centering: Centering::None,
    is_generic: false,
    stages: &Stage::ALL,
};
pub const GOOD: Direction = Direction::of(Sign::Good);
pub const BAD: Direction = Direction::of(Sign::Bad);
/// Every piece of a type scores exactly one entry, so only the differences between entries matter.
pub const RELATIVE: Direction = Direction { centering: Centering::Whole, ..EITHER };
pub const GENERIC: Direction = Direction { is_generic: true, ..RELATIVE };

impl Direction {
    pub const fn of(sign: Sign) -> Self {
        Self { sign, ..EITHER }
    }

    pub const fn along(self, along: Trend) -> Self {
        Self { along, ..self }
    }

    pub const fn down(self, down: Trend) -> Self {
        Self { down, ..self }
    }

    pub const fn in_each_row(self) -> Self {
        Self { centering: Centering::EachRow, ..self }
    }

    pub const fn only(self, stages: &'static [Stage]) -> Self {
        Self { stages, ..self }
    }

    pub const fn except_row(self, row: usize, sign: Sign) -> Self {
        Self { exception: Some((row, sign)), ..self }
    }

    pub fn sign_of_row(self, row: usize) -> Sign {
        self.exception.filter(|&(exception, _)| exception == row).map_or(self.sign, |(_, sign)| sign)
    }
}
