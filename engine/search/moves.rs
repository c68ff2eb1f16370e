//! Moves as the search stores them, and what they do on a board.

use lucena::{BitBoard, Board, Color, Move, Piece, Rank, Square};

use crate::eval::geometry::{kind_on, square_at};

/// A move in sixteen bits: six for each square, and the promotion above them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packed(pub u16);

impl Packed {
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
        board.colors(!board.side_to_move()).has(self.to()) | (by_pawn & pawn_goals(board).has(self.to()))
    }
}

impl From<Move> for Packed {
    fn from(mv: Move) -> Self {
        Self::new(mv.from, mv.to).promoting_to(mv.promotion.unwrap_or(Piece::Pawn))
    }
}

pub const LAST_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

#[inline(always)]
pub fn en_passant_square(board: &Board) -> BitBoard {
    let rank = Rank::Sixth.relative_to(board.side_to_move());
    board.en_passant().map_or(BitBoard::EMPTY, |file| Square::new(file, rank).bitboard())
}

/// The empty squares on which a pawn's move is noisy.
#[inline(always)]
pub fn pawn_goals(board: &Board) -> BitBoard {
    LAST_RANKS | en_passant_square(board)
}

/// A man of one colour and the square that it goes to, as one index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival(u16);

impl Arrival {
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

impl Default for Arrival {
    fn default() -> Self {
        Self::NONE
    }
}

/// A legal move, with what the search asks about it more than once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidate {
    pub mv: Packed,
    pub arrival: Arrival,
    pub noisy: bool,
    /// The man that moves, as `Piece as u8`.
    pub kind: u8,
    /// What a noisy move takes, as `Piece as u8`. A promotion to an empty square counts as taking a pawn.
    pub victim: u8,
}

impl Candidate {
    #[inline(always)]
    pub fn new(board: &Board, mv: Packed) -> Self {
        if mv.is_noisy(board) { Self::noisy(board, mv) } else { Self::quiet(board, mv) }
    }

    #[inline(always)]
    pub fn quiet(board: &Board, mv: Packed) -> Self {
        let kind = kind_on(board, mv.from());
        let arrival = Arrival::new(board.side_to_move(), kind, mv.to());
        Self { mv, arrival, noisy: false, kind: kind as u8, victim: 0 }
    }

    #[inline(always)]
    pub fn noisy(board: &Board, mv: Packed) -> Self {
        Self { noisy: true, victim: kind_on(board, mv.to()) as u8, ..Self::quiet(board, mv) }
    }

    #[inline(always)]
    pub fn is_quiet(self) -> bool {
        self.mv.is_some() && !self.noisy
    }
}
