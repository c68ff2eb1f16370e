//! What a program does wrong without losing the game for it.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub kind: WarningKind,
    /// One line, which names the player.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WarningKind {
    IllegalPv,
    /// The PV of a mate score stops before the mate.
    ShortPv,
    /// The PV of a mate score is long enough, and does not give that mate.
    FalseMate,
    BadPonder,
    BadOption,
    /// A move took longer than `st=`.
    Overrun,
}

impl WarningKind {
    pub const ALL: [Self; 6] =
        [Self::IllegalPv, Self::ShortPv, Self::FalseMate, Self::BadPonder, Self::BadOption, Self::Overrun];

    /// Its name in JSON and PGN.
    pub fn key(self) -> &'static str {
        ["illegal_pv", "short_pv", "false_mate", "bad_ponder", "bad_option", "overrun"][self as usize]
    }
}

impl fmt::Display for WarningKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words =
            ["illegal PV", "short PV", "false mate", "bad ponder move", "bad option", "overrun of st="];
        f.pad(words[*self as usize])
    }
}
