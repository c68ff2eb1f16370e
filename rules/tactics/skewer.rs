//! Skewers: a piece had to move, and could not without giving up the one behind it.

use super::line::{Gain, Line};
use super::threat::{capture_value, capture_value_without, has_safe_move, piece_behind, threat_to};
use super::{Finding, Motif};
use crate::Piece;
use crate::measures::value_on;

pub fn skewer(line: &Line, gain: &Gain) -> Option<Finding> {
    gain.victim()?;
    let (ply, reply) = line.previous_turn(&gain.ply)?;
    let (position, slider, front) = (ply.after, ply.to(), reply.mv.from);
    let (behind, victim) = (piece_behind(position, slider, front)?, line.victim_square(gain, &ply)?);
    let behind_falls = victim == behind && (gain.ply.mv.from, gain.ply.mv.to) == (slider, behind);
    // The piece in front may sell itself as dearly as it can instead.
    let is_desperado = victim == front
        && reply.captured().is_some()
        && !ply.gives_check()
        && value_on(position.board(), front) > value_on(position.board(), slider)
        && position.board().piece_on(behind) != Some(Piece::Pawn)
        && capture_value_without(position, slider, behind, front) > 0
        && has_safe_move(position, front);
    // With the lesser piece in front it would be a pin.
    let has_to_move = position.attacks_from(slider).has(front)
        && capture_value(position, slider, front) > 0
        && value_on(position.board(), front) >= value_on(position.board(), behind);
    let was_hanging = threat_to(ply.before, victim) >= gain.profit;
    ((behind_falls || is_desperado) && has_to_move && !was_hanging)
        .then(|| ply.shows(Motif::Skewer { front, behind }))
}
