//! The subcommands. They stand above the rest of the engine, and nothing else uses them.

pub mod samples;
mod squares;
mod tune;
pub mod weights;
