//! Counting finished games. A match counts the very PGN that it writes, so `report` agrees with it.

mod ending;
mod ledger;
mod pairs;
mod place;
mod style;
mod tally;
mod warnings;
mod wdl;

pub use ledger::{Ledger, NumberSet};
pub use place::{EVENT, PLAYERS_TAG, Place, Shard, is_cut_off, listed_players, split_words};
pub use style::{Mean, Style};
pub use tally::{MOST_REMEMBERED, Standing, Tally};
pub use warnings::WarningCounts;
pub use wdl::Wdl;

/// A checksum, to notice a change by; it is no defence against forgery.
pub fn digest(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut checksum = flate2::Crc::new();
    parts.into_iter().for_each(|part| checksum.update(part.as_ref()));
    format!("{:08x}", checksum.sum())
}

fn hash_of(value: impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
