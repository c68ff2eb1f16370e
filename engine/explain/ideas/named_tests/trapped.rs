//! A piece with nowhere to go.

use lucena::exchange::{exchange_value, gain_on, immediate_gain, is_en_prise};
use lucena::{BitBoard, Move, Position, Square, measures};

use crate::explain::board::{is_shut_in, safe_moves, turn_of};

pub fn is_trapped(position: &Position, square: Square) -> bool {
    let owner = position.board().color_on(square).filter(|_| measures::pieces(position.board()).has(square));
    let Some(turn) = owner.and_then(|owner| turn_of(position, owner)).filter(|it| !it.in_check()) else {
        return false;
    };
    let moves = turn.legal_moves();
    if is_en_prise(position, square) {
        let loses_it = |&mv: &Move| {
            let stands_on = if mv.from == square { mv.to } else { square };
            let after = turn.after(mv);
            gain_on(&after, stands_on).max(gain_on(&after, mv.to)) > immediate_gain(&turn, mv)
        };
        // A check only puts the loss off.
        let is_bare_check =
            |mv: &Move| mv.from != square && immediate_gain(&turn, *mv) == 0 && turn.after(*mv).in_check();
        return safe_moves(position, square).is_empty()
            && moves.iter().all(|mv| loses_it(mv) || is_bare_check(mv));
    }
    let eats_its_way_out =
        |&mv: &Move| mv.from == square && turn.captured_by(mv).is_some() && exchange_value(&turn, mv) >= 0;
    // Away from the edge, a piece with no way back may stand on an outpost.
    BitBoard::EDGES.has(square) && is_shut_in(position, square) && !moves.iter().any(eats_its_way_out)
}
