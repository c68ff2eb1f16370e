//! Static exchange evaluation (SEE): who comes out ahead if both sides keep taking on one square.

use std::hint::select_unpredictable;

use cozy_chess::{get_king_moves, get_knight_moves, get_pawn_attacks};
use lucena::{BitBoard, Board, Color, Move, Piece};

use super::moves::{Candidate, Packed, en_passant_square};
use super::params::see_value;
use crate::cpu::at_full_speed;
use crate::eval::geometry::{any, forward};
use crate::eval::sliders::{bishop_attacks, rook_attacks};

/// Whether a legal move gains material by force of the exchanges on its square.
pub fn wins_material(board: &Board, mv: Move) -> bool {
    see_at_least(board, Candidate::new(board, mv.into()), 1)
}

/// Whether the move gains `threshold` or more, if each side takes with its least man or stops. Pins are ignored.
#[inline(always)]
pub fn see_at_least(board: &Board, candidate: Candidate, threshold: i32) -> bool {
    let value = |kind: u8| see_value(kind.into());
    let (mut gain, mut stake) = (i32::from(candidate.noisy) * value(candidate.victim), value(candidate.kind));
    if let Some(piece) = candidate.mv.promotion() {
        let took_nothing = !board.occupied().has(candidate.mv.to());
        gain += value(piece as u8) - stake * (1 + i32::from(took_nothing));
        stake = value(piece as u8);
    }
    let shortfall = threshold - (gain - stake);
    gain >= threshold
        && (shortfall <= 0 || at_full_speed!(exchange, || wins_back(board, candidate.mv, shortfall)))
}

/// Whether the man that moves is safe, or its side can take back `shortfall` for it.
#[inline(always)]
fn wins_back(board: &Board, mv: Packed, mut shortfall: i32) -> bool {
    let (us, from, to) = (board.side_to_move(), mv.from(), mv.to());
    let mut occupied = board.occupied() - from.bitboard() - to.bitboard();
    if board.en_passant().is_some() && board.pieces(Piece::Pawn).has(from) {
        occupied -= forward(!us, en_passant_square(board) & to.bitboard());
    }
    let men = |piece| board.pieces(piece);
    let diagonal = men(Piece::Bishop) | men(Piece::Queen);
    let straight = men(Piece::Rook) | men(Piece::Queen);
    let pawns = |side: Color| get_pawn_attacks(to, !side) & board.colored_pieces(side, Piece::Pawn);
    let mut attackers = pawns(Color::White)
        | pawns(Color::Black)
        | (get_knight_moves(to) & men(Piece::Knight))
        | (get_king_moves(to) & men(Piece::King));

    // From here on, `shortfall` is what the side that has just taken lacks, should it lose the man that took.
    let mut side = !us;
    loop {
        attackers |= (bishop_attacks(to, occupied) & diagonal) | (rook_attacks(to, occupied) & straight);
        attackers &= occupied;
        let own = attackers & board.colors(side);
        if !any(own) {
            return side != us;
        }
        // A search for the first kind would branch, and the processor would guess wrong.
        let (mut least, mut takers) = (Piece::King, own);
        for piece in [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn] {
            least = select_unpredictable(any(own & men(piece)), piece, least);
            takers = select_unpredictable(any(own & men(piece)), own & men(piece), takers);
        }
        if least == Piece::King {
            return (side == us) != any(attackers - own);
        }
        shortfall = see_value(least as usize) + 1 - shortfall;
        if shortfall <= 0 {
            return side == us;
        }
        occupied ^= BitBoard(takers.0 & takers.0.wrapping_neg());
        side = !side;
    }
}
