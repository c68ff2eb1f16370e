//! Bitboard helpers. Ranks and directions are relative to a side.

use std::hint::select_unpredictable;

use lucena::{BitBoard, Board, Color, File, Piece, Rank, Square};

pub const CENTER_4: BitBoard = BitBoard(0x0000_0018_1800_0000);
pub const CENTER_16: BitBoard = BitBoard(0x0000_3c3c_3c3c_0000);
pub const CENTER_36: BitBoard = BitBoard(0x007e_7e7e_7e7e_7e00);
pub const CENTRAL_FILES: BitBoard = files(File::C, File::F);

/// From each file to the nearer edge, both included.
pub const TOWARD_THE_CORNER: [BitBoard; File::NUM] = {
    let mut sides = [BitBoard::EMPTY; File::NUM];
    let mut index = 0;
    while index < File::NUM {
        let file = File::ALL[index];
        sides[index] = if index < 4 { files(File::A, file) } else { files(file, File::H) };
        index += 1;
    }
    sides
};

pub const fn files(first: File, last: File) -> BitBoard {
    BitBoard(0x0101_0101_0101_0101 * ((2 << last as u64) - (1 << first as u64)))
}

/// Ranks `first` to `last`, counted from 1 at the side's own end.
#[inline(always)]
pub fn ranks(side: Color, first: u32, last: u32) -> BitBoard {
    relative(side, BitBoard((u64::MAX << (8 * (first - 1))) & (u64::MAX >> (8 * (8 - last)))))
}

#[inline(always)]
pub fn count(squares: BitBoard) -> i32 {
    squares.len() as i32
}

#[inline(always)]
pub fn any(squares: BitBoard) -> bool {
    !squares.is_empty()
}

#[inline(always)]
pub fn several(squares: BitBoard) -> bool {
    squares.0 & squares.0.wrapping_sub(1) != 0
}

/// `squares` if the condition holds, without a branch.
#[inline(always)]
pub fn only_if(condition: bool, squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 & u64::from(condition).wrapping_neg())
}

/// One rank forward. The last rank wraps to the first, which is harmless for pawns.
#[inline(always)]
pub fn forward(side: Color, squares: BitBoard) -> BitBoard {
    BitBoard(squares.0.rotate_left(8 + 48 * side as u32))
}

/// Flips the board for Black.
#[inline(always)]
fn relative(side: Color, squares: BitBoard) -> BitBoard {
    select_unpredictable(side == Color::White, squares, squares.flip_ranks())
}

#[inline(always)]
pub fn east(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 << 1) - File::A.bitboard()
}

#[inline(always)]
pub fn west(squares: BitBoard) -> BitBoard {
    BitBoard(squares.0 >> 1) - File::H.bitboard()
}

#[inline(always)]
pub fn beside(squares: BitBoard) -> BitBoard {
    east(squares) | west(squares)
}

#[inline(always)]
pub fn pawn_attacks(side: Color, pawns: BitBoard) -> BitBoard {
    beside(forward(side, pawns))
}

/// The squares that these pawns can step to, by one rank or two.
#[inline(always)]
pub fn pawn_pushes(side: Color, pawns: BitBoard, occupied: BitBoard) -> BitBoard {
    let one_step = forward(side, pawns) - occupied;
    one_step | (forward(side, one_step & ranks(side, 3, 3)) - occupied)
}

/// The squares that two of these pawns attack.
#[inline(always)]
pub fn double_pawn_attacks(side: Color, pawns: BitBoard) -> BitBoard {
    east(forward(side, pawns)) & west(forward(side, pawns))
}

#[inline(always)]
pub fn knight_attacks(knights: BitBoard) -> BitBoard {
    let (one_file, two_files) = (beside(knights).0, (east(east(knights)) | west(west(knights))).0);
    BitBoard(one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8)
}

/// The front span: every square in front of these.
#[inline(always)]
pub fn ahead(side: Color, squares: BitBoard) -> BitBoard {
    let mut span = relative(side, squares).0 << 8;
    for shift in [8, 16, 32] {
        span |= span << shift;
    }
    relative(side, BitBoard(span))
}

/// The file fill: the whole files that these squares are on.
#[inline(always)]
pub fn files_of(squares: BitBoard) -> BitBoard {
    BitBoard([8, 16, 32].iter().fold(squares.0, |files, &shift| files | files.rotate_left(shift)))
}

/// The one of these squares that is nearest to the side's own end, if there is any.
#[inline(always)]
pub fn rearmost(side: Color, squares: BitBoard) -> BitBoard {
    let upward = relative(side, squares).0;
    relative(side, BitBoard(upward & upward.wrapping_neg()))
}

/// The rank of that square, or 9 if there is none.
#[inline(always)]
pub fn rearmost_rank(side: Color, squares: BitBoard) -> i32 {
    relative(side, squares).0.trailing_zeros() as i32 / 8 + 1
}

/// From 1 at the side's own end to 8.
#[inline(always)]
pub fn rank_of(side: Color, square: Square) -> i32 {
    (square.rank() as i32 ^ (7 * side as i32)) + 1
}

/// 0 for files a and h, up to 3 for d and e.
#[inline(always)]
pub fn file_pair(file: File) -> i32 {
    (file as i32).min(7 - file as i32)
}

/// Ranks apart, and files apart.
#[inline(always)]
pub fn offset(a: Square, b: Square) -> (i32, i32) {
    ((a.rank() as i32 - b.rank() as i32).abs(), (a.file() as i32 - b.file() as i32).abs())
}

/// The distances from one square to every other.
pub struct Distances {
    by_square: [u8; Square::NUM],
    /// Eight times the ranks apart, plus the files apart.
    offsets: [u8; Square::NUM],
}

static DISTANCES: [Distances; Square::NUM] = {
    let mut table = [const { Distances { by_square: [0; 64], offsets: [0; 64] } }; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to): (usize, usize) = (pair / 64, pair % 64);
        let (ranks, files) = ((from / 8).abs_diff(to / 8) as u8, (from % 8).abs_diff(to % 8) as u8);
        table[from].by_square[to] = if ranks > files { ranks } else { files };
        table[from].offsets[to] = 8 * ranks + files;
        pair += 1;
    }
    table
};

impl Distances {
    #[inline(always)]
    pub fn from(square: Square) -> &'static Self {
        &DISTANCES[square as usize]
    }

    /// The square's index in a table of ranks apart by files apart.
    #[inline(always)]
    pub fn offset_index(&self, square: Square) -> usize {
        self.offsets[square as usize].into()
    }
}

#[inline(always)]
pub fn distance(a: Square, b: Square) -> i32 {
    Distances::from(a).by_square[b as usize].into()
}

/// All squares of this square's colour.
#[inline(always)]
pub fn same_color(square: Square) -> BitBoard {
    BitBoard::DARK_SQUARES ^ only_if(BitBoard::LIGHT_SQUARES.has(square), BitBoard::FULL)
}

/// What stands on a square, as `Piece as usize`, without a branch. An empty square reads as a pawn.
#[inline(always)]
pub fn piece_index_on(board: &Board, square: Square) -> usize {
    let pieces = |piece| board.pieces(piece);
    usize::from((pieces(Piece::Knight) | pieces(Piece::Rook) | pieces(Piece::King)).has(square))
        + 2 * usize::from((pieces(Piece::Bishop) | pieces(Piece::Rook)).has(square))
        + 4 * usize::from((pieces(Piece::Queen) | pieces(Piece::King)).has(square))
}

/// The square in front of a pawn.
#[inline(always)]
pub fn step_forward(side: Color, pawn: Square) -> Square {
    square_at(pawn as usize + 8 + 48 * side as usize)
}

#[inline(always)]
pub fn queening_square(side: Color, pawn: Square) -> Square {
    Square::new(pawn.file(), Rank::Eighth.relative_to(side))
}

#[inline(always)]
pub fn is_pawn_ending(board: &Board) -> bool {
    board.occupied() == board.pieces(Piece::Pawn) | board.pieces(Piece::King)
}

/// The side's knights, bishops, rooks and queens.
#[inline(always)]
pub fn pieces_of(board: &Board, side: Color) -> BitBoard {
    board.colors(side) - board.pieces(Piece::Pawn) - board.pieces(Piece::King)
}

/// The square with the lowest six bits of `index`. `Square::index` sometimes compiles to a jump table.
#[inline(always)]
pub fn square_at(index: usize) -> Square {
    const { assert!(Square::A1 as usize == 0 && Square::H8 as usize == 63 && Square::NUM == 64) };
    // SAFETY: the squares are one byte each, numbered from 0 to 63.
    unsafe { std::mem::transmute((index % 64) as u8) }
}
