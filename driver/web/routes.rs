//! The routes, which are private to the page. A request carries all its state, so the server keeps only engines.

use lucena::levels::{MAX_LEVEL, elo_of};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::book::BookCache;
use super::error::{ApiError, ApiResult};
use super::http::MAX_REQUEST_BYTES;
use super::pool::{EnginePool, Tab};
use super::{
    book, games, opponent, own_lines, puzzles, quick_match, repertoire, review, rules, study, trainer, tree,
    upload, weights,
};
use crate::analysis::ShippedWeights;
use crate::game::odds::Odds;
use crate::players::PlayerSpec;

#[derive(Default)]
pub struct App {
    pub pool: EnginePool,
    pub players: Vec<PlayerSpec>,
    pub presets: Vec<ShippedWeights>,
    pub ideas: Option<String>,
    pub book_cache: BookCache,
}

impl App {
    /// The reply as JSON text. Routes with long replies write it themselves.
    pub fn handle(&self, route: &str, tab: &str, body: &[u8]) -> ApiResult<String> {
        let tab = Tab { pool: &self.pool, id: tab, ideas: self.ideas.as_deref() };
        let reply = match route {
            "offer" => Ok(self.offer()),
            "close" => {
                tab.close();
                Ok(Value::Null)
            }

            "tree" => return tree::plies(parse(body)?),
            "facts" => rules::facts(parse(body)?, &self.book_cache),
            "typed" => rules::typed(parse(body)?, &self.book_cache),
            "move" => tab.think(|| opponent::next_move(tab, &self.players, parse(body)?)),
            "stop-move" => {
                tab.stop_thinking();
                Ok(Value::Null)
            }
            "start" => rules::start(parse(body)?),
            "flag" => rules::flag(parse(body)?),
            "write-game" => games::write(parse(body)?),
            "read-games" => return games::read(body),

            "study" => study::study(tab, parse(body)?),
            "analysis" => study::progress(tab),
            "scores" => study::scores(tab, parse(body)?),
            "headline" => study::headline(tab, parse(body)?),
            "hint" => study::hint(tab, parse(body)?),
            "best-reason" => study::best_reason(tab, parse(body)?),
            "tried-reason" => study::tried_reason(tab, parse(body)?),

            "review" => review::poll(tab, parse(body)?),
            "stop-review" => review::stop(tab),
            "retry" => review::retry(tab, parse(body)?),

            "dials" | "themes" | "terms" => study::settings(tab, route, parse(body)?),
            "squares" => weights::squares(parse(body)?),
            "weights" => weights::write(parse(body)?),
            "read-weights" => upload::with_warning(study::read_weights(tab, body)?, body),
            "pair" => quick_match::play_pair(tab, parse(body)?),

            "book" => book::write(parse(body)?),
            "book-line" => repertoire::add_line(parse(body)?),
            "book-lines" => own_lines::list(parse(body)?),
            "book-edit" => own_lines::edit(parse(body)?),
            "repertoire" => repertoire::import(parse(body)?),
            "read-book" => upload::with_warning(book::read(body)?, body),

            "decks" => trainer::decks(parse(body)?),
            "drill" => trainer::drill(parse(body)?),
            "departures" => trainer::departures(parse(body)?),

            "judge" => puzzles::judge(parse(body)?),
            "read-puzzles" => return puzzles::read(body),
            _ => Err(ApiError::not_found()),
        };
        Ok(reply?.to_string())
    }

    fn offer(&self) -> Value {
        let players: Vec<_> = self.players.iter().map(|spec| &spec.name).collect();
        json!({
            "players": players,
            "presets": self.presets,
            "levels": (1..=MAX_LEVEL).map(elo_of).collect::<Vec<_>>(),
            "odds": Odds::ALL.map(|odds| json!({ "name": odds.name(), "title": odds.title() })),
            "maxBytes": MAX_REQUEST_BYTES,
        })
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> ApiResult<T> {
    serde_json::from_slice(body).map_err(|error| ApiError::bad_request(format!("bad request: {error}")))
}
