//! The review of the game on the board, with the default weights, and retrying its mistakes.

use std::sync::atomic::Ordering;

use lucena::Game;
use lucena::pgn::Tags;
use lucena::support::Error;
use serde::Deserialize;
use serde_json::{Value, json};

use super::engine::with_lucena;
use super::error::{ApiError, ApiResult};
use super::job::Job;
use super::json::{RequestGame, last_ply, parse_move, read_tags};
use super::pool::{EngineRole, Tab};
use super::weights::PageWeights;
use crate::analysis::Analyst;
use crate::review::{MoveAnalysis, Review, Reviewer, ratings};

/// A game and its review. The progress goes from 0 to 1.
struct ReviewJob(Game, Job<f64, Review>);

#[derive(Deserialize)]
pub struct ReviewRequest {
    line: RequestGame,
    /// Praise depends on the players' ratings.
    tags: Vec<(String, String)>,
}

/// Starts the review of a game, or reports its progress. Its engine ends when it is done.
pub fn poll(tab: Tab, ReviewRequest { line, tags }: ReviewRequest) -> ApiResult {
    tab.with_engine(EngineRole::Review, |cached: &mut Option<ReviewJob>| {
        cached.take_if(|ReviewJob(game, _)| *game != line.0);
        let ReviewJob(_, job) = cached.get_or_insert_with(|| {
            ReviewJob(line.0.clone(), start(line.0.clone(), read_tags(tags), tab.ideas.map(String::from)))
        });
        let done = *job.state.progress();
        let Some(review) = job.poll()? else { return Ok(json!({ "done": done, "review": null })) };
        let moves = review.moves.iter().map(|analysis| move_json(&line, analysis)).collect::<ApiResult>()?;
        Ok(json!({ "done": 1.0, "review": { "accuracy": review.accuracy, "moves": moves } }))
    })
}

fn start(game: Game, tags: Tags, ideas: Option<String>) -> Job<f64, Review> {
    Job::start(move |state| {
        let mut lucena = Analyst::lucena_with_ideas(ideas.as_deref())?;
        let mut reviewer = Reviewer::new(&mut lucena);
        let mut review = reviewer.review(&game, &mut |done| {
            *state.progress() = done;
            if state.stop.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
        })?;
        reviewer.compare_with_people(&game, &mut review, ratings(&tags, None, &[]))?;
        Ok(review)
    })
}

pub fn stop(tab: Tab) -> ApiResult {
    tab.with_engine(EngineRole::Review, |cached: &mut Option<ReviewJob>| {
        *cached = None;
        Ok(Value::Null)
    })
}

/// A move's score and, for an error or a praised move, its note. An error has its better line too.
fn move_json(line: &RequestGame, analysis: &MoveAnalysis) -> ApiResult {
    let (score, text) = (analysis.score, &analysis.comment);
    let Some(judgement) = analysis.judgement else {
        let note = analysis.praise.map(|it| json!({ "kind": "praise", "mark": it.nag(), "text": text }));
        return Ok(json!({ "score": score, "note": note, "better": [] }));
    };
    let mut game = line.up_to(analysis.ply - 1);
    let better = analysis.line.iter().map(|text| {
        game.play(parse_move(game.position(), text).map_err(ApiError::engine_failed)?);
        Ok(last_ply(&game))
    });
    let note = json!({
        "kind": judgement,
        "mark": judgement.nag(),
        "text": text,
        "fault": fault(analysis),
        "best": analysis.best,
    });
    Ok(json!({ "score": score, "note": note, "better": better.collect::<ApiResult>()? }))
}

/// What is wrong with a move, in words that do not give the better one away.
fn fault(analysis: &MoveAnalysis) -> &str {
    let refutation = analysis.reasons.iter().find(|reason| !reason.missed);
    refutation.map_or("There is a better move.", |reason| &reason.text)
}

#[derive(Deserialize)]
pub struct RetryRequest {
    /// Its last move is the one that the user tries.
    line: RequestGame,
    best: String,
    played: String,
}

/// Any move is right that the review would not mark. The remark on a wrong one does not reveal the best.
pub fn retry(tab: Tab, request: RetryRequest) -> ApiResult {
    let RetryRequest { line: RequestGame(mut game), best, played } = request;
    let tried = game.undo().ok_or_else(|| ApiError::bad_request("no move has been tried"))?;
    let (uci, san) = (game.position().uci(tried), game.position().san(tried));
    let reply = |verdict: &str, remark: String| Ok(json!({ "verdict": verdict, "remark": remark }));
    if uci == best {
        return reply("solved", format!("{san} is the engine's own choice."));
    }
    if uci == played {
        return reply("wrong", format!("{san} is the move of the game."));
    }
    with_lucena(tab, EngineRole::Reasons, &PageWeights::default(), |lucena| {
        let analysis = Reviewer::new(&mut lucena.analyst).try_move(&game, tried)?;
        let Some(judgement) = analysis.judgement else {
            return reply("solved", format!("{san} is good too."));
        };
        reply("wrong", format!("{san}{} {}", judgement.mark(), fault(&analysis)))
    })
}
