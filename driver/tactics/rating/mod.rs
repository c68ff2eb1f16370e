//! Estimating a puzzle's Lichess rating from its position and moves alone.

mod curve;
mod explain;
mod features;
mod file;
mod fit;
mod lines;
mod material_search;
mod model;
mod step;

pub use features::FeatureValues;
pub use fit::{RatedPuzzle, fit, mean_error, median_rating};
pub use material_search::{Horizon, forced_lead, material_lead};
pub use model::RatingModel;

use super::puzzle_file::{Column, PuzzleRow};
use super::{Puzzle, themes_of};

impl RatingModel {
    /// Sets a row's `Rating` and `Themes` from its puzzle.
    pub fn label(&self, row: &mut PuzzleRow, puzzle: &Puzzle) {
        row.set(Column::Rating, self.estimate(&FeatureValues::of(puzzle)).rating().to_string());
        row.set(Column::Themes, themes_of(puzzle).join(" "));
    }
}
