//! The text form of opening books, which both programs read: its lines, their names, and adding one.

mod line;
mod names;

use std::path::Path;

pub use line::{BookLine, MAX_WEIGHT, Step, parse_steps, without_move_number};
pub use names::OpeningNames;

use super::text::TextReader;
use super::{Error, Result, files};

/// The book that is compiled in.
pub const DEFAULT_BOOK: &str = include_str!("../../../book/default.txt");
/// The limit for all of a book's lines together, which bounds its memory.
pub const MAX_BOOK_MOVES: usize = 10_000_000;

/// Whether a path means the compiled-in book: it says `default`, and no file has that name.
pub fn is_default(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case("default") && !path.is_file()
}

pub fn is_polyglot(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bin"))
}

/// Opens a text book by its path, or the compiled-in one by its name.
pub fn open(path: &Path) -> Result<TextReader> {
    if is_polyglot(path) {
        return Err(Error::input(format!("{}: this needs a text book, not a Polyglot one", path.display())));
    }
    if is_default(path) { TextReader::from_bytes("default", DEFAULT_BOOK) } else { TextReader::open(path) }
}

/// Hands each line of play, or the fault in it, to `visit` with its line number.
pub fn read_lines(
    mut reader: TextReader,
    mut visit: impl FnMut(usize, Result<BookLine>) -> Result<()>,
) -> Result<()> {
    let mut moves = 0;
    while let Some(text) = reader.next_line()? {
        let Some(line) = BookLine::parse(text).transpose() else { continue };
        moves += line.as_ref().map_or(1, |line| line.steps.len());
        if moves > MAX_BOOK_MOVES {
            return Err(reader.error(format!("a text book may hold {MAX_BOOK_MOVES} moves at most")));
        }
        visit(reader.line_number(), line.map_err(|cause| reader.error(cause)))?;
    }
    Ok(())
}

/// The lines of the compiled-in book.
pub fn default_lines() -> impl Iterator<Item = BookLine> {
    // A test holds that none of them is faulty.
    DEFAULT_BOOK.lines().filter_map(|text| BookLine::parse(text).ok().flatten())
}

/// What [`add_line`] did, with the line's number in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    At(usize),
    /// The book holds the very same line already, and was left as it was.
    AlreadyAt(usize),
}

/// Adds a line, as it was typed, to the end of a text book, which is created if need be.
pub fn add_line(path: &Path, text: &str) -> Result<Added> {
    let refuse = |cause: &str| Err(Error::input(format!("{}: {cause}", path.display())));
    if is_default(path) {
        return refuse("this book is compiled in; write it out first: lucena book show > my-book.txt");
    }
    if is_polyglot(path) || path == Path::new("-") {
        return refuse("a line can be added only to a text book in a file");
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let new = BookLine::parse(&text)
        .and_then(|line| line.ok_or_else(|| "it has no moves".to_owned()))
        .map_err(|cause| Error::input(format!("cannot add the line: {cause}")))?;

    let mut stored = Vec::new();
    let mut old = String::new();
    if path.exists() {
        old = TextReader::open(path)?.read_all()?;
        stored = std::fs::read(path).map_err(|error| super::text::read_error(path.display(), error))?;
    }
    let mut twin = None;
    read_lines(TextReader::from_bytes(path.display(), old.as_str())?, |number, line| {
        let line = line?;
        twin = twin.or((line == new).then_some(number));
        Ok(())
    })?;
    if let Some(number) = twin {
        return Ok(Added::AlreadyAt(number));
    }
    files::replace(path, appended(stored, &old, &text))?;
    Ok(Added::At(old.lines().count() + 1))
}

/// A file's bytes with one more line. UTF-8 keeps every byte and its line ending; all else becomes UTF-8.
fn appended(stored: Vec<u8>, decoded: &str, line: &str) -> String {
    let plain = String::from_utf8(stored).ok().filter(|text| !text.contains(['\0', '\x1a']));
    let mut text = plain.unwrap_or_else(|| decoded.to_owned());
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    if !text.is_empty() && !text.ends_with(['\n', '\r']) {
        text.push_str(ending);
    }
    text + line + ending
}
