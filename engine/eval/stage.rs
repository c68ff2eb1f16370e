//! The three stages of a game, and the blend between them.

use std::array;
use std::fmt;
use std::ops::{AddAssign, Mul};
use std::str::FromStr;

use lucena::{Board, Piece};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stage {
    #[default]
    Opening,
    Middle,
    End,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middle, Self::End];

    pub fn name(self) -> &'static str {
        ["opening", "middle", "end"][self as usize]
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Stage {
    type Err = String;

    /// By prefix either way and in any case: `mid`, `opening0` and `End game` all pass.
    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.trim().to_lowercase();
        let fits = |stage: &Self| word.starts_with(stage.name()) || stage.name().starts_with(&word);
        Self::ALL.into_iter().find(fits).ok_or_else(|| "the stage is opening, middle or end".into())
    }
}

/// A value for each stage. The fourth lane is unused: four add in one instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Staged(pub [i32; 4]);

impl AddAssign for Staged {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 = array::from_fn(|lane| self.0[lane] + other.0[lane]);
    }
}

impl Mul<i32> for Staged {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: i32) -> Self {
        Self(array::from_fn(|lane| self.0[lane] * count))
    }
}

/// How far a game has gone, by the pieces left: a minor piece counts 1, a rook 2 and a queen 4.
/// 24 is pure opening, 12 pure middle game and 0 pure end game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blend(u8);

impl Blend {
    const STAGE_LENGTH: i32 = 12;

    /// The game is never weighed as earlier than `earliest`.
    #[inline(always)]
    pub fn of(board: &Board, earliest: Stage) -> Self {
        let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        let left = minors.len() + 2 * board.pieces(Piece::Rook).len() + 4 * board.pieces(Piece::Queen).len();
        Self((left as i32).min((2 - earliest as i32) * Self::STAGE_LENGTH) as u8)
    }

    /// Every blend, in the order of `index`.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=2 * Self::STAGE_LENGTH as u8).map(Self)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    fn twelfths(self) -> [i32; 3] {
        let past_middle = i32::from(self.0) - Self::STAGE_LENGTH;
        [past_middle.max(0), Self::STAGE_LENGTH - past_middle.abs(), (-past_middle).max(0)]
    }

    /// Each stage's share; they add up to 1.
    pub fn shares(self) -> [f64; 3] {
        self.twelfths().map(|share| f64::from(share) / f64::from(Self::STAGE_LENGTH))
    }

    /// The blended value, in twelfths.
    #[inline(always)]
    pub fn weigh(self, value: Staged) -> i32 {
        let [opening, middle, end] = self.twelfths();
        value.0[0] * opening + value.0[1] * middle + value.0[2] * end
    }

    /// Twelfths as a whole number, rounded toward zero so that both colours fare alike.
    #[inline(always)]
    pub fn whole(twelfths: i32) -> i32 {
        twelfths / Self::STAGE_LENGTH
    }
}
