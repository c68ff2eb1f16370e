//! Puzzles for the page: reading a file of them, and judging a solver's moves.

use lucena::support::text::TextReader;
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::{ApiError, ApiResult};
use super::json::{last_ply, uci_moves};
use super::upload::{self, FILE_NAME};
use crate::tactics::{Attempt, Column, MoveOutcome, Puzzle, PuzzleReader, PuzzleRow, themes_of};

/// The page keeps them all, in the browser's small storage.
const MAX_PUZZLES: usize = 5_000;

pub fn read(body: &[u8]) -> ApiResult {
    let start = upload::read_start(body)?;
    let (mut puzzles, mut first_error, mut errors) = (Vec::new(), None, 0);
    for row in PuzzleReader::new(TextReader::from_bytes(FILE_NAME, start.text)?)? {
        let row = row?;
        match row.puzzle() {
            Ok(puzzle) => puzzles.push(puzzle_json(&row, &puzzle)),
            Err(cause) => {
                first_error.get_or_insert(format!("line {}: {cause}", row.line));
                errors += 1;
            }
        }
        if puzzles.len() > MAX_PUZZLES {
            break;
        }
    }
    let mut warnings = Vec::from_iter(first_error.map(|error| format!("{error} (rows skipped: {errors})")));
    if puzzles.len() > MAX_PUZZLES || start.is_truncated {
        puzzles.pop();
        warnings.push(format!("only the first {} puzzles are read", puzzles.len()));
    }
    upload::listing("puzzles", puzzles, &warnings, "there are no puzzles in it")
}

fn puzzle_json(row: &PuzzleRow, puzzle: &Puzzle) -> Value {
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
pub struct JudgeRequest {
    puzzle: StoredPuzzle,
    /// The opponent's mistake that starts the puzzle, and all moves since. The last is the one to judge.
    played: Vec<String>,
}

#[derive(Deserialize)]
struct StoredPuzzle {
    fen: String,
    moves: Vec<String>,
}

pub fn judge(JudgeRequest { puzzle, played }: JudgeRequest) -> ApiResult {
    let mut attempt =
        Attempt::new(Puzzle::parse(&puzzle.fen, &puzzle.moves.join(" ")).map_err(ApiError::bad_request)?);
    let mut verdict = MoveOutcome::Wrong;
    for text in played.iter().skip(1).step_by(2) {
        verdict = attempt.try_move(attempt.position().parse_move(text).map_err(ApiError::bad_request)?);
        if !matches!(verdict, MoveOutcome::Right { .. }) {
            break;
        }
    }
    Ok(match verdict {
        MoveOutcome::Right { .. } => json!({ "verdict": "right", "reply": last_ply(attempt.played()) }),
        MoveOutcome::Solved => json!({ "verdict": "solved" }),
        _ => json!({ "verdict": "wrong" }),
    })
}
