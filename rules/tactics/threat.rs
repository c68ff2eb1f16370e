//! What a capture would win if it could be made: out of turn, in check, or by a piece that is pinned or gone.
//! `exchange.rs` cannot tell, since it plays only legal moves.

use cozy_chess::{get_between_rays, get_line_rays};

use super::Ply;
use crate::exchange::exchange_value;
use crate::measures::{value, value_on};
use crate::{BitBoard, Color, Piece, Position, Square};

/// What the piece on `from` would win by taking on `target`, whoever is to move. It may be pinned.
pub fn capture_value(position: &Position, from: Square, target: Square) -> i32 {
    position.piece_on(from).map_or(0, |capturer| capture_value_of(position, capturer, from, target))
}

/// The same for a piece that need not be on the board.
pub fn capture_value_of(position: &Position, capturer: (Color, Piece), from: Square, target: Square) -> i32 {
    let Some(victim) = position.board().piece_on(target) else { return 0 };
    let occupied = position.board().occupied() - from.bitboard();
    value(victim) - recapture_value(position, !capturer.0, target, capturer.1, occupied)
}

/// What the piece on `from` would win by taking on `target`, once the piece on `gone` has left.
pub fn capture_value_without(position: &Position, from: Square, target: Square, gone: Square) -> i32 {
    let Some((side, capturer)) = position.piece_on(from) else { return 0 };
    let occupied = position.board().occupied() - from.bitboard() - gone.bitboard();
    value_on(position.board(), target) - recapture_value(position, !side, target, capturer, occupied)
}

/// What the enemy of the piece on `target` would win by taking it, whoever is to move: 0 if nothing.
pub fn threat_to(position: &Position, target: Square) -> i32 {
    let Some((owner, victim)) = position.piece_on(target) else { return 0 };
    recapture_value(position, !owner, target, victim, position.board().occupied())
}

/// The cheapest piece captures first. A pinned one does not, but a check that is already there is ignored.
fn recapture_value(
    position: &Position,
    side: Color,
    target: Square,
    victim: Piece,
    occupied: BitBoard,
) -> i32 {
    let (board, others) = (position.board(), occupied - target.bitboard());
    let king = board.king(side);
    let checkers = |occupied| position.attackers_through(king, !side, occupied) - target.bitboard();
    let is_free = |from: &Square| (checkers(occupied - from.bitboard()) - checkers(occupied)).is_empty();
    let capturers = (position.attackers_through(target, side, occupied) & others).into_iter().filter(is_free);
    let Some((piece, from)) = capturers.filter_map(|from| Some((board.piece_on(from)?, from))).min() else {
        return 0;
    };
    let occupied = occupied - from.bitboard();
    if piece == Piece::King {
        let is_guarded = !position.attackers_through(target, !side, occupied).is_empty();
        return if is_guarded { 0 } else { value(victim) };
    }
    (value(victim) - recapture_value(position, !side, target, piece, occupied)).max(0)
}

pub fn has_safe_move(position: &Position, from: Square) -> bool {
    position.legal_moves().into_iter().any(|mv| mv.from == from && exchange_value(position, mv) >= 0)
}

/// Whether the reply takes the moved piece, answers its check, or flees from it.
pub fn forces(ply: &Ply, reply: &Ply) -> bool {
    let flees = ply.after.attacks_from(ply.to()).has(reply.mv.from)
        && capture_value(ply.after, ply.to(), reply.mv.from) > 0;
    reply.captures_on(ply.to()) || ply.gives_check() || flees
}

/// The next piece of its own side behind `front`, as seen by a bishop, rook or queen on `slider` that attacks it.
pub fn piece_behind(position: &Position, slider: Square, front: Square) -> Option<Square> {
    let board = position.board();
    if !matches!(board.piece_on(slider)?, Piece::Bishop | Piece::Rook | Piece::Queen) {
        return None;
    }
    let friends = board.colors(board.color_on(front)?) & get_line_rays(slider, front);
    friends
        .into_iter()
        .find(|&square| get_between_rays(slider, square) & board.occupied() == front.bitboard())
}
