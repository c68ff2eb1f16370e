//! What a series of moves is about, in players' words: forks, pins, patterns of mate, the phase of the game.
//! Puzzles are labelled by these, and the engine gives them as its reasons.

mod combination;
pub mod defenders;
pub mod material;
pub mod mates;
mod phase;
pub mod tactics;

pub use combination::{Combination, Ply, Sighting};
pub use phase::{Phase, is_ending_of};
