//! Correction history: the recent difference between search scores and the static evaluation, in positions that
//! share a feature such as the pawn structure. Only the search applies it; the evaluation itself is unchanged.

use lucena::{Board, Color, Piece};

use super::history::apply_gravity;
use super::moves::Candidate;
use super::params::{CORRECTION_LIMIT, correction, correction_weights};
use crate::cpu::prefetch;

const TABLES: usize = 7;
const BITS: usize = 13;

/// A position's index into each correction table.
#[derive(Clone, Copy, Default)]
pub struct CorrectionKeys([u16; TABLES]);

impl CorrectionKeys {
    #[inline(always)]
    pub fn of(board: &Board, last: Candidate, second_last: Candidate) -> Self {
        let (us, pieces) = (board.side_to_move(), |piece| board.pieces(piece));
        let (pawns, kings) = (pieces(Piece::Pawn), pieces(Piece::King));
        let (minor, major) =
            (pieces(Piece::Knight) | pieces(Piece::Bishop), pieces(Piece::Rook) | pieces(Piece::Queen));
        let (own, enemy) = (board.colors(us), board.colors(!us));
        let victim = if last.noisy { u64::from(last.victim) + 1 } else { 0 };
        Self([
            hash_index(us, pawns.0, (pawns & own).0),
            hash_index(us, (own - pawns).0, (own & major).0),
            hash_index(us, (enemy - pawns).0, (enemy & major).0),
            hash_index(us, (minor | kings).0, (minor & own).0),
            hash_index(us, (major | kings).0, (major & own).0),
            hash_index(us, last.piece_to.index() as u64, second_last.piece_to.index() as u64),
            hash_index(us, last.mv.0.into(), victim),
        ])
    }
}

#[inline(always)]
fn hash_index(side: Color, a: u64, b: u64) -> u16 {
    // A multiplicative hash mixes low bits best, so the high ranks are folded down first.
    let mixed = a.wrapping_add(b.rotate_left(13)) ^ a >> 31;
    (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS)) as u16 ^ side as u16
}

pub struct CorrectionHistory(Box<[[i16; 1 << BITS]; TABLES]>);

impl Default for CorrectionHistory {
    fn default() -> Self {
        Self(Box::new([[0; 1 << BITS]; TABLES]))
    }
}

impl CorrectionHistory {
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// The entries are seldom in the nearest cache, and arrive while the position is evaluated.
    #[inline(always)]
    pub fn prefetch(&self, keys: CorrectionKeys) {
        for (errors, index) in self.0.iter().zip(keys.0) {
            prefetch(&errors[usize::from(index) % (1 << BITS)]);
        }
    }

    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn get(&self, keys: CorrectionKeys) -> i32 {
        let mut sum = 0;
        for (table, weight) in correction_weights().into_iter().enumerate() {
            sum += weight * i32::from(self.0[table][usize::from(keys.0[table]) % (1 << BITS)]);
        }
        sum / CORRECTION_LIMIT
    }

    #[inline(always)]
    pub fn update(&mut self, keys: CorrectionKeys, error: i32, depth: i32) {
        let error = error.clamp(-correction::max_error(), correction::max_error());
        let delta =
            (error * depth * correction::rate() / 96).clamp(-correction::max_step(), correction::max_step());
        for (errors, index) in self.0.iter_mut().zip(keys.0) {
            apply_gravity(&mut errors[usize::from(index) % (1 << BITS)], delta, CORRECTION_LIMIT);
        }
    }
}
