//! Puzzles: finding them in games, rating them and solving them.

mod attempt;
mod batch;
mod command;
mod find;
mod fit;
mod phase;
mod puzzle;
mod puzzle_file;
mod rate;
mod rating;
mod solve;
mod themes;

pub use attempt::{Attempt, MoveOutcome};
pub use batch::Jobs;
pub use command::{EXAMPLES, Tactics};
pub use find::{CLEAR_GAIN, KeyedPuzzle, PuzzleFormat};
pub use phase::Phase;
pub use puzzle::Puzzle;
pub use puzzle_file::{Column, PuzzleReader, PuzzleRow};
pub use rating::RatingModel;
pub use themes::themes_of;
