//! Endgames: what makes them drawish, and how to mate a bare king.

use lucena::{BitBoard, Board, Color, File, Piece, Rank, Square};

use super::geometry::*;
use super::info::EvalInfo;
use super::material::piece_lead;
use super::pieces::attacks_of;
use super::sink::Sink;
use crate::weights::Term::*;

/// Scales the side's advantage down for the placement of pawns and kings; see also `material::drawishness`.
#[inline(always)]
pub fn drawishness(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    // Against a bare king these would only weaken the `mate_` terms.
    if !several(them.all) && !any(us.pawns) {
        return;
    }
    let passed = info.passed & us.pawns;
    sink.add(side, DrawPassedPawns.at(count(passed)), 1, passed);

    let pawn_files = (us.pawn_files | them.pawn_files).0 as u8;
    let span = 8 - pawn_files.leading_zeros() as i32 - pawn_files.trailing_zeros() as i32;
    sink.when(side, DrawPawnSpan.at(span), any(us.pawns), us.pawns | them.pawns);
    let unopposed = (us.pawn_files ^ them.pawn_files) & Rank::First.bitboard();
    sink.add(side, DrawSymmetry.at(count(unopposed)), 1, BitBoard::EMPTY);
    sink.add(side, DrawKingRank.at(rank_of(side, us.king)), 1, us.king.bitboard());
    let free =
        us.pawns - forward(!side, them.pawns | (them.attacks.by(Piece::Pawn) - us.attacks.by(Piece::Pawn)));
    sink.when(side, DrawFreePawns.at(count(free)), any(us.pawns), free);
    let king_file = them.king.file();
    let near_king = king_file.bitboard() | king_file.adjacent() | beside(king_file.adjacent());
    let distant = us.pawns - ahead(!side, them.pawns) - near_king;
    sink.when(side, DrawNoDistantPawn, any(us.pawns) & !any(distant), BitBoard::EMPTY);
    if any(them.attacks.by(Piece::Queen)) {
        let checks = attacks_of(Piece::Queen, us.king, info.occupied) & them.attacks.by(Piece::Queen);
        let safe = checks - them.all - us.attacks.once;
        sink.when(side, DrawQueenChecks, any(safe), safe);
    }
    if !(1..=3).contains(&count(us.pawns)) {
        return;
    }

    let furthest = 9 - rearmost_rank(!side, us.pawns);
    sink.when(side, DrawPawnRank.cell(count(us.pawns), furthest), count(us.pawns) < 3, us.pawns);
    let below_king = ahead(!side, them.king.bitboard());
    if us.pawns.is_subset(below_king | beside(below_king)) {
        sink.when(side, DrawKingInFront, piece_lead(info.board, side) <= 0, them.king.bitboard());
    }
    let file = if any(us.pawns & File::A.bitboard()) { File::A } else { File::H };
    let corner = Square::new(file, Rank::Eighth.relative_to(side));
    let wrong_corner = us.pawns.is_subset(file.bitboard())
        && us.pieces.is_subset(info.pieces(side, Piece::Bishop) - same_color(corner))
        && distance(them.king, corner) <= 1;
    sink.when(side, DrawWrongCorner, wrong_corner, corner.bitboard());
}

/// Whether the side's pieces alone can mate a bare king by force.
pub fn can_force_mate(board: &Board, side: Color) -> bool {
    let (knights, bishops) =
        (board.colored_pieces(side, Piece::Knight), board.colored_pieces(side, Piece::Bishop));
    let colors =
        i32::from(any(bishops & BitBoard::DARK_SQUARES)) + i32::from(any(bishops & BitBoard::LIGHT_SQUARES));
    any(pieces_of(board, side) - knights - bishops) || 2 * colors + count(knights) >= 3
}

#[inline(always)]
pub fn bare_king(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    if several(them.all) || !can_force_mate(info.board, side) {
        return;
    }
    let king = them.king;
    let (rank, file) = (king.rank() as i32, king.file() as i32);
    let (ranks_apart, files_apart) = offset(us.king, king);
    sink.once(side, MateBareKing, king);
    sink.add(side, MateKingsApart, ranks_apart + files_apart, us.king.bitboard());

    let bishops = info.pieces(side, Piece::Bishop);
    // This applies with extra material too, or the side would sacrifice it to earn the bonus.
    let needs_corner = count(bishops) == 1 && any(info.pieces(side, Piece::Knight));
    // The dark corners are a1 and h8.
    let steps = if any(bishops & BitBoard::DARK_SQUARES) { rank + file - 7 } else { rank - file };
    sink.add(side, MateCorner, i32::from(needs_corner) * steps.abs(), king.bitboard());
    if !needs_corner || count(us.all) > 3 {
        sink.add(side, MateEdge, 6 - rank.min(7 - rank) - file.min(7 - file), king.bitboard());
    }
}
