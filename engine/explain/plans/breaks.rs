//! Pawn breaks: a pawn advances until it attacks an enemy pawn.

use lucena::{Piece, Square};

use super::candidate::{Aim, Candidate};
use super::journey::Journey;
use crate::eval::geometry::{CENTER_4, ahead, forward, pawn_attacks};
use crate::explain::board::pawns;

const MAX_STEPS: usize = 3;

pub fn propose(journey: &Journey) -> Option<Candidate> {
    (1..=journey.free_steps().min(MAX_STEPS)).find_map(|steps| break_after(journey, steps))
}

fn break_after(journey: &Journey, steps: usize) -> Option<Candidate> {
    let (board, side, ply) = (journey.line.start().board(), journey.side, journey.plies[steps - 1]);
    let to = journey.line.moves()[ply].to;
    let targets = pawn_attacks(side, to.bitboard()) & pawns(board, !side);
    let is_fixed = |&target: &Square| forward(side, pawns(board, side)).has(target);
    let target = targets
        .into_iter()
        .filter(|&target| journey.has_stayed(target, ply))
        .max_by_key(|target| (is_fixed(target), CENTER_4.has(*target)))?;

    let path = ahead(side, journey.origin.bitboard()) - ahead(side, to.bitboard());
    let in_the_way = path & board.occupied();
    let can_make_way = board.colors(side) - board.pieces(Piece::Pawn);
    if in_the_way.len() > 1 || !in_the_way.is_subset(can_make_way) {
        return None;
    }
    Some(journey.candidate(steps, Aim::Break { target, blocker: in_the_way.next_square() }))
}
