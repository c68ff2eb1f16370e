//! What the engine's property tests share.

#[path = "../tests/common/mutation.rs"]
mod mutation;

use lucena::Position;
use proptest::prelude::*;
use proptest::sample::select;

pub use mutation::{mutated, seeded};

use crate::eval::tests::{random_positions, random_weights};
use crate::weights::{MAX_WEIGHT, Weights};

/// A position of a random game.
pub fn any_position() -> impl Strategy<Value = Position> {
    (any::<u64>(), 1..60_usize).prop_map(|(seed, count)| random_positions(seed, count).pop().unwrap())
}

/// Random weights, all small or up to the limit.
pub fn any_weights() -> impl Strategy<Value = Weights> {
    (any::<u64>(), select(vec![5, 100, MAX_WEIGHT])).prop_map(|(seed, largest)| random_weights(seed, largest))
}
