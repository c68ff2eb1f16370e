//! A search that runs between requests, and its lines and scores as the page shows them.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use lucena::{Color, Game, Outcome, Position};
use serde_json::{Value, json};

use super::engine::LucenaEngine;
use super::error::ApiResult;
use super::job::Job;
use crate::players::uci::{PvLine, Query};
use crate::players::{Limits, Score};
use crate::review::score_text;

const MULTI_PV: usize = 3;
const SHOWN_PLIES: usize = 12;
/// A page that is left open must not keep a core busy.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(15);

pub struct LiveSearch {
    game: Game,
    /// Its progress is the lines by MultiPV rank, and its output is the engine, for reuse.
    job: Job<BTreeMap<usize, PvLine>, LucenaEngine>,
}

impl LiveSearch {
    pub fn start(mut lucena: LucenaEngine, game: Game) -> Self {
        let searched = game.clone();
        let job = Job::<BTreeMap<usize, PvLine>, _>::start(move |state| {
            let limits = Limits { movetime: Some(MAX_SEARCH_TIME), ..Limits::default() };
            let query = Query { limits, multi_pv: MULTI_PV, stop: Some(&state.stop), ..Query::default() };
            if searched.outcome().is_none() {
                lucena.analyst.uci.analyse(&searched, &query, &mut |line| {
                    if line.exact {
                        state.progress().insert(line.rank, line.clone());
                    }
                })?;
            }
            Ok(lucena)
        });
        Self { game, job }
    }

    pub fn stop(mut self) -> ApiResult<LucenaEngine> {
        self.job.stop()
    }

    pub fn progress(&mut self) -> ApiResult {
        let is_done = self.job.poll()?.is_some() || self.game.outcome().is_some();
        let (position, by_rank) = (self.game.position(), self.job.state.progress());
        // While a depth is under way, a move that has moved up is still listed at its old rank too.
        let mut seen = HashSet::new();
        let lines: Vec<_> = by_rank.values().filter(|line| seen.insert(line.pv[0])).collect();
        let best = lines.first();
        Ok(json!({
            "fen": position.fen(),
            "depth": best.map_or(0, |line| line.depth),
            "nps": best.map_or(0, |line| u128::from(line.nodes) * 1000 / line.time.as_millis().max(1)) as u64,
            "score": self.game.outcome().map(final_score).or(best.map(|line| score_json(line.score, position))),
            "lines": lines.iter().map(|line| line_json(line, position)).collect::<Value>(),
            "done": is_done,
        }))
    }
}

fn line_json(line: &PvLine, position: &Position) -> Value {
    json!({
        "score": score_json(line.score, position),
        "move": position.uci(line.pv[0]),
        "text": position.san_line(&line.pv[..line.pv.len().min(SHOWN_PLIES)]),
        "pv": position.uci_line(&line.pv),
    })
}

/// Converts a score from the mover's point of view to White's.
pub fn score_json(score: Score, position: &Position) -> Value {
    let centipawns = score.centipawns() * if position.side_to_move() == Color::White { 1 } else { -1 };
    let text = score_text(Score::from_centipawns(centipawns));
    json!({ "cp": centipawns, "text": text.replace('-', "−") })
}

pub fn final_score(outcome: Outcome) -> Value {
    let sign = 2.0 * outcome.result.points_for(Color::White) - 1.0;
    let centipawns = sign * f64::from(Score::Mate(1).centipawns());
    json!({ "cp": centipawns, "text": outcome.result.to_string().replace("1/2", "½") })
}
