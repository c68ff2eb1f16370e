//! The kings, and who can get at them.

use cozy_chess::get_king_moves;
use lucena::exchange::exchange_value;
use lucena::{BitBoard, Board, Color, File, Move, Piece, Position, Square};

use super::{MAX_ENDING_FORCE, force, lags, those, turn_of};
use crate::eval::geometry::{files, pieces_of, ranks};

/// Whether the enemy has enough pieces for the side's king to need shelter.
pub fn needs_shelter(board: &Board, side: Color) -> bool {
    !board.colored_pieces(!side, Piece::Queen).is_empty() && force(board, !side) > MAX_ENDING_FORCE
}

pub fn can_attack_king(board: &Board, side: Color) -> bool {
    force(board, side) > MAX_ENDING_FORCE || !board.colored_pieces(side, Piece::Queen).is_empty()
}

/// The side's checks that do not give the piece away, each with the position after it.
pub fn safe_checks(position: &Position, side: Color) -> Vec<(Move, Position)> {
    let Some(before) = turn_of(position, side) else { return Vec::new() };
    let moves = before.legal_moves().into_iter().map(|mv| (mv, before.after(mv)));
    moves.filter(|(mv, after)| after.in_check() && exchange_value(&before, *mv) >= 0).collect()
}

/// The side's pieces that attack the enemy king or a square beside it.
pub fn king_attackers(position: &Position, side: Color) -> BitBoard {
    let king = position.board().king(!side);
    let zone = get_king_moves(king) | king.bitboard();
    those(pieces_of(position.board(), side), |square| !position.attacks_from(square).is_disjoint(zone))
}

/// Whether the king has the right to castle, and nothing stands between it and that rook.
fn is_ready_to_castle(board: &Board, side: Color) -> bool {
    let (king, rights) = (board.king(side), board.castle_rights(side));
    [rights.short, rights.long].into_iter().flatten().any(|file| {
        cozy_chess::get_between_rays(king, Square::new(file, king.rank())).is_disjoint(board.occupied())
    })
}

pub fn is_king_central(board: &Board, side: Color) -> bool {
    (files(File::D, File::E) & ranks(side, 1, 2)).has(board.king(side))
}

/// Whether a central king is a matter for remark: it cannot castle at once, while the other king has left the
/// centre, or is about to and a centre file is opening.
pub fn is_king_left_behind(board: &Board, side: Color) -> bool {
    let pawns = board.colored_pieces(side, Piece::Pawn);
    let is_opening = [File::D, File::E].iter().any(|file| pawns.is_disjoint(file.bitboard()));
    let has_left = !files(File::D, File::F).has(board.king(!side));
    !is_ready_to_castle(board, side)
        && (has_left || (is_opening && is_ready_to_castle(board, !side) && lags(board, side)))
}
