//! Measuring players: `match`, `report` and `suite`.

pub mod contest;
mod pool;
mod progress;
pub mod report;
pub mod results;
pub mod stats;
pub mod suite;
pub mod summary;
