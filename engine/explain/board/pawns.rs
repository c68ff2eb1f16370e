//! Pawns, and the squares that they leave.

use lucena::measures::distance;
use lucena::{BitBoard, Board, Color, Piece, Position, Square};

use crate::eval::geometry::{
    CENTER_36, CENTRAL_FILES, ahead, beside, forward, knight_attacks, pawn_attacks, queening_square, rank_of,
    ranks,
};

pub fn pawns(board: &Board, side: Color) -> BitBoard {
    board.colored_pieces(side, Piece::Pawn)
}

pub fn passed_pawns(board: &Board, side: Color) -> BitBoard {
    let enemy_span = ahead(!side, pawns(board, !side));
    pawns(board, side) - enemy_span - beside(enemy_span) - ahead(!side, pawns(board, side))
}

/// Pawns that have fallen behind their neighbours, and whose next square an enemy pawn guards.
pub fn backward_pawns(board: &Board, side: Color) -> BitBoard {
    let (own, enemy) = (pawns(board, side), pawns(board, !side));
    let has_neighbour_ahead = beside(ahead(!side, own));
    let is_held_back = forward(!side, pawn_attacks(!side, enemy));
    (own & has_neighbour_ahead & is_held_back) - beside(own | ahead(side, own)) - ahead(!side, enemy)
}

/// The squares that a side's pawns attack, or could by advancing.
pub fn pawn_reach(board: &Board, side: Color) -> BitBoard {
    beside(ahead(side, pawns(board, side)))
}

/// Squares on ranks 4 to 6 that a pawn protects and no enemy pawn can ever attack, away from the rim.
pub fn outposts(board: &Board, side: Color) -> BitBoard {
    let area = ranks(side, 4, 6) & CENTER_36;
    (area & pawn_attacks(side, pawns(board, side))) - pawn_reach(board, !side)
}

/// Of a side's holes, two at most where an enemy knight stands, or can go with a pawn's support.
pub fn usable_holes(board: &Board, side: Color, holes: BitBoard) -> BitBoard {
    let knights = board.colored_pieces(!side, Piece::Knight);
    let supported = pawn_attacks(!side, board.colored_pieces(!side, Piece::Pawn));
    let in_reach = (knight_attacks(knights) & supported) - board.occupied();
    (holes & knights).into_iter().chain(holes & in_reach).take(2).collect()
}

/// The rule of the square: whether the enemy king catches a passed pawn that moves first.
pub fn king_catches(board: &Board, side: Color, pawn: Square) -> bool {
    let queening = queening_square(side, pawn);
    let steps = (8 - rank_of(side, pawn)).min(5);
    distance(board.king(!side), queening) <= steps
}

/// Whether nothing stands before the pawn, and the enemy king is too far to catch it even with the move.
pub fn has_free_run(board: &Board, side: Color, pawn: Square) -> bool {
    let path = ahead(side, pawn.bitboard());
    let is_out_of_reach = |goal| distance(board.king(!side), goal) > path.len() as i32 + 1;
    path.is_disjoint(board.occupied()) && (path & ranks(side, 8, 8)).into_iter().all(is_out_of_reach)
}

/// How far the side's pawns on files c to f stand beyond its third rank.
pub fn space(position: &Position, side: Color) -> i32 {
    let pawns = position.board().colored_pieces(side, Piece::Pawn) & CENTRAL_FILES;
    pawns.into_iter().map(|pawn| (rank_of(side, pawn) - 3).max(0)).sum()
}
