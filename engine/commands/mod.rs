//! The `weights` and `samples` subcommands. Only `main.rs` uses them.

pub mod samples;
mod squares;
mod tune;
pub mod weights;
