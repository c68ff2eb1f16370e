//! Discovered attacks and double checks: one move made two threats, by opening a line for another piece.

use super::line::{Gain, Line};
use super::threat::{capture_value, threat_to};
use super::{Finding, Motif, Ply};
use crate::exchange::gain_on;
use crate::{Piece, Square};

pub fn double_check(line: &Line, gain: &Gain) -> Option<Finding> {
    let is_double =
        |ply: &Ply| ply.after.board().checkers().len() > 1 && line.only_checks_between(ply, &gain.ply);
    Some(line.moves_through(&gain.ply).find(is_double)?.shows(Motif::DoubleCheck))
}

pub fn discovered_attack(line: &Line, gain: &Gain) -> Option<Finding> {
    line.moves_through(&gain.ply).find_map(|ply| {
        let (attacker, target) = discoveries(&ply).into_iter().find(|&(attacker, target)| {
            if ply.after.board().piece_on(target) == Some(Piece::King) {
                // A double check has its own name.
                return ply.after.board().checkers().len() == 1 && line.only_checks_between(&ply, &gain.ply);
            }
            target_falls(line, gain, &ply, attacker, target) || buys_time(line, gain, &ply, attacker, target)
        })?;
        Some(ply.shows(Motif::DiscoveredAttack { attacker, target }))
    })
}

/// The attacks that a move uncovers, each as attacker and target. A check comes first.
fn discoveries(ply: &Ply) -> Vec<(Square, Square)> {
    let (mover, board) = (ply.mover(), ply.after.board());
    let mut found = Vec::new();
    for attacker in board.colors(mover) & ply.before.board().colors(mover) {
        let uncovered = ply.after.attacks_from(attacker) - ply.before.attacks_from(attacker);
        found.extend((uncovered & board.colors(!mover)).into_iter().map(|target| (attacker, target)));
    }
    // After castling, king and rook may stand on each other's squares.
    found.retain(|_| !ply.before.is_castling(ply.mv));
    found.sort_by_key(|&(_, target)| target != board.king(!mover));
    found
}

fn target_falls(line: &Line, gain: &Gain, ply: &Ply, attacker: Square, target: Square) -> bool {
    if ply.index == gain.ply.index || line.victim_square(gain, ply) != Some(target) {
        return false;
    }
    let is_taken = (gain.ply.mv.from, gain.ply.mv.to) == (attacker, target)
        && line.stays(target, ply, &gain.ply)
        && line.stays(attacker, ply, &gain.ply);
    // The target may take the attacker first, and be taken back.
    let is_traded = gain.ply.index == ply.index + 2 && gain.ply.to() == attacker;
    (is_taken || is_traded) && threat_to(ply.before, target) < gain.profit
}

/// The target has to be saved, so the moved piece wins something: a second target, or a guarded piece that it took.
fn buys_time(line: &Line, gain: &Gain, ply: &Ply, attacker: Square, target: Square) -> bool {
    let threat = capture_value(ply.after, attacker, target);
    if threat < gain.profit.min(3) || threat <= threat_to(ply.before, target) || ply.gives_check() {
        return false;
    }
    if ply.index == gain.ply.index {
        let recapture = gain_on(ply.after, ply.to());
        return recapture >= (ply.material() - 1).max(1)
            && threat >= recapture
            && line.reply_to(ply).is_some_and(|reply| !reply.captures_on(ply.to()));
    }
    let is_new = line.victim_square(gain, ply).is_some_and(|victim| {
        ply.after.attacks_from(ply.to()).has(victim) && threat_to(ply.before, victim) < gain.profit
    });
    gain.ply.index == ply.index + 2 && gain.ply.mv.from == ply.to() && is_new
}
