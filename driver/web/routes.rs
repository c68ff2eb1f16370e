//! What the page can ask. A request carries all that it is about, so the server keeps nothing but engines.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::answer::{Answer, MAX_REQUEST_BYTES, Refusal};
use super::book::LastBook;
use super::pool::{Pool, Tab};
use super::weights::Preset;
use super::{book, games, opponent, puzzles, quick_match, repertoire, review, rules, study, tree, weights};
use crate::game::odds::Odds;
use crate::players::PlayerSpec;

pub struct App {
    pub pool: Pool,
    players: Vec<PlayerSpec>,
    presets: Vec<Preset>,
    last_book: LastBook,
}

impl App {
    pub fn new(players: Vec<PlayerSpec>, presets: Vec<Preset>) -> Self {
        Self { pool: Pool::default(), players, presets, last_book: LastBook::default() }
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

            "plies" => with(body, rules::plies),
            "tree" => with(body, tree::plies),
            "facts" => with(body, |request| rules::facts(&request, &self.last_book)),
            "typed" => with(body, |request| rules::typed(&request, &self.last_book)),
            "move" => with(body, |request| opponent::next_move(tab, &self.players, request)),
            "start" => with(body, rules::start),
            "flag" => with(body, rules::flag),
            "pgn" => with(body, games::write_line),
            "write-game" => with(body, games::write_tree),
            "read-games" => games::read(body),

            "study" => with(body, |request| study::study(tab, request)),
            "analysis" => study::progress(tab),
            "scores" => with(body, |request| study::scores(tab, request)),
            "hint" => with(body, |request| study::hint(tab, request)),
            "best-reason" => with(body, |request| study::best_reason(tab, request)),
            "tried-reason" => with(body, |request| study::tried_reason(tab, request)),

            "review" => with(body, |request| review::follow(tab, request)),
            "stop-review" => review::stop(tab),
            "retry" => with(body, |request| review::retry(tab, request)),

            "dials" | "themes" | "terms" => with(body, |request| study::settings(tab, route, request)),
            "squares" => with(body, weights::squares),
            "weights" => with(body, weights::write),
            "read-weights" => study::read_weights(tab, body),
            "pair" => with(body, |request| quick_match::play_pair(tab, request)),

            "book" => with(body, book::write),
            "book-line" => with(body, repertoire::add_line),
            "book-lines" => with(body, repertoire::list),
            "book-edit" => with(body, repertoire::edit),
            "repertoire" => with(body, repertoire::from_games),
            "drill" => with(body, repertoire::drill),
            "read-book" => book::read(body),

            "judge" => with(body, puzzles::judge),
            "read-puzzles" => puzzles::read(body),
            _ => return None,
        })
    }

    fn offer(&self) -> Value {
        let players: Vec<_> = self.players.iter().map(|spec| &spec.name).collect();
        json!({
            "players": players,
            "presets": self.presets,
            "levels": opponent::LEVELS,
            "ratings": opponent::RATINGS,
            "odds": Odds::ALL.map(|odds| json!({ "name": odds.name(), "title": odds.title() })),
            "maxBytes": MAX_REQUEST_BYTES,
        })
    }
}

fn with<T: DeserializeOwned>(body: &[u8], answer: impl FnOnce(T) -> Answer) -> Answer {
    answer(serde_json::from_slice(body).map_err(|error| Refusal::input(format!("bad request: {error}")))?)
}
