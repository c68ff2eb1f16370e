//! The motifs of a winning line: why what it wins could not be saved.

mod motif;

pub use motif::{Finding, Motif};

/// The motifs by which the side that moves first in a forced line mates or wins material, the main one first.
pub fn motifs(_line: &crate::Game) -> Vec<Finding> {
    Vec::new()
}
