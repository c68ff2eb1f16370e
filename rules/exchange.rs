//! Exchanges on one square, by legal moves alone, so that a pinned piece defends nothing. Values are in pawns.

use crate::measures::value;
use crate::{BitBoard, Move, Piece, Position, Square};

/// What a move takes, and what its pawn becomes.
pub fn immediate_gain(position: &Position, mv: Move) -> i32 {
    position.captured_by(mv).map_or(0, value) + mv.promotion.map_or(0, |piece| value(piece) - 1)
}

/// What a move gains if both sides then capture on its square for as long as that pays.
pub fn exchange_value(position: &Position, mv: Move) -> i32 {
    if position.is_castling(mv) {
        return 0;
    }
    immediate_gain(position, mv) - gain_on(&position.after(mv), mv.to)
}

/// What the side to move gains by capturing on a square: 0 if it cannot, or had better not.
pub fn gain_on(position: &Position, square: Square) -> i32 {
    cheapest_capture(position, square).map_or(0, |mv| exchange_value(position, mv).max(0))
}

/// The legal capture on a square by the least valuable piece. En passant is not counted.
pub fn cheapest_capture(position: &Position, square: Square) -> Option<Move> {
    let (board, mover) = (position.board(), position.side_to_move());
    if board.color_on(square) != Some(!mover) {
        return None;
    }
    let captures = position
        .attackers(square, mover)
        .into_iter()
        .flat_map(|from| [None, Some(Piece::Queen)].map(|promotion| Move { from, to: square, promotion }));
    captures.filter(|&mv| position.is_legal(mv)).min_by_key(|mv| board.piece_on(mv.from))
}

/// Whether the piece or pawn on a square could be taken at a profit, were it its enemy's move. Nothing is while
/// its own king is in check, since that side cannot pass.
pub fn is_en_prise(position: &Position, square: Square) -> bool {
    match position.piece_on(square) {
        None | Some((_, Piece::King)) => false,
        Some((owner, _)) if owner != position.side_to_move() => gain_on(position, square) > 0,
        Some(_) => position.after_null_move().is_some_and(|passed| gain_on(&passed, square) > 0),
    }
}

/// Those of these pieces and pawns that are en prise.
pub fn en_prise(position: &Position, squares: BitBoard) -> BitBoard {
    squares.into_iter().filter(|&square| is_en_prise(position, square)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value_of(fen: &str, mv: &str) -> i32 {
        let position = Position::from_fen(fen).unwrap();
        exchange_value(&position, position.parse_move(mv).unwrap())
    }

    #[test]
    fn each_side_stops_capturing_when_it_would_lose_by_it() {
        assert_eq!(value_of("4k3/8/2p5/3p4/8/8/8/3RK3 w", "Rxd5"), -4);
        assert_eq!(value_of("3qk3/8/8/3n4/8/8/3R4/3RK3 w", "Rxd5"), 3);
        assert_eq!(value_of("1n2k3/P7/8/8/8/8/8/4K3 w", "axb8=Q+"), 11);
    }

    #[test]
    fn a_pinned_piece_defends_nothing() {
        assert_eq!(value_of("4k3/8/4p3/3n4/8/8/8/3RK3 w", "Rxd5"), -2);
        assert_eq!(value_of("4k3/8/4p3/3n4/8/8/4R3/3RK3 w", "Rxd5"), 3);
    }
}
