//! How often the data meet each slot, and how much they tell of it.

use crate::eval::Blend;
use crate::weights::{Slot, Stage, Term};

#[derive(Clone, Copy, Default)]
struct Entry {
    /// For each stage, in twelfths: both sides' counts, and the squares of what is left once they cancel.
    met: [u64; 3],
    told: [u64; 3],
    /// For each stage, in twelfths: how its count for a side falls when a pawn of that side is taken off.
    with_pawn: [i64; 3],
    /// The games in which the counts did not always cancel, and the last of them.
    games: u64,
    last_game: Option<u64>,
}

#[derive(Default)]
pub struct Census(Vec<Entry>);

impl Census {
    pub fn new(slots: usize) -> Self {
        Self(vec![Entry::default(); slots])
    }

    pub fn meet(&mut self, slot: Slot, blend: Blend, count: i32) {
        let met = &mut self.0[slot.offset()].met;
        met.iter_mut().zip(blend.twelfths()).for_each(|(met, share)| *met += (count * share) as u64);
    }

    pub fn tell(&mut self, slot: Slot, blend: Blend, net: i32, game: u64) {
        let entry = &mut self.0[slot.offset()];
        if net != 0 {
            entry
                .told
                .iter_mut()
                .zip(blend.twelfths())
                .for_each(|(told, share)| *told += (net * net * share) as u64);
            entry.games += u64::from(entry.last_game.replace(game) != Some(game));
        }
    }

    pub fn credit_to_pawn(&mut self, slot: Slot, blend: Blend, count: i32) {
        let with_pawn = &mut self.0[slot.offset()].with_pawn;
        with_pawn.iter_mut().zip(blend.twelfths()).for_each(|(sum, share)| *sum += i64::from(count * share));
    }

    pub fn add(&mut self, other: &Self) {
        self.0.resize(other.0.len(), Entry::default());
        for (sum, part) in self.0.iter_mut().zip(&other.0) {
            sum.met = [0, 1, 2].map(|stage| sum.met[stage] + part.met[stage]);
            sum.told = [0, 1, 2].map(|stage| sum.told[stage] + part.told[stage]);
            sum.with_pawn = [0, 1, 2].map(|stage| sum.with_pawn[stage] + part.with_pawn[stage]);
            sum.games += part.games;
        }
    }

    pub fn times_met(&self, slot: Slot, stage: Stage) -> f32 {
        self.0[slot.offset()].met[stage as usize] as f32 / 12.0
    }

    /// The summed square of White's count less Black's.
    pub fn information(&self, slot: Slot, stage: Stage) -> f32 {
        self.0[slot.offset()].told[stage as usize] as f32 / 12.0
    }

    /// How many counts come with a pawn, on average.
    pub fn per_pawn(&self, slot: Slot, stage: Stage) -> f32 {
        let with_pawn = |slot: Slot| self.0[slot.offset()].with_pawn[stage as usize] as f32;
        with_pawn(slot) / with_pawn(Term::PieceValue.at(0)).max(1.0)
    }

    pub fn games(&self, slot: Slot) -> u64 {
        self.0[slot.offset()].games
    }
}
