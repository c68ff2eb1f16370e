//! The positions from which self-play starts.

use std::path::Path;

use lucena::epd::{EpdReader, is_epd};
use lucena::pgn::PgnReader;
use lucena::support::text::{TextReader, read_text};
use lucena::support::{Error, Result};
use lucena::{Game, Position, book};

/// How many plies of a text book's lines are used.
const BOOK_PLIES: usize = 10;

/// Where each game of a PGN file ends, each position of an EPD file, or the start of each line of a text book.
/// Those in which the game is over are left out.
pub fn read(path: &Path) -> Result<Vec<Position>> {
    let mut openings = Vec::new();
    let mut add = |game: Game| {
        if game.outcome().is_none() {
            openings.push(game.position().clone());
        }
    };
    let is_text_book = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let is_book = book::is_default(path) || book::is_polyglot(path);
    let text = if is_book { book::open(path)?.read_all()? } else { read_text(path)? };
    let is_epd = is_epd(&text);
    let has_tags = text.trim_start().starts_with('[');
    let source = TextReader::from_bytes(path.display(), text)?;
    if is_epd {
        for epd in EpdReader::new(source).strict() {
            add(Game::new(epd?.position));
        }
    } else if is_book || (is_text_book && !has_tags) {
        let mut lines = Vec::new();
        book::read_lines(source, |_, line| line.map(|line| lines.push(line)))?;
        book::openings(lines, BOOK_PLIES).for_each(add);
    } else {
        for pgn in PgnReader::new(source) {
            add(pgn?.game);
        }
    }
    if openings.is_empty() {
        let wanted = "give unfinished games in PGN, or a FEN on each line";
        return Err(Error::input(format!("{}: it holds no opening; {wanted}", path.display())));
    }
    Ok(openings)
}
