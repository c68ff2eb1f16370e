//! Puzzles: finding them in games, rating them and solving them.

mod attempt;
mod batch;
mod command;
mod filter;
mod find;
mod puzzle;
mod puzzle_file;
mod rate;
mod rating;
mod refit;
mod solve;
mod themes;

pub use attempt::{Attempt, Tally, Verdict};
pub use batch::Jobs;
pub use command::{EXAMPLES, Tactics};
pub use filter::Filter;
pub use find::Format;
use lucena::motifs::material;
pub use puzzle::Puzzle;
pub use puzzle_file::{Column, PuzzleReader, Row};
pub use rating::Model;
pub use themes::themes_of;
