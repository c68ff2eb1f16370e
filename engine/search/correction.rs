//! Correction history: by how much the search has lately disagreed with the evaluation in positions that
//! share a feature with this one. It adjusts the search's own guesses; the evaluation stays exact.
//! Worth 36 ± 33 Elo.

use lucena::{Board, Color, Piece};

use super::history::apply_gravity;
use super::moves::Candidate;
use super::params::{CORRECTION_LIMIT, correction, correction_weights};

const FEATURES: usize = 7;
const BITS: usize = 13;

/// A position's place in the history of each feature.
#[derive(Clone, Copy, Default)]
pub struct Features([u16; FEATURES]);

impl Features {
    #[inline(always)]
    pub fn of(board: &Board, last: Candidate, second_last: Candidate) -> Self {
        let (us, men) = (board.side_to_move(), |piece| board.pieces(piece));
        let (pawns, kings) = (men(Piece::Pawn), men(Piece::King));
        let (minor, major) = (men(Piece::Knight) | men(Piece::Bishop), men(Piece::Rook) | men(Piece::Queen));
        let (own, enemy) = (board.colors(us), board.colors(!us));
        let victim = if last.noisy { u64::from(last.victim) + 1 } else { 0 };
        Self([
            place(us, pawns.0, (pawns & own).0),
            place(us, (own - pawns).0, (own & major).0),
            place(us, (enemy - pawns).0, (enemy & major).0),
            place(us, (minor | kings).0, (minor & own).0),
            place(us, (major | kings).0, (major & own).0),
            place(us, last.arrival.index() as u64, second_last.arrival.index() as u64),
            place(us, last.mv.0.into(), victim),
        ])
    }
}

#[inline(always)]
fn place(side: Color, a: u64, b: u64) -> u16 {
    // A product's highest bits feel a change in the low bits most, so the far ranks are folded down.
    let mixed = a.wrapping_add(b.rotate_left(13)) ^ a >> 31;
    (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS)) as u16 ^ side as u16
}

pub struct CorrectionHistory(Box<[[i16; 1 << BITS]; FEATURES]>);

impl Default for CorrectionHistory {
    fn default() -> Self {
        Self(Box::new([[0; 1 << BITS]; FEATURES]))
    }
}

impl CorrectionHistory {
    pub fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    /// The centipawns to add to the evaluation.
    #[inline(always)]
    pub fn get(&self, features: Features) -> i32 {
        let mut sum = 0;
        for (feature, weight) in correction_weights().into_iter().enumerate() {
            sum += weight * i32::from(self.0[feature][usize::from(features.0[feature]) % (1 << BITS)]);
        }
        sum / CORRECTION_LIMIT
    }

    #[inline(always)]
    pub fn learn(&mut self, features: Features, error: i32, depth: i32) {
        let error = error.clamp(-correction::max_error(), correction::max_error());
        let step =
            (error * depth * correction::rate() / 96).clamp(-correction::max_step(), correction::max_step());
        for (errors, index) in self.0.iter_mut().zip(features.0) {
            apply_gravity(&mut errors[usize::from(index) % (1 << BITS)], step, CORRECTION_LIMIT);
        }
    }
}
