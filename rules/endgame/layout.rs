//! Where a position stands in the table that the build script writes and the probe reads.
//!
//! The attacker is White, and squares count from a1 = 0 to h8 = 63. An entry is a byte: the plies to mate,
//! or [`NO_MATE`].

/// The attacker's one man beside its king.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Man {
    Queen,
    Rook,
    Pawn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Attacker,
    Defender,
}

pub const NO_MATE: u8 = u8::MAX;
/// Men, turns, half the board for the attacker's king, and the whole of it for the other two.
pub const ENTRIES: usize = 3 * 2 * 32 * 64 * 64;

/// Positions that mirror each other from left to right share an entry.
pub fn index(man: Man, turn: Turn, king: usize, square: usize, defender: usize) -> usize {
    let mirror = if king % 8 < 4 { 0 } else { 7 };
    let king = king / 8 * 4 + (king ^ mirror) % 8;
    (((man as usize * 2 + turn as usize) * 32 + king) * 64 + (square ^ mirror)) * 64 + (defender ^ mirror)
}
