//! Counting material, and judging whether a man is safe where it stands.

use cozy_chess::{get_between_rays, get_bishop_rays, get_rook_rays};

pub(super) use crate::measures::{lead, value};
use crate::{BitBoard, Board, Color, Piece, Position, Square};

/// 0 for an empty square.
pub fn value_on(board: &Board, square: Square) -> i32 {
    board.piece_on(square).map_or(0, value)
}

/// The knights, bishops, rooks and queens of both sides.
pub fn pieces(board: &Board) -> BitBoard {
    board.occupied() - board.pieces(Piece::Pawn) - board.pieces(Piece::King)
}

/// The bishops, rooks and queens of `color` that would attack `square` on an empty board.
pub fn aimed_at(board: &Board, square: Square, color: Color) -> BitBoard {
    let with_queens = |piece| board.pieces(piece) | board.pieces(Piece::Queen);
    let diagonal = get_bishop_rays(square) & with_queens(Piece::Bishop);
    (diagonal | (get_rook_rays(square) & with_queens(Piece::Rook))) & board.colors(color)
}

/// Whether nothing could take back on `square`, not even from behind the man that captured there.
pub fn is_undefended(position: &Position, square: Square) -> bool {
    let board = position.board();
    let Some(color) = board.color_on(square) else { return false };
    let attackers = position.attackers(square, !color) & aimed_at(board, square, !color);
    let stands_behind_attacker = |defender| {
        let between = get_between_rays(defender, square) & board.occupied();
        between.len() == 1 && between.is_subset(attackers)
    };
    position.attackers(square, color).is_empty()
        && !aimed_at(board, square, color).into_iter().any(stands_behind_attacker)
}

/// Whether the man on `square` can be taken for nothing, or by a cheaper one.
pub fn is_en_prise(position: &Position, square: Square) -> bool {
    let board = position.board();
    let Some(color) = board.color_on(square) else { return false };
    let cheapest = position.attackers(square, !color).into_iter().map(|from| value_on(board, from)).min();
    cheapest.is_some_and(|cheapest| cheapest < value_on(board, square) || is_undefended(position, square))
}

/// The men, of either side, that alone stand between `square` and a bishop, rook or queen of `attacker`.
pub fn shields(board: &Board, square: Square, attacker: Color) -> BitBoard {
    let lines = aimed_at(board, square, attacker).into_iter();
    let blockers = lines.map(|from| get_between_rays(from, square) & board.occupied());
    blockers.filter(|men| men.len() == 1).fold(BitBoard::EMPTY, |all, man| all | man)
}
