//! Measuring players: `match`, `report`, `suite`, `spsa`, and the command lines of other match runners.

pub mod compat;
pub mod matches;
pub mod report;
pub mod results;
mod runner;
pub mod spsa;
pub mod stats;
pub mod suite;
pub mod summary;
