//! The sums of pawn structures and of sets of material that were met before.

use lucena::{BitBoard, Board, Color, Piece};

use super::sink::Ledger;
use super::stage::{Blend, Staged};
use super::sum::{Sum, Sums, Table};
use super::{Evaluator, material, pawns};
use crate::cpu::{at_full_speed, on_heap, prefetch};

const PAWN_BITS: u32 = 14;
const MATERIAL_BITS: u32 = 11;

/// Mixes two sets of squares into 64 well-spread bits.
#[inline(always)]
pub const fn hash_pair(a: u64, b: u64) -> u64 {
    #[inline(always)]
    const fn fold(value: u64, factor: u64) -> u64 {
        let product = value as u128 * factor as u128;
        (product >> 64) as u64 ^ product as u64
    }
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

/// The ledger that the search uses.
pub struct CachedSum<'a> {
    evaluator: &'a Evaluator,
    caches: &'a mut Caches,
    blend: Blend,
    table: &'a Table<i32>,
    pawn_key: u64,
    pub sums: Sums<i32>,
}

impl<'a> CachedSum<'a> {
    #[inline(always)]
    pub fn new(evaluator: &'a Evaluator, board: &Board, caches: &'a mut Caches) -> Self {
        // No pawn stands on the first rank, so its bits are free to hold the king's square.
        let men = |side| board.colored_pieces(side, Piece::Pawn).0 | board.king(side) as u64;
        let pawn_key = hash_pair(men(Color::White), men(Color::Black));
        prefetch(&caches.pawns[(pawn_key >> (64 - PAWN_BITS)) as usize]);
        let blend = evaluator.blend(board);
        Self { evaluator, caches, blend, table: evaluator.table(blend), pawn_key, sums: Sums::default() }
    }
}

impl<'a> Ledger for CachedSum<'a> {
    type Sink = Sum<'a, i32>;

    /// Each part is one function for both sides. Inlined into one whole, the parts compile to code that is
    /// twice as slow: it overflows the registers and the processor's nearest cache.
    #[inline(always)]
    fn for_side(&mut self, side: Color, count: impl FnOnce(Color, &mut Self::Sink)) {
        let (table, sums) = (self.table, &mut self.sums);
        at_full_speed(
            #[inline(always)]
            move || {
                let mut sum = Sum::new(table, side);
                count(side, &mut sum);
                sum.add_to(sums);
            },
        );
    }

    #[inline(always)]
    fn possible_leaders(&self) -> impl Iterator<Item = Color> + use<'a> {
        std::iter::once(self.sums.steps().leader())
    }

    #[inline(always)]
    fn material(&mut self, board: &Board) {
        let key = material::key(board);
        let index = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MATERIAL_BITS);
        let entry = &mut self.caches.material[index as usize];
        if entry.key != key {
            *entry = MaterialEntry { key, sums: sum_material(self.table, board) };
        }
        self.sums = entry.sums;
    }

    #[inline(always)]
    fn pawn_structure(&mut self, board: &Board) -> BitBoard {
        let key = self.pawn_key;
        let entry = &mut self.caches.pawns[(key >> (64 - PAWN_BITS)) as usize];
        if entry.key != key {
            *entry = sum_pawns(self.evaluator, key, board);
        }
        self.sums.linear += self.blend.weigh(entry.linear);
        self.sums.danger[0] += self.blend.weigh(entry.danger[0]);
        self.sums.danger[1] += self.blend.weigh(entry.danger[1]);
        entry.passed
    }
}

#[cold]
fn sum_material(table: &Table<i32>, board: &Board) -> Sums<i32> {
    let mut sum = Sum::new(table, Color::White);
    material::balance(board, &mut sum);
    sum.for_white()
}

#[inline(never)]
fn sum_pawns(evaluator: &Evaluator, key: u64, board: &Board) -> PawnEntry {
    let (mut sums, mut passed) = (Sums::default(), BitBoard::EMPTY);
    for side in Color::ALL {
        let (table, sums) = (&*evaluator.staged, &mut sums);
        passed |= at_full_speed(
            #[inline(always)]
            move || {
                let mut sum = Sum::new(table, side);
                let passed = pawns::structure(board, side, &mut sum);
                sum.add_to(sums);
                passed
            },
        );
    }
    PawnEntry { key, passed, linear: sums.linear, danger: sums.danger }
}
