//! Analysing positions and files of games with any UCI engine, and turning its scores into winning chances.

mod analyst;
mod chances;
mod games;
mod resumable;

pub use analyst::{Analyst, SearchBudget, SearchResult};
pub use chances::Calibration;
pub use games::{GameStream, InputGame};
pub use resumable::ResumableOutput;
