//! The review of the game on the board, by the default weights, and other tries at its mistakes.

use std::sync::atomic::Ordering;

use lucena::Game;
use lucena::support::Error;
use serde::Deserialize;
use serde_json::{Value, json};

use super::answer::{Answer, Refusal};
use super::engine::{Lucena, errand};
use super::job::Job;
use super::line::{Line, last_ply, read_move};
use super::pool::{Role, Tab};
use super::weights::Weights;
use crate::review::{Review, Reviewer, Verdict};

/// A game, and its review with the share of it that is done.
struct Reviewing(Game, Job<f64, Review>);

#[derive(Deserialize)]
pub struct Request {
    line: Line,
}

/// Starts the review of a game, or tells how far it has come. Its engine ends when it is done.
pub fn follow(tab: Tab, Request { line }: Request) -> Answer {
    tab.lend(Role::Review, |kept: &mut Option<Reviewing>| {
        kept.take_if(|Reviewing(game, _)| *game != line.0);
        let Reviewing(_, job) = kept.get_or_insert_with(|| Reviewing(line.0.clone(), start(line.0.clone())));
        let done = *job.shared.progress();
        let Some(review) = job.poll()? else { return Ok(json!({ "done": done, "review": null })) };
        let faults = review.moves.iter().filter(|verdict| verdict.judgement.is_some());
        let faults = faults.map(|verdict| fault_json(&line, verdict)).collect::<Answer>()?;
        Ok(json!({ "done": 1.0, "review": { "accuracy": review.accuracy, "faults": faults } }))
    })
}

fn start(game: Game) -> Job<f64, Review> {
    Job::start(move |shared| {
        let mut lucena = Lucena::start()?;
        let review = Reviewer::new(&mut lucena.analyst).review(&game, &mut |done| {
            *shared.progress() = done;
            if shared.stop.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
        });
        Ok(review?)
    })
}

pub fn stop(tab: Tab) -> Answer {
    tab.lend(Role::Review, |kept: &mut Option<Reviewing>| {
        *kept = None;
        Ok(Value::Null)
    })
}

fn fault_json(line: &Line, verdict: &Verdict) -> Answer {
    let mut game = line.up_to(verdict.ply - 1);
    let better = verdict.line.iter().map(|text| {
        game.play(read_move(game.position(), text).map_err(Refusal::engine_failed)?);
        Ok(last_ply(&game))
    });
    Ok(json!({
        "at": verdict.ply,
        "judgement": verdict.judgement,
        "mark": verdict.judgement.map(|judgement| judgement.nag()),
        "text": verdict.comment,
        "best": verdict.best,
        "line": better.collect::<Answer>()?,
    }))
}

#[derive(Deserialize)]
pub struct Retry {
    /// Its last move is the new try.
    line: Line,
    best: String,
    played: String,
}

/// Any move is right that the review would not mark. What is said of a wrong one does not give the best away.
pub fn retry(tab: Tab, Retry { line: Line(mut game), best, played }: Retry) -> Answer {
    let tried = game.undo().ok_or_else(|| Refusal::input("no move has been tried"))?;
    let (uci, san) = (game.position().uci(tried), game.position().san(tried));
    let answer = |verdict: &str, remark: String| Ok(json!({ "verdict": verdict, "remark": remark }));
    if uci == best {
        return answer("solved", format!("{san} is the engine's own choice."));
    }
    if uci == played {
        return answer("wrong", format!("{san} is the move of the game."));
    }
    errand(tab, Role::Reasons, &Weights::default(), |lucena| {
        let verdict = Reviewer::new(&mut lucena.analyst).try_move(&game, tried)?;
        let Some(judgement) = verdict.judgement else {
            return answer("solved", format!("{san} is good too."));
        };
        let punishment = verdict.reasons.iter().find(|reason| reason.kind == "tactic" && !reason.missed);
        let why = punishment.map_or("There is a better move.", |reason| &reason.text);
        answer("wrong", format!("{san}{} {why}", judgement.mark()))
    })
}
