//! The breakthrough in a pawn ending: a pawn is offered, and another gets through against every defence.

use cozy_chess::{get_bishop_moves, get_rook_moves};
use lucena::{Color, Move, Position, Rank, Square};

use crate::eval::geometry::rank_of;
use crate::explain::board::{has_free_run, is_pawn_ending, passed_pawns, pawns};

/// How many pawn moves it may take to get a pawn that cannot be stopped.
const MAX_MOVES: u32 = 4;
/// They are all this near the file of the first.
const MAX_FILES_APART: usize = 3;

/// Whether the side can start one, or has just offered the pawn.
pub fn exists(position: &Position, side: Color) -> bool {
    let board = position.board();
    let has_runner = || passed_pawns(board, side).into_iter().any(|pawn| has_free_run(board, side, pawn));
    if !is_pawn_ending(board) || has_runner() {
        return false;
    }
    let works = |after: &Position, pawn| {
        !after.attackers(pawn, !side).is_disjoint(pawns(board, !side))
            && gets_through(after, pawn, MAX_MOVES - 1)
    };
    if position.side_to_move() == side {
        pawn_moves(position).any(|mv| position.captured_by(mv).is_none() && works(&position.after(mv), mv.to))
    } else {
        pawns(board, side).into_iter().any(|pawn| works(position, pawn))
    }
}

fn pawn_moves(position: &Position) -> impl Iterator<Item = Move> {
    let pawns = pawns(position.board(), position.side_to_move());
    position.legal_moves().into_iter().filter(move |mv| pawns.has(mv.from) && mv.promotion.is_none())
}

/// The defender is to move.
fn gets_through(position: &Position, first: Square, moves_left: u32) -> bool {
    let is_near = |mv: &Move| (mv.from.file() as usize).abs_diff(first.file() as usize) <= MAX_FILES_APART;
    let is_answered = |defence: Move| {
        let after = position.after(defence);
        defence.promotion.is_none()
            && pawn_moves(&after)
                .filter(is_near)
                .any(|mv| gets_through(&after.after(mv), first, moves_left - 1))
    };
    position.has_legal_move()
        && (wins_race(position) || (moves_left > 0 && position.legal_moves().into_iter().all(is_answered)))
}

/// Whether the side that has just moved queens, with check or with a move to spare before the other could.
fn wins_race(position: &Position) -> bool {
    let (board, defender) = (position.board(), position.side_to_move());
    let steps = |side: Color, pawn| 8 - rank_of(side, pawn);
    // A pawn that is not passed needs a capture or a sacrifice first.
    let delay = |pawn| i32::from(!passed_pawns(board, defender).has(pawn));
    let rival =
        pawns(board, defender).into_iter().map(|pawn| steps(defender, pawn).min(5) + 2 * delay(pawn)).min();
    let checks = |pawn: Square| {
        let (goal, occupied) =
            (Square::new(pawn.file(), Rank::First.relative_to(defender)), board.occupied());
        (get_rook_moves(goal, occupied) | get_bishop_moves(goal, occupied)).has(board.king(defender))
    };
    let is_first = |pawn| {
        has_free_run(board, !defender, pawn)
            && position.attackers(pawn, defender).is_empty()
            && rival.is_none_or(|rival| rival > steps(!defender, pawn) + i32::from(!checks(pawn)))
    };
    position.en_passant_square().is_none() && passed_pawns(board, !defender).into_iter().any(is_first)
}
