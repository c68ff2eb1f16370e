//! Removing a defender: the winning move works because a guard of its square was taken, drawn away or cut off.

use cozy_chess::get_between_rays;

use super::line::{Gain, Line};
use super::threat::{capture_value_of, forces, threat_to};
use super::{Finding, Motif, Ply};
use crate::exchange::gain_on;
use crate::{BitBoard, Piece, Square};

pub fn capturing_defender(line: &Line, gain: &Gain) -> Option<Finding> {
    key_moves(line, gain).find_map(|key| {
        let (ply, reply) = line.previous_turn(&key)?;
        let (defender, guarded) = (ply.captured_square()?, key.to());
        // What an attack picks up for nothing on its way to mate or promotion is not the point of it.
        let is_in_passing = if gain.is_mate() {
            !reply.captures_on(ply.to())
        } else {
            key.mv.from == ply.to() && key.captured().is_none()
        };
        (!is_in_passing && is_open(&key, defender) && was_needed(line, gain, &ply, &key, defender))
            .then(|| ply.shows(Motif::CapturingDefender { guarded }))
    })
}

pub fn deflection(line: &Line, gain: &Gain) -> Option<Finding> {
    key_moves(line, gain).find_map(|key| {
        let (ply, reply) = line.previous_turn(&key)?;
        let (defender, guarded) = (reply.mv.from, key.to());
        let has_left = reply.to() != guarded && !key.after.attacks_from(reply.to()).has(guarded);
        // A king that flees from check to check leaves empty squares behind it, and that is just a hunt.
        let is_hunt =
            reply.piece() == Piece::King && !reply.captures_on(ply.to()) && key.captured().is_none();
        (has_left
            && !is_hunt
            && forces(&ply, &reply)
            && is_open(&key, defender)
            && was_needed(line, gain, &ply, &key, defender))
        .then(|| ply.shows(Motif::Deflection { defender, guarded }))
    })
}

pub fn interference(line: &Line, gain: &Gain) -> Option<Finding> {
    key_moves(line, gain).find_map(|key| {
        let (ply, reply) = line.previous_turn(&key)?;
        let guarded = key.to();
        let is_hunt = reply.piece() == Piece::King && gain.is_mate();
        let forced_block =
            if forces(&ply, &reply) && !is_hunt { reply.to().bitboard() } else { BitBoard::EMPTY };
        let blocks = ply.to().bitboard() | forced_block;
        let defender = ply.before.attackers(guarded, !line.winner()).into_iter().find(|&defender| {
            let between = blockers(&key, defender);
            let is_cut_off = !between.is_empty() && between.is_subset(blocks);
            is_cut_off
                && line.stays(defender, &ply, &key)
                && defender != ply.to()
                && was_needed(line, gain, &ply, &key, defender)
        })?;
        Some(ply.shows(Motif::Interference { defender, guarded }))
    })
}

/// The move that gains, and for a mate also the checks that lead to it.
fn key_moves<'a>(line: &Line<'a>, gain: &Gain) -> impl Iterator<Item = Ply<'a>> + use<'a> {
    let count = if gain.is_mate() { usize::MAX } else { 1 };
    let last = gain.ply.index;
    line.moves_through(&gain.ply)
        .rev()
        .take(count)
        .take_while(move |ply| ply.index == last || ply.gives_check())
}

/// What stands between a square and that of the key move, once it is made.
fn blockers(key: &Ply, defender: Square) -> BitBoard {
    get_between_rays(defender, key.to()) & key.after.board().occupied()
}

fn is_open(key: &Ply, defender: Square) -> bool {
    blockers(key, defender).is_empty()
}

/// Whether the piece on `defender` guarded the key move's square before `ply`, and would have refuted that move.
fn was_needed(line: &Line, gain: &Gain, ply: &Ply, key: &Ply, defender: Square) -> bool {
    let (guarded, Some(guard)) = (key.to(), ply.before.piece_on(defender)) else { return false };
    // It may guard through the piece that makes the key move, as a rook does behind a passed pawn.
    let occupied = ply.before.board().occupied() - (key.mv.from.bitboard() - defender.bitboard());
    let guards = ply.before.attackers_through(guarded, guard.0, occupied).has(defender);
    if !guards || guarded == ply.to() || !line.stays(guarded, ply, key) {
        return false;
    }
    if key.after.is_checkmate() && guard.1 != Piece::King {
        return key.after.board().checkers() == guarded.bitboard();
    }
    let was_hanging =
        key.captured().is_some() && !key.gives_check() && threat_to(ply.before, guarded) >= key.material();
    let recapture = capture_value_of(key.after, guard, defender, guarded);
    let refutes =
        recapture > gain_on(key.after, guarded) && (gain.is_mate() || recapture >= key.material() - 1);
    !was_hanging && refutes
}
