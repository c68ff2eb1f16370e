//! Puzzles for the page: reading a file of them, and judging a solver's moves.

use lucena::support::text::TextReader;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::{ApiError, ApiResult};
use super::json::{last_ply, uci_moves};
use super::listing::Listing;
use super::upload::{self, FILE_NAME};
use crate::tactics::{Attempt, Column, MoveOutcome, Puzzle, PuzzleReader, PuzzleRow, themes_of};

/// The page keeps them all, in the browser's small storage.
const MAX_PUZZLES: usize = 5_000;

pub fn read(body: &[u8]) -> ApiResult<String> {
    let (file, mut listing) = (upload::read_start(body)?, Listing::of("puzzle"));
    for row in PuzzleReader::new(TextReader::from_bytes(FILE_NAME, file.whole_lines())?)? {
        let row = row?;
        if listing.count() == MAX_PUZZLES {
            listing.unread += 1;
            continue;
        }
        match row.puzzle() {
            Ok(puzzle) => listing.push(&PuzzleJson::new(&row, &puzzle))?,
            Err(cause) => listing.skipped.add([format!("line {}: {cause}", row.line)]),
        }
    }
    listing.reply("puzzles", &file, &format!("the first {MAX_PUZZLES}"), "there are no puzzles in it")
}

#[derive(Serialize)]
struct PuzzleJson<'a> {
    id: &'a str,
    fen: String,
    moves: Vec<String>,
    rating: Value,
    themes: Vec<&'a str>,
}

impl<'a> PuzzleJson<'a> {
    fn new(row: &'a PuzzleRow, puzzle: &Puzzle) -> Self {
        let themes: Vec<_> = row.themes().collect();
        Self {
            id: row.get(Column::PuzzleId),
            fen: puzzle.line().start().fen(),
            moves: uci_moves(puzzle.line()),
            rating: row.rating().into(),
            themes: if themes.is_empty() { themes_of(puzzle) } else { themes },
        }
    }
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
