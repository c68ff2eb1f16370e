//! Editing a text book: adding a line, with warnings about it, and renaming one.

use std::path::Path;

use super::line::clean_name;
use super::warnings::{self, duplicate_warning};
use super::{BASE_LINE, BookLine, TextBook, is_default, is_polyglot};
use crate::support::files::{Files, is_stream, write_error};
use crate::support::text::TextReader;
use crate::support::{Error, Result, one_line};

/// What [`append_line`] did.
pub struct AddedLine {
    /// The line's number in the file.
    pub number: usize,
    /// False if the book already had an identical line, and so is unchanged.
    pub is_new: bool,
    /// Why the line may not do what the user meant.
    pub warnings: Vec<String>,
}

/// Reads a book, and adds a line after its last. A book with no line yet gets the default one as its base.
fn add_line(reader: &mut TextReader, new: &BookLine) -> Result<AddedLine> {
    let (mut identical, mut duplicate) = (None, None);
    let mut book = TextBook::read_with(reader, |number, line| {
        identical = identical.or((line == new).then_some(number));
        duplicate = duplicate.or((line.duplicate_key() == new.duplicate_key()).then_some(number));
    })?;
    if let Some(number) = identical {
        return Ok(AddedLine { number, is_new: false, warnings: warnings::of_new_line(&book, new) });
    }
    let mut number = reader.line_number() + 1;
    if book.is_empty() {
        book.use_default_base();
        number += 1;
    }
    book.add(number, new);
    let warnings =
        duplicate.map(duplicate_warning).into_iter().chain(warnings::of_new_line(&book, new)).collect();
    Ok(AddedLine { number, is_new: true, warnings })
}

/// Adds a line to the book in a file. The line is appended as it was typed, and no existing byte changes.
pub fn append_line(path: &Path, text: &str) -> Result<AddedLine> {
    let error = |cause: &str| Err(Error::input(format!("{}: {cause}", path.display())));
    if is_default(path) {
        return error("this book is compiled in; name a new file, whose lines then take priority over it");
    }
    if is_polyglot(path) || is_stream(path) {
        return error("a line can be added only to a text book in a file");
    }
    let text = one_line(text).split_whitespace().collect::<Vec<_>>().join(" ");
    let new = BookLine::parse(&text)
        .and_then(|line| line.ok_or_else(|| "it has no moves".to_owned()))
        .map_err(|cause| Error::input(format!("cannot add the line: {cause}")))?;

    let mut file = Files::default().edits("the book", path)?.into_appender()?;
    let mut reader = TextReader::new(path.display(), file.read_from(0)?)?;
    let added = add_line(&mut reader, &new)?;
    if added.is_new {
        let gains_base = added.number > reader.line_number() + 1;
        let lines = if gains_base { vec![BASE_LINE, &text] } else { vec![&*text] };
        file.append(reader.continuation(&lines).map_err(|error| write_error(path, error))?)?;
        file.sync()?;
    }
    Ok(added)
}

/// The text of a line with another name. Its moves, weight and comment stay as they were written.
pub fn rename_line(text: &str, name: &str) -> Result<String> {
    let text = text.trim();
    let old =
        BookLine::parse(text).ok().flatten().ok_or_else(|| Error::input("this is no line of a book"))?;
    let rest = old.name.as_ref().map_or(Some(text), |name| text.strip_prefix(name)?.strip_prefix(':'));
    let new = BookLine { name: clean_name(name), ..old };
    let prefix = new.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    checked(rest.map_or_else(|| new.to_string(), |rest| prefix + rest.trim()), &new)
}

/// The text of a line, or an error if a book cannot hold it.
pub fn write_line(line: &BookLine) -> Result<String> {
    checked(line.to_string(), line)
}

/// `text`, if it reads back as `line`, apart from the spelling of the name.
fn checked(text: String, line: &BookLine) -> Result<String> {
    match BookLine::parse(&text) {
        Ok(Some(read)) if read.moves == line.moves && read.name.is_some() == line.name.is_some() => Ok(text),
        _ => Err(Error::input(
            "A book cannot hold that line: it needs a move, and # or { } would make its name a comment.",
        )),
    }
}
