//! The `weights` and `samples` subcommands.

pub mod samples;
pub mod squares;
mod tune;
pub mod weights;
