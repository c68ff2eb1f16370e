//! The page's book: the shipped one or the user's, with the lines that were added on the board.

use std::sync::{Arc, Mutex, PoisonError};

use lucena::book::{BASE_LINE, BookLine, TextBook};
use lucena::support::Result;
use lucena::support::text::TextReader;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::answer::Answer;
use super::upload;

#[derive(Clone, Default, Deserialize, Serialize, PartialEq, Eq)]
pub struct Book {
    /// The user's file; with `None`, the added lines go over the shipped book.
    text: Option<String>,
    added: Vec<String>,
}

impl Book {
    fn file_texts(&self) -> std::str::Lines<'_> {
        self.text.as_deref().unwrap_or(BASE_LINE).lines()
    }

    pub fn own_texts(&self) -> impl Iterator<Item = &str> {
        self.file_texts().chain(self.added.iter().map(String::as_str))
    }

    pub fn to_text(&self) -> String {
        self.own_texts().flat_map(|line| [line, "\n"]).collect()
    }

    pub fn read(&self) -> Result<TextBook> {
        TextBook::read(TextReader::from_bytes(upload::NAME, self.to_text())?)
    }

    pub fn file_lines(&self) -> impl Iterator<Item = BookLine> {
        self.file_texts().filter_map(|text| BookLine::parse(text).ok()?)
    }

    /// The lines of the file and the added ones, each with its place in [`Book::own_texts`].
    pub fn own_lines(&self) -> Vec<(usize, BookLine)> {
        self.own_texts()
            .enumerate()
            .filter_map(|(at, text)| Some((at, BookLine::parse(text).ok()??)))
            .collect()
    }

    /// Puts another text, or none, in a place that [`Book::own_lines`] gave.
    pub fn replace_line(&mut self, at: usize, new: Option<String>) {
        let mut file: Vec<_> = self.file_texts().map(String::from).collect();
        match at.checked_sub(file.len()) {
            Some(at) => drop(self.added.splice(at..=at, new)),
            None => {
                file.splice(at..=at, new);
                self.text = Some(file.into_iter().map(|line| line + "\n").collect());
            }
        }
    }
}

/// The book that was last asked about, which is nearly always the next one too.
#[derive(Default)]
pub struct LastBook(Mutex<Option<(Book, Arc<TextBook>)>>);

impl LastBook {
    pub fn of(&self, book: &Book) -> Result<Arc<TextBook>> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (_, read) = match &mut *last {
            Some(known) if known.0 == *book => known,
            other => other.insert((book.clone(), Arc::new(book.read()?))),
        };
        Ok(Arc::clone(read))
    }
}

pub fn read(body: &[u8]) -> Answer {
    let book = Book { text: Some(upload::whole(body)?), added: Vec::new() };
    Ok(json!({ "text": book.text, "isEmpty": book.read()?.is_empty() }))
}

#[derive(Deserialize)]
pub struct Request {
    book: Book,
}

pub fn write(request: Request) -> Answer {
    Ok(json!({ "text": request.book.to_text() }))
}
