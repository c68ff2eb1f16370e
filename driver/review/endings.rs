//! How a player's games ended.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lucena::pgn::PgnGame;
use lucena::{Color, Termination};
use serde::Serialize;

use crate::tournament::results::Ending;

const ON_TIME: Ending = Ending::By(Termination::TimeForfeit);

/// Each is a count by the name that `match` gives the ending.
#[derive(Default, Serialize)]
pub struct Endings {
    wins: BTreeMap<String, u64>,
    losses: BTreeMap<String, u64>,
    draws: BTreeMap<String, u64>,
}

impl Endings {
    pub fn add(&mut self, pgn: &PgnGame, side: Color) {
        let Some(result) = pgn.result else { return };
        let counts = match result.winner() {
            Some(winner) if winner == side => &mut self.wins,
            Some(_) => &mut self.losses,
            None => &mut self.draws,
        };
        *counts.entry(Ending::of(pgn).to_string()).or_default() += 1;
    }

    /// Whether at least half the losses were on time.
    pub fn loses_mostly_on_time(&self) -> bool {
        self.losses.get(&ON_TIME.to_string()).is_some_and(|count| 2 * count >= self.losses.values().sum())
    }

    /// `Lost 5: 3 on time, 2 by checkmate. Won 1: 1 by resignation.` `None` if no game has a result.
    pub fn text(&self) -> Option<String> {
        let results = [("Lost", &self.losses), ("Won", &self.wins), ("Drew", &self.draws)];
        let sentences = results.into_iter().filter(|(_, counts)| !counts.is_empty()).map(sentence);
        sentences.reduce(|first, second| format!("{first} {second}"))
    }
}

pub fn is_lost_on_time(pgn: &PgnGame, side: Color) -> bool {
    pgn.result.and_then(|result| result.winner()) == Some(!side) && Ending::of(pgn) == ON_TIME
}

fn sentence((verb, counts): (&str, &BTreeMap<String, u64>)) -> String {
    let mut known: Vec<_> = counts.iter().filter(|(name, _)| **name != Ending::Unknown.to_string()).collect();
    known.sort_by_key(|&(_, count)| Reverse(count));
    let part = |(name, count): (&String, &u64)| match name {
        _ if *name == ON_TIME.to_string() => format!("{count} on time"),
        _ if *name == Ending::Abandoned.to_string() => format!("{count} {name}"),
        _ => format!("{count} by {name}"),
    };
    let (total, mut parts) = (counts.values().sum::<u64>(), known.into_iter().map(part).collect::<Vec<_>>());
    if parts.is_empty() {
        return format!("{verb} {total}.");
    }
    parts
        .extend(counts.get(&Ending::Unknown.to_string()).map(|count| format!("{count} for no stated cause")));
    format!("{verb} {total}: {}.", parts.join(", "))
}
