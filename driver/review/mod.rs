//! Reviewing games: where a player went wrong, why, and which mistakes they repeat.

mod annotate;
mod causes;
mod clock;
mod command;
mod earlier;
mod endings;
mod habits;
mod homework;
mod html;
mod human;
mod ideas;
mod judgement;
mod output;
mod praise;
mod puzzles;
mod report;
mod reviewer;
mod screen;
mod theory;
mod types;

pub use annotate::with_eval;
pub use command::{Args, run, show};
pub use earlier::without_command;
pub use human::ratings;
pub use judgement::Judgement;
pub use report::score_text;
pub use reviewer::{BORDERLINE_LOSS, DOUBTFUL_LOSS, Reviewer};
pub use types::{MoveAnalysis, Review, ReviewedMove};
