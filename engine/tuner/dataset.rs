//! The training data: each position reduced to its coefficients, packed so that millions fit in memory.

use std::collections::HashSet;

use cozy_chess::BoardBuilder;
use lucena::{Board, Color, Piece};
use rayon::prelude::*;

use super::labels::{Label, LabelledPosition};
use super::scope::FitScope;
use super::stats::SlotStats;
use crate::eval::{Evaluator, GamePhase};
use crate::weights::{MAX_CUSTOM_TERMS, Percents, Role, SLOT_COUNT, Slot, Stage, Term, Theme, Weights};

/// One game in this many is held out.
const HOLD_OUT: u64 = 10;
const CHUNK_POSITIONS: usize = 256;
/// In one position of so many, a pawn is removed to measure which other counts change with it.
const PAWN_REMOVAL_INTERVAL: usize = 8;
/// Positions are buffered until there are enough to keep every core busy.
const BATCH_POSITIONS: usize = 64 * CHUNK_POSITIONS;

/// The sums that make up a score: the linear terms, each side's king danger, and each side's drawishness.
pub const SUMS: usize = 5;
pub const LINEAR: usize = 0;
pub const ATTACK: usize = 1;
pub const DRAWISH: usize = 3;

/// A slot's offset in twelve bits, below a count from −8 to 7. A larger count takes several.
#[derive(Clone, Copy)]
pub struct Coefficient(i16);

impl Coefficient {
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

const _: () = assert!(SLOT_COUNT + MAX_CUSTOM_TERMS <= Coefficient::OFFSETS);

pub struct PackedSample {
    pub label: Label,
    pub phase: GamePhase,
    /// It is of the same game as the sample before it.
    pub follows: bool,
    /// How many coefficients go into each sum.
    lengths: [u16; SUMS],
    /// What the weights that are not fitted add to each sum.
    pub fixed: [f32; SUMS],
}

pub struct Chunk {
    samples: Vec<PackedSample>,
    coefficients: Vec<Coefficient>,
}

impl Chunk {
    /// Each sample, with the coefficients of each of its sums.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (&PackedSample, [&[Coefficient]; SUMS])> {
        let mut rest = &self.coefficients[..];
        self.samples.iter().map(move |sample| {
            (sample, sample.lengths.map(|length| rest.split_off(..usize::from(length)).unwrap_or_default()))
        })
    }

    fn of(positions: &[LabelledPosition], start: &Evaluator, scope: &FitScope) -> (Self, SlotStats) {
        let mut chunk = Self { samples: Vec::with_capacity(positions.len()), coefficients: Vec::new() };
        let mut stats = SlotStats::new(scope.slot_count());
        let mut counts = vec![[0; SUMS]; scope.slot_count()];
        let mut touched: [Vec<Slot>; SUMS] = Default::default();
        let mut last_game = None;
        for position in positions {
            let follows = last_game.replace(position.game) == Some(position.game);
            let phase = start.phase(&position.board);
            for count in start.trace(&position.board).0 {
                let (sum, sign) = match count.slot.term.role() {
                    Role::Danger => (ATTACK + count.side as usize, 1),
                    Role::Drawish => (DRAWISH + count.side as usize, 1),
                    _ => (LINEAR, if count.side == Color::White { 1 } else { -1 }),
                };
                counts[count.slot.offset()][sum] += sign * count.count;
                touched[sum].push(count.slot);
                stats.add_count(count.slot, phase, count.count);
            }
            let mut sample = PackedSample {
                label: position.label,
                phase,
                follows,
                lengths: [0; SUMS],
                fixed: [0.0; SUMS],
            };
            for (sum, slots) in touched.iter_mut().enumerate() {
                for slot in slots.drain(..) {
                    let mut count = std::mem::take(&mut counts[slot.offset()][sum]);
                    stats.add_net_count(slot, phase, count, position.game);
                    // Material is kept even when its weights are fixed, since the value of a pawn scales it.
                    if !scope.is_free(slot) && slot.term != Term::PieceValue {
                        sample.fixed[sum] += start.weight(Color::White, slot, phase) as f32 * count as f32;
                        continue;
                    }
                    while count != 0 {
                        let part = count.clamp(-8, 7);
                        chunk.coefficients.push(Coefficient((part << 12) as i16 | slot.offset() as i16));
                        sample.lengths[sum] += 1;
                        count -= part;
                    }
                }
            }
            chunk.samples.push(sample);
        }
        for (index, position) in positions.iter().enumerate().step_by(PAWN_REMOVAL_INTERVAL) {
            measure_pawn_removal(&position.board, index / PAWN_REMOVAL_INTERVAL, start, &mut stats);
        }
        chunk.coefficients = chunk.coefficients.as_slice().into();
        (chunk, stats)
    }
}

/// Records how the counts change when one pawn, picked by `choice`, is removed.
fn measure_pawn_removal(board: &Board, choice: usize, evaluator: &Evaluator, stats: &mut SlotStats) {
    let pawns = board.pieces(Piece::Pawn);
    let Some(pawn) = pawns.iter().nth(choice % pawns.len().max(1) as usize) else { return };
    let mut builder = BoardBuilder::from_board(board);
    let (removed, phase) = (builder.square_mut(pawn).take(), evaluator.phase(board));
    let (Some((_, owner)), Ok(without)) = (removed, builder.build()) else { return };
    for (board, sign) in [(board, 1), (&without, -1)] {
        for count in evaluator.trace(board).0 {
            let sign = if count.side == owner { sign } else { -sign };
            stats.add_pawn_removal(count.slot, phase, sign * count.count);
        }
    }
}

#[derive(Default)]
pub struct Dataset {
    pub chunks: Vec<Chunk>,
    pub stats: SlotStats,
    pending: Vec<LabelledPosition>,
    games: HashSet<u64>,
}

impl Dataset {
    pub fn positions(&self) -> usize {
        positions_in(&self.chunks)
    }

    pub fn games(&self) -> usize {
        self.games.len()
    }

    fn pack(&mut self, start: &Evaluator, scope: &FitScope) {
        let packed: Vec<_> = self
            .pending
            .par_chunks(CHUNK_POSITIONS)
            .map(|positions| Chunk::of(positions, start, scope))
            .collect();
        for (chunk, stats) in packed {
            self.chunks.push(chunk);
            self.stats.add(&stats);
        }
        self.pending.clear();
    }
}

pub fn positions_in(chunks: &[Chunk]) -> usize {
    chunks.iter().map(|chunk| chunk.samples.len()).sum()
}

pub struct DatasetBuilder<'a> {
    start: Evaluator,
    scope: &'a FitScope,
    training: Dataset,
    held_out: Dataset,
}

impl<'a> DatasetBuilder<'a> {
    /// Theme percentages are a playing style on top of the weights, so a fit ignores them.
    pub fn new(start: &Weights, scope: &'a FitScope) -> Self {
        let mut plain = start.clone();
        Theme::ALL.into_iter().for_each(|theme| plain.set_percents(theme, Percents::NEUTRAL));
        Self {
            start: Evaluator::new(&plain, Stage::Opening),
            scope,
            training: Dataset::default(),
            held_out: Dataset::default(),
        }
    }

    pub fn add(&mut self, position: LabelledPosition) {
        let set =
            if position.game.is_multiple_of(HOLD_OUT) { &mut self.held_out } else { &mut self.training };
        set.games.insert(position.game);
        set.pending.push(position);
        if set.pending.len() == BATCH_POSITIONS {
            set.pack(&self.start, self.scope);
        }
    }

    /// The positions to fit to, and those that are held out.
    pub fn finish(mut self) -> (Dataset, Dataset) {
        self.training.pack(&self.start, self.scope);
        self.held_out.pack(&self.start, self.scope);
        (self.training, self.held_out)
    }
}
