//! The `weights` and `samples` subcommands.

pub mod samples;
mod samples_file;
pub mod squares;
mod teacher;
mod tune;
pub mod weights;
