//! What the page can ask. A request carries all that it is about, so the server keeps nothing but engines.

use lucena::support::Result;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::book::NameCache;
use super::http::{MAX_REQUEST_BYTES, Refusal};
use super::pool::{Pool, Tab};
use super::weights::Preset;
use super::{analyst, book, games, line, opponent, puzzles, quick_match, weights};
use crate::players::PlayerSpec;

pub type Answer = Result<Value, Refusal>;

pub struct App {
    pub pool: Pool,
    players: Vec<PlayerSpec>,
    presets: Vec<Preset>,
    names: NameCache,
}

impl App {
    pub fn new(players: Vec<PlayerSpec>, presets: Vec<Preset>) -> Self {
        Self { pool: Pool::default(), players, presets, names: NameCache::default() }
    }

    /// `None` if there is no such route.
    pub fn answer(&self, route: &str, tab: &str, body: &[u8]) -> Option<Answer> {
        let tab = Tab { pool: &self.pool, id: tab };
        Some(match route {
            "offer" => Ok(self.offer()),
            "close" => {
                tab.close();
                Ok(Value::Null)
            }

            "plies" => with(body, line::plies),
            "facts" => with(body, |request| line::facts(&request, &self.names)),
            "typed" => with(body, |request| line::typed(&request, &self.names)),
            "move" => with(body, |request| opponent::next_move(tab, &self.players, request)),
            "pgn" => with(body, games::write),
            "read-games" => games::read(body),

            "study" => with(body, |request| analyst::study(tab, request)),
            "analysis" => analyst::progress(tab),
            "scores" => with(body, |request| analyst::scores(tab, request)),
            "hint" => with(body, |request| analyst::hint(tab, request)),

            "dials" => with(body, |request| analyst::dials(tab, request)),
            "weights" => with(body, weights::write),
            "read-weights" => analyst::read_weights(tab, body),
            "pair" => with(body, |request| quick_match::play_pair(tab, request)),

            "book" => with(body, book::write),
            "book-line" => with(body, book::line),
            "read-book" => book::read(body),

            "judge" => with(body, puzzles::judge),
            "read-puzzles" => puzzles::read(body),
            _ => return None,
        })
    }

    fn offer(&self) -> Value {
        let players: Vec<_> = self.players.iter().map(|spec| &spec.name).collect();
        json!({ "players": players, "presets": self.presets, "levels": opponent::LEVELS, "maxBytes": MAX_REQUEST_BYTES })
    }
}

fn with<T: DeserializeOwned>(body: &[u8], answer: impl FnOnce(T) -> Answer) -> Answer {
    answer(serde_json::from_slice(body).map_err(|error| Refusal::input(format!("bad request: {error}")))?)
}
