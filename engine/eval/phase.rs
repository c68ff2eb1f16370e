//! The tapered evaluation: the weights of the three stages are interpolated by the game phase.

use std::array;
use std::ops::{AddAssign, Mul};

use lucena::{Board, Piece};

use crate::weights::Stage;

/// A value for each stage, in hundredths of a centipawn, so that a theme's percentage is exact. The fourth lane
/// pads it for SIMD.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Staged(pub [i32; 4]);

impl Staged {
    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane].saturating_add(other.0[lane])))
    }
}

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

/// The game phase, by the pieces left: a minor piece counts 1, a rook 2 and a queen 4. 24 is pure opening, 12
/// pure middle game and 0 pure end game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GamePhase(u8);

impl GamePhase {
    const STAGE_LENGTH: i32 = 12;

    /// The phase is never earlier than `earliest`.
    #[inline(always)]
    pub fn of(board: &Board, earliest: Stage) -> Self {
        let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        let left = minors.len() + 2 * board.pieces(Piece::Rook).len() + 4 * board.pieces(Piece::Queen).len();
        Self((left as i32).min((2 - earliest as i32) * Self::STAGE_LENGTH) as u8)
    }

    /// Every phase, in the order of `index`.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=2 * Self::STAGE_LENGTH as u8).map(Self)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn twelfths(self) -> [i32; 3] {
        let past_middle = i32::from(self.0) - Self::STAGE_LENGTH;
        [past_middle.max(0), Self::STAGE_LENGTH - past_middle.abs(), (-past_middle).max(0)]
    }

    /// Each stage's share; they add up to 1.
    pub fn shares(self) -> [f64; 3] {
        self.twelfths().map(|share| f64::from(share) / f64::from(Self::STAGE_LENGTH))
    }

    #[inline(always)]
    pub fn taper(self, value: Staged) -> Tapered {
        let [opening, middle, end] = self.twelfths().map(i64::from);
        Tapered(
            i64::from(value.0[0]) * opening + i64::from(value.0[1]) * middle + i64::from(value.0[2]) * end,
        )
    }
}

/// A value interpolated for one phase, in twelfths of the unit of [`Staged`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Tapered(pub i64);

impl Tapered {
    const PER_CENTIPAWN: i64 = 100 * GamePhase::STAGE_LENGTH as i64;

    /// Rounded toward zero, so that the evaluation is symmetric in colour.
    #[inline(always)]
    pub fn centipawns(self) -> i32 {
        (self.0 / Self::PER_CENTIPAWN) as i32
    }

    pub fn exact(self) -> f64 {
        self.0 as f64 / Self::PER_CENTIPAWN as f64
    }
}

impl From<i32> for Tapered {
    #[inline(always)]
    fn from(weight: i32) -> Self {
        Self(weight.into())
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Mul<i32> for Tapered {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: i32) -> Self {
        Self(self.0 * i64::from(count))
    }
}
