//! Counting finished games. A match counts the very PGN that it writes, so `report` agrees with it.

mod ending;
mod ledger;
mod pairs;
mod place;
mod style;
mod tally;

pub use ledger::{Ledger, NumberSet};
pub use place::{EVENT, PLAYERS_TAG, Place, Shard, is_cut_off, join_words, listed_players, split_words};
pub use style::{Mean, Style};
pub use tally::{MOST_REMEMBERED, Record, Tally};

fn hash_of(value: impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
