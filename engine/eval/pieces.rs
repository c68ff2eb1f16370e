//! Knights, bishops, rooks and queens: piece-square tables, mobility, and attacks on the king zone.

use cozy_chess::get_knight_moves;
use lucena::{BitBoard, Color, Piece, Square};

use super::geometry::*;
use super::info::{EvalInfo, each_piece, psqt_slot};
use super::sink::Sink;
use super::sliders::{bishop_attacks, rook_attacks};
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

/// Also adds each piece's attacks to `info`.
#[inline(always)]
pub fn activity(info: &mut EvalInfo, side: Color, sink: &mut impl Sink) {
    let (us, them) = info.us_and_them(side);
    let (our_king, king_zone) = (us.king, them.king_zone);
    let from_their_king = Distances::from(them.king);
    let fixed_pawns = us.blocked_pawns | (us.pawns & ranks(side, 2, 2));
    let mobility_area = !(them.attacks.by(Piece::Pawn) | fixed_pawns | our_king.bitboard());
    let queens = info.board.pieces(Piece::Queen);
    let mut all_attacks = us.attacks;

    each_piece!((piece, row) => {
        let (square_table, tropism_table, mobility_table, x_rayed) = match piece {
            Piece::Knight => (KnightSquare, KnightAim, KnightMobility, BitBoard::EMPTY),
            Piece::Bishop => (BishopSquare, BishopAim, BishopMobility, queens),
            Piece::Rook => (RookSquare, RookAim, RookMobility, queens | info.pieces(side, piece)),
            _ => (QueenSquare, QueenAim, QueenMobility, BitBoard::EMPTY),
        };
        for square in info.pieces(side, piece) {
            let attacks = attacks_of(piece, square, info.occupied - x_rayed);
            info.attacks_from[square as usize] = attacks_of(piece, square, info.occupied);
            info.piece_on[square as usize] = piece;
            all_attacks.add(piece, attacks);

            sink.once(side, psqt_slot(square_table, side, our_king, square), square);
            sink.once(side, Slot { term: tropism_table, index: from_their_king.offset_index(square) }, square);
            sink.once(side, mobility_table.at(count(attacks & mobility_area)), square);
            let attacker = only_if(any(attacks & king_zone), square.bitboard());
            sink.add(side, DangerAttacker.cell(row, count(attacks & king_zone)), 1, attacker);
        }
        sink.each(side, Reach.at(row), all_attacks.by(piece) & mobility_area & ranks(side, 5, 8));
    });
    info.sides[side as usize].attacks = all_attacks;
}
