//! The motifs that work on a defender: it is lured, drawn away, taken or cut off.

use cozy_chess::get_between_rays;

use super::combination::{Combination, Round, Sighting};
use super::material::{is_undefended, value};
use crate::Piece;

/// A man is offered to draw the king into a check, or a queen or a rook to where it is won. The agent is the
/// bait, and the target the man that takes it.
pub fn attraction(line: &Combination) -> Option<Sighting> {
    let round = line.rounds().find(|&Round { step, first, reply, second }| {
        let bait = first.to();
        let is_won = || step + 2 < line.length() && line.blow(step + 2).to() == bait;
        reply.to() == bait
            && second.after.attacks_from(second.to()).has(bait)
            && (reply.piece() == Piece::King || (value(reply.piece()) >= value(Piece::Rook) && is_won()))
    })?;
    Some(round.sighting(round.first.to(), [round.reply.mv.from]))
}

/// A check or an offer draws a man from a square that it guards, and the next move takes or promotes there.
/// The targets are that man and that square.
pub fn deflection(line: &Combination) -> Option<Sighting> {
    let round = line.rounds().find(|Round { first, reply, second, .. }| {
        let prize = second.to();
        let promotes = second.mv.promotion.is_some();
        let guards = |position: &crate::Position, man| {
            position.attacks_from(man).has(prize)
                || (promotes && position.attacks_from(man).has(second.mv.from))
        };
        // A man that is worth more than its taker would have fallen with its guard in place.
        second.captured().map_or(promotes, |taken| value(taken) <= value(second.piece()))
            && ![first.to(), reply.to()].contains(&prize)
            && (reply.to() == first.to() || first.gives_check())
            && guards(reply.before, reply.mv.from)
            && !reply.after.attacks_from(reply.to()).has(prize)
    })?;
    Some(round.sighting(round.first.to(), [round.reply.mv.from, round.second.to()]))
}

/// A man is taken, and then the one that it guarded, which is the target.
pub fn capturing_defender(line: &Combination) -> Option<Sighting> {
    let round = line.rounds().find(|round @ Round { first, second, .. }| {
        first.captured().is_some()
            && first.before.attacks_from(first.to()).has(second.to())
            && second.mv.from != first.to()
            && reaps_the_unguarded(round)
    })?;
    Some(round.sighting(round.first.to(), [round.second.to()]))
}

/// A man comes between a defender and what it guards, which is then taken. The targets are those two.
pub fn interference(line: &Combination) -> Option<Sighting> {
    line.rounds().filter(reaps_the_unguarded).find_map(|round @ Round { first, reply, second, .. }| {
        let prize = second.to();
        let guard = first.before.attackers(prize, reply.mover()).into_iter().find(|&guard| {
            let between = get_between_rays(guard, prize) & second.after.board().occupied();
            first.before.piece_on(guard) == second.before.piece_on(guard)
                && (between.has(first.to()) || between.has(reply.to()))
        })?;
        second.captured().map(|_| round.sighting(first.to(), [guard, prize]))
    })
}

/// Whether the round's second move mates, or takes a man that has stood still and now has no guard.
fn reaps_the_unguarded(Round { reply, second, .. }: &Round) -> bool {
    let takes_for_nothing = second.captured().is_some_and(|taken| value(taken) <= value(second.piece()))
        && is_undefended(second.before, second.to());
    reply.to() != second.to() && (takes_for_nothing || second.after.is_checkmate())
}
