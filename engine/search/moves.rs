//! The search's representations of a move.

use std::ops::ControlFlow;

use lucena::{BitBoard, Board, Color, Move, Piece, Rank, Square};

use crate::eval::geometry::{piece_index_on, square_at};

/// A move in sixteen bits: six for each square, and the promotion above them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PackedMove(pub u16);

impl PackedMove {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn new(from: Square, to: Square) -> Self {
        Self((from as u16) << 6 | to as u16)
    }

    #[inline(always)]
    pub fn promoting_to(self, piece: Piece) -> Self {
        Self(self.0 | (piece as u16) << 12)
    }

    #[inline(always)]
    pub fn is_some(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    pub fn from(self) -> Square {
        square_at(usize::from(self.0 >> 6))
    }

    #[inline(always)]
    pub fn to(self) -> Square {
        square_at(usize::from(self.0))
    }

    /// Both squares as one index, below 4096.
    #[inline(always)]
    pub fn squares(self) -> usize {
        usize::from(self.0) % 4096
    }

    #[inline(always)]
    pub fn promotes(self) -> bool {
        self.0 >> 12 != 0
    }

    #[inline(always)]
    pub fn promotion(self) -> Option<Piece> {
        if !self.promotes() {
            return None;
        }
        std::hint::cold_path();
        Piece::try_index(usize::from(self.0 >> 12))
    }

    #[inline(always)]
    pub fn unpack(self) -> Move {
        Move { from: self.from(), to: self.to(), promotion: self.promotion() }
    }

    /// A capture or a promotion. Every other move is quiet.
    #[inline(always)]
    pub fn is_noisy(self, board: &Board) -> bool {
        let by_pawn = board.pieces(Piece::Pawn).has(self.from());
        board.colors(!board.side_to_move()).has(self.to())
            | (by_pawn & noisy_pawn_targets(board).has(self.to()))
    }
}

impl From<Move> for PackedMove {
    fn from(mv: Move) -> Self {
        Self::new(mv.from, mv.to).promoting_to(mv.promotion.unwrap_or(Piece::Pawn))
    }
}

pub fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}

/// Calls `visit` with each legal move and the board after it, until it breaks.
pub fn each_move<T>(board: &Board, mut visit: impl FnMut(Move, &Board) -> ControlFlow<T>) -> Option<T> {
    let mut found = None;
    board.generate_moves(|moves| {
        found = moves.into_iter().try_for_each(|mv| visit(mv, &after(board, mv))).break_value();
        found.is_some()
    });
    found
}

pub const LAST_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

#[inline(always)]
pub fn en_passant_square(board: &Board) -> BitBoard {
    let rank = Rank::Sixth.relative_to(board.side_to_move());
    board.en_passant().map_or(BitBoard::EMPTY, |file| Square::new(file, rank).bitboard())
}

/// The empty squares on which a pawn's move is noisy.
#[inline(always)]
pub fn noisy_pawn_targets(board: &Board) -> BitBoard {
    LAST_RANKS | en_passant_square(board)
}

/// A coloured piece and its to-square, as one index into the history tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// How many there are, `NONE` included.
    pub const COUNT: usize = 2 * Piece::NUM * Square::NUM + 1;
    /// Stands for a null move, and for the moves before the root.
    pub const NONE: Self = Self(Self::COUNT as u16 - 1);

    #[inline(always)]
    pub fn new(side: Color, kind: usize, to: Square) -> Self {
        Self(((side as usize * Piece::NUM + kind) * Square::NUM + to as usize) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl Default for PieceTo {
    fn default() -> Self {
        Self::NONE
    }
}

/// A legal move, with the facts about it that the search needs repeatedly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    pub mv: PackedMove,
    pub piece_to: PieceTo,
    pub noisy: bool,
    /// The piece that moves, as `Piece as u8`.
    pub kind: u8,
    /// What a noisy move takes, as `Piece as u8`. A promotion to an empty square counts as taking a pawn.
    pub victim: u8,
}

impl Candidate {
    #[inline(always)]
    pub fn new(board: &Board, mv: PackedMove) -> Self {
        if mv.is_noisy(board) { Self::noisy(board, mv) } else { Self::quiet(board, mv) }
    }

    #[inline(always)]
    pub fn quiet(board: &Board, mv: PackedMove) -> Self {
        let kind = piece_index_on(board, mv.from());
        let piece_to = PieceTo::new(board.side_to_move(), kind, mv.to());
        Self { mv, piece_to, noisy: false, kind: kind as u8, victim: 0 }
    }

    #[inline(always)]
    pub fn noisy(board: &Board, mv: PackedMove) -> Self {
        Self { noisy: true, victim: piece_index_on(board, mv.to()) as u8, ..Self::quiet(board, mv) }
    }

    #[inline(always)]
    pub fn is_quiet(self) -> bool {
        self.mv.is_some() && !self.noisy
    }
}
