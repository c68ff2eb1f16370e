//! Adding a line to a book's file.

use std::path::Path;

use super::{BASE_LINE, BookLine, TextBook, is_default, is_polyglot};
use crate::support::files::{is_stream, write_error};
use crate::support::text::TextReader;
use crate::support::{Appender, Error, Result};

/// What [`add_line`] did.
pub struct Added {
    /// The line's number in the file.
    pub number: usize,
    /// If not, the book held the very same line already, and was left as it was.
    pub is_new: bool,
    /// Why it may not do what was meant.
    pub warnings: Vec<String>,
}

/// Adds a line, as it was typed, to the end of a text book, and changes no byte that was there. A new book gets
/// the compiled-in one as its base.
pub fn add_line(path: &Path, text: &str) -> Result<Added> {
    let refuse = |cause: &str| Err(Error::input(format!("{}: {cause}", path.display())));
    if is_default(path) {
        return refuse("this book is compiled in; name a new file, whose lines then go before it");
    }
    if is_polyglot(path) || is_stream(path) {
        return refuse("a line can be added only to a text book in a file");
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let new = BookLine::parse(&text)
        .and_then(|line| line.ok_or_else(|| "it has no moves".to_owned()))
        .map_err(|cause| Error::input(format!("cannot add the line: {cause}")))?;

    let mut file = Appender::open_in_turn(path)?;
    let mut reader = TextReader::new(path.display(), file.read_from(0)?)?;
    let (mut twin, mut duplicate) = (None, None);
    let mut book = TextBook::read_with(&mut reader, |number, line| {
        twin = twin.or((*line == new).then_some(number));
        duplicate = duplicate.or((line.identity() == new.identity()).then_some(number));
    })?;
    if let Some(number) = twin {
        return Ok(Added { number, is_new: false, warnings: book.advice(&new) });
    }
    let mut lines = vec![text.as_str()];
    if reader.line_number() == 0 {
        lines.insert(0, BASE_LINE);
        book.take_base();
    }
    file.append(reader.continuation(&lines).map_err(|error| write_error(path, error))?)?;
    file.sync()?;
    let number = reader.line_number() + lines.len();
    book.add(number, &new);
    let duplicate = duplicate.map(|first| format!("duplicate of line {first}; their weights add up"));
    Ok(Added { number, is_new: true, warnings: duplicate.into_iter().chain(book.advice(&new)).collect() })
}
