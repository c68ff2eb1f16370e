//! Counting finished games. A match counts the same PGN that it writes, so `report` agrees with it.

mod ending;
mod game_id;
mod pairs;
mod seen;
mod snapshots;
mod style;
mod totals;
mod warnings;
mod wdl;

pub use game_id::{EVENT, GameId, PLAYERS_TAG, Shard, is_cut_off, listed_players, split_tag};
pub use seen::{NumberSet, SeenGames};
pub use snapshots::Snapshots;
pub use style::{Mean, Style};
pub use totals::{MAX_HASHED_GAMES, Totals};
pub use warnings::WarningCounts;
pub use wdl::Wdl;

/// A CRC-32, to detect changes. It is not cryptographic.
pub fn digest(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut checksum = flate2::Crc::new();
    parts.into_iter().for_each(|part| checksum.update(part.as_ref()));
    format!("{:08x}", checksum.sum())
}

fn hash_of(value: impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
