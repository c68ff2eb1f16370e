//! Counting finished games. A match counts the same PGN that it writes, so `report` agrees with it.

mod counts;
mod ending;
mod game_id;
mod pairs;
mod seen;
mod snapshots;
mod style;
mod totals;
mod warnings;
mod wdl;

pub use counts::Counts;
pub use ending::Ending;
pub use game_id::{EVENT, GameId, PLAYERS_TAG, Shard, is_cut_off, listed_players};
pub use seen::{NumberSet, SeenGames};
pub use snapshots::Snapshots;
pub use style::{Mean, Style};
pub use totals::{GameSummary, Totals, are_too_many_forfeits};
pub use warnings::WarningCounts;
pub use wdl::Wdl;

fn hash_of(value: impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
