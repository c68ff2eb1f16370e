//! What the page asks Lucena: its explanation, book moves, searches and reasons, and its dials.

use std::thread;
use std::time::Duration;

use lucena::{Color, Game, Move, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use super::answer::{Answer, Refusal};
use super::book::Book;
use super::engine::{Lucena, errand};
use super::line::Line;
use super::pool::{Role, Tab};
use super::search::{Search, final_score, score_json};
use super::upload;
use super::weights::{self, Weights};
use crate::players::{Limits, Score};

const PLOT_NODES: u64 = 10_000;
const HINT_NODES: u64 = 200_000;
const MAX_SCORES: usize = 16;
/// Long enough for a search's first lines to come with the answer that starts it.
const HEAD_START: Duration = Duration::from_millis(25);

enum Activity {
    Idle(Box<Lucena>),
    Searching(Box<Search>),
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
    tab.lend(Role::Analysis, |activity: &mut Option<Activity>| {
        let mut lucena = match activity.take() {
            Some(Activity::Idle(lucena)) => *lucena,
            Some(Activity::Searching(search)) => search.stop()?,
            None => Lucena::start()?,
        };
        lucena.use_weights(&weights)?;
        lucena.use_book(book)?;
        let (explanation, book) = (lucena.ask(&game, "explain json")?, lucena.ask(&game, "book json")?);
        let study = json!({ "fen": game.position().fen(), "explanation": explanation, "book": book });
        if !search {
            *activity = Some(Activity::Idle(Box::new(lucena)));
            return Ok(json!({ "study": study, "analysis": null }));
        }
        let mut search = Search::start(lucena, game);
        thread::sleep(HEAD_START);
        let analysis = search.progress()?;
        *activity = Some(Activity::Searching(Box::new(search)));
        Ok(json!({ "study": study, "analysis": analysis }))
    })
}

/// The best lines so far; null if the engine has been ended to make room.
pub fn progress(tab: Tab) -> Answer {
    tab.lend(Role::Analysis, |activity: &mut Option<Activity>| match activity {
        Some(Activity::Searching(search)) => search.progress(),
        _ => Ok(Value::Null),
    })
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

#[derive(Deserialize)]
pub struct Scores {
    line: Line,
    plies: Vec<usize>,
    weights: Weights,
}

/// The score after each of some plies of a game.
pub fn scores(tab: Tab, Scores { line, plies, weights }: Scores) -> Answer {
    errand(tab, Role::Errands, &weights, |lucena| {
        let score = |&ply: &usize| {
            let game = line.up_to(ply);
            if let Some(outcome) = game.outcome() {
                return Ok(final_score(outcome));
            }
            let opinion = lucena.analyst.best_within(&game, nodes(PLOT_NODES))?;
            Ok(score_json(Score::from_centipawns(opinion.score), game.position()))
        };
        plies.iter().take(MAX_SCORES).map(score).collect()
    })
}

#[derive(Deserialize)]
pub struct Question {
    line: Line,
    weights: Weights,
}

pub fn hint(tab: Tab, Question { line: Line(game), weights }: Question) -> Answer {
    errand(tab, Role::Errands, &weights, |lucena| {
        // The players may go on where they could have claimed a draw.
        let game = if game.outcome().is_some() { Game::new(game.position().clone()) } else { game };
        let line = lucena.analyst.best_within(&game, nodes(HINT_NODES))?.line;
        Ok(json!({ "move": line.first().map(|&mv| game.position().uci(mv)) }))
    })
}

#[derive(Deserialize)]
pub struct Lines {
    line: Line,
    weights: Weights,
    /// The best and the next best, as the analysis has found them.
    lines: Vec<Searched>,
}

#[derive(Deserialize)]
struct Searched {
    /// From White's side.
    cp: i32,
    pv: Vec<String>,
}

impl Searched {
    /// The mover's score and the moves. Only legal ones reach the engine.
    fn read(&self, start: &Position) -> Result<(i32, Vec<Move>), Refusal> {
        let own = if start.side_to_move() == Color::White { self.cp } else { self.cp.saturating_neg() };
        let mut game = Game::new(start.clone());
        for text in &self.pv {
            game.play(game.position().parse_move(text).map_err(Refusal::input)?);
        }
        Ok((own, game.moves().into()))
    }
}

/// Why the best move of the analysis is better than the next best.
pub fn best_reason(tab: Tab, Lines { line: Line(game), weights, lines }: Lines) -> Answer {
    let position = game.position();
    let best = lines.first().and_then(|line| position.parse_move(line.pv.first()?).ok());
    let san = position.san(best.ok_or_else(|| Refusal::input("there is no best move"))?);
    let [better, worse, ..] = &lines[..] else {
        return Ok(json!({ "san": san, "text": "It is the only move.", "squares": [] }));
    };
    let (better, worse) = (better.read(position)?, worse.read(position)?);
    errand(tab, Role::Reasons, &weights, |lucena| {
        let answer = lucena.analyst.explain_lines(&game, [(better.0, &better.1), (worse.0, &worse.1)])?;
        let mut reason = main_reason(&answer, "reasons", "");
        reason["san"] = san.into();
        Ok(reason)
    })
}

/// What there is to say for a game's last move, or against it.
pub fn tried_reason(tab: Tab, Question { line: Line(mut game), weights }: Question) -> Answer {
    let tried = game.undo().ok_or_else(|| Refusal::input("no move has been tried"))?;
    if game.position().legal_moves().len() == 1 {
        return Ok(json!({ "text": "It was the only move.", "squares": [] }));
    }
    let uci = game.position().uci(tried);
    errand(tab, Role::Reasons, &weights, |lucena| {
        let answer = lucena.ask(&game, &format!("explain why json move {uci}"))?;
        let verdict = answer["verdict"].as_str().unwrap_or_default();
        let was_best = answer["compared"][1]["move"] == uci;
        Ok(main_reason(&answer, if was_best { "reasons" } else { "faults" }, verdict))
    })
}

/// The first of a list of the engine's grounds, and then a remark. With no grounds, its verdict.
fn main_reason(answer: &Value, list: &str, remark: &str) -> Value {
    let reason = &answer[list][0];
    match reason["text"].as_str() {
        Some(text) => json!({ "text": format!("{text} {remark}").trim_end(), "squares": reason["squares"] }),
        None => json!({ "text": answer["verdict"], "squares": [] }),
    }
}

/// The name, help and values of each dial, each theme, or each of the file's own terms.
pub fn settings(tab: Tab, subject: &str, request: weights::Request) -> Answer {
    errand(tab, Role::Errands, &request.weights, |lucena| {
        Ok(lucena.analyst.json(&format!("{subject} json"))?)
    })
}

/// The text of a weights file, if the engine takes it.
pub fn read_weights(tab: Tab, body: &[u8]) -> Answer {
    let weights = Weights { text: upload::whole(body)?, ..Weights::default() };
    errand(tab, Role::Errands, &weights, |_| Ok(json!({ "text": weights.text })))
}
