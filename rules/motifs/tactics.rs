//! The motifs that work on the men that are won: forks, pins, skewers and their kin.

use cozy_chess::{get_between_rays, get_line_rays};

use super::combination::{Combination, Ply, Round, Sighting};
use super::material::{self, is_en_prise, is_undefended, value, value_on};
use crate::{Color, Piece, Position, Rank, Square};

/// From a safe square, one man threatens two pieces, or a piece and the king. The greatest target is first.
pub fn fork(line: &Combination) -> Option<Sighting> {
    line.rounds().find_map(|round @ Round { first, .. }| {
        let (position, square) = (first.after, first.to());
        let board = position.board();
        let attacked =
            (position.attacks_from(square) & board.colors(!first.mover())) - board.pieces(Piece::Pawn);
        let is_threatened = |&target: &Square| {
            value_on(board, target) > value(first.piece())
                || (is_undefended(position, target) && !position.attacks_from(target).has(square))
        };
        let mut targets: Vec<Square> = attacked.into_iter().filter(is_threatened).collect();
        targets.sort_by_key(|&target| -value_on(board, target));
        (first.piece() != Piece::King && !is_en_prise(position, square) && targets.len() >= 2)
            .then(|| round.sighting(square, targets))
    })
}

/// The first move takes an undefended piece, not as one half of a trade, and keeps it.
pub fn hanging_piece(line: &Combination) -> Option<Sighting> {
    let first = line.blow(0);
    let taken = first.captured().filter(|&piece| piece != Piece::Pawn)?;
    let is_trade = line.provocation().is_some_and(|mistake| {
        mistake.to() == first.to() && mistake.captured().is_some_and(|lost| value(lost) >= value(taken))
    });
    let lead = |ply: Ply| material::lead(ply.after.board(), line.attacker());
    let keeps_it = line.rounds().next().is_none_or(|round| lead(round.second) >= lead(first));
    (is_undefended(first.before, first.to()) && !is_trade && keeps_it).then(|| Sighting {
        step: 0,
        agent: first.to(),
        targets: Vec::new(),
    })
}

/// Even after moving again, the attacker is two pawns or more worse off than at the start. The agent is the
/// man that the reply takes.
pub fn sacrifice(line: &Combination) -> Option<Sighting> {
    let lead = |position: &Position| material::lead(position.board(), line.attacker());
    let round = line.rounds().find(|round| lead(round.second.after) <= lead(line.start()) - 2)?;
    line.rounds()
        .all(|round| round.reply.mv.promotion.is_none())
        .then(|| round.sighting(round.reply.to(), []))
}

/// A man steps off a line, and the one behind it gives check or captures along that line.
pub fn discovered_attack(line: &Combination) -> Option<Sighting> {
    let check = line.find_blow(|ply| {
        let board = ply.after.board();
        let checker = board.checkers().next_square().filter(|_| !board.checkers().has(ply.to()))?;
        Some((checker, vec![board.king(!ply.mover())]))
    });
    let capture = line
        .rounds()
        .filter(|round| round.second.captured().is_some())
        .take_while(|round| round.reply.to() != round.second.to())
        .find(|Round { first, second, .. }| {
            second.path().has(first.mv.from) && ![second.mv.from, second.to()].contains(&first.to())
        })
        .map(|round| round.sighting(round.second.mv.from, [round.second.to()]));
    check.into_iter().chain(capture).min_by_key(|sighting| sighting.step)
}

pub fn double_check(line: &Combination) -> Option<Sighting> {
    line.find_blow(|ply| {
        let board = ply.after.board();
        (board.checkers().len() > 1).then(|| (ply.to(), vec![board.king(!ply.mover())]))
    })
}

/// A man steps out of an attack along a line, and the lesser one behind it falls. The front one is first.
pub fn skewer(line: &Combination) -> Option<Sighting> {
    let round = line.rounds().find(|Round { reply, second, .. }| {
        second.captured().is_some_and(|taken| value(taken) < value(reply.piece()))
            && second.path().has(reply.mv.from)
            && reply.to() != second.to()
            && is_en_prise(second.before, second.to())
            && !second.after.is_checkmate()
    })?;
    Some(round.sighting(round.second.mv.from, [round.reply.mv.from, round.second.to()]))
}

/// A man that is pinned to its king cannot take what it attacks, or cannot run from what attacks it. The
/// targets are that man and the king.
pub fn pin(line: &Combination) -> Option<Sighting> {
    line.find_blow(|ply| {
        let king = ply.after.board().king(!ply.mover());
        let (pinner, pinned) = pins_to(ply.after, king, ply.mover())
            .find(|&(pinner, pinned)| pin_tells(ply.after, pinner, pinned, ply.mover()))?;
        Some((pinner, vec![pinned, king]))
    })
}

/// A man stands before a greater one that is not the king, and is taken there by the next move or the one
/// after. The targets are those two.
pub fn relative_pin(line: &Combination) -> Option<Sighting> {
    line.rounds().find_map(|round @ Round { first, step, .. }| {
        let (position, board) = (first.after, first.after.board());
        let behind = board.colors(!first.mover()) & (board.pieces(Piece::Queen) | board.pieces(Piece::Rook));
        behind.into_iter().find_map(|shielded| {
            let (pinner, pinned) = pins_to(position, shielded, first.mover()).find(|&(pinner, pinned)| {
                let takes_it = |ply: Ply| ply.to() == pinned && ply.captured() == board.piece_on(pinned);
                value_on(board, shielded) > value_on(board, pinner).max(value_on(board, pinned))
                    && board.piece_on(pinned) != Some(Piece::Pawn)
                    && position.attacks_from(first.to()).has(pinned)
                    && line.blows().skip(step + 1).take(2).any(takes_it)
            })?;
            Some(round.sighting(pinner, [pinned, shielded]))
        })
    })
}

/// Each line piece of the attacker's with the one enemy man between it and `shielded`.
fn pins_to(position: &Position, shielded: Square, attacker: Color) -> impl Iterator<Item = (Square, Square)> {
    let board = position.board();
    material::aimed_at(board, shielded, attacker).into_iter().filter_map(move |pinner| {
        let between = get_between_rays(pinner, shielded) & board.occupied();
        let pinned = (between & board.colors(!attacker)).next_square()?;
        (between.len() == 1).then_some((pinner, pinned))
    })
}

fn pin_tells(position: &Position, pinner: Square, pinned: Square, attacker: Color) -> bool {
    let board = position.board();
    let worth = |square| value_on(board, square);
    let off_the_line = position.attacks_from(pinned) - get_line_rays(pinner, pinned);
    let mut spared = (off_the_line & board.colors(attacker)).into_iter();
    let could_have_run =
        board.piece_on(pinned) != Some(Piece::Pawn) && !off_the_line.is_subset(board.colors(!attacker));
    let is_lost =
        is_undefended(position, pinned) && !position.attacks_from(pinned).has(pinner) && could_have_run;
    spared.any(|man| worth(man) > worth(pinned) || is_undefended(position, man))
        || worth(pinned) > worth(pinner)
        || is_lost
}

/// A piece under attack has no safe square, and is taken where it stands or where it runs.
pub fn trapped_piece(line: &Combination) -> Option<Sighting> {
    line.rounds().find_map(|round @ Round { first, reply, second, .. }| {
        let square = if reply.to() == second.to() { reply.mv.from } else { second.to() };
        let (position, board) = (first.after, first.after.board());
        let worth = value(second.captured().filter(|&piece| piece != Piece::Pawn)?);
        let escapes = |mv| {
            position.captured_by(mv).is_some_and(|taken| value(taken) >= worth)
                || !is_en_prise(&position.after(mv), mv.to)
        };
        let is_trapped = !position.in_check()
            && !board.pinned().has(square)
            && is_en_prise(position, square)
            && !position.legal_moves().into_iter().filter(|mv| mv.from == square).any(escapes);
        is_trapped.then(|| round.sighting(first.to(), [square]))
    })
}

/// A check comes before a capture that was there to be made at once. The target is the man that is taken.
pub fn intermezzo(line: &Combination) -> Option<Sighting> {
    let round = line.rounds().find(|Round { first, reply, second, .. }| {
        first.gives_check()
            && second.captured().is_some_and(|taken| taken != Piece::Pawn)
            && first.before.is_legal(second.mv)
            && first.before.captured_by(second.mv) == second.captured()
            && ![first.to(), reply.to()].contains(&second.to())
    })?;
    Some(round.sighting(round.first.to(), [round.second.to()]))
}

pub fn promotion(line: &Combination) -> Option<Sighting> {
    line.find_blow(|ply| ply.mv.promotion.map(|_| (ply.to(), Vec::new())))
}

/// A pawn reaches one of the last two ranks.
pub fn advanced_pawn(line: &Combination) -> Option<Sighting> {
    line.find_blow(|ply| pushes_pawn_to(ply, Rank::Seventh).then(|| (ply.to(), Vec::new())))
}

/// Before the last move, one that neither checks, captures, attacks nor pushes a far pawn.
pub fn quiet_move(line: &Combination) -> Option<Sighting> {
    let round = line.rounds().find(|Round { first, .. }| {
        let enemies = first.after.board().colors(!first.mover());
        let is_forcing = first.before.in_check() || first.gives_check() || first.captured().is_some();
        !(is_forcing || pushes_pawn_to(*first, Rank::Sixth))
            && first.piece() != Piece::King
            && first.after.attacks_from(first.to()).is_disjoint(enemies)
    })?;
    Some(round.sighting(round.first.to(), []))
}

fn pushes_pawn_to(ply: Ply, rank: Rank) -> bool {
    ply.piece() == Piece::Pawn && ply.to().rank().relative_to(ply.mover()) >= rank
}
