//! Which games of which matches have been seen, so that none is counted twice or missed in silence.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use lucena::support::excerpt;

use super::Place;

/// A bit for each number.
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
pub struct Ledger(BTreeMap<String, Account>);

#[derive(Default)]
struct Account {
    numbers: NumberSet,
    games: u64,
    /// How many there should be. A match that its SPRT may stop owes none.
    owed: u64,
    shard_count: u64,
    shards: BTreeSet<u64>,
    /// Games seen again, by shard.
    doubled: BTreeMap<u64, u64>,
}

impl Ledger {
    /// Whether the game is new.
    pub fn enter(&mut self, place: &Place) -> bool {
        let account = self.0.entry(place.match_id.clone()).or_default();
        if place.sprt.is_none() || place.shard.count > 1 {
            account.owed = account.owed.max(place.total.unwrap_or(0));
        }
        account.shard_count = account.shard_count.max(place.shard.count);
        account.shards.insert(place.shard.index);
        let is_new = account.numbers.insert(place.number);
        *(if is_new { &mut account.games } else { account.doubled.entry(place.shard.index).or_default() }) +=
            1;
        is_new
    }

    pub fn warnings(&self) -> Vec<String> {
        let of_match = |(id, account): (&String, &Account)| {
            let id = excerpt(id);
            account.faults().into_iter().map(move |fault| format!("match {id}: {fault}"))
        };
        let mut warnings: Vec<_> = self.0.iter().flat_map(of_match).collect();
        if self.0.values().filter(|account| account.shard_count > 1 && account.games < account.owed).count()
            > 1
        {
            warnings
                .push("shards make one match only if their settings, seed and programs are the same".into());
        }
        warnings
    }
}

impl Account {
    fn faults(&self) -> Vec<String> {
        const MOST_NAMED: usize = 20;
        let count = self.shard_count;
        let doubled = |(shard, games)| match count {
            1 => format!("{games} games are given twice; each counts once"),
            _ => format!("shard {shard}/{count} is given twice ({games} games); each game counts once"),
        };
        let mut faults: Vec<_> = self.doubled.iter().map(doubled).collect();
        if self.games < self.owed {
            let missing = (1..=count).filter(|shard| !self.shards.contains(shard)).take(MOST_NAMED);
            faults.extend(missing.map(|shard| format!("shard {shard}/{count} is missing")));
            faults.push(format!("{} of its {} games are missing", self.owed - self.games, self.owed));
        }
        faults
    }
}
