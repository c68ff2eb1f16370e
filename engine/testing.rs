//! What the engine's property tests share.

use lucena::Position;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::eval::tests::{random_positions, random_weights};
use crate::weights::{MAX_WEIGHT, Weights};

/// The same cases on every run; `PROPTEST_CASES` says how many.
pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A good input after a few slips: a byte changed, a stretch lost, or a stretch copied elsewhere.
pub fn mutated(original: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    vec((0..3, any::<Index>(), any::<Index>(), any::<u8>()), 1..5).prop_map(move |slips| {
        let mut bytes = original.clone();
        for (kind, place, source, byte) in slips {
            let (place, source) = (place.index(bytes.len() + 1), source.index(original.len()));
            let length = usize::from(byte % 17);
            let (lost, inserted) = match kind {
                0 => (1, vec![byte]),
                1 => (length, Vec::new()),
                _ => (0, original[source..].iter().copied().take(length).collect()),
            };
            bytes.splice(place..bytes.len().min(place + lost), inserted);
        }
        bytes
    })
}

/// A position of a random game.
pub fn any_position() -> impl Strategy<Value = Position> {
    (any::<u64>(), 1..60_usize).prop_map(|(seed, count)| random_positions(seed, count).pop().unwrap())
}

/// Random weights, all small or up to the limit.
pub fn any_weights() -> impl Strategy<Value = Weights> {
    (any::<u64>(), select(vec![5, 100, MAX_WEIGHT])).prop_map(|(seed, largest)| random_weights(seed, largest))
}
