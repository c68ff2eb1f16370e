//! Adding up weighted counts, and the few steps from those sums to a score.

use lucena::{BitBoard, Board, Color, Piece};

use super::sink::Sink;
use super::stage::{Blend, Staged};
use super::{Evaluator, pawns};
use crate::weights::{Role, Slot};

/// An attack scores `attack × attack / DANGER_DIVISOR`, with the attack held from 0 to [`MAX_DANGER`].
pub const DANGER_DIVISOR: i32 = 256;
pub const MAX_DANGER: i32 = 1024;
/// The drawish percentage is held within this, either way. Below zero it enlarges the lead.
pub const MAX_DRAWISH: i32 = 100;
/// No evaluation goes beyond this, so none can pass for a mate.
pub const MAX_EVALUATION: i32 = 20_000;

/// The steps from the sums to the score, in centipawns from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps {
    /// All terms that are added as they are.
    pub linear: i32,
    /// What each side's attack on the enemy king scores for it.
    pub attacks: [i32; 2],
    /// The percentage that the side ahead loses of its lead.
    pub drawish: i32,
}

impl Steps {
    #[inline(always)]
    pub fn before_scaling(self) -> i32 {
        self.linear + self.attacks[0] - self.attacks[1]
    }

    #[inline(always)]
    pub fn leader(self) -> Color {
        if self.before_scaling() >= 0 { Color::White } else { Color::Black }
    }

    #[inline(always)]
    pub fn before_clamp(self) -> i32 {
        (i64::from(self.before_scaling()) * i64::from(100 - self.drawish) / 100) as i32
    }

    #[inline(always)]
    pub fn total(self) -> i32 {
        self.before_clamp().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

#[derive(Clone, Copy, Default)]
struct Sums {
    linear: Staged,
    danger: [Staged; 2],
}

pub struct Sum<'a> {
    evaluator: &'a Evaluator,
    cache: Option<&'a mut PawnCache>,
    blend: Blend,
    sums: Sums,
    drawish: Staged,
}

impl<'a> Sum<'a> {
    #[inline(always)]
    pub fn new(evaluator: &'a Evaluator, blend: Blend, cache: Option<&'a mut PawnCache>) -> Self {
        Self { evaluator, cache, blend, sums: Sums::default(), drawish: Staged::default() }
    }

    #[inline(always)]
    pub fn steps(&self) -> Steps {
        let attack = |danger| self.blend.apply(danger).clamp(0, MAX_DANGER).pow(2) / DANGER_DIVISOR;
        Steps {
            linear: self.blend.apply(self.sums.linear),
            attacks: [attack(self.sums.danger[0]), attack(self.sums.danger[1])],
            drawish: self.blend.apply(self.drawish).clamp(-MAX_DRAWISH, MAX_DRAWISH),
        }
    }
}

impl Sink for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, side: Color, slot: impl Into<Slot>, count: i32, _: BitBoard) {
        let slot = slot.into();
        let value = self.evaluator.weight(slot) * count;
        match (slot.term.role(), side) {
            (Role::Danger, _) => self.sums.danger[side as usize] += value,
            (Role::Drawish, _) => self.drawish += value,
            (_, Color::White) => self.sums.linear += value,
            (_, Color::Black) => self.sums.linear -= value,
        }
    }

    #[inline(always)]
    fn may_lead(&self, side: Color) -> bool {
        self.steps().leader() == side
    }

    #[inline(always)]
    fn pawn_structure(&mut self, board: &Board) -> BitBoard {
        let Some(cache) = self.cache.take() else { return pawns::structure(board, self) };
        let key = pawn_king_key(board);
        let entry = &mut cache.0[(key >> (64 - PawnCache::BITS)) as usize];
        if entry.key != key {
            let mut fresh = Sum::new(self.evaluator, self.blend, None);
            let passed = pawns::structure(board, &mut fresh);
            *entry = PawnEntry { key, passed, sums: fresh.sums };
        }
        self.sums.linear += entry.sums.linear;
        self.sums.danger[0] += entry.sums.danger[0];
        self.sums.danger[1] += entry.sums.danger[1];
        entry.passed
    }
}

/// Mixes two sets of squares into 64 well-spread bits.
#[inline(always)]
pub fn hash_pair(a: u64, b: u64) -> u64 {
    let fold = |value: u64, factor: u64| {
        let product = u128::from(value) * u128::from(factor);
        (product >> 64) as u64 ^ product as u64
    };
    fold(fold(a ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15) ^ b, 0xd134_2543_de82_ef95)
}

#[inline(always)]
fn pawn_king_key(board: &Board) -> u64 {
    // No pawn stands on the first rank, so its bits are free to hold the king's square.
    let men = |side| board.colored_pieces(side, Piece::Pawn).0 | board.king(side) as u64;
    hash_pair(men(Color::White), men(Color::Black))
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct PawnEntry {
    key: u64,
    passed: BitBoard,
    sums: Sums,
}

/// The sums of pawn structures met before. It holds for one set of weights only.
pub struct PawnCache(Box<[PawnEntry]>);

impl PawnCache {
    const BITS: u32 = 14;

    pub fn clear(&mut self) {
        self.0.fill(PawnEntry::default());
    }
}

impl Default for PawnCache {
    fn default() -> Self {
        Self(vec![PawnEntry::default(); 1 << Self::BITS].into())
    }
}
