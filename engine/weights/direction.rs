//! Which way a term's weights must point for the term to mean what its name says. The tuner keeps to it.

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

/// How the weights run along an axis.
#[derive(Clone, Copy, Debug)]
pub enum Trend {
    Any,
    Rising,
    /// Rising by enough at each step that a person sees it.
    Climbing,
    Falling,
    /// Rising through these entries, in this order. The others are free.
    Through(&'static [usize]),
}

impl Trend {
    /// In centipawns.
    pub fn least_step(self) -> f32 {
        if matches!(self, Self::Climbing) { 9.0 } else { 0.0 }
    }

    /// The entries of an axis whose weights may not fall, from the lowest on.
    pub fn chain(self, size: usize) -> Vec<usize> {
        match self {
            Self::Any => Vec::new(),
            Self::Rising | Self::Climbing => (0..size).collect(),
            Self::Falling => (0..size).rev().collect(),
            Self::Through(entries) => entries.to_vec(),
        }
    }
}

/// What averages zero over the positions of real games, so that it says better or worse than usual.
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
    /// It names no idea, so it is paid only for what the named terms cannot explain.
    pub is_residue: bool,
    /// The stages in which the idea holds.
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
    is_residue: false,
    stages: &Stage::ALL,
};
pub const GOOD: Direction = Direction::of(Sign::Good);
pub const BAD: Direction = Direction::of(Sign::Bad);
/// Every man of its kind earns one entry, so only the differences between entries mean anything.
pub const RELATIVE: Direction = Direction { centering: Centering::Whole, ..EITHER };
pub const RESIDUE: Direction = Direction { is_residue: true, ..RELATIVE };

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

    pub const fn but(self, row: usize, sign: Sign) -> Self {
        Self { exception: Some((row, sign)), ..self }
    }

    pub fn sign_of_row(self, row: usize) -> Sign {
        self.exception.filter(|&(odd, _)| odd == row).map_or(self.sign, |(_, sign)| sign)
    }
}
