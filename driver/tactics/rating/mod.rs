//! Estimating a puzzle's Lichess rating from its position and moves alone.

mod curve;
mod explain;
mod features;
mod file;
mod fit;
mod lookahead;
mod model;
mod scene;

pub use features::Readings;
pub use fit::{Example, fit, mean_error, median_rating};
pub use lookahead::{Sight, outlook};
pub use model::Model;

use super::puzzle_file::{Column, Row};
use super::{Puzzle, themes_of};

impl Model {
    /// Sets a row's `Rating` and `Themes` to what is found in its puzzle.
    pub fn label(&self, row: &mut Row, puzzle: &Puzzle) {
        row.set(Column::Rating, self.estimate(&Readings::of(puzzle)).rating().to_string());
        row.set(Column::Themes, themes_of(puzzle).join(" "));
    }
}
