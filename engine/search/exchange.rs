//! Static exchange evaluation: who comes out ahead if both sides keep taking on one square.

use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks, get_rook_moves};
use lucena::{BitBoard, Board, Color, Move, Piece};

use super::moves::{Candidate, Packed, en_passant_square};
use super::params::EXCHANGE_VALUE as VALUE;
use crate::eval::geometry::{any, forward};

/// Whether a legal move gains material by force of the exchanges on its square.
pub fn wins_material(board: &Board, mv: Move) -> bool {
    gains_at_least(board, Candidate::new(board, mv.into()), 1)
}

/// Whether the move gains `threshold` or more, if each side takes with its least man or stops. Pins are ignored.
#[inline(always)]
pub fn gains_at_least(board: &Board, candidate: Candidate, threshold: i32) -> bool {
    let value = |kind: u8| VALUE[usize::from(kind) % VALUE.len()];
    let (mut gain, mut stake) = (i32::from(candidate.noisy) * value(candidate.victim), value(candidate.kind));
    if let Some(piece) = candidate.mv.promotion() {
        let took_nothing = !board.occupied().has(candidate.mv.to());
        gain += value(piece as u8) - stake * (1 + i32::from(took_nothing));
        stake = value(piece as u8);
    }
    gain >= threshold
        && (gain - stake >= threshold || wins_back(board, candidate.mv, threshold - (gain - stake)))
}

/// Whether the man that moves is safe, or its side can take back `shortfall` for it.
#[inline(never)]
fn wins_back(board: &Board, mv: Packed, mut shortfall: i32) -> bool {
    let (us, from, to) = (board.side_to_move(), mv.from(), mv.to());
    let mut occupied = board.occupied() - from.bitboard() - to.bitboard();
    if board.en_passant().is_some() && board.pieces(Piece::Pawn).has(from) {
        occupied -= forward(!us, en_passant_square(board) & to.bitboard());
    }
    let men = |piece| board.pieces(piece);
    let (diagonal, straight) = (men(Piece::Bishop) | men(Piece::Queen), men(Piece::Rook) | men(Piece::Queen));
    let pawns = |side: Color| get_pawn_attacks(to, !side) & board.colored_pieces(side, Piece::Pawn);
    let steppers = pawns(Color::White)
        | pawns(Color::Black)
        | (get_knight_moves(to) & men(Piece::Knight))
        | (get_king_moves(to) & men(Piece::King));

    // From here on, `shortfall` is what the side that has just taken lacks, should it lose the man that took.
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
