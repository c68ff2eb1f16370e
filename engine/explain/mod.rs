//! The evaluation in plain words: why a position scores what it does.

mod breakdown;
mod choice;
pub mod command;
mod comparison;
pub mod layout;
mod report;
#[cfg(test)]
mod tests;

use lucena::support::book::parse_steps;
use lucena::support::{Error, Result};
use lucena::{Game, Move, Position};
use serde_json::Value;

use crate::analysis::{Analyst, end_of};
use crate::eval::Stage;
use crate::search::{Limits, Line};
use crate::weights::Weights;
use breakdown::{Breakdown, Subject};
use comparison::Comparison;
use layout::Detail;

/// The evaluation as a table, biggest terms first.
pub fn table(position: &Position, weights: &Weights, earliest: Stage) -> String {
    position_table(position, weights, earliest, Detail::Brief)
}

pub fn json(position: &Position, weights: &Weights, earliest: Stage) -> Value {
    Breakdown::of(position, weights, earliest).json()
}

/// Why the search chose one line over the next best. Both start in `before`.
pub fn why(before: &Position, chosen: &Line, next_best: &Line, weights: &Weights, earliest: Stage) -> String {
    let mut analyst = Analyst::new(weights, earliest, &Limits::default());
    let lines = [chosen, next_best].map(|line| analyst.played_out(before, line.clone()));
    let lines = lines.each_ref();
    choice::story(before, lines, &choice::ends(before, lines, weights, earliest), Detail::Brief)
}

/// Answers the words after `explain` at a prompt: none, `all`, a term, or moves.
pub fn answer(words: &str, position: &Position, weights: &Weights, earliest: Stage) -> Result<String> {
    match (words.trim().to_lowercase().as_str(), Subject::find(words)) {
        ("", _) => Ok(table(position, weights, earliest)),
        ("all", _) => Ok(position_table(position, weights, earliest, Detail::All)),
        (_, Ok(subject)) => Ok(Breakdown::of(position, weights, earliest).small_print(subject)),
        (_, Err(unknown)) => {
            let looks_like_move = words.contains(|c: char| c.is_ascii_digit() || c == '-');
            let moves = parse_moves(position, words);
            let moves =
                moves.map_err(|illegal| if looks_like_move { illegal } else { Error::input(unknown) })?;
            Ok(moves_table(position, &moves, weights, earliest, Detail::Brief))
        }
    }
}

fn parse_moves(position: &Position, text: &str) -> Result<Vec<Move>> {
    Ok(parse_steps(position, text).map_err(Error::input)?.into_iter().map(|step| step.mv).collect())
}

fn position_table(position: &Position, weights: &Weights, earliest: Stage, detail: Detail) -> String {
    Breakdown::of(position, weights, earliest).table(detail) + &caveat(position)
}

fn moves_table(
    start: &Position,
    moves: &[Move],
    weights: &Weights,
    earliest: Stage,
    detail: Detail,
) -> String {
    let table = Comparison::of_moves(start, moves, weights, earliest).table(detail);
    let (line, caveat) = (start.san_line(moves), caveat(&end_of(start, moves)));
    format!("What {line} changes, in centipawns from White's side.\n\n{table}{caveat}")
}

/// A warning where the rules decide the score, and the terms do not.
fn caveat(position: &Position) -> String {
    let outcome = Game::new(position.clone()).outcome();
    outcome
        .map(|end| format!("\nThe rules end the game here, whatever the terms say: {end}.\n"))
        .unwrap_or_default()
}
