//! Squares and sets of squares, seen from one side.

use lucena::{BitBoard, Board, Color, File, Piece, Square};

pub const CENTER_4: BitBoard = BitBoard(0x0000_0018_1800_0000);
pub const CENTER_16: BitBoard = BitBoard(0x0000_3c3c_3c3c_0000);
pub const CENTER_36: BitBoard = BitBoard(0x007e_7e7e_7e7e_7e00);
pub const CENTRAL_FILES: BitBoard = files(File::C, File::F);

pub const fn files(first: File, last: File) -> BitBoard {
    BitBoard(0x0101_0101_0101_0101 * ((2 << last as u64) - (1 << first as u64)))
}

/// Ranks `first` to `last`, counted from 1 at the side's own end.
#[inline(always)]
pub fn ranks(side: Color, first: u32, last: u32) -> BitBoard {
    let for_white = BitBoard((u64::MAX << (8 * (first - 1))) & (u64::MAX >> (8 * (8 - last))));
    if side == Color::White { for_white } else { for_white.flip_ranks() }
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

#[inline(always)]
pub fn forward(side: Color, squares: BitBoard) -> BitBoard {
    BitBoard(if side == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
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

/// The squares that two of these pawns attack.
#[inline(always)]
pub fn double_pawn_attacks(side: Color, pawns: BitBoard) -> BitBoard {
    east(forward(side, pawns)) & west(forward(side, pawns))
}

/// Every square in front of these.
#[inline(always)]
pub fn ahead(side: Color, squares: BitBoard) -> BitBoard {
    let mut span = forward(side, squares).0;
    for shift in [8, 16, 32] {
        span |= if side == Color::White { span << shift } else { span >> shift };
    }
    BitBoard(span)
}

/// The whole files that these squares are on.
#[inline(always)]
pub fn files_of(squares: BitBoard) -> BitBoard {
    let on_first_rank = (squares | ahead(Color::Black, squares)).0 & 0xff;
    BitBoard(on_first_rank * File::A.bitboard().0)
}

/// The one of these squares that is nearest to the side's own end.
#[inline(always)]
pub fn rearmost(side: Color, squares: BitBoard) -> Option<Square> {
    match side {
        Color::White => squares.next_square(),
        Color::Black => squares.flip_ranks().next_square().map(Square::flip_rank),
    }
}

/// From 1 at the side's own end to 8.
#[inline(always)]
pub fn rank_of(side: Color, square: Square) -> i32 {
    square.rank().relative_to(side) as i32 + 1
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

#[inline(always)]
pub fn distance(a: Square, b: Square) -> i32 {
    let (ranks, files) = offset(a, b);
    ranks.max(files)
}

/// All squares of this square's colour.
#[inline(always)]
pub fn same_color(square: Square) -> BitBoard {
    BitBoard::DARK_SQUARES ^ only_if(BitBoard::LIGHT_SQUARES.has(square), BitBoard::FULL)
}

/// What stands on a square, as `Piece as usize`, without a branch. An empty square reads as a pawn.
#[inline(always)]
pub fn kind_on(board: &Board, square: Square) -> usize {
    let men = |piece| board.pieces(piece);
    usize::from((men(Piece::Knight) | men(Piece::Rook) | men(Piece::King)).has(square))
        + 2 * usize::from((men(Piece::Bishop) | men(Piece::Rook)).has(square))
        + 4 * usize::from((men(Piece::Queen) | men(Piece::King)).has(square))
}

/// The square in front of a pawn.
#[inline(always)]
pub fn step_forward(side: Color, pawn: Square) -> Square {
    Square::index((pawn as usize + if side == Color::White { 8 } else { 56 }) % 64)
}
