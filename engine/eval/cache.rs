//! The pawn hash table and the material hash table.

use lucena::{BitBoard, Board, Color, Piece};

use super::custom::Registers;
use super::evaluator::WideSum;
use super::info::EvalInfo;
use super::phase::{GamePhase, Staged, Tapered};
use super::sink::Accumulator;
use super::sum::{BySlot, SideSum, Sums};
use super::{Evaluator, material, pawns};
use crate::cpu::{boxed_array, multiversion, prefetch};
use crate::huge_pages::HugeArray;

const PAWN_BITS: u32 = 14;
const MATERIAL_BITS: u32 = 11;

/// Hashes two bitboards into 64 bits.
#[inline(always)]
pub const fn hash_pair(a: u64, b: u64) -> u64 {
    #[inline(always)]
    const fn fold(value: u64, factor: u64) -> u64 {
        let product = value as u128 * factor as u128;
        (product >> 64) as u64 ^ product as u64
    }
    fold(fold(a ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15) ^ b, 0xd134_2543_de82_ef95)
}

#[inline(always)]
fn material_index(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MATERIAL_BITS)) as usize
}

/// Not tapered, since the same pawn structure occurs in many phases.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct PawnEntry {
    key: u64,
    passed: BitBoard,
    linear: Staged,
    danger: [Staged; 2],
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct MaterialEntry {
    key: u64,
    sums: Sums<Tapered>,
}

/// Valid for one evaluator only.
pub struct Caches {
    pawns: HugeArray<PawnEntry, { 1 << PAWN_BITS }>,
    material: Box<[MaterialEntry; 1 << MATERIAL_BITS]>,
    registers: Registers,
}

impl Caches {
    pub fn clear(&mut self) {
        self.pawns.fill(PawnEntry::default());
        self.material.fill(MaterialEntry::default());
        self.registers.clear();
    }
}

impl Default for Caches {
    fn default() -> Self {
        Self {
            pawns: HugeArray::new(PawnEntry::default()),
            material: boxed_array(MaterialEntry::default()),
            registers: Registers::new(),
        }
    }
}

/// The accumulator that the search uses.
pub struct CachedSum<'a> {
    evaluator: &'a Evaluator,
    caches: &'a mut Caches,
    phase: GamePhase,
    weights: [&'a BySlot<i32>; 2],
    pawn_key: u64,
    material_key: u64,
    pub sums: Sums<Tapered>,
}

impl<'a> CachedSum<'a> {
    #[inline(always)]
    pub fn new(evaluator: &'a Evaluator, board: &Board, caches: &'a mut Caches) -> Self {
        // No pawn stands on the first rank, so its bits are free to hold the king's square.
        let pawns_and_king = |side| board.colored_pieces(side, Piece::Pawn).0 | board.king(side) as u64;
        let pawn_key = hash_pair(pawns_and_king(Color::White), pawns_and_king(Color::Black));
        prefetch(&caches.pawns[(pawn_key >> (64 - PAWN_BITS)) as usize]);
        let material_key = material::key(board);
        prefetch(&caches.material[material_index(material_key)]);
        let phase = evaluator.phase(board);
        let (weights, sums) = (evaluator.tapered(phase), Sums::default());
        Self { evaluator, caches, phase, weights, pawn_key, material_key, sums }
    }
}

impl<'a> Accumulator for CachedSum<'a> {
    type Sink = SideSum<'a, i32>;

    #[inline(always)]
    fn for_side(&mut self, side: Color, count: impl FnOnce(Color, &mut Self::Sink)) {
        let mut sum = SideSum::new(self.weights, side);
        count(side, &mut sum);
        sum.add_to(&mut self.sums);
    }

    #[inline(always)]
    fn custom_terms(&mut self, info: &EvalInfo) {
        let program = &self.evaluator.program;
        if program.has_weights {
            let (weights, registers) =
                (self.evaluator.custom_weights(self.phase), &mut self.caches.registers);
            self.sums.linear += multiversion!(count_custom_terms, || program.score(info, weights, registers));
        }
    }

    #[inline(always)]
    fn possible_leaders(&self) -> impl Iterator<Item = Color> + use<'a> {
        std::iter::once(self.sums.score_parts(self.evaluator.attack_percents()).leader())
    }

    #[inline(always)]
    fn material(&mut self, board: &Board) {
        let key = self.material_key;
        let entry = &mut self.caches.material[material_index(key)];
        if entry.key != key {
            *entry = MaterialEntry { key, sums: sum_material(self.evaluator, self.phase, board) };
        }
        self.sums += entry.sums;
    }

    #[inline(always)]
    fn pawn_structure(&mut self, board: &Board) -> BitBoard {
        let key = self.pawn_key;
        let entry = &mut self.caches.pawns[(key >> (64 - PAWN_BITS)) as usize];
        if entry.key != key {
            *entry = sum_pawns(self.evaluator, key, board);
        }
        self.sums.linear += self.phase.taper(entry.linear);
        self.sums.danger[0] += self.phase.taper(entry.danger[0]);
        self.sums.danger[1] += self.phase.taper(entry.danger[1]);
        entry.passed
    }
}

#[cold]
fn sum_material(evaluator: &Evaluator, phase: GamePhase, board: &Board) -> Sums<Tapered> {
    let mut sum = WideSum::new(evaluator, phase);
    material::balance(board, &mut sum);
    sum.into_sums()
}

#[inline(never)]
fn sum_pawns(evaluator: &Evaluator, key: u64, board: &Board) -> PawnEntry {
    let (mut sums, mut linear, mut passed) = (Sums::default(), Staged::default(), BitBoard::EMPTY);
    for side in Color::ALL {
        let (weights, into) = (evaluator.staged(), &mut sums);
        passed |= multiversion!(count_pawns, move || {
            let mut sum = SideSum::new(weights, side);
            let passed = pawns::structure(board, side, &mut sum);
            sum.add_to(into);
            passed
        });
        // One side's sum fits at the largest weights, since it has under 200 counts. The difference may not.
        linear = linear.saturating_add(std::mem::take(&mut sums.linear));
    }
    PawnEntry { key, passed, linear, danger: sums.danger }
}
