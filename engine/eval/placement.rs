//! Piece placement: outposts, good and bad bishops, rook files and pins. It needs both sides' attacks.

use cozy_chess::{get_bishop_rays, get_rook_rays};
use lucena::{BitBoard, Color, File, Piece};

use super::geometry::*;
use super::info::{EvalInfo, each_piece, slider_blockers};
use super::sink::Sink;
use super::sliders::bishop_attacks;
use crate::weights::Term::*;

/// For each side and wing, the two squares where a bishop is shut in, and the enemy pawns that do it.
const BISHOP_TRAPS: [[(BitBoard, BitBoard); 2]; Color::NUM] = {
    use lucena::Square::{self, *};
    const fn pair(a: Square, b: Square) -> BitBoard {
        BitBoard(a.bitboard().0 | b.bitboard().0)
    }
    [
        [(pair(A7, B8), pair(B6, C7)), (pair(H7, G8), pair(G6, F7))],
        [(pair(A2, B1), pair(B3, C2)), (pair(H2, G1), pair(G3, F2))],
    ]
};

#[inline(always)]
pub fn placement(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    every_piece(info, side, sink);
    minor_pieces(info, side, sink);
    bishops(info, side, sink);
    rooks(info, side, sink);
    pins(info, side, sink);
}

/// Safe moves, protection, forks, and distance from the kings.
#[inline(always)]
fn every_piece(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    let unsafe_for = info.unsafe_squares(side);
    let fork_targets = them.all - them.pawns;
    let mut forkers = us.pawns & double_pawn_attacks(!side, fork_targets);
    let (mut moves, mut from_our_king, mut from_their_king) = (0, 0, 0);
    for square in us.pieces {
        let (row, reach) = ((info.piece_index(square) - 1) & 3, info.attacks_from[square as usize] - us.all);
        let support =
            i32::from(us.attacks.once.has(square)) + i32::from(us.attacks.by(Piece::Pawn).has(square));
        sink.once(side, SafeMoves.cell(row, count(reach - unsafe_for[row as usize])), square);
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
fn minor_pieces(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    let outposts = ranks(side, 4, 6) - beside(them.pawn_front_spans);
    let protected = outposts & us.attacks.by(Piece::Pawn);
    let minors = info.pieces(side, Piece::Knight) | info.pieces(side, Piece::Bishop);
    for minor in minors & outposts {
        sink.once(side, Outpost.cell((info.piece_index(minor) - 1) & 1, protected.has(minor).into()), minor);
    }
    for minor in minors & ranks(side, 7, 8) {
        let behind = ahead(!side, minor.rank().bitboard());
        let retreats = (info.attacks_from[minor as usize] & behind) - us.all - info.unsafe_squares(side)[0];
        sink.when(side, MinorCutOff.at((info.piece_index(minor) - 1) & 1), !any(retreats), minor.bitboard());
    }
    let on_the_rim = info.pieces(side, Piece::Knight) - files(File::B, File::G);
    sink.add(side, KnightEdge, count(on_the_rim) + count(on_the_rim - ranks(side, 2, 7)), on_the_rim);
    each_piece!((piece, row) in [Knight, Bishop] => {
        sink.each(side, OutpostInReach.at(row), (us.attacks.by(piece) & protected) - info.occupied);
        sink.each(side, Undeveloped.at(row), info.pieces(side, piece) & ranks(side, 1, 1));
        sink.each(side, MinorBehindPawn.at(row), info.pieces(side, piece) & forward(!side, us.pawns | them.pawns));
    });
}

#[inline(always)]
fn bishops(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    let protected_pawns = them.pawns & them.attacks.by(Piece::Pawn);
    for bishop in info.pieces(side, Piece::Bishop) {
        let color = same_color(bishop);
        let unopposed = i32::from(!any(color & info.pieces(!side, Piece::Bishop)));
        sink.each(side, BishopPawns.cell(0, unopposed), color & us.pawns);
        sink.each(side, BishopPawns.cell(1, unopposed), color & us.blocked_pawns);
        sink.each(side, BishopPawns.cell(2, unopposed), color & us.blocked_pawns & CENTRAL_FILES);
        sink.each(side, BishopPawns.cell(3, unopposed), color & them.pawns);
        sink.each(side, BishopPawns.cell(4, unopposed), color & them.blocked_pawns);

        let x_rays = bishop_attacks(bishop, us.pawns | them.pawns);
        sink.when(side, BishopLongDiagonal, several(x_rays & CENTER_4), bishop.bitboard());
        sink.each(side, BishopOnGranite, x_rays & protected_pawns);
        sink.each(side, BishopScope, x_rays & ranks(side, 5, 8));
        sink.each(side, DangerMaskedBishop, (x_rays & them.king_zone) - info.attacks_from[bishop as usize]);
        let queens = get_bishop_rays(bishop) & info.pieces(side, Piece::Queen);
        sink.when(side, BishopDoubled, any(queens), queens | bishop.bitboard());
    }
    for (corner, pawns) in BISHOP_TRAPS[side as usize] {
        let shut_in = info.pieces(side, Piece::Bishop) & corner;
        if any(shut_in) && pawns.is_subset(them.pawns) {
            sink.each(side, BishopTrapped, shut_in);
        }
    }
}

#[inline(always)]
fn rooks(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    let rooks = info.pieces(side, Piece::Rook);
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
        let rights = info.board.castle_rights(side);
        let can_castle = rights.short.is_some() | rights.long.is_some();
        let is_trapped = count(info.attacks_from[rook as usize] - us.all) <= 3;
        sink.when(side, RookShutIn.at(can_castle.into()), is_trapped, rook.bitboard());
    }
}

#[inline(always)]
fn pins(info: &EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    for pinned in us.king_blockers & us.all {
        sink.once(side, Pinned.cell(them.attacks.twice.has(pinned).into(), info.piece_index(pinned)), pinned);
    }
    sink.each(side, Discovery.at(0), them.king_blockers & us.pawns);
    sink.each(side, Discovery.at(1), them.king_blockers & (us.all - us.pawns));
    for queen in info.pieces(side, Piece::Queen) {
        let blockers = slider_blockers(info.board, queen, !side, BitBoard::EMPTY);
        sink.when(side, QueenExposed, any(blockers), queen.bitboard());
        each_piece!((piece, row) in [Knight, Bishop, Rook] => {
            sink.each(side, PinnedToQueen.at(row), blockers & info.pieces(side, piece));
        });
    }
}
