//! Whether a side can keep its material and avoid mate, by a short search of every move.

use lucena::exchange::immediate_gain;
use lucena::measures::lead;
use lucena::{Color, Position};

const PLIES: u32 = 5;
/// Enough for an ending. A search that runs out proves nothing.
const MAX_NODES: u32 = 200_000;

struct Search {
    side: Color,
    /// The side's lead at the start, in pawns.
    lead: i32,
    nodes: u32,
}

pub fn is_safe(position: &Position, side: Color) -> bool {
    Search { side, lead: lead(position.board(), side), nodes: 0 }.holds(position, PLIES) == Some(true)
}

impl Search {
    /// After `plies`, only captures, promotions and answers to check are tried.
    fn holds(&mut self, position: &Position, plies: u32) -> Option<bool> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return None;
        }
        let is_own_move = position.side_to_move() == self.side;
        if !position.has_legal_move() {
            return Some(if position.in_check() { !is_own_move } else { self.lead <= 0 });
        }
        let is_quiescent = plies == 0 && !position.in_check();
        if is_quiescent && (lead(position.board(), self.side) >= self.lead) == is_own_move {
            return Some(is_own_move);
        }
        let mut moves = position.legal_moves();
        moves.retain(|&mv| !is_quiescent || immediate_gain(position, mv) > 0);
        moves.sort_by_cached_key(|&mv| -immediate_gain(position, mv));
        for mv in moves {
            if self.holds(&position.after(mv), plies.saturating_sub(1))? == is_own_move {
                return Some(is_own_move);
            }
        }
        Some(!is_own_move)
    }
}
