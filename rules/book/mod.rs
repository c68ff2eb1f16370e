//! Opening books: the text format, which both programs read and edit, and Polyglot's.

mod comments;
mod edit;
mod line;
mod lookup;
mod moves;
mod names;
pub mod polyglot;
mod polyglot_keys;
mod repertoire;
mod typed;
mod warnings;

use std::borrow::BorrowMut;
use std::collections::HashSet;
use std::path::Path;

pub use comments::read_comments;
pub use edit::{AddedLine, append_line, rename_line, write_line};
pub use line::{BookLine, LineMove, MAX_WEIGHT, parse_line_moves, without_move_number};
pub use lookup::Book;
pub use moves::{BookMove, TextBook, merge};
pub use names::OpeningNames;
pub use repertoire::for_each_line;
pub use typed::{BUILT_TITLE, TypedLines};
pub use warnings::duplicate_warning;

use crate::Game;
use crate::support::text::{TextReader, plain_punctuation};
use crate::support::{Error, Result, excerpt, shipped};

/// The book that is compiled in.
pub const DEFAULT_BOOK: &str = include_str!("../../book/default.txt");
/// The first line of a book that falls back on the compiled-in one.
pub const BASE_LINE: &str = "base: default";
/// The limit for all of a book's lines together, which bounds its memory.
pub const MAX_BOOK_MOVES: usize = 10_000_000;
/// How many plies of a book's lines make an opening, unless the user says otherwise.
pub const OPENING_PLIES: usize = 10;

/// Whether a path means the compiled-in book.
pub fn is_default(path: &Path) -> bool {
    shipped::is_named(path, "default")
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

/// Calls `visit` with the line number of each line of play, and the line or its error. Returns whether the book has
/// the compiled-in one as its base.
pub fn read_lines(
    mut reader: impl BorrowMut<TextReader>,
    visit: impl FnMut(usize, Result<BookLine>) -> Result<()>,
) -> Result<bool> {
    read(reader.borrow_mut(), None, visit)
}

/// [`read_lines`], which also finds the lines that a person typed.
pub fn read_typed_lines(
    mut reader: TextReader,
    visit: impl FnMut(usize, Result<BookLine>) -> Result<()>,
) -> Result<(bool, TypedLines)> {
    let mut typed = TypedLines::new();
    Ok((read(&mut reader, Some(&mut typed), visit)?, typed))
}

fn read(
    reader: &mut TextReader,
    mut typed: Option<&mut TypedLines>,
    mut visit: impl FnMut(usize, Result<BookLine>) -> Result<()>,
) -> Result<bool> {
    let (mut moves, mut has_base) = (0, false);
    while let Some(text) = reader.next_line()? {
        let Some(mut line) = BookLine::parse(text).transpose() else {
            typed.iter_mut().for_each(|typed| typed.visit_comment(text));
            continue;
        };
        // A line of play may be named `base`.
        if line.is_err()
            && let Some(name) = base_name(text)
        {
            line = Err(if !name.eq_ignore_ascii_case("default") {
                format!("`{}` is no shipped book; write `{BASE_LINE}`", excerpt(&name))
            } else if moves > 0 && !has_base {
                format!("`{BASE_LINE}` goes before the first line of play")
            } else {
                has_base = true;
                continue;
            });
        }
        moves += line.as_ref().map_or(1, |line| line.moves.len());
        if moves > MAX_BOOK_MOVES {
            return Err(reader.error(format!("a text book may hold {MAX_BOOK_MOVES} moves at most")));
        }
        if let (Some(typed), Ok(line)) = (&mut typed, &line) {
            typed.visit_line(reader.line_number(), reader.line(), line);
        }
        visit(reader.line_number(), line.map_err(|cause| reader.error(cause)))?;
    }
    Ok(has_base)
}

/// The name in `base: default`, or in `base = "default"` as a weights file has it.
fn base_name(text: &str) -> Option<String> {
    let text = plain_punctuation(text);
    let (key, name) = text.split('#').next()?.split_once([':', '='])?;
    key.trim().eq_ignore_ascii_case("base").then(|| name.trim().trim_matches(['"', '\'']).to_owned())
}

/// The lines of the compiled-in book.
pub fn default_lines() -> impl Iterator<Item = BookLine> {
    // A test checks that none of them has an error.
    DEFAULT_BOOK.lines().filter_map(|text| BookLine::parse(text).ok().flatten())
}

/// Gives `visit` the openings of a book of either format; see [`openings`] and [`polyglot::Polyglot::openings`].
pub fn read_openings(path: &Path, plies: usize, visit: impl FnMut(Game) -> Result<()>) -> Result<()> {
    if is_polyglot(path) {
        return polyglot::Polyglot::read(path)?.openings(plies).try_for_each(visit);
    }
    text_openings(open(path)?, plies)?.try_for_each(visit)
}

pub fn text_openings(reader: TextReader, plies: usize) -> Result<impl Iterator<Item = Game>> {
    let mut lines = Vec::new();
    read_lines(reader, |_, line| line.map(|line| lines.push(line)))?;
    Ok(openings(lines, plies))
}

/// Openings for a match: the first plies of each line, up to any move marked `?`. No two end in the same position,
/// and none ends the game.
pub fn openings(lines: impl IntoIterator<Item = BookLine>, plies: usize) -> impl Iterator<Item = Game> {
    let shortened = lines.into_iter().map(move |mut line| {
        line.moves.truncate(line.moves.iter().take(plies).take_while(|it| !it.marked_bad).count());
        line.game()
    });
    let mut seen = HashSet::new();
    shortened.filter(move |game| game.outcome().is_none() && seen.insert(game.position().key()))
}
