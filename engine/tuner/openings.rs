//! The positions from which self-play starts.

use std::path::Path;

use lucena::book::{self, OPENING_PLIES};
use lucena::epd::{EpdReader, is_epd};
use lucena::pgn::PgnReader;
use lucena::support::text::{TextReader, read_text};
use lucena::support::{Error, Result};
use lucena::{Game, Position};

/// Where each game of a PGN file ends, each position of an EPD file, or the start of each line of a book.
/// Those in which the game is over are left out.
pub fn read(path: &Path) -> Result<Vec<Position>> {
    let mut openings = Vec::new();
    let mut add = |game: Game| {
        if game.outcome().is_none() {
            openings.push(game.position().clone());
        }
        Ok(())
    };
    if book::is_default(path) || book::is_polyglot(path) {
        book::read_openings(path, OPENING_PLIES, &mut add)?;
    } else {
        let text = read_text(path)?;
        let is_text_book = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        let (is_epd, has_tags) = (is_epd(&text), text.trim_start().starts_with('['));
        let source = TextReader::from_bytes(path.display(), text)?;
        if is_epd {
            EpdReader::new(source).strict().try_for_each(|epd| add(Game::new(epd?.position)))?;
        } else if is_text_book && !has_tags {
            book::text_openings(source, OPENING_PLIES)?.try_for_each(add)?;
        } else {
            PgnReader::new(source).try_for_each(|pgn| add(pgn?.game))?;
        }
    }
    if openings.is_empty() {
        let wanted = "give unfinished games in PGN, or a FEN on each line";
        return Err(Error::input(format!("{}: it holds no opening; {wanted}", path.display())));
    }
    Ok(openings)
}
