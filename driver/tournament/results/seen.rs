//! Detecting duplicate and missing games when the files of matches are merged.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use lucena::support::excerpt;

use super::GameId;

/// A sparse bit set.
#[derive(Default)]
pub struct NumberSet(HashMap<u64, u64>);

impl NumberSet {
    /// Whether the number is new.
    pub fn insert(&mut self, number: u64) -> bool {
        let is_new = !self.contains(number);
        *self.0.entry(number / 64).or_default() |= 1 << (number % 64);
        is_new
    }

    pub fn contains(&self, number: u64) -> bool {
        self.0.get(&(number / 64)).is_some_and(|bits| bits >> (number % 64) & 1 == 1)
    }
}

#[derive(Default)]
pub struct SeenGames(BTreeMap<String, SeenInMatch>);

#[derive(Default)]
struct SeenInMatch {
    numbers: NumberSet,
    games: u64,
    /// How many games there should be; 0 if an SPRT may stop the match early.
    expected: u64,
    shard_count: u64,
    shards: BTreeSet<u64>,
    /// How many games were seen twice, by shard.
    duplicates: BTreeMap<u64, u64>,
}

impl SeenGames {
    /// Whether the game is new.
    pub fn insert(&mut self, id: &GameId) -> bool {
        let seen = self.0.entry(id.match_id.clone()).or_default();
        if id.sprt.is_none() || id.shard.count > 1 {
            seen.expected = seen.expected.max(id.total.unwrap_or(0));
        }
        seen.shard_count = seen.shard_count.max(id.shard.count);
        seen.shards.insert(id.shard.index);
        let is_new = seen.numbers.insert(id.number);
        let count = if is_new { &mut seen.games } else { seen.duplicates.entry(id.shard.index).or_default() };
        *count += 1;
        is_new
    }

    pub fn warnings(&self) -> Vec<String> {
        let of_match = |(id, seen): (&String, &SeenInMatch)| {
            let id = excerpt(id);
            seen.warnings().into_iter().map(move |warning| format!("match {id}: {warning}"))
        };
        let mut warnings: Vec<_> = self.0.iter().flat_map(of_match).collect();
        let is_incomplete = |seen: &&SeenInMatch| seen.shard_count > 1 && seen.games < seen.expected;
        if self.0.values().filter(is_incomplete).count() > 1 {
            warnings.push("shards merge only if their settings, seed and programs are the same".into());
        }
        warnings
    }
}

impl SeenInMatch {
    fn warnings(&self) -> Vec<String> {
        const MAX_LISTED_SHARDS: usize = 20;
        let count = self.shard_count;
        let duplicates = |(shard, games)| match count {
            1 => format!("{games} games are given twice; each counts once"),
            _ => format!("shard {shard}/{count} is given twice ({games} games); each game counts once"),
        };
        let mut warnings: Vec<_> = self.duplicates.iter().map(duplicates).collect();
        if self.games < self.expected {
            let missing = (1..=count).filter(|shard| !self.shards.contains(shard)).take(MAX_LISTED_SHARDS);
            warnings.extend(missing.map(|shard| format!("shard {shard}/{count} is missing")));
            let (expected, missing) = (self.expected, self.expected - self.games);
            warnings.push(format!("{missing} of its {expected} games are missing"));
        }
        warnings
    }
}
