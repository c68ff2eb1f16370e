//! The user's own lines of the page's book: listing, renaming and removing them.

use lucena::book::{self, BookLine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::book::{BookRequest, PageBook};
use super::error::{ApiError, ApiResult};
use super::json::{color_json, start_json, uci_moves};

const MAX_LISTED: usize = 200;

/// The user's lines, the latest first.
pub fn list(BookRequest { book }: BookRequest) -> ApiResult {
    let (texts, lines): (Vec<_>, Vec<_>) = (book.texts().collect(), book.lines().collect());
    let row = |(at, line): &(usize, BookLine)| {
        let mut game = start_json(&line.start);
        game["moves"] = uci_moves(&line.game()).into();
        let moves = BookLine::new("", line.start.clone(), line.moves.clone()).to_string();
        let side = line.side.map(color_json);
        json!({ "text": texts[*at], "name": line.name, "moves": moves, "side": side, "line": game })
    };
    Ok(
        json!({ "lines": lines.iter().rev().take(MAX_LISTED).map(row).collect::<Value>(), "total": lines.len() }),
    )
}

#[derive(Deserialize)]
pub struct EditRequest {
    book: PageBook,
    /// The line as it is written. An index would not outlast another edit.
    text: String,
    /// With none, the line is removed.
    name: Option<String>,
}

/// The book with one line renamed or removed, and that line's new text. Everything else stays as it was written.
pub fn edit(EditRequest { mut book, text, name }: EditRequest) -> ApiResult {
    let found = book.texts().position(|line| line == text && matches!(BookLine::parse(line), Ok(Some(_))));
    let at = found.ok_or_else(|| ApiError::bad_request("the book has no such line"))?;
    let renamed = name.map(|name| book::rename_line(&text, &name)).transpose()?;
    book.replace_line(at, renamed.clone());
    Ok(json!({ "book": book, "text": renamed }))
}
