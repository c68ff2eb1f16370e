//! The page's book: the default one or the user's, with the lines that were added on the board.

use std::sync::{Arc, Mutex, PoisonError};

use lucena::book::{BASE_LINE, BookLine, TextBook};
use lucena::support::Result;
use lucena::support::text::TextReader;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::error::ApiResult;
use super::upload;

#[derive(Clone, Default, Deserialize, Serialize, PartialEq, Eq)]
pub struct PageBook {
    /// The user's file. With `None`, the added lines have the default book as their base.
    text: Option<String>,
    pub added: Vec<String>,
}

impl PageBook {
    fn file_texts(&self) -> std::str::Lines<'_> {
        self.text.as_deref().unwrap_or(BASE_LINE).lines()
    }

    /// The text of each line of the file, and then of each added line.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.file_texts().chain(self.added.iter().map(String::as_str))
    }

    pub fn to_text(&self) -> String {
        self.texts().flat_map(|line| [line, "\n"]).collect()
    }

    pub fn reader(&self) -> Result<TextReader> {
        TextReader::from_bytes(upload::FILE_NAME, self.to_text())
    }

    /// The book of the file's own lines, without its base or the added lines.
    pub fn file_book(&self) -> TextBook {
        self.file_texts().filter_map(|text| BookLine::parse(text).ok()?).collect()
    }

    /// The user's lines, each with its index in [`PageBook::texts`].
    pub fn lines(&self) -> impl Iterator<Item = (usize, BookLine)> {
        self.texts().enumerate().filter_map(|(at, text)| Some((at, BookLine::parse(text).ok()??)))
    }

    /// Replaces or removes the line at an index in [`PageBook::texts`].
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

/// The last book that was parsed. The next request nearly always has the same one.
#[derive(Default)]
pub struct BookCache(Mutex<Option<(PageBook, Arc<TextBook>)>>);

impl BookCache {
    pub fn get(&self, book: &PageBook) -> Result<Arc<TextBook>> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (_, parsed) = match &mut *last {
            Some(cached) if cached.0 == *book => cached,
            other => other.insert((book.clone(), Arc::new(TextBook::read(book.reader()?)?))),
        };
        Ok(Arc::clone(parsed))
    }
}

pub fn read(body: &[u8]) -> ApiResult {
    let book = PageBook { text: Some(upload::read_whole(body)?), added: Vec::new() };
    let (parsed, warnings) = TextBook::read_with_warnings(book.reader()?)?;
    Ok(json!({ "text": book.text, "isEmpty": parsed.is_empty(), "warning": warnings.join("\n") }))
}

#[derive(Deserialize)]
pub struct BookRequest {
    pub book: PageBook,
}

pub fn write(request: BookRequest) -> ApiResult {
    Ok(json!({ "text": request.book.to_text() }))
}
