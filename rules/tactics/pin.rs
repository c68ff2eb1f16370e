//! Pins: the victim could not leave, or a defender could not capture, because of what stood behind it.

use cozy_chess::{get_line_rays, get_pawn_quiets};

use super::line::{Gain, Line};
use super::threat::{capture_value, piece_behind, threat_to, value_on};
use super::{Finding, Motif, Ply};
use crate::exchange::{exchange_value, gain_on};
use crate::{Move, Piece, Position, Square};

#[derive(Clone, Copy)]
pub struct Pin {
    pinner: Square,
    pinned: Square,
    behind: Square,
    /// What leaving the line would cost, in pawns.
    cost: i32,
}

impl Pin {
    /// The costliest pin of the piece on a square, against the king or a more valuable piece.
    pub fn of(position: &Position, pinned: Square) -> Option<Self> {
        let (owner, _) = position.piece_on(pinned)?;
        let pins = position.attackers(pinned, !owner).into_iter().filter_map(|pinner| {
            let behind = piece_behind(position, pinner, pinned)?;
            let others = position.board().occupied() - pinned.bitboard();
            let is_guarded = !position.attackers_through(behind, owner, others).is_empty();
            let cost = value_on(position, behind) - if is_guarded { value_on(position, pinner) } else { 0 };
            let is_pin = cost > 0 && value_on(position, behind) > value_on(position, pinned);
            is_pin.then_some(Self { pinner, pinned, behind, cost })
        });
        pins.max_by_key(|pin| pin.cost)
    }

    pub fn is_absolute(&self, position: &Position) -> bool {
        position.board().piece_on(self.behind) == Some(Piece::King)
    }

    fn allows(&self, to: Square) -> bool {
        get_line_rays(self.pinner, self.behind).has(to)
    }

    fn motif(&self) -> Motif {
        Motif::Pin { pinner: self.pinner, pinned: self.pinned, behind: self.behind }
    }
}

pub fn pin(line: &Line, gain: &Gain) -> Option<Finding> {
    let victim = line.moves_before(gain.ply.index).find_map(|ply| pinned_victim(line, gain, &ply));
    victim.or_else(|| line.moves_through(&gain.ply).find_map(|ply| pinned_defender(line, gain, &ply)))
}

/// The move attacks the victim or pins it, and but for the pin it would get away.
fn pinned_victim(line: &Line, gain: &Gain, ply: &Ply) -> Option<Finding> {
    let victim = line.victim_square(gain, ply)?;
    let pin = Pin::of(ply.after, victim)?;
    let threat = threat_to(ply.after, victim);
    let is_new_threat = threat > threat_to(ply.before, victim) && !ply.gives_check();
    let is_held = pin.cost >= threat.min(gain.profit) && pin.allows(gain.ply.captured_square()?);
    let lasts = line.stays(pin.pinner, ply, &gain.ply) || gain.ply.to() == pin.pinner;
    (is_new_threat && is_held && lasts && has_escape(ply.after, &pin)).then(|| ply.shows(pin.motif()))
}

/// Whether the pinned piece has a safe square off the line.
fn has_escape(position: &Position, pin: &Pin) -> bool {
    let Some((owner, piece)) = position.piece_on(pin.pinned) else { return false };
    let (board, attacks) = (position.board(), position.attacks_from(pin.pinned));
    let reach = match piece {
        Piece::Pawn => {
            get_pawn_quiets(pin.pinned, owner, board.occupied()) | (attacks & board.colors(!owner))
        }
        _ => attacks - board.colors(owner),
    };
    let others = board.occupied() - pin.pinned.bitboard();
    reach.into_iter().filter(|&to| !pin.allows(to)).any(|to| {
        let attackers = position.attackers_through(to, !owner, others);
        let is_guarded = !position.attackers_through(to, owner, others).is_empty();
        let worth = value_on(position, pin.pinned);
        value_on(position, to) >= worth
            || attackers.into_iter().all(|from| is_guarded && value_on(position, from) >= worth)
    })
}

/// The move lands where, but for a pin, a defender would take it to good effect.
fn pinned_defender(line: &Line, gain: &Gain, ply: &Ply) -> Option<Finding> {
    let (position, to) = (ply.after, ply.to());
    // Taking the moved piece would be no answer to a check by another.
    if !position.board().checkers().is_subset(to.bitboard()) {
        return None;
    }
    let defenders = position.attackers(to, position.side_to_move());
    let pins = defenders.into_iter().filter_map(|defender| Pin::of(position, defender));
    let pin = pins.filter(|pin| !pin.allows(to)).find(|pin| {
        if pin.is_absolute(position) {
            return position.is_checkmate()
                || capture_value(position, pin.pinned, to) > gain_on(position, to);
        }
        ply.index + 2 >= gain.ply.index && fails_by_relative_pin(line, gain, ply, pin)
    })?;
    Some(ply.shows(pin.motif()))
}

/// The capture is legal and looks good, but it costs more than it takes, and no other defender can step in.
fn fails_by_relative_pin(line: &Line, gain: &Gain, ply: &Ply, pin: &Pin) -> bool {
    let (position, to) = (ply.after, ply.to());
    let capture = Move { from: pin.pinned, to, promotion: None };
    if !position.is_legal(capture) {
        return false;
    }
    let taken = exchange_value(position, capture);
    let punishment = Move { from: pin.pinner, to: pin.behind, promotion: None };
    let next = position.after(capture);
    let is_punished =
        next.is_legal(punishment) && exchange_value(&next, punishment) >= value_on(position, to);
    let mut others = (position.attackers(to, position.side_to_move()) - pin.pinned.bitboard()).into_iter();
    let is_alone = others.all(|from| capture_value(position, from, to) <= 0);
    let is_what_wins = match line.reply_to(ply) {
        Some(reply) if reply.mv == capture => gain.ply.mv == punishment,
        Some(reply) if reply.captures_on(to) => false,
        _ => ply.index == gain.ply.index || gain.ply.mv.from == to,
    };
    taken > 0 && is_punished && is_alone && is_what_wins
}
