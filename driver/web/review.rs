//! The review of the game on the board, with the default weights, and retrying its mistakes.

use std::sync::atomic::Ordering;

use lucena::Game;
use lucena::support::Error;
use serde::Deserialize;
use serde_json::{Value, json};

use super::engine::with_lucena;
use super::error::{ApiError, ApiResult};
use super::job::Job;
use super::json::{GameRequest, RequestGame, last_ply, parse_move};
use super::pool::{EngineRole, Tab};
use super::weights::PageWeights;
use crate::analysis::Analyst;
use crate::review::{MoveAnalysis, Review, Reviewer};

/// A game and its review. The progress goes from 0 to 1.
struct ReviewJob(Game, Job<f64, Review>);

/// Starts the review of a game, or reports its progress. Its engine ends when it is done.
pub fn poll(tab: Tab, GameRequest { line }: GameRequest) -> ApiResult {
    tab.with_engine(EngineRole::Review, |cached: &mut Option<ReviewJob>| {
        cached.take_if(|ReviewJob(game, _)| *game != line.0);
        let ReviewJob(_, job) = cached.get_or_insert_with(|| {
            ReviewJob(line.0.clone(), start(line.0.clone(), tab.ideas.map(String::from)))
        });
        let done = *job.state.progress();
        let Some(review) = job.poll()? else { return Ok(json!({ "done": done, "review": null })) };
        let mistakes = review.moves.iter().filter(|analysis| analysis.judgement.is_some());
        let mistakes = mistakes.map(|analysis| mistake_json(&line, analysis)).collect::<ApiResult>()?;
        Ok(json!({ "done": 1.0, "review": { "accuracy": review.accuracy, "faults": mistakes } }))
    })
}

fn start(game: Game, ideas: Option<String>) -> Job<f64, Review> {
    Job::start(move |state| {
        let mut lucena = Analyst::lucena_with_ideas(ideas.as_deref())?;
        Ok(Reviewer::new(&mut lucena).review(&game, &mut |done| {
            *state.progress() = done;
            if state.stop.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
        })?)
    })
}

pub fn stop(tab: Tab) -> ApiResult {
    tab.with_engine(EngineRole::Review, |cached: &mut Option<ReviewJob>| {
        *cached = None;
        Ok(Value::Null)
    })
}

fn mistake_json(line: &RequestGame, analysis: &MoveAnalysis) -> ApiResult {
    let mut game = line.up_to(analysis.ply - 1);
    let better = analysis.line.iter().map(|text| {
        game.play(parse_move(game.position(), text).map_err(ApiError::engine_failed)?);
        Ok(last_ply(&game))
    });
    Ok(json!({
        "at": analysis.ply,
        "judgement": analysis.judgement,
        "mark": analysis.judgement.map(|judgement| judgement.nag()),
        "text": analysis.comment,
        "best": analysis.best,
        "line": better.collect::<ApiResult>()?,
    }))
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
        let refutation = analysis.reasons.iter().find(|reason| !reason.missed);
        let why = refutation.map_or("There is a better move.", |reason| &reason.text);
        reply("wrong", format!("{san}{} {why}", judgement.mark()))
    })
}
