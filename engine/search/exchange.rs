//! Static exchange evaluation: who comes out ahead if both sides keep taking on one square.

use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves};
use lucena::{BitBoard, Board, Color, Move, Piece};

use super::moves::{Packed, en_passant_square};
use super::params::EXCHANGE_VALUE as VALUE;
use crate::eval::geometry::{any, forward, kind_on};

/// Whether a legal move gains material by force of the exchanges on its square.
pub fn wins_material(board: &Board, mv: Move) -> bool {
    gains_at_least(board, mv.into(), 1)
}

/// Whether the move gains `threshold` or more, if each side takes with its least man or stops. Pins are ignored.
#[inline(never)]
pub fn gains_at_least(board: &Board, mv: Packed, threshold: i32) -> bool {
    let (us, from, to) = (board.side_to_move(), mv.from(), mv.to());
    let is_castling = board.colors(us).has(to);
    if is_castling {
        return threshold <= 0;
    }
    let mut occupied = board.occupied() - from.bitboard() - to.bitboard();
    let mut mover = kind_on(board, from);
    let mut gain = if board.occupied().has(to) { VALUE[kind_on(board, to)] } else { 0 };
    if let Some(piece) = mv.promotion() {
        mover = piece as usize;
        gain += VALUE[mover] - VALUE[Piece::Pawn as usize];
    } else if mover == Piece::Pawn as usize && en_passant_square(board).has(to) {
        gain = VALUE[mover];
        occupied -= forward(!us, to.bitboard());
    }
    if gain < threshold || gain - VALUE[mover] >= threshold {
        return gain >= threshold;
    }

    let men = |piece| board.pieces(piece);
    let (diagonal, straight) = (men(Piece::Bishop) | men(Piece::Queen), men(Piece::Rook) | men(Piece::Queen));
    let pawns = |side: Color| get_pawn_attacks(to, !side) & board.colored_pieces(side, Piece::Pawn);
    let steppers = pawns(Color::White)
        | pawns(Color::Black)
        | (get_knight_moves(to) & men(Piece::Knight))
        | (get_king_moves(to) & men(Piece::King));

    // `shortfall` is what the side that has just taken lacks, should it lose the man that took.
    let mut shortfall = threshold - (gain - VALUE[mover]);
    let mut side = !us;
    loop {
        let sliders = (get_bishop_moves(to, occupied) & diagonal) | (get_rook_moves(to, occupied) & straight);
        let attackers = (steppers | sliders) & occupied;
        let own = attackers & board.colors(side);
        let Some(least) = Piece::ALL.into_iter().find(|&piece| any(own & men(piece))) else {
            return side != us;
        };
        if least == Piece::King {
            return (side == us) != any(attackers - own);
        }
        shortfall = VALUE[least as usize] + 1 - shortfall;
        if shortfall <= 0 {
            return side == us;
        }
        let takers = (own & men(least)).0;
        occupied ^= BitBoard(takers & takers.wrapping_neg());
        side = !side;
    }
}
