//! Which pieces each side has: what names a Syzygy file.

use cozy_chess::{Board, Color, Piece};

use super::MAX_PIECES;

/// How many pieces of each kind, by `Color` and `Piece`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material([[u8; Piece::NUM]; Color::NUM]);

impl Material {
    pub fn of(board: &Board) -> Self {
        Self(Color::ALL.map(|side| Piece::ALL.map(|piece| board.colored_pieces(side, piece).len() as u8)))
    }

    pub fn of_pieces(pieces: &[(Color, Piece)]) -> Self {
        let mut material = Self::default();
        pieces.iter().for_each(|&(side, piece)| material.0[side as usize][piece as usize] += 1);
        material
    }

    /// From a name such as `KRPvKR`.
    pub fn of_name(name: &str) -> Option<Self> {
        let (white, black) = name.split_once('v').filter(|_| name.len() <= MAX_PIECES + 1)?;
        let mut pieces = Vec::new();
        for (side, letters) in [(Color::White, white), (Color::Black, black)] {
            for letter in letters.chars() {
                pieces.push((side, Piece::try_from(letter.to_ascii_lowercase()).ok()?));
            }
        }
        let material = Self::of_pieces(&pieces);
        (pieces.len() > 2 && material.count(Piece::King) == [1, 1]).then_some(material)
    }

    /// The same value whichever side has which pieces.
    pub fn canonical(self) -> Self {
        self.max(Self([self.0[1], self.0[0]]))
    }

    pub fn is_symmetric(self) -> bool {
        self.0[0] == self.0[1]
    }

    pub fn piece_count(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count)).sum()
    }

    pub fn sides_with_pawns(self) -> usize {
        self.count(Piece::Pawn).into_iter().filter(|&pawns| pawns > 0).count()
    }

    /// Whether some piece besides the kings is the only one of its kind and colour.
    pub fn has_a_unique_piece(self) -> bool {
        self.0.as_flattened().iter().filter(|&&count| count == 1).count() > 2
    }

    fn count(self, piece: Piece) -> [u8; 2] {
        self.0.map(|side| side[piece as usize])
    }
}
