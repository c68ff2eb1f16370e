//! The tactical motifs: what the solver's moves do.

use cozy_chess::{get_between_rays, get_line_rays};
use lucena::{BitBoard, Color, Piece, Position, Square};

use crate::tactics::material::{self, is_en_prise, is_undefended, value, value_on};
use crate::tactics::puzzle::{Ply, Puzzle};

/// A move of the solver, the reply, and the solver's next move.
struct Exchange<'a> {
    first: Ply<'a>,
    reply: Ply<'a>,
    second: Ply<'a>,
}

fn exchanges(puzzle: &Puzzle) -> impl Iterator<Item = Exchange<'_>> {
    (1..puzzle.length()).map(|step| Exchange {
        first: puzzle.solver_move(step - 1),
        reply: puzzle.opponent_move(step),
        second: puzzle.solver_move(step),
    })
}

/// The squares that a move passes over.
fn path(ply: Ply) -> BitBoard {
    get_between_rays(ply.mv.from, ply.mv.to)
}

/// From a safe square, one man threatens two pieces, or a piece and the king.
pub fn fork(puzzle: &Puzzle) -> bool {
    exchanges(puzzle).any(|Exchange { first, .. }| {
        let (position, square) = (first.after, first.to());
        let board = position.board();
        let attacked =
            (position.attacks_from(square) & board.colors(!first.mover())) - board.pieces(Piece::Pawn);
        let threatened = attacked.into_iter().filter(|&target| {
            value_on(board, target) > value(first.piece())
                || (is_undefended(position, target) && !position.attacks_from(target).has(square))
        });
        first.piece() != Piece::King && !is_en_prise(position, square) && threatened.count() >= 2
    })
}

/// The first move takes an undefended piece, not as one half of a trade, and keeps it.
pub fn hanging_piece(puzzle: &Puzzle) -> bool {
    let (mistake, first) = (puzzle.opponent_move(0), puzzle.solver_move(0));
    let Some(taken) = first.captured().filter(|&piece| piece != Piece::Pawn) else { return false };
    let is_trade =
        mistake.to() == first.to() && mistake.captured().is_some_and(|lost| value(lost) >= value(taken));
    let lead = |ply: Ply| material::lead(ply.after.board(), puzzle.solver());
    let keeps_it = exchanges(puzzle).next().is_none_or(|exchange| lead(exchange.second) >= lead(first));
    is_undefended(first.before, first.to()) && !is_trade && keeps_it
}

/// Even after moving again, the solver is two pawns or more worse off than at the start.
pub fn sacrifice(puzzle: &Puzzle) -> bool {
    let lead = |position: &Position| material::lead(position.board(), puzzle.solver());
    exchanges(puzzle).all(|exchange| exchange.reply.mv.promotion.is_none())
        && exchanges(puzzle).any(|exchange| lead(exchange.second.after) <= lead(puzzle.position()) - 2)
}

/// A man steps off a line, and the one behind it gives check or captures along that line.
pub fn discovered_attack(puzzle: &Puzzle) -> bool {
    let uncovers_check = |ply: Ply| ply.gives_check() && !ply.after.board().checkers().has(ply.to());
    let mut captures = exchanges(puzzle)
        .filter(|exchange| exchange.second.captured().is_some())
        .take_while(|exchange| exchange.reply.to() != exchange.second.to());
    puzzle.solver_moves().any(uncovers_check)
        || captures.any(|Exchange { first, second, .. }| {
            path(second).has(first.mv.from) && ![second.mv.from, second.to()].contains(&first.to())
        })
}

/// A man steps out of an attack along a line, and the lesser one behind it falls.
pub fn skewer(puzzle: &Puzzle) -> bool {
    exchanges(puzzle).any(|Exchange { reply, second, .. }| {
        second.captured().is_some_and(|taken| value(taken) < value(reply.piece()))
            && path(second).has(reply.mv.from)
            && reply.to() != second.to()
            && is_en_prise(second.before, second.to())
            && !second.after.is_checkmate()
    })
}

/// A man that is pinned to its king cannot take what it attacks, or cannot run from what attacks it.
pub fn pin(puzzle: &Puzzle) -> bool {
    puzzle.solver_moves().any(|ply| {
        let board = ply.after.board();
        let king = board.king(!ply.mover());
        material::aimed_at(board, king, ply.mover()).into_iter().any(|pinner| {
            let between = get_between_rays(pinner, king) & board.occupied();
            let pinned = between.next_square().filter(|_| between.len() == 1);
            pinned.is_some_and(|pinned| pin_tells(ply.after, pinner, pinned, ply.mover()))
        })
    })
}

fn pin_tells(position: &Position, pinner: Square, pinned: Square, solver: Color) -> bool {
    let board = position.board();
    if board.colors(solver).has(pinned) {
        return false;
    }
    let worth = |square| value_on(board, square);
    let off_the_line = position.attacks_from(pinned) - get_line_rays(pinner, pinned);
    let mut spared = (off_the_line & board.colors(solver)).into_iter();
    let could_have_run =
        board.piece_on(pinned) != Some(Piece::Pawn) && !off_the_line.is_subset(board.colors(!solver));
    let is_lost =
        is_undefended(position, pinned) && !position.attacks_from(pinned).has(pinner) && could_have_run;
    spared.any(|man| worth(man) > worth(pinned) || is_undefended(position, man))
        || worth(pinned) > worth(pinner)
        || is_lost
}

/// A man is offered to draw the king into a check, or a queen or a rook to where it is won.
pub fn attraction(puzzle: &Puzzle) -> bool {
    exchanges(puzzle).enumerate().any(|(step, Exchange { first, reply, second })| {
        let bait = first.to();
        let is_won = || step + 2 < puzzle.length() && puzzle.solver_move(step + 2).to() == bait;
        reply.to() == bait
            && second.after.attacks_from(second.to()).has(bait)
            && (reply.piece() == Piece::King || (value(reply.piece()) >= value(Piece::Rook) && is_won()))
    })
}

/// Before the last move, one that neither checks, captures, attacks nor pushes a far pawn.
pub fn quiet_move(puzzle: &Puzzle) -> bool {
    exchanges(puzzle).any(|Exchange { first, .. }| {
        let enemies = first.after.board().colors(!first.mover());
        let is_far_pawn = first.piece() == Piece::Pawn
            && first.to().rank().relative_to(first.mover()) >= lucena::Rank::Sixth;
        !(first.before.in_check() || first.gives_check() || first.captured().is_some() || is_far_pawn)
            && first.piece() != Piece::King
            && first.after.attacks_from(first.to()).is_disjoint(enemies)
    })
}
