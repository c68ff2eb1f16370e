//! Repetition detection: actual and upcoming.

use lucena::Board;

use super::moves::{Candidate, PackedMove};
use super::worker::{StackEntry, Worker};

impl Worker<'_> {
    /// One repetition after the root counts as a draw, since it can be repeated again. A position from the game's
    /// history must already have occurred twice.
    #[inline(always)]
    pub fn is_repetition(&self, ply: usize) -> bool {
        let StackEntry { key, reversible, .. } = *self.stack(ply);
        let mut seen_in_game = false;
        let mut back = 4;
        while back <= reversible {
            let earlier =
                if back <= ply { self.stack_back(ply, back).key } else { self.earlier_keys[back - ply - 1] };
            if earlier == key && (back < ply || std::mem::replace(&mut seen_in_game, true)) {
                return true;
            }
            back += 2;
        }
        false
    }

    /// Whether one move leads back to a position since the root, so that the side to move need not lose.
    #[inline(always)]
    pub fn has_upcoming_repetition(&self, board: &Board, ply: usize) -> bool {
        let StackEntry { occupancy: [own, enemy], reversible, placement, .. } = *self.stack(ply);
        let mut back = 3;
        while back <= reversible && back < ply {
            let earlier = self.stack_back(ply, back);
            let [enemy_then, own_then] = earlier.occupancy;
            if enemy_then == enemy
                && (own_then ^ own).len() == 2
                && let Some((from, to)) = (own - own_then).next_square().zip((own_then - own).next_square())
            {
                let mv = PackedMove::new(from, to);
                if placement.after(board, Candidate::quiet(board, mv)) == Some(earlier.placement)
                    && board.is_legal(mv.unpack())
                {
                    return true;
                }
            }
            back += 2;
        }
        false
    }
}
