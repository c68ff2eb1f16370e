//! Mutated input for property tests. A crate takes it in with `#[path]`.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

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
