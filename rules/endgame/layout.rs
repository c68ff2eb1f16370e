//! The index of a position in the table that the build script writes and the probe reads.
//!
//! The attacker is White, and squares count from a1 = 0 to h8 = 63. An entry is a byte: the plies to mate,
//! or [`NO_MATE`].

/// What the attacker has besides its king.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExtraPiece {
    Queen,
    Rook,
    Pawn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ToMove {
    Attacker,
    Defender,
}

pub const NO_MATE: u8 = u8::MAX;
/// Extra pieces × sides to move × the attacking king's squares, on half the board × the other two pieces' squares.
pub const ENTRIES: usize = 3 * 2 * 32 * 64 * 64;

/// Positions that mirror each other from left to right share an entry.
pub fn index(piece: ExtraPiece, turn: ToMove, king: usize, square: usize, defender: usize) -> usize {
    let mirror = if king % 8 < 4 { 0 } else { 7 };
    let king = king / 8 * 4 + (king ^ mirror) % 8;
    (((piece as usize * 2 + turn as usize) * 32 + king) * 64 + (square ^ mirror)) * 64 + (defender ^ mirror)
}
