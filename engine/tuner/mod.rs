//! Texel tuning: fitting weights to labelled positions so that they read true, and making such positions.

mod census;
pub mod corpus;
pub mod descent;
pub mod labels;
pub mod model;
mod prior;
pub mod scope;
pub mod self_play;
mod shaping;
#[cfg(test)]
mod tests;
