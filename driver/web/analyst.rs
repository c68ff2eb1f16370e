//! Lucena as the page's analyst: its explanation, book moves and dials, and its searches.

use std::thread;
use std::time::Duration;

use lucena::Game;
use serde::Deserialize;
use serde_json::{Value, json};

use super::book::Book;
use super::http::Refusal;
use super::line::Line;
use super::pool::{Role, Tab};
use super::routes::Answer;
use super::search::{Search, final_score, score_json};
use super::upload::{self, Scratch};
use super::weights::{self, Weights};
use crate::players::uci::{Analysis, Query, Uci};
use crate::players::{Limits, PlayerSpec};

const PLOT_NODES: u64 = 10_000;
const HINT_NODES: u64 = 200_000;
const MAX_SCORES: usize = 16;
/// Long enough for a search's first lines to come with the answer that starts it.
const HEAD_START: Duration = Duration::from_millis(25);

/// An engine, and the weights and book that it has been given.
pub struct Analyst {
    pub uci: Uci,
    weights: Option<Weights>,
    book: Book,
}

enum Desk {
    Ready(Box<Analyst>),
    Searching(Search),
}

impl Analyst {
    fn start() -> Result<Self, Refusal> {
        Ok(Self {
            uci: Uci::start(&PlayerSpec::parse("lucena proto=uci")?)?,
            weights: None,
            book: Book::default(),
        })
    }

    fn load(&mut self, option: &str, text: &str) -> Result<(), Refusal> {
        let file = Scratch::holding(text)?;
        let lines = self.uci.ask(&format!("setoption name {option} value {}", file.path()))?;
        match lines.iter().find_map(|line| line.strip_prefix("info string error: ")) {
            Some(cause) => Err(Refusal::input(cause.replace(&file.path(), upload::NAME))),
            None => Ok(()),
        }
    }

    fn use_weights(&mut self, weights: &Weights) -> Result<(), Refusal> {
        if self.weights.as_ref() != Some(weights) {
            self.load("WeightsFile", &weights.to_toml()?)?;
            self.weights = Some(weights.clone());
        }
        Ok(())
    }

    fn use_book(&mut self, book: Book) -> Result<(), Refusal> {
        if self.book != book {
            self.load("BookFile", &book.to_text())?;
            self.book = book;
        }
        Ok(())
    }

    fn json(&mut self, subject: &str) -> Answer {
        let lines = self.uci.ask(&format!("{subject} json"))?;
        let answer = lines.iter().find_map(|line| serde_json::from_str(line).ok());
        answer.ok_or_else(|| Refusal::engine_failed(format!("lucena gave no answer to `{subject} json`")))
    }

    fn search_briefly(&mut self, game: &Game, nodes: u64) -> Result<Analysis, Refusal> {
        let query = Query { limits: Limits { nodes: Some(nodes), ..Limits::default() }, ..Query::default() };
        Ok(self.uci.analyse(game, &query, &mut |_| {})?)
    }
}

#[derive(Deserialize)]
pub struct Study {
    line: Line,
    weights: Weights,
    #[serde(default)]
    book: Book,
    search: bool,
}

/// Explains a position, and starts the search that [`progress`] follows.
pub fn study(tab: Tab, Study { line: Line(game), weights, book, search }: Study) -> Answer {
    tab.lend(Role::Analysis, |desk: &mut Option<Desk>| {
        let mut analyst = match desk.take() {
            Some(Desk::Ready(analyst)) => *analyst,
            Some(Desk::Searching(search)) => search.stop()?,
            None => Analyst::start()?,
        };
        analyst.use_weights(&weights)?;
        analyst.use_book(book)?;
        analyst.uci.set_position(&game)?;
        let fen = game.position().fen();
        let study =
            json!({ "fen": fen, "explanation": analyst.json("explain")?, "book": analyst.json("book")? });
        if !search {
            *desk = Some(Desk::Ready(Box::new(analyst)));
            return Ok(json!({ "study": study, "analysis": null }));
        }
        let mut search = Search::start(analyst, game);
        thread::sleep(HEAD_START);
        let analysis = search.progress()?;
        *desk = Some(Desk::Searching(search));
        Ok(json!({ "study": study, "analysis": analysis }))
    })
}

/// The best lines so far; null if the engine has been ended to make room.
pub fn progress(tab: Tab) -> Answer {
    tab.lend(Role::Analysis, |desk: &mut Option<Desk>| match desk {
        Some(Desk::Searching(search)) => search.progress(),
        _ => Ok(Value::Null),
    })
}

fn errand(tab: Tab, weights: &Weights, work: impl FnOnce(&mut Analyst) -> Answer) -> Answer {
    tab.lend(Role::Errands, |kept: &mut Option<Analyst>| {
        let analyst = match kept {
            Some(analyst) => analyst,
            None => kept.insert(Analyst::start()?),
        };
        analyst.use_weights(weights)?;
        work(analyst)
    })
}

#[derive(Deserialize)]
pub struct Scores {
    line: Line,
    plies: Vec<usize>,
    weights: Weights,
}

/// The score after each of some plies of a game.
pub fn scores(tab: Tab, Scores { line, plies, weights }: Scores) -> Answer {
    errand(tab, &weights, |analyst| {
        let score = |&ply: &usize| {
            let game = line.up_to(ply);
            if let Some(outcome) = game.outcome() {
                return Ok(final_score(outcome));
            }
            let lines = analyst.search_briefly(&game, PLOT_NODES)?.lines;
            Ok(lines.first().map(|line| score_json(line.score, game.position())).into())
        };
        plies.iter().take(MAX_SCORES).map(score).collect()
    })
}

#[derive(Deserialize)]
pub struct Hint {
    line: Line,
    weights: Weights,
}

pub fn hint(tab: Tab, Hint { line: Line(game), weights }: Hint) -> Answer {
    errand(tab, &weights, |analyst| {
        let best = analyst.search_briefly(&game, HINT_NODES)?.best;
        Ok(json!({ "move": best.map(|mv| game.position().uci(mv)) }))
    })
}

/// Each dial's name, help and values.
pub fn dials(tab: Tab, request: weights::Request) -> Answer {
    errand(tab, &request.weights, |analyst| analyst.json("dials"))
}

/// The text of a weights file, if the engine takes it.
pub fn read_weights(tab: Tab, body: &[u8]) -> Answer {
    let weights = Weights { text: upload::whole(body)?, ..Weights::default() };
    errand(tab, &weights, |_| Ok(json!({ "text": weights.text })))
}
