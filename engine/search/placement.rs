//! A hash of where the men stand and who is to move. It chooses a position's place in the table, and unlike
//! the board's own hash it is known before a move is made, so that the place can be fetched meanwhile.

use lucena::{Board, Color, Piece};

use super::moves::{Arrival, Candidate};

static KEYS: [u64; Arrival::COUNT] = {
    let mut keys = [0; Arrival::COUNT];
    let mut index = 0;
    while index < Arrival::COUNT {
        keys[index] = crate::eval::hash_pair(index as u64, 0);
        index += 1;
    }
    keys
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement(pub u64);

impl Placement {
    #[cold]
    pub fn of(board: &Board) -> Self {
        let mut hash = if board.side_to_move() == Color::White { Self(0) } else { Self(0).passed() };
        for side in Color::ALL {
            for piece in Piece::ALL {
                for square in board.colored_pieces(side, piece) {
                    hash.0 ^= KEYS[Arrival::new(side, piece as usize, square).index()];
                }
            }
        }
        hash
    }

    #[inline(always)]
    pub fn passed(self) -> Self {
        Self(self.0 ^ KEYS[Arrival::NONE.index()])
    }

    /// The hash after a move; `None` for castling, en passant and promotion.
    #[inline(always)]
    pub fn after(
        self,
        board: &Board,
        Candidate { mv, arrival, noisy, kind, victim }: Candidate,
    ) -> Option<Self> {
        let side = board.side_to_move();
        let left = KEYS[Arrival::new(side, kind.into(), mv.from()).index()];
        let taken = u64::from(noisy) * KEYS[Arrival::new(!side, victim.into(), mv.to()).index()];
        let is_plain = board.occupied().has(mv.to()) == noisy && !mv.promotes();
        is_plain.then_some(Self(self.passed().0 ^ left ^ taken ^ KEYS[arrival.index()]))
    }
}
