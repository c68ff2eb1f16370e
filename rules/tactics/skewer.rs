//! Skewers: the victim stood behind a piece that had to move.

use super::line::{Gain, Line};
use super::threat::{capture_value, piece_behind, threat_to};
use super::{Finding, Motif};
use crate::measures::value_on;

pub fn skewer(line: &Line, gain: &Gain) -> Option<Finding> {
    gain.target()?;
    let (ply, reply) = line.previous_turn(&gain.ply)?;
    let (slider, front, behind) = (ply.to(), reply.mv.from, line.victim_square(gain, &ply)?);
    let is_in_line = ply.after.attacks_from(slider).has(front)
        && piece_behind(ply.after, slider, front) == Some(behind)
        && (gain.ply.mv.from, gain.ply.mv.to) == (slider, behind);
    // With the lesser piece in front it would be a pin.
    let has_to_move = capture_value(ply.after, slider, front) > 0
        && value_on(ply.after.board(), front) >= value_on(ply.after.board(), behind);
    let was_hanging = threat_to(ply.before, behind) >= gain.profit;
    (is_in_line && has_to_move && !was_hanging).then(|| ply.shows(Motif::Skewer { front, behind }))
}
