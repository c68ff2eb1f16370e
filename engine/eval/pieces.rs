//! Knights, bishops, rooks and queens: where they stand and what they can reach.

use cozy_chess::{get_bishop_moves, get_bishop_rays, get_knight_moves, get_rook_moves, get_rook_rays};
use lucena::{BitBoard, Color, File, Piece, Square};

use super::geometry::*;
use super::sink::Sink;
use super::survey::{Survey, board_slot, each_piece, shields};
use crate::weights::Term::*;

#[inline(always)]
fn attacks_of(piece: Piece, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        _ => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
    }
}

/// Visits each piece, and adds its attacks to the survey.
#[inline(always)]
pub fn activity(survey: &mut Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let (our_men, our_pieces, our_king, their_king) = (us.men, us.pieces, us.king, them.king);
    let king_zone = them.king_zone;
    let stuck_pawns = survey.blocked_pawns(side) | (us.pawns & ranks(side, 2, 2));
    let useful = !(them.attacks_by(Piece::Pawn) | stuck_pawns | our_king.bitboard());
    let fork_targets = them.men - them.pawns;
    let mut forkers = us.pawns & double_pawn_attacks(!side, fork_targets);
    let (mut moves, mut from_our_king, mut from_their_king) = (0, 0, 0);
    let queens = survey.board.pieces(Piece::Queen);

    each_piece!((piece, row) => {
        let (square_table, aim_table, mobility_table, transparent) = match piece {
            Piece::Knight => (KnightSquare, KnightAim, KnightMobility, BitBoard::EMPTY),
            Piece::Bishop => (BishopSquare, BishopAim, BishopMobility, queens),
            Piece::Rook => (RookSquare, RookAim, RookMobility, queens | survey.men(side, Piece::Rook)),
            _ => (QueenSquare, QueenAim, QueenMobility, BitBoard::EMPTY),
        };
        let (mut attackers, mut zone_attacks) = (BitBoard::EMPTY, 0);
        for square in survey.men(side, piece) {
            let direct = attacks_of(piece, square, survey.occupied);
            let attacks = attacks_of(piece, square, survey.occupied - transparent);
            survey.attacks_from[square as usize] = direct;
            survey.armies[side as usize].add_attacks(piece, attacks);

            let (ranks_apart, files_apart) = offset(square, their_king);
            sink.once(side, board_slot(square_table, side, our_king, square), square);
            sink.once(side, aim_table.cell(ranks_apart, files_apart), square);
            sink.once(side, mobility_table.at(count(attacks & useful)), square);

            moves += count(direct - our_men);
            from_our_king += distance(square, our_king);
            from_their_king += ranks_apart.max(files_apart);
            forkers |= only_if(several(direct & fork_targets), square.bitboard());
            attackers |= only_if(any(attacks & king_zone), square.bitboard());
            zone_attacks += count(attacks & king_zone);
        }
        let attacks = survey.facing(side).0.attacks_by(piece);
        sink.each(side, Reach.at(row), attacks & useful & ranks(side, 5, 8));
        sink.each(side, DangerAttacker.at(row), attackers);
        sink.add(side, DangerAttack.at(piece as i32), zone_attacks, attacks & king_zone);
    });

    sink.add(side, Mobility, moves, our_pieces);
    sink.add(side, NearKing, from_our_king, our_pieces);
    sink.add(!side, KingSafety, from_their_king, our_pieces);
    sink.each(side, Fork, forkers);
    let men = our_men - our_king.bitboard();
    let centrality = count(men & CENTER_4) + count(men & CENTER_16) + count(men & CENTER_36);
    sink.add(side, CenterControl, centrality, men & CENTER_36);
}

#[inline(always)]
pub fn placement(survey: &Survey, side: Color, sink: &mut impl Sink) {
    security(survey, side, sink);
    minor_pieces(survey, side, sink);
    bishops(survey, side, sink);
    rooks(survey, side, sink);
    pins(survey, side, sink);
}

/// How well each piece is protected, and whether it has somewhere to go.
#[inline(always)]
fn security(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let mut barred = us.men | them.attacks_by(Piece::Pawn) | (them.attacks - us.attacks_twice);
    each_piece!((piece, row) => {
        barred |= match piece {
            Piece::Rook => them.attacks_by(Piece::Knight) | them.attacks_by(Piece::Bishop),
            Piece::Queen => them.attacks_by(Piece::Rook),
            _ => BitBoard::EMPTY,
        };
        let men = survey.men(side, piece);
        for square in men {
            sink.once(side, SafeMoves.cell(row, count(survey.attacks_from[square as usize] - barred)), square);
        }
        sink.each(side, PieceAnchored.at(row), men & us.attacks_by(Piece::Pawn));
        sink.each(side, PieceLoose.at(row), men - us.attacks);
    });
}

#[inline(always)]
fn minor_pieces(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let outposts = ranks(side, 4, 6) - beside(ahead(!side, them.pawns));
    let protected = outposts & us.attacks_by(Piece::Pawn);
    each_piece!((piece, row) in [Knight, Bishop] => {
        let men = survey.men(side, piece);
        sink.each(side, Outpost.cell(row, 0), men & (outposts - protected));
        sink.each(side, Outpost.cell(row, 1), men & protected);
        sink.each(side, OutpostInReach.at(row), (us.attacks_by(piece) & protected) - survey.occupied);
        sink.each(side, MinorBehindPawn.at(row), men & forward(!side, us.pawns | them.pawns));
    });
}

#[inline(always)]
fn bishops(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let (our_blocked, their_blocked) = (survey.blocked_pawns(side), survey.blocked_pawns(!side));
    let granite = them.pawns & them.attacks_by(Piece::Pawn);
    for bishop in survey.men(side, Piece::Bishop) {
        let color = same_color(bishop);
        sink.each(side, BishopPawns.at(0), color & us.pawns);
        sink.each(side, BishopPawns.at(1), color & our_blocked);
        sink.each(side, BishopPawns.at(2), color & our_blocked & CENTRAL_FILES);
        sink.each(side, BishopPawns.at(3), color & them.pawns);
        sink.each(side, BishopPawns.at(4), color & their_blocked);

        let past_pieces = get_bishop_moves(bishop, us.pawns | them.pawns);
        sink.when(side, BishopLongDiagonal, several(past_pieces & CENTER_4), bishop.bitboard());
        sink.each(side, BishopOnGranite, past_pieces & granite);
        let queens = get_bishop_rays(bishop) & survey.men(side, Piece::Queen);
        sink.when(side, BishopDoubled, any(queens), queens | bishop.bitboard());
    }
}

#[inline(always)]
fn rooks(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let rooks = survey.men(side, Piece::Rook);
    let (unobstructed, their_files) = (rooks - files_of(us.pawns), files_of(them.pawns));
    sink.each(side, RookFile.at(0), unobstructed - their_files);
    sink.each(side, RookFile.at(1), unobstructed & their_files);
    sink.each(side, RookFile.at(2), rooks & ahead(!side, survey.blocked_pawns(side)));

    let (mut doubled, mut shut_in) = (BitBoard::EMPTY, BitBoard::EMPTY);
    for rook in rooks {
        doubled |= get_rook_rays(rook) & rooks;
        let cornered = (us.king.file() < File::E) == (rook.file() < us.king.file());
        let cramped = count(survey.attacks_from[rook as usize] - us.men) <= 3;
        shut_in |= only_if(cornered & cramped, rook.bitboard());
    }
    sink.when(side, RookDoubled, any(doubled), doubled);
    let rights = survey.board.castle_rights(side);
    let can_castle = rights.short.is_some() | rights.long.is_some();
    sink.each(side, RookShutIn.at(can_castle.into()), (shut_in - unobstructed) & ranks(side, 1, 2));
}

#[inline(always)]
fn pins(survey: &Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    for man in us.king_shields & us.men {
        sink.once(side, Pinned.at(kind_on(survey.board, man) as i32), man);
    }
    for man in them.king_shields & us.men {
        sink.once(side, Discovery.at((!us.pawns.has(man)).into()), man);
    }
    for queen in survey.men(side, Piece::Queen) {
        let exposed = any(shields(survey.board, queen, !side, BitBoard::EMPTY));
        sink.when(side, QueenExposed, exposed, queen.bitboard());
    }
}
