//! Correction history: by how much the search has lately disagreed with the evaluation in positions that
//! share a feature with this one. It adjusts the search's own guesses; the evaluation stays exact.

use lucena::{Board, Piece};

use super::history::nudge;
use super::moves::Candidate;
use super::params::correction::*;
use crate::eval::hash_pair;

const FEATURES: usize = WEIGHTS.len();
const BITS: usize = 14;

/// A position's place in each table.
#[derive(Clone, Copy, Default)]
pub struct Features([u16; FEATURES]);

impl Features {
    #[inline(always)]
    pub fn of(board: &Board, last: Candidate, second_last: Candidate) -> Self {
        let us = board.side_to_move();
        let (pawns, heavy) =
            (board.pieces(Piece::Pawn), board.pieces(Piece::Rook) | board.pieces(Piece::Queen));
        let index = |a: u64, b: u64| (hash_pair(a, b) >> (65 - BITS) << 1) as u16 | us as u16;
        let pieces = |side| index((board.colors(side) - pawns).0, (board.colors(side) & heavy).0);
        let victim = if last.noisy { u64::from(last.victim) + 1 } else { 0 };
        Self([
            index(pawns.0, (pawns & board.colors(us)).0),
            pieces(us),
            pieces(!us),
            index(last.arrival.index() as u64, second_last.arrival.index() as u64),
            index(last.mv.0.into(), victim),
        ])
    }
}

pub struct Corrections(Box<[[i16; 1 << BITS]; FEATURES]>);

impl Default for Corrections {
    fn default() -> Self {
        Self(Box::new([[0; 1 << BITS]; FEATURES]))
    }
}

impl Corrections {
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn get(&self, features: Features) -> i32 {
        let entry = |table: usize| i32::from(self.0[table][usize::from(features.0[table]) % (1 << BITS)]);
        (0..FEATURES).map(|table| WEIGHTS[table] * entry(table)).sum::<i32>() / LIMIT
    }

    #[inline(always)]
    pub fn learn(&mut self, features: Features, error: i32, depth: i32) {
        let step = (error * depth / DEPTH_DIVISOR).clamp(-MAX_STEP, MAX_STEP);
        for (table, index) in self.0.iter_mut().zip(features.0) {
            nudge(&mut table[usize::from(index) % (1 << BITS)], step, LIMIT);
        }
    }
}
