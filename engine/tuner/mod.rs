//! Texel tuning, constrained so that each term keeps its meaning, and self-play to make the training data.

mod constraints;
pub mod dataset;
pub mod labels;
pub mod model;
pub mod optimizer;
mod prior;
pub mod scope;
pub mod self_play;
mod stats;
#[cfg(test)]
mod tests;
