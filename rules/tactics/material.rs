//! The motifs that lie in what is taken, and when: hanging pieces, in-between moves, sacrifices and promotions.

use super::line::{Gain, Line};
use super::threat::{forces, threat_to};
use super::{Finding, Motif};
use crate::Piece;
use crate::exchange::exchange_value;
use crate::measures::value;

/// The least that counts as a sacrifice, in pawns: a rook for a minor piece.
const MIN_SACRIFICE: i32 = 2;

/// Only the first move counts: what hangs later was made to by another motif.
pub fn hanging_piece(line: &Line, gain: &Gain) -> Option<Finding> {
    let (ply, target) = (gain.ply, gain.ply.to());
    let is_free = ply.index == 0
        && ply.captured()? != Piece::Pawn
        && (ply.before.attackers(target, !line.winner()) | ply.after.attackers(target, !line.winner()))
            .is_empty();
    // It is a trade if the loser takes as much elsewhere.
    let is_kept = line.balance_after(3) >= ply.material() - 1 && (line.ends_in_mate() || line.net_gain() > 1);
    (is_free && is_kept).then(|| ply.shows(Motif::HangingPiece { target }))
}

pub fn intermezzo(line: &Line, gain: &Gain) -> Option<Finding> {
    let (ply, reply) = line.previous_turn(&gain.ply)?;
    let delayed = gain.ply.to();
    let was_there = gain.victim()? != Piece::Pawn
        && ply.to() != delayed
        && line.stays(delayed, &ply, &gain.ply)
        && ply.before.is_legal(gain.ply.mv)
        && exchange_value(ply.before, gain.ply.mv) >= gain.profit;
    // Later in a line, the only capture that everybody expects is a recapture.
    let is_expected = line.previous_turn(&ply).is_none_or(|(_, last)| last.captures_on(delayed));
    let takes_or_escapes =
        ply.captured().is_some() || (ply.gives_check() && threat_to(ply.before, ply.mv.from) > 0);
    // To win more than the delayed capture does is the main business, and nothing in between.
    let is_in_between = takes_or_escapes && line.profit(&ply) <= gain.profit && forces(&ply, &reply);
    (was_there && is_expected && is_in_between).then(|| ply.shows(Motif::Intermezzo { delayed }))
}

/// What the very next move wins back was not given up.
pub fn sacrifice(line: &Line, gain: &Gain) -> Option<Finding> {
    let ply = line.moves_before(gain.ply.index).find(|ply| {
        let Some(reply) = line.reply_to(ply) else { return false };
        let is_offered = reply.captures_on(ply.to()) || !ply.before.in_check();
        // A pawn that the loser promotes is no gift of the winner's.
        let promoted = reply.mv.promotion.map_or(0, |piece| value(piece) - 1);
        let balance = line.balance_after(ply.index + 3) + promoted;
        let cost = line.balance_after(ply.index).min(0) - balance;
        reply.captured().is_some() && is_offered && cost > 0 && balance <= -MIN_SACRIFICE
    })?;
    Some(ply.shows(Motif::Sacrifice))
}

pub fn promotion(line: &Line, gain: &Gain) -> Option<Finding> {
    Some(line.moves_through(&gain.ply).rev().find(|ply| ply.mv.promotion.is_some())?.shows(Motif::Promotion))
}
