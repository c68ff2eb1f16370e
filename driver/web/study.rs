//! What the page asks Lucena: its explanation, ideas, book moves, searches and reasons, and its dials.

use std::thread;
use std::time::Duration;

use lucena::{Color, Game, Move, Position};
use serde::Deserialize;
use serde_json::{Value, json};

use super::book::PageBook;
use super::engine::{LucenaEngine, with_lucena};
use super::error::{ApiError, ApiResult};
use super::json::{RequestGame, replay};
use super::pool::{EngineRole, Tab};
use super::search::{LiveSearch, final_score, score_json};
use super::upload;
use super::weights::{self, PageWeights};
use crate::analysis::{Assessed, Comparison, Reason, Threat};
use crate::players::{Limits, Score};

const PLOT_NODES: u64 = 10_000;
/// As for `lucena explain`, so that the page says the same.
const HEADLINE_NODES: u64 = 150_000;
const MAX_SCORES: usize = 16;
/// Long enough for a search's first lines to come with the reply to the request that starts it.
const FIRST_LINES_WAIT: Duration = Duration::from_millis(25);

enum EngineState {
    Idle(Box<LucenaEngine>),
    Searching(Box<LiveSearch>),
}

#[derive(Deserialize)]
pub struct StudyRequest {
    line: RequestGame,
    weights: PageWeights,
    #[serde(default)]
    book: PageBook,
    search: bool,
}

/// Explains a position, and starts the search that [`progress`] reports on.
pub fn study(tab: Tab, request: StudyRequest) -> ApiResult {
    let StudyRequest { line: RequestGame(game), weights, book, search } = request;
    tab.with_engine(EngineRole::Analysis, |state: &mut Option<EngineState>| {
        let mut lucena = match state.take() {
            Some(EngineState::Idle(lucena)) => *lucena,
            Some(EngineState::Searching(search)) => search.stop()?,
            None => LucenaEngine::start(tab.ideas)?,
        };
        lucena.use_weights(&weights)?;
        lucena.use_book(book)?;
        // Only the page reads these two.
        let explanation: Value = lucena.analyst.ask_about(&game, "explain json")?;
        let book: Value = lucena.analyst.ask("book json")?;
        let known = lucena.analyst.recognize(&game)?;
        let study = json!({
            "fen": game.position().fen(),
            "explanation": explanation,
            "book": book,
            "ideas": known.ideas,
            "opening": known.opening,
        });
        if !search {
            *state = Some(EngineState::Idle(Box::new(lucena)));
            return Ok(json!({ "study": study, "analysis": null }));
        }
        lucena.remove_bias()?;
        let mut search = LiveSearch::start(lucena, game);
        thread::sleep(FIRST_LINES_WAIT);
        let analysis = search.progress()?;
        *state = Some(EngineState::Searching(Box::new(search)));
        Ok(json!({ "study": study, "analysis": analysis }))
    })
}

/// The best lines so far; null if the engine has been evicted from the pool.
pub fn progress(tab: Tab) -> ApiResult {
    tab.with_engine(EngineRole::Analysis, |state: &mut Option<EngineState>| match state {
        Some(EngineState::Searching(search)) => search.progress(),
        _ => Ok(Value::Null),
    })
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

#[derive(Deserialize)]
pub struct ScoresRequest {
    line: RequestGame,
    plies: Vec<usize>,
    weights: PageWeights,
}

/// The score after each of some plies of a game.
pub fn scores(tab: Tab, ScoresRequest { line, plies, weights }: ScoresRequest) -> ApiResult {
    with_lucena(tab, EngineRole::Queries, &weights, |lucena| {
        lucena.remove_bias()?;
        let score = |&ply: &usize| {
            let game = line.up_to(ply);
            if let Some(outcome) = game.outcome() {
                return Ok(final_score(outcome));
            }
            let best = lucena.analyst.best_line_within(&game, nodes(PLOT_NODES))?;
            Ok(score_json(Score::from_centipawns(best.score), game.position()))
        };
        plies.iter().take(MAX_SCORES).map(score).collect()
    })
}

#[derive(Deserialize)]
pub struct PositionRequest {
    line: RequestGame,
    weights: PageWeights,
}

/// The players may go on where they could have claimed a draw.
fn played_on(game: Game) -> Game {
    if game.outcome().is_some() { Game::new(game.position().clone()) } else { game }
}

pub fn hint(tab: Tab, PositionRequest { line: RequestGame(game), weights }: PositionRequest) -> ApiResult {
    with_lucena(tab, EngineRole::Queries, &weights, |lucena| {
        Ok(json!(lucena.analyst.hint(&played_on(game))?))
    })
}

/// The threats, who stands better, the ideas and the plans, after a short search.
pub fn headline(tab: Tab, request: PositionRequest) -> ApiResult {
    let PositionRequest { line: RequestGame(game), weights } = request;
    with_lucena(tab, EngineRole::Reasons, &weights, |lucena| {
        let Assessed { assessment, threats, ideas, plans } = lucena.analyst.assess(&game, HEADLINE_NODES)?;
        let position = game.position();
        // What the mover can do now is often the cause that the headline gives.
        let is_told = |threat: &Threat| {
            threat.side.color() == position.side_to_move()
                && position
                    .parse_move(&threat.uci)
                    .is_ok_and(|mv| assessment.text.contains(&position.san(mv)))
        };
        let against_mover = threats.iter().filter(|it| it.side.color() != position.side_to_move());
        Ok(json!({
            "threats": threats.iter().filter(|it| !is_told(it)).map(|it| &it.text).collect::<Vec<_>>(),
            "threatMoves": against_mover.map(|it| &it.uci).collect::<Vec<_>>(),
            "text": assessment.text,
            "cp": assessment.score.centipawns(),
            "result": assessment.result,
            "ideas": ideas,
            "plans": plans,
        }))
    })
}

#[derive(Deserialize)]
pub struct BestReasonRequest {
    line: RequestGame,
    weights: PageWeights,
    /// The best and the next best, as the analysis has found them.
    lines: Vec<ScoredLine>,
}

#[derive(Deserialize)]
struct ScoredLine {
    /// From White's side.
    cp: i32,
    pv: Vec<String>,
}

impl ScoredLine {
    /// The mover's score and the moves. The moves are checked, so only legal ones reach the engine.
    fn read(&self, start: &Position) -> ApiResult<(i32, Vec<Move>)> {
        let score = if start.side_to_move() == Color::White { self.cp } else { self.cp.saturating_neg() };
        Ok((score, replay(start.clone(), &self.pv).map_err(ApiError::bad_request)?.moves().into()))
    }
}

/// Why the best move of the analysis is better than the next best.
pub fn best_reason(tab: Tab, request: BestReasonRequest) -> ApiResult {
    let BestReasonRequest { line: RequestGame(game), weights, lines } = request;
    let position = game.position();
    let best = lines.first().and_then(|line| position.parse_move(line.pv.first()?).ok());
    let san = position.san(best.ok_or_else(|| ApiError::bad_request("there is no best move"))?);
    let [better, worse, ..] = &lines[..] else {
        return Ok(json!({ "san": san, "text": "It is the only move.", "squares": [] }));
    };
    let (better, worse) = (better.read(position)?, worse.read(position)?);
    with_lucena(tab, EngineRole::Reasons, &weights, |lucena| {
        let why = lucena.analyst.compare_lines(&game, [(better.0, &better.1), (worse.0, &worse.1)])?;
        let mut reason = main_reason(&why, &why.reasons, "");
        reason["san"] = san.into();
        Ok(reason)
    })
}

/// What there is to say for a game's last move, or against it.
pub fn tried_reason(tab: Tab, request: PositionRequest) -> ApiResult {
    let PositionRequest { line: RequestGame(mut game), weights } = request;
    let tried = game.undo().ok_or_else(|| ApiError::bad_request("no move has been tried"))?;
    if game.position().legal_moves().len() == 1 {
        return Ok(json!({ "text": "It was the only move.", "squares": [] }));
    }
    with_lucena(tab, EngineRole::Reasons, &weights, |lucena| {
        let why = lucena.analyst.compare_move(&game, tried)?;
        let was_best = why.compared[1].uci == Some(game.position().uci(tried));
        Ok(main_reason(&why, if was_best { &why.reasons } else { &why.faults }, &why.verdict))
    })
}

/// The first of some reasons, followed by a remark. If there is none, the verdict.
fn main_reason(why: &Comparison, reasons: &[Reason], remark: &str) -> Value {
    match reasons.first() {
        Some(Reason { text, squares, .. }) => {
            json!({ "text": format!("{text} {remark}").trim_end(), "squares": squares })
        }
        None => json!({ "text": why.verdict, "squares": [] }),
    }
}

/// The name, help and values of each dial, each theme, or each of the file's own terms.
pub fn settings(tab: Tab, subject: &str, request: weights::WeightsRequest) -> ApiResult {
    with_lucena(tab, EngineRole::Queries, &request.weights, |lucena| {
        Ok(lucena.analyst.ask(&format!("{subject} json"))?)
    })
}

/// The text of a weights file, if the engine accepts it.
pub fn read_weights(tab: Tab, body: &[u8]) -> ApiResult {
    let weights = PageWeights { text: upload::read_whole(body)?, ..PageWeights::default() };
    with_lucena(tab, EngineRole::Queries, &weights, |lucena| {
        Ok(json!({ "text": weights.text, "warning": lucena.weights_warnings.join("\n") }))
    })
}
