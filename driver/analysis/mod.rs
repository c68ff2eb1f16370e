//! Asking any UCI engine about positions and about whole files of games, and reading its scores as winning chances.

mod analyst;
mod chances;
mod games;
mod store;

pub use analyst::{Analyst, Effort, Opinion};
pub use chances::Curve;
pub use games::{Games, Source};
pub use store::Store;
