//! Static exchange evaluation (SEE): who comes out ahead if both sides keep taking on one square.

use std::hint::select_unpredictable;

use cozy_chess::{get_king_moves, get_knight_moves, get_pawn_attacks};
use lucena::{BitBoard, Board, Color, Move, Piece};

use super::moves::{Candidate, PackedMove, en_passant_square};
use super::params::see_value;
use crate::cpu::multiversion;
use crate::eval::geometry::{any, forward};
use crate::eval::sliders::{bishop_attacks, rook_attacks};

/// Whether a legal move has a positive SEE.
pub fn wins_material(board: &Board, mv: Move) -> bool {
    see_at_least(board, Candidate::new(board, mv.into()), 1)
}

/// Whether the move gains `threshold` or more, if each side recaptures with its least valuable piece or stops. Pins
/// are ignored.
#[inline(always)]
pub fn see_at_least(board: &Board, candidate: Candidate, threshold: i32) -> bool {
    let value = |kind: u8| see_value(kind.into());
    let (mut gain, mut at_risk) =
        (i32::from(candidate.noisy) * value(candidate.victim), value(candidate.kind));
    if let Some(piece) = candidate.mv.promotion() {
        let took_nothing = !board.occupied().has(candidate.mv.to());
        gain += value(piece as u8) - at_risk * (1 + i32::from(took_nothing));
        at_risk = value(piece as u8);
    }
    let shortfall = threshold - (gain - at_risk);
    gain >= threshold
        && (shortfall <= 0 || multiversion!(exchange, || wins_back(board, candidate.mv, shortfall)))
}

/// Whether the moved piece is safe, or its side can win back `shortfall` for it.
#[inline(always)]
fn wins_back(board: &Board, mv: PackedMove, mut shortfall: i32) -> bool {
    let (us, from, to) = (board.side_to_move(), mv.from(), mv.to());
    let mut occupied = board.occupied() - from.bitboard() - to.bitboard();
    if board.en_passant().is_some() && board.pieces(Piece::Pawn).has(from) {
        occupied -= forward(!us, en_passant_square(board) & to.bitboard());
    }
    let pieces = |piece| board.pieces(piece);
    let diagonal = pieces(Piece::Bishop) | pieces(Piece::Queen);
    let straight = pieces(Piece::Rook) | pieces(Piece::Queen);
    let pawns = |side: Color| get_pawn_attacks(to, !side) & board.colored_pieces(side, Piece::Pawn);
    let mut attackers = pawns(Color::White)
        | pawns(Color::Black)
        | (get_knight_moves(to) & pieces(Piece::Knight))
        | (get_king_moves(to) & pieces(Piece::King));

    // From here on, `shortfall` is what the side that just captured must win back if its piece is recaptured.
    let mut side = !us;
    loop {
        attackers |= (bishop_attacks(to, occupied) & diagonal) | (rook_attacks(to, occupied) & straight);
        attackers &= occupied;
        let own = attackers & board.colors(side);
        if !any(own) {
            return side != us;
        }
        // Finds the least valuable attacker without branches, which would be mispredicted.
        let (mut cheapest, mut capturers) = (Piece::King, own);
        for piece in [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn] {
            cheapest = select_unpredictable(any(own & pieces(piece)), piece, cheapest);
            capturers = select_unpredictable(any(own & pieces(piece)), own & pieces(piece), capturers);
        }
        if cheapest == Piece::King {
            return (side == us) != any(attackers - own);
        }
        shortfall = see_value(cheapest as usize) + 1 - shortfall;
        if shortfall <= 0 {
            return side == us;
        }
        occupied ^= BitBoard(capturers.0 & capturers.0.wrapping_neg());
        side = !side;
    }
}
