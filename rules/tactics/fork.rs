//! Forks: the victim could not be saved, since the same piece attacked something else too.

use super::line::{Gain, Line};
use super::threat::{capture_value, capture_value_without, has_safe_move, threat_to};
use super::{Finding, Motif, Ply};
use crate::exchange::gain_on;
use crate::measures::{pieces, value_on};
use crate::{BitBoard, Piece, Square};

pub fn fork(line: &Line, gain: &Gain) -> Option<Finding> {
    let victim_piece = gain.victim()?;
    line.moves_before(gain.ply.index).rev().find_map(|ply| {
        let victim = line.victim_square(gain, &ply)?;
        let mut targets = targets(&ply, victim_piece == Piece::Pawn);
        if targets == victim.bitboard() && has_safe_move(ply.after, victim) {
            targets |= guarded_by(&ply, victim);
        }
        let was_hanging = threat_to(ply.before, victim) >= capture_value(ply.after, ply.to(), victim);
        let is_fork = targets.len() > 1 && targets.has(victim) && !was_hanging;
        (is_fork && gain_on(ply.after, ply.to()) == 0 && falls_to_fork(line, gain, &ply, victim))
            .then(|| ply.shows(Motif::Fork { targets }))
    })
}

/// The king, and what the moved piece would take at a profit. Nobody gives up a piece to save a pawn, so pawns
/// count only where the victim is one.
pub fn targets(ply: &Ply, with_pawns: bool) -> BitBoard {
    let board = ply.after.board();
    let attacked = ply.after.attacks_from(ply.to()) & board.colors(board.side_to_move());
    let is_target = |&square: &Square| match board.piece_on(square) {
        Some(Piece::King) => true,
        Some(Piece::Pawn) if !with_pawns => false,
        _ => capture_value(ply.after, ply.to(), square) > 0,
    };
    attacked.into_iter().filter(is_target).collect()
}

/// The other attacked pieces that would fall if the victim, which guards them, went away.
fn guarded_by(fork: &Ply, victim: Square) -> BitBoard {
    let (position, board) = (fork.after, fork.after.board());
    let attacked = position.attacks_from(fork.to()) & board.colors(!fork.mover()) & pieces(board);
    let guarded = (attacked & position.attacks_from(victim)).into_iter();
    guarded.filter(|&square| capture_value_without(position, fork.to(), square, victim) > 0).collect()
}

/// The forker takes the victim where it stands. Or the victim falls on the next move in some other way, which may
/// be by giving itself up for a lesser forker.
fn falls_to_fork(line: &Line, gain: &Gain, fork: &Ply, victim: Square) -> bool {
    let forker = fork.to();
    if gain.ply.mv.from == forker
        && line.stays(forker, fork, &gain.ply)
        && line.stays(victim, fork, &gain.ply)
    {
        return true;
    }
    let is_exchange = gain.ply.to() == forker
        && value_on(fork.after.board(), victim) <= value_on(fork.after.board(), forker);
    gain.ply.index == fork.index + 2 && !is_exchange
}
