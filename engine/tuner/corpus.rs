//! The positions of a fit, each reduced to its counts and packed tightly enough that millions fit in memory.

use std::collections::HashSet;

use cozy_chess::BoardBuilder;
use lucena::{Board, Color, Piece};
use rayon::prelude::*;

use super::census::Census;
use super::labels::{Label, Labelled};
use super::scope::Scope;
use crate::eval::{Blend, Evaluator};
use crate::weights::{MAX_CUSTOM_TERMS, Percents, Role, SLOT_COUNT, Slot, Stage, Term, Theme, Weights};

/// One game in this many is held out.
const HOLD_OUT: u64 = 10;
const CHUNK_POSITIONS: usize = 256;
/// In one position of so many, a pawn is taken off to see what goes with it.
const PAWN_TRIALS_EVERY: usize = 8;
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

const _: () = assert!(SLOT_COUNT + MAX_CUSTOM_TERMS <= Tally::OFFSETS);

pub struct Sample {
    pub label: Label,
    pub blend: Blend,
    /// It is of the same game as the sample before it.
    pub follows: bool,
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

    fn of(positions: &[Labelled], start: &Evaluator, scope: &Scope) -> (Self, Census) {
        let mut chunk = Self { samples: Vec::with_capacity(positions.len()), tallies: Vec::new() };
        let mut census = Census::new(scope.slot_count());
        let mut counts = vec![[0; SUMS]; scope.slot_count()];
        let mut touched: [Vec<Slot>; SUMS] = Default::default();
        let mut last_game = None;
        for position in positions {
            let follows = last_game.replace(position.game) == Some(position.game);
            let blend = start.blend(&position.board);
            for count in start.trace(&position.board).0 {
                let (sum, sign) = match count.slot.term.role() {
                    Role::Danger => (ATTACK + count.side as usize, 1),
                    Role::Drawish => (DRAWISH + count.side as usize, 1),
                    _ => (LINEAR, if count.side == Color::White { 1 } else { -1 }),
                };
                counts[count.slot.offset()][sum] += sign * count.count;
                touched[sum].push(count.slot);
                census.meet(count.slot, blend, count.count);
            }
            let mut sample =
                Sample { label: position.label, blend, follows, lengths: [0; SUMS], fixed: [0.0; SUMS] };
            for (sum, slots) in touched.iter_mut().enumerate() {
                for slot in slots.drain(..) {
                    let mut count = std::mem::take(&mut counts[slot.offset()][sum]);
                    census.tell(slot, blend, count, position.game);
                    // Material is kept even when its weights are fixed, since the value of a pawn scales it.
                    if !scope.is_free(slot) && slot.term != Term::PieceValue {
                        sample.fixed[sum] += start.weight(Color::White, slot, blend) as f32 * count as f32;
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
        for (index, position) in positions.iter().enumerate().step_by(PAWN_TRIALS_EVERY) {
            take_a_pawn_off(&position.board, index / PAWN_TRIALS_EVERY, start, &mut census);
        }
        chunk.tallies = chunk.tallies.as_slice().into();
        (chunk, census)
    }
}

/// Tells the census which counts go with one pawn, picked by `choice`.
fn take_a_pawn_off(board: &Board, choice: usize, evaluator: &Evaluator, census: &mut Census) {
    let pawns = board.pieces(Piece::Pawn);
    let Some(pawn) = pawns.iter().nth(choice % pawns.len().max(1) as usize) else { return };
    let mut builder = BoardBuilder::from_board(board);
    let (man, blend) = (builder.square_mut(pawn).take(), evaluator.blend(board));
    let (Some((_, owner)), Ok(without)) = (man, builder.build()) else { return };
    for (board, sign) in [(board, 1), (&without, -1)] {
        for count in evaluator.trace(board).0 {
            census.credit_to_pawn(
                count.slot,
                blend,
                if count.side == owner { sign } else { -sign } * count.count,
            );
        }
    }
}

#[derive(Default)]
pub struct Set {
    pub chunks: Vec<Chunk>,
    pub census: Census,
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

    fn pack(&mut self, start: &Evaluator, scope: &Scope) {
        let packed: Vec<_> = self
            .waiting
            .par_chunks(CHUNK_POSITIONS)
            .map(|positions| Chunk::of(positions, start, scope))
            .collect();
        for (chunk, census) in packed {
            self.chunks.push(chunk);
            self.census.add(&census);
        }
        self.waiting.clear();
    }
}

pub fn positions_in(chunks: &[Chunk]) -> usize {
    chunks.iter().map(|chunk| chunk.samples.len()).sum()
}

pub struct Corpus<'a> {
    start: Evaluator,
    scope: &'a Scope,
    training: Set,
    held_out: Set,
}

impl<'a> Corpus<'a> {
    /// The themes are a style laid over the weights, so a fit leaves them out.
    pub fn new(start: &Weights, scope: &'a Scope) -> Self {
        let mut plain = start.clone();
        Theme::ALL.into_iter().for_each(|theme| plain.set_percents(theme, Percents::NEUTRAL));
        Self {
            start: Evaluator::new(&plain, Stage::Opening),
            scope,
            training: Set::default(),
            held_out: Set::default(),
        }
    }

    pub fn add(&mut self, position: Labelled) {
        let set =
            if position.game.is_multiple_of(HOLD_OUT) { &mut self.held_out } else { &mut self.training };
        set.games.insert(position.game);
        set.waiting.push(position);
        if set.waiting.len() == BATCH_POSITIONS {
            set.pack(&self.start, self.scope);
        }
    }

    /// The positions to fit to, and those that are held out.
    pub fn finish(self) -> (Set, Set) {
        let [training, held_out] = [self.training, self.held_out].map(|mut set| {
            set.pack(&self.start, self.scope);
            set
        });
        (training, held_out)
    }
}
