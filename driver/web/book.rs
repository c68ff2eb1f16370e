//! The page's book: the shipped one or the user's, with the lines that were added on the board.

use std::sync::{Arc, Mutex, PoisonError};

use lucena::support::Result;
use lucena::support::book::{BookLine, DEFAULT_BOOK, OpeningNames, Step, read_lines};
use lucena::support::text::TextReader;
use serde::Deserialize;
use serde_json::json;

use super::http::Refusal;
use super::line::Line;
use super::routes::Answer;
use super::upload;

#[derive(Clone, Default, Deserialize, PartialEq, Eq)]
pub struct Book {
    /// `None` is the shipped book.
    text: Option<String>,
    added: Vec<String>,
}

impl Book {
    pub fn to_text(&self) -> String {
        let lines =
            self.text.as_deref().unwrap_or(DEFAULT_BOOK).lines().chain(self.added.iter().map(String::as_str));
        lines.flat_map(|line| [line, "\n"]).collect()
    }
}

fn names_in(text: &str) -> Result<OpeningNames> {
    let mut names = OpeningNames::default();
    read_lines(TextReader::from_bytes(upload::NAME, text)?, |_, line| line.map(|line| names.add(&line)))?;
    Ok(names)
}

/// The names of the book that was last asked about, which is nearly always the next one too.
#[derive(Default)]
pub struct NameCache(Mutex<Option<(Book, Arc<OpeningNames>)>>);

impl NameCache {
    pub fn of(&self, book: &Book) -> Result<Arc<OpeningNames>> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (_, names) = match &mut *last {
            Some(known) if known.0 == *book => known,
            other => other.insert((book.clone(), Arc::new(names_in(&book.to_text())?))),
        };
        Ok(Arc::clone(names))
    }
}

pub fn read(body: &[u8]) -> Answer {
    let text = upload::whole(body)?;
    names_in(&text)?;
    Ok(json!({ "text": text }))
}

#[derive(Deserialize)]
pub struct Request {
    book: Book,
}

pub fn write(request: Request) -> Answer {
    Ok(json!({ "text": request.book.to_text() }))
}

#[derive(Deserialize)]
pub struct NewLine {
    line: Line,
    name: String,
}

/// A game as a line of a book.
pub fn line(NewLine { line: Line(game), name }: NewLine) -> Answer {
    let name = name.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let steps = game.moves().iter().map(|&mv| Step { mv, shunned: false }).collect();
    let name = Some(name).filter(|name| !name.is_empty());
    let line = BookLine { name, start: game.start().clone(), steps, weight: 1, side: None };
    let text = line.to_string();
    match BookLine::parse(&text) {
        Ok(Some(read)) if read.steps == line.steps && read.name.is_some() == line.name.is_some() => {
            Ok(json!({ "text": text }))
        }
        _ => Err(Refusal::input(
            "A book cannot hold that line: it needs a move, and # or { } would make its name a comment.",
        )),
    }
}
