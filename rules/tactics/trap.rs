//! Trapped pieces: the victim was free to move, but had no safe square.

use super::line::{Gain, Line};
use super::pin::Pin;
use super::threat::{has_safe_move, threat_to};
use super::{Finding, Motif};
use crate::Piece;

pub fn trapped_piece(line: &Line, gain: &Gain) -> Option<Finding> {
    if gain.victim()? == Piece::Pawn {
        return None;
    }
    line.moves_before(gain.ply.index).find_map(|ply| {
        let target = line.victim_square(gain, &ply)?;
        let is_attacked = threat_to(ply.after, target) > threat_to(ply.before, target);
        let may_move =
            !ply.gives_check() && !Pin::of(ply.after, target).is_some_and(|pin| pin.is_absolute(ply.after));
        let stays_attacked = line.moves_between(&ply, &gain.ply).all(|later| {
            line.victim_square(gain, &later).is_some_and(|square| threat_to(later.after, square) > 0)
        });
        (is_attacked && may_move && stays_attacked && !has_safe_move(ply.after, target))
            .then(|| ply.shows(Motif::TrappedPiece { target }))
    })
}
