//! How well the pieces stand among the other men, once every attack is known.

use cozy_chess::{get_bishop_rays, get_rook_rays};
use lucena::{BitBoard, Color, File, Piece};

use super::geometry::*;
use super::sink::Sink;
use super::sliders::bishop_attacks;
use super::survey::{Survey, each_piece, shields};
use crate::weights::Term::*;

#[inline(always)]
pub fn placement(survey: &Survey, side: Color, sink: &mut impl Sink) {
    every_piece(survey, side, sink);
    minor_pieces(survey, side, sink);
    bishops(survey, side, sink);
    rooks(survey, side, sink);
    pins(survey, side, sink);
}

/// The dials that look at each piece, how well it is protected, and whether it has somewhere to go.
#[inline(always)]
fn every_piece(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let to_minors = them.attacks.by(Piece::Pawn) | (them.attacks.once - us.attacks.twice);
    let to_rooks = to_minors | them.attacks.by(Piece::Knight) | them.attacks.by(Piece::Bishop);
    let barred = [to_minors, to_minors, to_rooks, to_rooks | them.attacks.by(Piece::Rook)];
    let fork_targets = them.men - them.pawns;
    let mut forkers = us.pawns & double_pawn_attacks(!side, fork_targets);
    let (mut moves, mut from_our_king, mut from_their_king) = (0, 0, 0);
    for square in us.pieces {
        let (row, reach) = ((survey.kind(square) - 1) & 3, survey.attacks_from[square as usize] - us.men);
        let support =
            i32::from(us.attacks.once.has(square)) + i32::from(us.attacks.by(Piece::Pawn).has(square));
        sink.once(side, SafeMoves.cell(row, count(reach - barred[row as usize])), square);
        sink.once(side, PieceSupport.cell(row, support), square);
        moves += count(reach);
        from_our_king += distance(us.king, square);
        from_their_king += distance(them.king, square);
        forkers |= only_if(several(reach & fork_targets), square.bitboard());
    }
    sink.add(side, Mobility, moves, us.pieces);
    sink.add(side, NearKing, from_our_king, us.pieces);
    sink.add(!side, KingSafety, from_their_king, us.pieces);
    sink.each(side, Fork, forkers);
}

#[inline(always)]
fn minor_pieces(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let outposts = ranks(side, 4, 6) - beside(them.before_pawns);
    let protected = outposts & us.attacks.by(Piece::Pawn);
    let minors = survey.men(side, Piece::Knight) | survey.men(side, Piece::Bishop);
    for minor in minors & outposts {
        sink.once(side, Outpost.cell((survey.kind(minor) - 1) & 1, protected.has(minor).into()), minor);
    }
    let on_the_rim = survey.men(side, Piece::Knight) - files(File::B, File::G);
    sink.add(side, KnightEdge, count(on_the_rim) + count(on_the_rim - ranks(side, 2, 7)), on_the_rim);
    each_piece!((piece, row) in [Knight, Bishop] => {
        sink.each(side, OutpostInReach.at(row), (us.attacks.by(piece) & protected) - survey.occupied);
        sink.each(side, Undeveloped.at(row), survey.men(side, piece) & ranks(side, 1, 1));
        sink.each(side, MinorBehindPawn.at(row), survey.men(side, piece) & forward(!side, us.pawns | them.pawns));
    });
}

#[inline(always)]
fn bishops(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let granite = them.pawns & them.attacks.by(Piece::Pawn);
    for bishop in survey.men(side, Piece::Bishop) {
        let color = same_color(bishop);
        let unopposed = i32::from(!any(color & survey.men(!side, Piece::Bishop)));
        sink.each(side, BishopPawns.cell(0, unopposed), color & us.pawns);
        sink.each(side, BishopPawns.cell(1, unopposed), color & us.blocked_pawns);
        sink.each(side, BishopPawns.cell(2, unopposed), color & us.blocked_pawns & CENTRAL_FILES);
        sink.each(side, BishopPawns.cell(3, unopposed), color & them.pawns);
        sink.each(side, BishopPawns.cell(4, unopposed), color & them.blocked_pawns);

        let past_pieces = bishop_attacks(bishop, us.pawns | them.pawns);
        sink.when(side, BishopLongDiagonal, several(past_pieces & CENTER_4), bishop.bitboard());
        sink.each(side, BishopOnGranite, past_pieces & granite);
        sink.each(side, BishopScope, past_pieces & ranks(side, 5, 8));
        let queens = get_bishop_rays(bishop) & survey.men(side, Piece::Queen);
        sink.when(side, BishopDoubled, any(queens), queens | bishop.bitboard());
    }
}

#[inline(always)]
fn rooks(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let rooks = survey.men(side, Piece::Rook);
    let unobstructed = rooks - us.pawn_files;
    sink.each(side, RookFile.at(0), unobstructed - them.pawn_files);
    sink.each(side, RookFile.at(1), unobstructed & them.pawn_files);
    sink.each(side, RookFile.at(2), rooks & files_of(us.blocked_pawns));
    let has_targets = any((them.pawns & ranks(side, 7, 7)) | (them.king.bitboard() & ranks(side, 8, 8)));
    sink.each(side, RookSeventh, only_if(has_targets, rooks & ranks(side, 7, 7)));

    let mut doubled = BitBoard::EMPTY;
    for rook in rooks {
        doubled |= get_rook_rays(rook) & rooks;
    }
    sink.when(side, RookDoubled, any(doubled), doubled);
    for rook in (rooks - unobstructed) & ranks(side, 1, 2) & TOWARD_THE_CORNER[us.king.file() as usize] {
        let rights = survey.board.castle_rights(side);
        let can_castle = rights.short.is_some() | rights.long.is_some();
        let cramped = count(survey.attacks_from[rook as usize] - us.men) <= 3;
        sink.when(side, RookShutIn.at(can_castle.into()), cramped, rook.bitboard());
    }
}

#[inline(always)]
fn pins(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    for man in us.king_shields & us.men {
        sink.once(side, Pinned.cell(them.attacks.twice.has(man).into(), survey.kind(man)), man);
    }
    sink.each(side, Discovery.at(0), them.king_shields & us.pawns);
    sink.each(side, Discovery.at(1), them.king_shields & (us.men - us.pawns));
    for queen in survey.men(side, Piece::Queen) {
        let shields = shields(survey.board, queen, !side, BitBoard::EMPTY);
        sink.when(side, QueenExposed, any(shields), queen.bitboard());
        each_piece!((piece, row) in [Knight, Bishop, Rook] => {
            sink.each(side, PinnedToQueen.at(row), shields & survey.men(side, piece));
        });
    }
}
