//! A check for each kind of claim. A claim that fails its check is dropped, and nothing is said in its place.
//!
//! `merits.rs` and `flaws.rs` propose the claims about a move, and the other files check them.

pub mod endings;
mod flaws;
pub mod forced;
pub mod gains;
pub mod ideas;
mod material;
mod merits;
mod position;
mod prover;
mod reply;
pub mod threats;

use super::breakdown::TermEvaluator;
use super::ideas::Ideas;
pub use prover::{Prover, Study, capped};
use threats::Threat;

/// A draw is worth a mention against a score this far from level.
const DRAW_STAKE: i32 = 100;

/// The checks on the moves of one position.
pub struct Checker<'a> {
    pub prover: Prover,
    pub evaluator: &'a TermEvaluator<'a>,
    pub ideas: &'a Ideas,
    /// What the waiting side threatens there.
    pub threat: Option<Threat>,
}
