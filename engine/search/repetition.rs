//! Draws by repetition: one that has come about, and one that the side to move can have.

use lucena::Board;

use super::moves::{Candidate, Packed};
use super::worker::{Frame, Worker};

impl Worker<'_> {
    /// What was repeated once since the root can be repeated again, so that is a draw already. A position
    /// of the game itself must have stood there twice.
    #[inline(always)]
    pub fn repeats(&self, ply: usize) -> bool {
        let Frame { key, reversible, .. } = *self.frame(ply);
        let mut seen_in_game = false;
        let mut back = 4;
        while back <= reversible {
            let earlier =
                if back <= ply { self.before(ply, back).key } else { self.earlier_keys[back - ply - 1] };
            if earlier == key && (back < ply || std::mem::replace(&mut seen_in_game, true)) {
                return true;
            }
            back += 2;
        }
        false
    }

    /// Whether one move leads back to a position since the root, so that the side to move need not lose.
    #[inline(always)]
    pub fn can_repeat(&self, board: &Board, ply: usize) -> bool {
        let Frame { men: [own, enemy], reversible, placement, .. } = *self.frame(ply);
        let mut back = 3;
        while back <= reversible && back < ply {
            let earlier = self.before(ply, back);
            let [enemy_then, own_then] = earlier.men;
            if enemy_then == enemy
                && (own_then ^ own).len() == 2
                && let Some((from, to)) = (own - own_then).next_square().zip((own_then - own).next_square())
            {
                let mv = Packed::new(from, to);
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
