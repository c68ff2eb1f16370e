//! Endings: when a lead is hard to convert, and how to mate a bare king.

use lucena::{BitBoard, Color, File, Piece, Rank, Square};

use super::geometry::*;
use super::sink::Sink;
use super::survey::Survey;
use crate::weights::Term::*;

/// How much of its lead the side would lose, if it is the one ahead.
#[inline(always)]
pub fn drawishness(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let (all_pawns, all_pieces) = (us.pawns | them.pawns, us.pieces | them.pieces);
    let extra_pawns = survey.lead(side, Piece::Pawn);
    let (passed, locked) = (survey.passed & us.pawns, survey.locked_pawns(side));
    sink.add(side, DrawPawns.at(count(us.pawns)), 1, us.pawns);
    sink.add(side, DrawPassedPawns.at(count(passed)), 1, passed);
    sink.add(side, DrawLockedPawns.at(count(locked)), 1, locked);
    sink.when(side, DrawPawnEnding, !any(all_pieces), BitBoard::EMPTY);

    let pawn_files = files_of(all_pawns).0 as u8;
    let span = 8 - pawn_files.leading_zeros() as i32 - pawn_files.trailing_zeros() as i32;
    sink.when(side, DrawPawnSpan.at(span), any(us.pawns), all_pawns);

    let bishops = survey.board.pieces(Piece::Bishop);
    let one_each = |men: BitBoard| (count(men) == 2) & (count(men & us.men) == 1);
    if one_each(bishops) && count(bishops & BitBoard::DARK_SQUARES) == 1 {
        sink.add(side, DrawOppositeBishops.cell((all_pieces != bishops).into(), extra_pawns), 1, bishops);
    } else if let Some(piece) = us.pieces.next_square().filter(|_| one_each(all_pieces)) {
        let kind = kind_on(survey.board, piece);
        let alike = all_pieces.is_subset(survey.board.pieces(Piece::index(kind)));
        sink.when(side, DrawLikePieces.cell(kind as i32 - 1, extra_pawns), alike, all_pieces);
    }
    if count(us.pawns) <= 3 {
        few_pawns(survey, side, sink);
    }
}

#[inline(always)]
fn few_pawns(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let lead = |piece| survey.lead(side, piece);
    let piece_lead =
        3 * (lead(Piece::Knight) + lead(Piece::Bishop)) + 5 * lead(Piece::Rook) + 9 * lead(Piece::Queen);
    if !any(us.pawns) {
        sink.add(side, DrawNoPawns.at(piece_lead), 1, us.pieces);
        sink.when(side, DrawCannotMate, !can_force_mate(survey, side), us.pieces);
        return;
    }
    sink.when(side, DrawLastPawn.at(piece_lead), !several(us.pawns), us.pawns);

    let below_king = ahead(!side, them.king.bitboard());
    let in_front = us.pawns.is_subset(below_king | beside(below_king));
    sink.when(side, DrawKingInFront, in_front & (piece_lead <= 0), them.king.bitboard());

    let file = if any(us.pawns & File::A.bitboard()) { File::A } else { File::H };
    let corner = Square::new(file, Rank::Eighth.relative_to(side));
    let wrong_corner = us.pawns.is_subset(file.bitboard())
        && us.pieces.is_subset(survey.men(side, Piece::Bishop) - same_color(corner))
        && distance(them.king, corner) <= 1;
    sink.when(side, DrawWrongCorner, wrong_corner, corner.bitboard());
}

/// Whether the side's pieces alone can mate a bare king by force.
#[inline(always)]
fn can_force_mate(survey: &Survey, side: Color) -> bool {
    let (knights, bishops) = (survey.men(side, Piece::Knight), survey.men(side, Piece::Bishop));
    let colors =
        i32::from(any(bishops & BitBoard::DARK_SQUARES)) + i32::from(any(bishops & BitBoard::LIGHT_SQUARES));
    any(survey.facing(side).0.pieces - knights - bishops) || 2 * colors + count(knights) >= 3
}

#[inline(always)]
pub fn bare_king(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    if several(them.men) || !can_force_mate(survey, side) {
        return;
    }
    let king = them.king;
    let (rank, file) = (king.rank() as i32, king.file() as i32);
    let (ranks_apart, files_apart) = offset(us.king, king);
    sink.once(side, MateBareKing, king);
    sink.add(side, MateEdge, 6 - rank.min(7 - rank) - file.min(7 - file), king.bitboard());
    sink.add(side, MateKingsApart, ranks_apart + files_apart, us.king.bitboard());

    let bishops = survey.men(side, Piece::Bishop);
    if count(us.men) == 3 && count(bishops) == 1 && any(survey.men(side, Piece::Knight)) {
        // The dark corners are a1 and h8.
        let steps = if any(bishops & BitBoard::DARK_SQUARES) { rank + file - 7 } else { rank - file };
        sink.add(side, MateCorner, steps.abs(), king.bitboard());
    }
}
