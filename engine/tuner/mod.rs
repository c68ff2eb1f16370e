//! Texel tuning, constrained so that each term keeps its meaning, and the making of its training data.

mod constraints;
pub mod dataset;
pub mod labels;
pub mod model;
pub mod openings;
pub mod optimizer;
mod prior;
pub mod sampler;
pub mod scope;
pub mod self_play;
pub mod significance;
mod stats;
pub mod teacher;
#[cfg(test)]
mod tests;
