//! The sums of pawn structures and of sets of material that were met before.

use lucena::{BitBoard, Board, Color, Piece};

use super::sink::Sink;
use super::stage::{Blend, Staged};
use super::sum::{Steps, Sum, Sums};
use super::{Evaluator, material, pawns};
use crate::cpu::{at_full_speed, on_heap};
use crate::weights::Slot;

const PAWN_BITS: u32 = 14;
const MATERIAL_BITS: u32 = 11;

/// Mixes two sets of squares into 64 well-spread bits.
#[inline(always)]
pub fn hash_pair(a: u64, b: u64) -> u64 {
    let fold = |value: u64, factor: u64| {
        let product = u128::from(value) * u128::from(factor);
        (product >> 64) as u64 ^ product as u64
    };
    fold(fold(a ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15) ^ b, 0xd134_2543_de82_ef95)
}

/// It has each stage apart, since one pawn structure is met with any pieces.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct PawnEntry {
    key: u64,
    passed: BitBoard,
    linear: Staged,
    danger: [Staged; 2],
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct MaterialEntry {
    key: u64,
    sums: Sums<i32>,
}

/// They hold for one set of weights only.
pub struct Caches {
    pawns: Box<[PawnEntry; 1 << PAWN_BITS]>,
    material: Box<[MaterialEntry; 1 << MATERIAL_BITS]>,
}

impl Caches {
    pub fn clear(&mut self) {
        self.pawns.fill(PawnEntry::default());
        self.material.fill(MaterialEntry::default());
    }
}

impl Default for Caches {
    fn default() -> Self {
        Self { pawns: on_heap(PawnEntry::default()), material: on_heap(MaterialEntry::default()) }
    }
}

/// The sink that the search uses.
pub struct CachedSum<'a> {
    evaluator: &'a Evaluator,
    caches: &'a mut Caches,
    blend: Blend,
    sum: Sum<'a, i32>,
}

impl<'a> CachedSum<'a> {
    #[inline(always)]
    pub fn new(evaluator: &'a Evaluator, blend: Blend, caches: &'a mut Caches) -> Self {
        Self { evaluator, caches, blend, sum: evaluator.sum_for(blend) }
    }

    #[inline(always)]
    pub fn steps(&self) -> Steps {
        self.sum.steps()
    }
}

impl<'a> Sink for CachedSum<'a> {
    #[inline(always)]
    fn add(&mut self, side: Color, slot: impl Into<Slot>, count: i32, squares: BitBoard) {
        self.sum.add(side, slot, count, squares);
    }

    #[inline(always)]
    fn turn_to(&mut self, side: Color) {
        self.sum.turn_to(side);
    }

    #[inline(always)]
    fn possible_leaders(&self) -> impl Iterator<Item = Color> + use<'a> {
        std::iter::once(self.steps().leader())
    }

    #[inline(always)]
    fn material(&mut self, board: &Board) {
        let (key, evaluator, blend) = (material::key(board), self.evaluator, self.blend);
        let index = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MATERIAL_BITS);
        let entry = &mut self.caches.material[index as usize];
        if entry.key != key {
            *entry = MaterialEntry { key, sums: sum_material(evaluator, blend, board) };
        }
        self.sum.include(entry.sums);
    }

    #[inline(always)]
    fn pawn_structure(&mut self, board: &Board) -> BitBoard {
        // No pawn stands on the first rank, so its bits are free to hold the king's square.
        let men = |side| board.colored_pieces(side, Piece::Pawn).0 | board.king(side) as u64;
        let key = hash_pair(men(Color::White), men(Color::Black));
        let entry = &mut self.caches.pawns[(key >> (64 - PAWN_BITS)) as usize];
        if entry.key != key {
            *entry = sum_pawns(self.evaluator, key, board);
        }
        let danger = [self.blend.weigh(entry.danger[0]), self.blend.weigh(entry.danger[1])];
        self.sum.include(Sums { linear: self.blend.weigh(entry.linear), danger, drawish: [0; 2] });
        entry.passed
    }
}

#[cold]
fn sum_material(evaluator: &Evaluator, blend: Blend, board: &Board) -> Sums<i32> {
    let mut sum = evaluator.sum_for(blend);
    sum.material(board);
    sum.for_white()
}

#[inline(never)]
fn sum_pawns(evaluator: &Evaluator, key: u64, board: &Board) -> PawnEntry {
    at_full_speed(
        #[inline(always)]
        || {
            let mut sum = Sum::new(&evaluator.staged);
            let passed = pawns::structure(board, &mut sum);
            let Sums { linear, danger, .. } = sum.for_white();
            PawnEntry { key, passed, linear, danger }
        },
    )
}
