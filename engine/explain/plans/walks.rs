//! King walks: in an ending, the king heads for a pawn or for the centre.

use lucena::measures::distance;
use lucena::{BitBoard, Board, Color, Piece, Square};

use super::candidate::Purpose::{self, *};
use super::candidate::{Aim, Candidate};
use super::journey::Journey;
use crate::eval::geometry::{CENTER_4, CENTER_16, ahead, pawn_attacks, ranks};
use crate::explain::board::{is_ending, passed_pawns, pawns};

const MIN_STEPS: usize = 2;
const MAX_STEPS: usize = 4;

pub fn propose(journey: &Journey) -> Vec<Candidate> {
    let board = journey.line.start().board();
    if !is_ending(board) || !board.colored_pieces(!journey.side, Piece::Queen).is_empty() {
        return Vec::new();
    }
    (MIN_STEPS..=journey.free_steps().min(MAX_STEPS)).filter_map(|steps| walk(journey, steps)).collect()
}

fn walk(journey: &Journey, steps: usize) -> Option<Candidate> {
    let (board, to) = (journey.line.start().board(), journey.moves(steps).last()?.to);
    let is_direct = distance(journey.origin, to) as usize == steps;
    if !is_direct || journey.on_board(steps).is_none() {
        return None;
    }
    let in_line = purposes(journey.after(steps).board(), journey.side, journey.origin, to);
    let purpose =
        purposes(board, journey.side, journey.origin, to).into_iter().find(|it| in_line.contains(it))?;
    Some(journey.candidate(steps, Aim::KingWalk(purpose)))
}

/// What a king has on `to` that it lacks on `from`, the most telling first.
fn purposes(board: &Board, side: Color, from: Square, to: Square) -> Vec<Purpose> {
    let gap = |king, squares: BitBoard| squares.into_iter().map(|it| distance(king, it)).min().unwrap_or(0);
    let reaches = |squares| gap(to, squares) <= 1 && gap(from, squares) > 1;
    let enemy_pawns = pawns(board, !side);
    let advanced_passers = |owner| passed_pawns(board, owner) & ranks(owner, 4, 7);
    let stopped = advanced_passers(!side).into_iter().filter(|it| reaches(ahead(!side, it.bitboard())));
    let attacked =
        (enemy_pawns - pawn_attacks(!side, enemy_pawns)).into_iter().filter(|it| reaches(it.bitboard()));
    let supported = advanced_passers(side).into_iter().filter(|it| reaches(it.bitboard()));
    let mut found: Vec<Purpose> =
        stopped.map(StopsPasser).chain(attacked.map(Attacks)).chain(supported.map(SupportsPasser)).collect();
    if CENTER_16.has(to) && gap(to, CENTER_4) < gap(from, CENTER_4) {
        found.push(Centre);
    }
    found
}
