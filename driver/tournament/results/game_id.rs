//! The PGN tags that identify a game within its match, for resuming and for merging shards.

use std::fmt::{self, Display};
use std::str::FromStr;

use lucena::pgn::{RawGame, Tags};
use lucena::support::resume::stored_words;

use crate::tournament::stats::Sprt;

pub const EVENT: &str = "Lucena match";
/// The names of all the players of the match, in their order.
pub const PLAYERS_TAG: &str = "MatchPlayers";
const MAX_SHARDS: u64 = 1_000_000;

/// One of `count` parts of a match, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse::<u64>().ok();
        match text.split_once('/').and_then(|(index, count)| number(index).zip(number(count))) {
            Some((index, count @ ..=MAX_SHARDS)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err(format!("write I/N, as in 2/4, with I from 1 to N and N up to {MAX_SHARDS}")),
        }
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[derive(Clone, Debug)]
pub struct GameId {
    /// Equal for the games of one match, in all its shards.
    pub match_id: String,
    /// From 1. Games 1 and 2 are a pair, 3 and 4 the next, and so on.
    pub number: u64,
    /// The number of games in the whole match; `None` if only an SPRT ends it.
    pub total: Option<u64>,
    pub shard: Shard,
    pub sprt: Option<Sprt>,
}

impl GameId {
    pub fn read(tags: &Tags) -> Option<Self> {
        Some(Self {
            match_id: tags.get("MatchId")?.to_owned(),
            number: parsed(tags, "MatchGame").filter(|&number| number > 0)?,
            total: parsed(tags, "MatchGames"),
            shard: parsed(tags, "MatchShard").unwrap_or(Shard::WHOLE),
            sprt: parsed(tags, "MatchSprt"),
        })
    }

    pub fn write(&self, tags: &mut Tags) {
        tags.set("MatchId", &self.match_id);
        tags.set("MatchGame", self.number);
        if let Some(total) = self.total {
            tags.set("MatchGames", total);
        }
        if self.shard != Shard::WHOLE {
            tags.set("MatchShard", self.shard);
        }
        if let Some(sprt) = self.sprt {
            tags.set("MatchSprt", sprt);
        }
    }
}

fn parsed<T: FromStr>(tags: &Tags, name: &str) -> Option<T> {
    tags.get(name)?.parse().ok()
}

pub fn listed_players(tags: &Tags) -> Vec<String> {
    stored_words(tags.get(PLAYERS_TAG).unwrap_or(""))
}

/// Whether the driver was killed while it wrote this game.
pub fn is_cut_off(game: &RawGame) -> bool {
    !game.ends_in_result() && game.tags().get("Event") == Some(EVENT)
}
