//! Puzzles for the page: reading a file of them, and judging a solver's moves.

use lucena::support::text::TextReader;
use serde::Deserialize;
use serde_json::{Value, json};

use super::answer::{Answer, Refusal};
use super::line::{last_ply, uci_moves};
use super::upload::{self, NAME};
use crate::tactics::{Attempt, Column, Puzzle, PuzzleReader, Row, Verdict, themes_of};

/// The page keeps them all, in the browser's small storage.
const MAX_PUZZLES: usize = 5_000;

pub fn read(body: &[u8]) -> Answer {
    let start = upload::start_of(body)?;
    let (mut puzzles, mut first_fault, mut faults) = (Vec::new(), None, 0);
    for row in PuzzleReader::new(TextReader::from_bytes(NAME, start.text)?)? {
        let row = row?;
        match row.puzzle() {
            Ok(puzzle) => puzzles.push(puzzle_json(&row, &puzzle)),
            Err(cause) => {
                first_fault.get_or_insert(format!("line {}: {cause}", row.line));
                faults += 1;
            }
        }
        if puzzles.len() > MAX_PUZZLES {
            break;
        }
    }
    let mut warnings = Vec::from_iter(first_fault.map(|fault| format!("{fault} (rows skipped: {faults})")));
    if puzzles.len() > MAX_PUZZLES || start.is_cut {
        puzzles.pop();
        warnings.push(format!("only the first {} puzzles are read", puzzles.len()));
    }
    if puzzles.is_empty() {
        return Err(Refusal::input(warnings.first().map_or("there are no puzzles in it", String::as_str)));
    }
    Ok(json!({ "puzzles": puzzles, "warning": warnings.join("; ") }))
}

fn puzzle_json(row: &Row, puzzle: &Puzzle) -> Value {
    let themes = Some(row.themes().collect::<Vec<_>>()).filter(|themes| !themes.is_empty());
    json!({
        "id": row.get(Column::PuzzleId),
        "fen": puzzle.line().start().fen(),
        "moves": uci_moves(puzzle.line()),
        "rating": row.rating(),
        "themes": themes.unwrap_or_else(|| themes_of(puzzle)),
    })
}

#[derive(Deserialize)]
pub struct Try {
    puzzle: Stored,
    /// The mistake, and all moves since. The last is the one to judge.
    played: Vec<String>,
}

#[derive(Deserialize)]
struct Stored {
    fen: String,
    moves: Vec<String>,
}

pub fn judge(Try { puzzle, played }: Try) -> Answer {
    let mut attempt =
        Attempt::new(Puzzle::parse(&puzzle.fen, &puzzle.moves.join(" ")).map_err(Refusal::input)?);
    let mut verdict = Verdict::Wrong;
    for text in played.iter().skip(1).step_by(2) {
        verdict = attempt.try_move(attempt.position().parse_move(text).map_err(Refusal::input)?);
        if !matches!(verdict, Verdict::Right { .. }) {
            break;
        }
    }
    Ok(match verdict {
        Verdict::Right { .. } => json!({ "verdict": "right", "reply": last_ply(attempt.played()) }),
        Verdict::Solved => json!({ "verdict": "solved" }),
        _ => json!({ "verdict": "wrong" }),
    })
}
