//! A Zobrist key of the piece placement and the side to move, which indexes the TT. Unlike the board's own hash it
//! can be computed before a move is made, so the entry can be prefetched.

use lucena::{Board, Color, Piece};

use super::moves::{Candidate, PieceTo};

static KEYS: [u64; PieceTo::COUNT] = {
    let mut keys = [0; PieceTo::COUNT];
    let mut index = 0;
    while index < PieceTo::COUNT {
        keys[index] = crate::eval::hash_pair(index as u64, 0);
        index += 1;
    }
    keys
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlacementKey(pub u64);

impl PlacementKey {
    #[cold]
    pub fn of(board: &Board) -> Self {
        let mut hash = if board.side_to_move() == Color::White { Self(0) } else { Self(0).after_null_move() };
        for side in Color::ALL {
            for piece in Piece::ALL {
                for square in board.colored_pieces(side, piece) {
                    hash.0 ^= KEYS[PieceTo::new(side, piece as usize, square).index()];
                }
            }
        }
        hash
    }

    #[inline(always)]
    pub fn after_null_move(self) -> Self {
        Self(self.0 ^ KEYS[PieceTo::NONE.index()])
    }

    /// The hash after a move; `None` for castling, en passant and promotion.
    #[inline(always)]
    pub fn after(self, board: &Board, candidate: Candidate) -> Option<Self> {
        let Candidate { mv, piece_to, noisy, kind, victim } = candidate;
        let side = board.side_to_move();
        let left = KEYS[PieceTo::new(side, kind.into(), mv.from()).index()];
        let taken = u64::from(noisy) * KEYS[PieceTo::new(!side, victim.into(), mv.to()).index()];
        let is_plain = board.occupied().has(mv.to()) == noisy && !mv.promotes();
        is_plain.then_some(Self(self.after_null_move().0 ^ left ^ taken ^ KEYS[piece_to.index()]))
    }
}
