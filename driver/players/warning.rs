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
    /// A PV goes on after a draw by repetition or the fifty-move rule.
    PvPastDraw,
    /// `bestmove` is not the first move of the last PV.
    MoveNotInPv,
    /// Its mate score contradicts the one that its opponent has just given.
    MateDispute,
    NoScore,
    /// `bestmove` is legal, but not in UCI's notation.
    BadNotation,
    BadPonder,
    BadOption,
    /// A move took longer than `st=`.
    Overrun,
}

impl WarningKind {
    /// Each with its name in JSON and PGN, and in words.
    const NAMES: [(Self, &str, &str); 11] = [
        (Self::IllegalPv, "illegal_pv", "illegal PV"),
        (Self::ShortPv, "short_pv", "short PV"),
        (Self::FalseMate, "false_mate", "false mate"),
        (Self::PvPastDraw, "pv_past_draw", "PV past a draw"),
        (Self::MoveNotInPv, "move_not_in_pv", "move not in the PV"),
        (Self::MateDispute, "mate_dispute", "disputed mate"),
        (Self::NoScore, "no_score", "no score"),
        (Self::BadNotation, "bad_notation", "bad notation"),
        (Self::BadPonder, "bad_ponder", "bad ponder move"),
        (Self::BadOption, "bad_option", "bad option"),
        (Self::Overrun, "overrun", "overrun of st="),
    ];
    pub const COUNT: usize = Self::NAMES.len();

    pub fn all() -> [Self; Self::COUNT] {
        Self::NAMES.map(|(kind, ..)| kind)
    }

    pub fn key(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

impl fmt::Display for WarningKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].2)
    }
}
