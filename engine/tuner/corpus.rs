//! The positions of a fit, each reduced to its counts and packed tightly enough that millions fit in memory.

use std::collections::HashSet;

use lucena::Color;
use rayon::prelude::*;

use super::labels::{Label, Labelled};
use crate::eval::{Blend, Evaluator, Record};
use crate::weights::{Role, SLOT_COUNT, Slot, Term};

/// One game in this many is held out.
const HOLD_OUT: u64 = 10;
const CHUNK_POSITIONS: usize = 256;
/// Positions wait until there are enough to keep every core busy.
const BATCH_POSITIONS: usize = 64 * CHUNK_POSITIONS;

/// The sums that a score is made of: White's terms less Black's, each side's attack, and what each side
/// would lose of a lead.
pub const SUMS: usize = 5;
pub const LINEAR: usize = 0;
pub const ATTACK: usize = 1;
pub const DRAWISH: usize = 3;

/// A slot's offset in twelve bits, below a count from −8 to 7. A larger count takes several.
#[derive(Clone, Copy)]
pub struct Tally(i16);

impl Tally {
    pub const OFFSETS: usize = 1 << 12;

    #[inline(always)]
    pub fn offset(self) -> usize {
        self.0 as usize % Self::OFFSETS
    }

    #[inline(always)]
    pub fn count(self) -> f32 {
        f32::from(self.0 >> 12)
    }
}

const _: () = assert!(SLOT_COUNT <= Tally::OFFSETS);

pub struct Sample {
    pub label: Label,
    pub blend: Blend,
    /// How many tallies go into each sum.
    lengths: [u16; SUMS],
    /// What the weights that are not fitted add to each sum.
    pub fixed: [f32; SUMS],
}

pub struct Chunk {
    samples: Vec<Sample>,
    tallies: Vec<Tally>,
}

impl Chunk {
    /// Each sample, with the tallies of each of its sums.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (&Sample, [&[Tally]; SUMS])> {
        let mut rest = &self.tallies[..];
        self.samples.iter().map(move |sample| {
            (sample, sample.lengths.map(|length| rest.split_off(..usize::from(length)).unwrap_or_default()))
        })
    }

    fn of(positions: &[Labelled], start: &Evaluator, is_free: &[bool]) -> Self {
        let mut chunk = Self { samples: Vec::with_capacity(positions.len()), tallies: Vec::new() };
        let mut counts = vec![[0; SUMS]; SLOT_COUNT];
        let mut touched: [Vec<Slot>; SUMS] = Default::default();
        for position in positions {
            for count in Record::of(&position.board).0 {
                let (sum, sign) = match count.slot.term.role() {
                    Role::Danger => (ATTACK + count.side as usize, 1),
                    Role::Drawish => (DRAWISH + count.side as usize, 1),
                    _ => (LINEAR, if count.side == Color::White { 1 } else { -1 }),
                };
                counts[count.slot.offset()][sum] += sign * count.count;
                touched[sum].push(count.slot);
            }
            let blend = start.blend(&position.board);
            let shares = blend.shares();
            let mut sample = Sample { label: position.label, blend, lengths: [0; SUMS], fixed: [0.0; SUMS] };
            for (sum, slots) in touched.iter_mut().enumerate() {
                for slot in slots.drain(..) {
                    let mut count = std::mem::take(&mut counts[slot.offset()][sum]);
                    // Material is kept even when its weights are fixed, since the value of a pawn scales it.
                    if !is_free[slot.offset()] && slot.term != Term::PieceValue {
                        let weight: f64 = shares
                            .iter()
                            .zip(start.weight(slot).0)
                            .map(|(share, weight)| share * f64::from(weight))
                            .sum();
                        sample.fixed[sum] += weight as f32 * count as f32;
                        continue;
                    }
                    while count != 0 {
                        let part = count.clamp(-8, 7);
                        chunk.tallies.push(Tally((part << 12) as i16 | slot.offset() as i16));
                        sample.lengths[sum] += 1;
                        count -= part;
                    }
                }
            }
            chunk.samples.push(sample);
        }
        chunk.tallies = chunk.tallies.as_slice().into();
        chunk
    }
}

#[derive(Default)]
pub struct Set {
    pub chunks: Vec<Chunk>,
    waiting: Vec<Labelled>,
    games: HashSet<u64>,
}

impl Set {
    pub fn positions(&self) -> usize {
        positions_in(&self.chunks)
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    fn pack(&mut self, start: &Evaluator, is_free: &[bool]) {
        self.chunks.par_extend(
            self.waiting.par_chunks(CHUNK_POSITIONS).map(|positions| Chunk::of(positions, start, is_free)),
        );
        self.waiting.clear();
    }
}

pub fn positions_in(chunks: &[Chunk]) -> usize {
    chunks.iter().map(|chunk| chunk.samples.len()).sum()
}

pub struct Corpus<'a> {
    start: &'a Evaluator,
    /// For each slot, whether it is fitted.
    is_free: &'a [bool],
    training: Set,
    held_out: Set,
}

impl<'a> Corpus<'a> {
    pub fn new(start: &'a Evaluator, is_free: &'a [bool]) -> Self {
        Self { start, is_free, training: Set::default(), held_out: Set::default() }
    }

    pub fn add(&mut self, position: Labelled) {
        let set =
            if position.game.is_multiple_of(HOLD_OUT) { &mut self.held_out } else { &mut self.training };
        set.games.insert(position.game);
        set.waiting.push(position);
        if set.waiting.len() == BATCH_POSITIONS {
            set.pack(self.start, self.is_free);
        }
    }

    /// The positions to fit to, and those that are held out.
    pub fn finish(self) -> (Set, Set) {
        let [training, held_out] = [self.training, self.held_out].map(|mut set| {
            set.pack(self.start, self.is_free);
            set
        });
        (training, held_out)
    }
}
