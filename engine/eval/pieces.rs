//! Knights, bishops, rooks and queens, one by one: where each stands and what it can reach.

use cozy_chess::get_knight_moves;
use lucena::{BitBoard, Color, Piece, Square};

use super::geometry::*;
use super::sink::Sink;
use super::sliders::{bishop_attacks, rook_attacks};
use super::survey::{Survey, board_slot, each_piece};
use crate::weights::Slot;
use crate::weights::Term::*;

#[inline(always)]
pub fn attacks_of(piece: Piece, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => bishop_attacks(square, occupied),
        Piece::Rook => rook_attacks(square, occupied),
        _ => bishop_attacks(square, occupied) | rook_attacks(square, occupied),
    }
}

/// Visits each piece, and adds its attacks to the survey.
#[inline(always)]
pub fn activity(survey: &mut Survey, side: Color, sink: &mut impl Sink) {
    let (us, them) = survey.facing(side);
    let (our_king, king_zone) = (us.king, them.king_zone);
    let from_their_king = Bearings::from(them.king);
    let stuck_pawns = us.blocked_pawns | (us.pawns & ranks(side, 2, 2));
    let useful = !(them.attacks.by(Piece::Pawn) | stuck_pawns | our_king.bitboard());
    let queens = survey.board.pieces(Piece::Queen);
    let mut all_attacks = us.attacks;

    each_piece!((piece, row) => {
        let (square_table, aim_table, mobility_table, transparent) = match piece {
            Piece::Knight => (KnightSquare, KnightAim, KnightMobility, BitBoard::EMPTY),
            Piece::Bishop => (BishopSquare, BishopAim, BishopMobility, queens),
            Piece::Rook => (RookSquare, RookAim, RookMobility, queens | survey.men(side, piece)),
            _ => (QueenSquare, QueenAim, QueenMobility, BitBoard::EMPTY),
        };
        for square in survey.men(side, piece) {
            let attacks = attacks_of(piece, square, survey.occupied - transparent);
            survey.attacks_from[square as usize] = attacks_of(piece, square, survey.occupied);
            survey.kinds[square as usize] = piece;
            all_attacks.add(piece, attacks);

            sink.once(side, board_slot(square_table, side, our_king, square), square);
            sink.once(side, Slot { term: aim_table, index: from_their_king.entry(square) }, square);
            sink.once(side, mobility_table.at(count(attacks & useful)), square);
            let attacker = only_if(any(attacks & king_zone), square.bitboard());
            sink.add(side, DangerAttacker.cell(row, count(attacks & king_zone)), 1, attacker);
        }
        sink.each(side, Reach.at(row), all_attacks.by(piece) & useful & ranks(side, 5, 8));
    });
    survey.armies[side as usize].attacks = all_attacks;
}
