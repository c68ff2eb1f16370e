//! Puzzles: finding them in games, rating them and solving them.

mod attempt;
mod batch;
mod command;
mod filter;
mod find;
mod in_order;
mod material;
mod puzzle;
mod rate;
mod rating;
mod refit;
mod solve;
mod table;
mod themes;

pub use attempt::{Attempt, Tally, Verdict};
pub use command::{EXAMPLES, Tactics};
pub use filter::Filter;
pub use puzzle::Puzzle;
pub use table::{Column, PuzzleReader, Row};
pub use themes::themes_of;
