//! Statistics of each slot over the training positions.

use crate::eval::GamePhase;
use crate::weights::{Slot, Stage, Term};

#[derive(Clone, Copy, Default)]
struct SlotTotals {
    /// For each stage, in twelfths: the sum of both sides' counts, and of the squared net counts.
    counts: [u64; 3],
    squares: [u64; 3],
    /// For each stage, in twelfths: how far a side's count falls when one of its pawns is removed.
    with_pawn: [i64; 3],
    /// The number of games with a net count other than zero, and the last of them.
    games: u64,
    last_game: Option<u64>,
}

#[derive(Default)]
pub struct SlotStats(Vec<SlotTotals>);

impl SlotStats {
    pub fn new(slots: usize) -> Self {
        Self(vec![SlotTotals::default(); slots])
    }

    pub fn add_count(&mut self, slot: Slot, phase: GamePhase, count: i32) {
        let counts = &mut self.0[slot.offset()].counts;
        counts.iter_mut().zip(phase.twelfths()).for_each(|(sum, share)| *sum += (count * share) as u64);
    }

    pub fn add_net_count(&mut self, slot: Slot, phase: GamePhase, net: i32, game: u64) {
        let entry = &mut self.0[slot.offset()];
        if net != 0 {
            for (sum, share) in entry.squares.iter_mut().zip(phase.twelfths()) {
                *sum += (net * net * share) as u64;
            }
            entry.games += u64::from(entry.last_game.replace(game) != Some(game));
        }
    }

    pub fn add_pawn_removal(&mut self, slot: Slot, phase: GamePhase, count: i32) {
        let with_pawn = &mut self.0[slot.offset()].with_pawn;
        with_pawn.iter_mut().zip(phase.twelfths()).for_each(|(sum, share)| *sum += i64::from(count * share));
    }

    pub fn add(&mut self, other: &Self) {
        self.0.resize(other.0.len(), SlotTotals::default());
        for (sum, part) in self.0.iter_mut().zip(&other.0) {
            sum.counts = [0, 1, 2].map(|stage| sum.counts[stage] + part.counts[stage]);
            sum.squares = [0, 1, 2].map(|stage| sum.squares[stage] + part.squares[stage]);
            sum.with_pawn = [0, 1, 2].map(|stage| sum.with_pawn[stage] + part.with_pawn[stage]);
            sum.games += part.games;
        }
    }

    pub fn occurrences(&self, slot: Slot, stage: Stage) -> f32 {
        self.0[slot.offset()].counts[stage as usize] as f32 / 12.0
    }

    /// The summed square of White's count less Black's.
    pub fn sum_of_squares(&self, slot: Slot, stage: Stage) -> f32 {
        self.0[slot.offset()].squares[stage as usize] as f32 / 12.0
    }

    /// How far the count falls, on average, when a pawn is removed.
    pub fn per_pawn(&self, slot: Slot, stage: Stage) -> f32 {
        let with_pawn = |slot: Slot| self.0[slot.offset()].with_pawn[stage as usize] as f32;
        with_pawn(slot) / with_pawn(Term::PieceValue.at(0)).max(1.0)
    }

    pub fn games(&self, slot: Slot) -> u64 {
        self.0[slot.offset()].games
    }
}
