//! Puzzles: finding them in games, rating them and solving them.

mod attempt;
mod filter;
mod material;
mod puzzle;
mod table;
mod themes;

pub use attempt::{Attempt, Tally, Verdict};
pub use filter::Filter;
pub use puzzle::Puzzle;
pub use table::{Column, PuzzleReader, Row};
pub use themes::themes_of;
