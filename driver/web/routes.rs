//! The routes, which are private to the page. A request carries all its state, so the server keeps only engines.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::book::BookCache;
use super::error::{ApiError, ApiResult};
use super::http::MAX_REQUEST_BYTES;
use super::pool::{Pool, Tab};
use super::{book, games, opponent, puzzles, quick_match, repertoire, review, rules, study, tree, weights};
use crate::analysis::ShippedWeights;
use crate::game::odds::Odds;
use crate::players::PlayerSpec;

pub struct App {
    pub pool: Pool,
    players: Vec<PlayerSpec>,
    presets: Vec<ShippedWeights>,
    book_cache: BookCache,
}

impl App {
    pub fn new(players: Vec<PlayerSpec>, presets: Vec<ShippedWeights>) -> Self {
        Self { pool: Pool::default(), players, presets, book_cache: BookCache::default() }
    }

    /// `None` if there is no such route.
    pub fn handle(&self, route: &str, tab: &str, body: &[u8]) -> Option<ApiResult> {
        let tab = Tab { pool: &self.pool, id: tab };
        Some(match route {
            "offer" => Ok(self.offer()),
            "close" => {
                tab.close();
                Ok(Value::Null)
            }

            "tree" => with_json(body, tree::plies),
            "facts" => with_json(body, |request| rules::facts(request, &self.book_cache)),
            "typed" => with_json(body, |request| rules::typed(request, &self.book_cache)),
            "move" => with_json(body, |request| opponent::next_move(tab, &self.players, request)),
            "start" => with_json(body, rules::start),
            "flag" => with_json(body, rules::flag),
            "write-game" => with_json(body, games::write),
            "read-games" => games::read(body),

            "study" => with_json(body, |request| study::study(tab, request)),
            "analysis" => study::progress(tab),
            "scores" => with_json(body, |request| study::scores(tab, request)),
            "hint" => with_json(body, |request| study::hint(tab, request)),
            "best-reason" => with_json(body, |request| study::best_reason(tab, request)),
            "tried-reason" => with_json(body, |request| study::tried_reason(tab, request)),

            "review" => with_json(body, |request| review::poll(tab, request)),
            "stop-review" => review::stop(tab),
            "retry" => with_json(body, |request| review::retry(tab, request)),

            "dials" | "themes" | "terms" => with_json(body, |request| study::settings(tab, route, request)),
            "squares" => with_json(body, weights::squares),
            "weights" => with_json(body, weights::write),
            "read-weights" => study::read_weights(tab, body),
            "pair" => with_json(body, |request| quick_match::play_pair(tab, request)),

            "book" => with_json(body, book::write),
            "book-line" => with_json(body, repertoire::add_line),
            "book-lines" => with_json(body, repertoire::list),
            "book-edit" => with_json(body, repertoire::edit),
            "repertoire" => with_json(body, repertoire::import),
            "drill" => with_json(body, repertoire::drill),
            "read-book" => book::read(body),

            "judge" => with_json(body, puzzles::judge),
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

fn with_json<T: DeserializeOwned>(body: &[u8], handler: impl FnOnce(T) -> ApiResult) -> ApiResult {
    handler(
        serde_json::from_slice(body)
            .map_err(|error| ApiError::bad_request(format!("bad request: {error}")))?,
    )
}
