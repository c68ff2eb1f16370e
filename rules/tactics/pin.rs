//! Pins: the victim could not leave, or a defender could not capture, because of what stood behind it.

use cozy_chess::{get_between_rays, get_line_rays, get_pawn_quiets};

use super::line::{Gain, Line};
use super::threat::{capture_value, piece_behind, threat_to};
use super::{Finding, Motif, Ply};
use crate::exchange::{exchange_value, gain_on};
use crate::measures::{pieces, value_on};
use crate::{BitBoard, Move, Piece, Position, Square};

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
            let cost = value_on(position.board(), behind)
                - if is_guarded { value_on(position.board(), pinner) } else { 0 };
            let is_pin = cost > 0 && value_on(position.board(), behind) > value_on(position.board(), pinned);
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
    victim.or_else(|| {
        line.moves_before(line.end_of_exchange(&gain.ply)).find_map(|ply| pinned_defender(line, gain, &ply))
    })
}

/// The move attacks the victim or pins it, and but for the pin it would get away.
fn pinned_victim(line: &Line, gain: &Gain, ply: &Ply) -> Option<Finding> {
    gain.victim()?;
    let victim = line.victim_square(gain, ply)?;
    let pin = Pin::of(ply.after, victim)?;
    let threat = threat_to(ply.after, victim);
    let is_new = threat > threat_to(ply.before, victim) || Pin::of(ply.before, victim).is_none();
    // A loser who has to answer a check, or to take back, has no time to save even a piece that is free.
    let reply = line.reply_to(ply)?;
    let takes_back = ply.captured().is_some() && reply.captures_on(ply.to()) && reply.mv.from != victim;
    let is_new_threat = threat > 0 && is_new && !ply.gives_check() && !takes_back;
    let is_held = pin.cost >= threat.min(gain.profit) && pin.allows(gain.ply.captured_square()?);
    let lasts = line.stays(pin.pinner, ply, &gain.ply) || gain.ply.to() == pin.pinner;
    (is_new_threat && is_held && lasts && !safe_squares(ply.after, &pin).is_empty())
        .then(|| ply.shows(pin.motif()))
}

/// The squares off the line that the pinned piece could go to without loss, but for the pin.
fn safe_squares(position: &Position, pin: &Pin) -> BitBoard {
    let Some((owner, piece)) = position.piece_on(pin.pinned) else { return BitBoard::EMPTY };
    let (board, attacks) = (position.board(), position.attacks_from(pin.pinned));
    let reach = match piece {
        Piece::Pawn => {
            get_pawn_quiets(pin.pinned, owner, board.occupied()) | (attacks & board.colors(!owner))
        }
        _ => attacks - board.colors(owner),
    };
    let (others, worth) = (board.occupied() - pin.pinned.bitboard(), value_on(position.board(), pin.pinned));
    let is_safe = |&to: &Square| {
        let mut attackers = position.attackers_through(to, !owner, others).into_iter();
        let is_guarded = !position.attackers_through(to, owner, others).is_empty();
        value_on(position.board(), to) >= worth
            || attackers.all(|from| is_guarded && value_on(position.board(), from) >= worth)
    };
    reach.into_iter().filter(|&to| !pin.allows(to)).filter(is_safe).collect()
}

/// Whether the side in check could block it without loss, but for a pin.
pub fn prevents_block(position: &Position) -> bool {
    let (board, checkers) = (position.board(), position.board().checkers());
    let (Some(checker), 1) = (checkers.next_square(), checkers.len()) else { return false };
    let blocks = get_between_rays(checker, board.king(board.side_to_move()));
    let pinned = board.pinned() & board.colors(board.side_to_move());
    let mut pins = pinned.into_iter().filter_map(|square| Pin::of(position, square));
    pins.any(|pin| !safe_squares(position, &pin).is_disjoint(blocks))
}

/// Whether a piece that is pinned to its king would otherwise answer the move with a capture that wins something.
pub fn prevents_capture(ply: &Ply) -> bool {
    let (position, board) = (ply.after, ply.after.board());
    let pinned = board.pinned() & board.colors(board.side_to_move());
    pinned.into_iter().filter_map(|square| Pin::of(position, square)).any(|pin| {
        let mut prey = (position.attacks_from(pin.pinned) & exposed(ply)).into_iter();
        prey.any(|target| !pin.allows(target) && capture_value(position, pin.pinned, target) > 0)
    })
}

/// What the loser might want to capture after a move: the moved piece or pawn, or any piece. In check, the checker.
fn exposed(ply: &Ply) -> BitBoard {
    let board = ply.after.board();
    match board.checkers().len() {
        0 => (board.colors(ply.mover()) & pieces(board)) | ply.to().bitboard(),
        1 => board.checkers(),
        // No capture answers a double check.
        _ => BitBoard::EMPTY,
    }
}

/// After the move, a defender would capture to good effect, were it not pinned.
fn pinned_defender(line: &Line, gain: &Gain, ply: &Ply) -> Option<Finding> {
    let position = ply.after;
    let fails = |pin: &Pin, target: Square| {
        if !pin.is_absolute(position) {
            return target == ply.to()
                && ply.index + 2 >= gain.ply.index
                && fails_by_relative_pin(line, gain, ply, pin);
        }
        position.is_checkmate() || capture_value(position, pin.pinned, target) > gain_on(position, target)
    };
    let pin = exposed(ply).into_iter().find_map(|target| {
        let defenders = position.attackers(target, !line.winner()).into_iter();
        defenders
            .filter_map(|from| Pin::of(position, from))
            .find(|pin| !pin.allows(target) && fails(pin, target))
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
        next.is_legal(punishment) && exchange_value(&next, punishment) >= value_on(position.board(), to);
    let mut others = (position.attackers(to, position.side_to_move()) - pin.pinned.bitboard()).into_iter();
    let is_alone = others.all(|from| capture_value(position, from, to) <= 0);
    let is_what_wins = match line.reply_to(ply) {
        Some(reply) if reply.mv == capture => gain.ply.mv == punishment,
        Some(reply) if reply.captures_on(to) => false,
        _ => ply.index == gain.ply.index || gain.ply.mv.from == to,
    };
    taken > 0 && is_punished && is_alone && is_what_wins
}
