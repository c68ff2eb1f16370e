//! Attraction: a piece was made to capture on a square where the next move could hit it.

use super::line::{Gain, Line};
use super::threat::{piece_behind, threat_to};
use super::{Finding, Motif, Ply};
use crate::Piece;

pub fn attraction(line: &Line, gain: &Gain) -> Option<Finding> {
    line.moves_through(&gain.ply).find_map(|hit| {
        let (bait, reply) = line.previous_turn(&hit)?;
        let works = match reply.piece() {
            Piece::King => hit.gives_check() && (gain.is_mate() || line.only_checks_between(&hit, &gain.ply)),
            Piece::Pawn => false,
            _ => is_caught(line, gain, &reply, &hit),
        };
        (reply.captures_on(bait.to()) && works)
            .then(|| bait.shows(Motif::Attraction { victim: reply.mv.from }))
    })
}

/// The drawn piece is attacked, or stands behind what is, and it falls next. To take it at once is a mere exchange.
fn is_caught(line: &Line, gain: &Gain, reply: &Ply, hit: &Ply) -> bool {
    let (square, position) = (reply.to(), hit.after);
    let mut attacked = position.attacks_from(hit.to()).into_iter();
    let is_hit = threat_to(position, square) > threat_to(hit.before, square)
        || attacked.any(|front| piece_behind(position, hit.to(), front) == Some(square));
    gain.ply.index == hit.index + 2 && line.victim_square(gain, hit) == Some(square) && is_hit
}
