//! Why the engine chose a move: the candidates for `-v`, and the next best move for `explain`.

use lucena::support::Result;
use lucena::{Game, Move, Position};

use crate::engine::Engine;
use crate::human::{Prediction, Predictions};
use crate::job::MoveChoice;
use crate::search::{Limits, PvLine, SearchReport};

/// How many moves `-v` shows beside the one played.
const ALTERNATIVES: usize = 4;
const PLIES_SHOWN: usize = 8;

/// The move played in the game's last position and its best alternatives, each with its score and line.
pub fn candidates(engine: &Engine, game: &Game, choice: &MoveChoice) -> String {
    let position = game.position();
    let (report, limits) = match choice {
        MoveChoice::Search(report, limits) => (report, limits),
        MoveChoice::Book(_) => {
            return format!(
                "Candidates, from the book:\n{}",
                crate::book::probe::text(engine.book(), position)
            );
        }
        MoveChoice::Imitation(predictions, played) => return likely_moves(position, predictions, *played),
    };
    let rows: String = report
        .lines
        .iter()
        .chain(&alternatives(engine, game, report, limits, ALTERNATIVES))
        .map(|line| row(position, line) + "\n")
        .collect();
    format!("Candidates at depth {}, after {} nodes:\n{rows}", report.depth, report.nodes)
}

/// The move played, and the likeliest others.
fn likely_moves(position: &Position, predictions: &Predictions, played: usize) -> String {
    let others = (0..predictions.moves.len()).filter(|&index| index != played).take(ALTERNATIVES);
    let text = |it: &Prediction| format!("{}  ({})\n", row(position, &it.line), it.percent());
    let rows: String =
        [played].into_iter().chain(others).map(|index| text(&predictions.moves[index])).collect();
    format!("Candidates, with how often a person of this rating plays each:\n{rows}")
}

fn row(position: &Position, line: &PvLine) -> String {
    let moves = &line.pv[..line.pv.len().min(PLIES_SHOWN)];
    format!("  {:<6}{:>7}  {}", position.uci(moves[0]), line.score.0, position.san_line(moves))
}

/// `game` is as it was before the move. A move that the search did not choose is compared with its best.
/// `names_opening` is false where that has just been said.
pub fn why(
    engine: &Engine,
    game: &Game,
    played: Move,
    choice: Option<&MoveChoice>,
    names_opening: bool,
) -> Result<String> {
    let (position, san) = (game.position(), game.position().san_line(&[played]));
    match choice {
        Some(MoveChoice::Book(_)) => {
            let [opening, merit] =
                engine.explain(game, |it| [it.opening_text(played), it.merit_text(played)]);
            Ok(format!("{san} came from the book.\n{}{merit}", if names_opening { &opening } else { "" }))
        }
        _ if position.legal_moves().len() == 1 => Ok(format!("{san} was the only move.")),
        Some(MoveChoice::Search(report, limits))
            if let Some(next_best) = alternatives(engine, game, report, limits, 1).first() =>
        {
            engine.explain(game, |it| it.why_chosen(&report.lines[0], next_best, report.nodes))
        }
        Some(MoveChoice::Imitation(predictions, index)) => {
            let percent = predictions.moves[*index].percent();
            let comparison = engine.explain(game, |it| it.why_not(played))?;
            Ok(format!("{san} was drawn by lot: its chance at this rating is {percent}.\n{comparison}"))
        }
        _ => engine.explain(game, |it| it.why_not(played)),
    }
}

/// The best lines that start with another move, searched as deeply as the chosen one.
fn alternatives(
    engine: &Engine,
    game: &Game,
    report: &SearchReport,
    limits: &Limits,
    count: usize,
) -> Vec<PvLine> {
    let mut root_moves = game.position().legal_moves();
    root_moves.retain(|&mv| Some(mv) != report.best_move());
    if root_moves.is_empty() {
        return Vec::new();
    }
    let limits = Limits { root_moves, multi_pv: count, depth: Some(report.depth.max(1)), ..limits.clone() };
    let mut lines = engine.search_separately(game, &limits).lines;
    // The search that chose has already shown that no other move scores more.
    lines.iter_mut().for_each(|line| line.score = line.score.min(report.score()));
    lines
}
