//! A search that runs between requests, and its lines and scores as the page shows them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use lucena::{Color, Game, Outcome, Position};
use serde_json::{Value, json};

use super::analyst::Analyst;
use super::http::Refusal;
use super::routes::Answer;
use crate::players::uci::{Line, Query};
use crate::players::{Limits, Score};

const LINES: usize = 3;
const SHOWN_PLIES: usize = 12;
/// A page that is left open must not keep a core busy.
const LONGEST: Duration = Duration::from_secs(15);

pub struct Search {
    game: Game,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Result<Analyst, Refusal>>>,
    /// The engine, once the thread has given it back.
    rested: Option<Box<Analyst>>,
}

#[derive(Default)]
struct Shared {
    stop: AtomicBool,
    by_rank: Mutex<BTreeMap<usize, Line>>,
}

impl Search {
    pub fn start(mut analyst: Analyst, game: Game) -> Self {
        let shared = Arc::new(Shared::default());
        if game.outcome().is_some() {
            return Self { game, shared, thread: None, rested: Some(Box::new(analyst)) };
        }
        let (searched, told) = (game.clone(), Arc::clone(&shared));
        let thread = thread::spawn(move || {
            let limits = Limits { movetime: Some(LONGEST), ..Limits::default() };
            let query = Query { limits, multi_pv: LINES, stop: Some(&told.stop), ..Query::default() };
            analyst.uci.analyse(&searched, &query, &mut |line| {
                if line.exact {
                    told.by_rank
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .insert(line.rank, line.clone());
                }
            })?;
            Ok(analyst)
        });
        Self { game, shared, thread: Some(thread), rested: None }
    }

    fn join(&mut self) -> Result<(), Refusal> {
        if let Some(thread) = self.thread.take() {
            self.rested = thread.join().ok().transpose()?.map(Box::new);
        }
        Ok(())
    }

    pub fn stop(mut self) -> Result<Analyst, Refusal> {
        self.shared.stop.store(true, Ordering::Relaxed);
        self.join()?;
        self.rested
            .take()
            .map(|analyst| *analyst)
            .ok_or_else(|| Refusal::engine_failed("the search broke off"))
    }

    pub fn progress(&mut self) -> Answer {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.join()?;
        }
        let position = self.game.position();
        let by_rank = self.shared.by_rank.lock().unwrap_or_else(PoisonError::into_inner);
        // While a depth is under way, a move that has climbed still stands at its old rank too.
        let mut seen = HashSet::new();
        let lines: Vec<_> = by_rank.values().filter(|line| seen.insert(line.pv[0])).collect();
        let best = lines.first();
        Ok(json!({
            "fen": position.fen(),
            "depth": best.map_or(0, |line| line.depth),
            "nps": best.map_or(0, |line| u128::from(line.nodes) * 1000 / line.time.as_millis().max(1)) as u64,
            "score": self.game.outcome().map(final_score).or(best.map(|line| score_json(line.score, position))),
            "lines": lines.iter().map(|line| line_json(line, position)).collect::<Value>(),
            "done": self.thread.is_none(),
        }))
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.shared.stop.store(true, Ordering::Relaxed);
        // Nobody is left to tell of a failure.
        let _ = self.join();
    }
}

fn line_json(line: &Line, position: &Position) -> Value {
    json!({
        "score": score_json(line.score, position),
        "move": position.uci(line.pv[0]),
        "text": position.san_line(&line.pv[..line.pv.len().min(SHOWN_PLIES)]),
    })
}

/// The mover's score, seen from White's side.
pub fn score_json(score: Score, position: &Position) -> Value {
    let centipawns = score.centipawns() * if position.side_to_move() == Color::White { 1 } else { -1 };
    let text = match Score::from_centipawns(centipawns) {
        Score::Mate(moves) => format!("#{moves}"),
        Score::Centipawns(0) => "0.00".into(),
        pawns => pawns.to_string(),
    };
    json!({ "cp": centipawns, "text": text.replace('-', "−") })
}

pub fn final_score(outcome: Outcome) -> Value {
    let lead = 2.0 * outcome.result.points_for(Color::White) - 1.0;
    let centipawns = lead * f64::from(Score::Mate(1).centipawns());
    json!({ "cp": centipawns, "text": outcome.result.to_string().replace("1/2", "½") })
}
