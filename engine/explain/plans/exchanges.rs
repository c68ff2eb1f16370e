//! Exchanges that a side seeks: its piece takes an equal one and is taken back, or goes to meet one.

use lucena::exchange::is_en_prise;
use lucena::measures::{lead, value};
use lucena::{Piece, Position, Square};

use super::candidate::{Aim, Candidate, Motive};
use super::journey::Journey;
use crate::explain::board::{has_bishop_pair, is_hemmed_in, outposts, pawns};

pub fn propose(journey: &Journey) -> Option<Candidate> {
    let (start, approach) = (journey.line.start(), journey.free_steps());
    let (steps, target) = takes(journey, approach).or_else(|| offers(journey, approach))?;
    let (theirs, on_board) = (start.board().piece_on(target)?, journey.on_board(steps)?);
    let motive = motive(journey, target, &on_board);
    // A bad bishop is worth a longer journey.
    let max_approach = if motive == Some(Motive::BadBishop) { 2 } else { 1 };
    // Knight for knight and rook for rook change nothing in themselves.
    let matters =
        motive.is_some() || theirs != journey.piece || matches!(theirs, Piece::Bishop | Piece::Queen);
    let is_sought = approach <= max_approach && !is_en_prise(start, journey.origin);
    if value(theirs) == value(journey.piece) && matters && is_sought {
        Some(journey.candidate(steps, Aim::Exchange { target, motive }))
    } else {
        None
    }
}

/// The count of the piece's moves up to its capture, and the square of what it takes.
fn takes(journey: &Journey, approach: usize) -> Option<(usize, Square)> {
    let ply = *journey.plies.get(approach)?;
    let target = journey.line.moves()[ply].to;
    if starts_exchange(journey, ply) && journey.has_stayed(target, ply) {
        Some((approach + 1, target))
    } else {
        None
    }
}

/// The count of the piece's moves up to the square where it is taken at once, and the square of what takes it.
fn offers(journey: &Journey, approach: usize) -> Option<(usize, Square)> {
    let ply = *journey.plies[..approach].last()?;
    let (mv, reply) = (journey.line.moves()[ply], *journey.line.moves().get(ply + 1)?);
    if reply.to == mv.to && starts_exchange(journey, ply + 1) && journey.has_stayed(reply.from, ply) {
        Some((approach, reply.from))
    } else {
        None
    }
}

/// Whether a ply captures, does not follow a capture, and is answered by a recapture.
fn starts_exchange(journey: &Journey, ply: usize) -> bool {
    let (positions, moves) = (journey.line.positions(), journey.line.moves());
    let captures = |ply: usize| positions[ply].captured_by(moves[ply]).is_some();
    let is_taken_back = moves.get(ply + 1).is_some_and(|reply| reply.to == moves[ply].to);
    captures(ply) && is_taken_back && (ply == 0 || !captures(ply - 1))
}

/// `on_board` is the position after the piece's own moves.
fn motive(journey: &Journey, target: Square, on_board: &Position) -> Option<Motive> {
    let (board, side) = (journey.line.start().board(), journey.side);
    let (is_own_bishop, theirs) = (journey.piece == Piece::Bishop, board.piece_on(target)?);
    let has_taken = on_board.board().color_on(target) == Some(side);
    if is_own_bishop && is_hemmed_in(board, side, journey.origin) {
        Some(Motive::BadBishop)
    } else if theirs == Piece::Knight && outposts(board, !side).has(target) {
        Some(Motive::Outpost)
    } else if has_taken && recapture_doubles_pawns(on_board, target) {
        Some(Motive::DoublesPawns)
    } else if !is_own_bishop && theirs == Piece::Bishop && has_bishop_pair(board, !side) {
        Some(Motive::BishopPair)
    } else if lead(board, side) >= 2 {
        Some(Motive::MaterialLead)
    } else {
        None
    }
}

/// Whether only pawns can take back, and on a file where the side has one already.
fn recapture_doubles_pawns(position: &Position, square: Square) -> bool {
    let side = position.side_to_move();
    let (own, takers) = (pawns(position.board(), side), position.attackers(square, side));
    !takers.is_empty() && takers.is_subset(own) && !own.is_disjoint(square.file().bitboard())
}
