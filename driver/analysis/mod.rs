//! Analysing positions and files of games with any UCI engine, and turning its scores into winning chances.

mod analyst;
mod chances;
mod extensions;
mod games;
mod resumable;

pub use analyst::{Analyst, SearchBudget, SearchResult};
pub use chances::Calibration;
pub use extensions::{Assessed, Comparison, Idea, Reason, ShippedWeights, Threat};
pub use games::{GameStream, InputGame};
pub use resumable::{PendingOutput, ResumableOutput, RunSettings};
