//! Reviewing games: where a player went wrong, why, and which mistakes they repeat.

mod annotate;
mod command;
mod habits;
mod html;
mod ideas;
mod judgement;
mod output;
mod puzzles;
mod report;
mod reviewer;
mod screen;
mod types;

pub use command::{Args, run, show};
pub use judgement::Judgement;
pub use report::score_text;
pub use reviewer::Reviewer;
pub use types::{MoveAnalysis, Review};
