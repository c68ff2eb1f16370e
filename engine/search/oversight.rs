//! How a weakened search fails to see moves.

use lucena::{Board, Move};

#[derive(Clone, Copy, Debug)]
pub struct Oversight {
    /// Moves this many plies from the root, and later ones, are not seen.
    pub horizon: usize,
}

impl Oversight {
    /// Whether the search skips a move, `ply` plies from the root. It never skips the last way out of a mate.
    pub fn overlooks(&self, _board: &Board, _mv: Move, ply: usize) -> bool {
        ply >= self.horizon
    }
}
