//! `genfens`: varied openings, which OpenBench asks an engine for before it makes training games.

use std::path::Path;

use lucena::epd::Epd;
use lucena::support::text::TextReader;
use lucena::support::{Error, Result};
use lucena::{Game, Position};
use rand::prelude::*;

use super::info;
use crate::search::{Limits, Searcher};

const USAGE: &str =
    "write `genfens COUNT seed N book None`, or name an EPD file as the book; `plies N` may follow";
/// Random plies from the start of a game, and from a book's position. Half of the openings get one more.
const PLIES_FROM_START: u64 = 8;
const PLIES_FROM_BOOK: u64 = 4;
const MAX_PLIES: u64 = 200;
/// An opening is kept if a search of `NODES` finds neither side more than `MAX_LEAD` ahead.
const NODES: u64 = 2000;
const MAX_LEAD: i32 = 200;
/// After this many tries from one position, any opening in which the game is not over will do.
const BALANCED_TRIES: usize = 50;
const MAX_TRIES: usize = 1000;

pub fn run(text: &str, chess960: bool, mut searcher: Searcher) -> Result<()> {
    let mut words = text.split_whitespace();
    let number = |word: Option<&str>| {
        word.and_then(|word| word.parse::<u64>().ok()).ok_or_else(|| Error::input(USAGE))
    };
    let (count, mut seed, mut book, mut plies) = (number(words.next())?, 0, None, None);
    while let Some(word) = words.next() {
        match word {
            "seed" => seed = number(words.next())?,
            "plies" => plies = Some(number(words.next())?.min(MAX_PLIES)),
            "book" => book = words.next().filter(|name| !name.eq_ignore_ascii_case("none")),
            _ => return Err(Error::input(format!("`genfens` has no word `{word}`; {USAGE}"))),
        }
    }
    let plies = plies.unwrap_or(if book.is_some() { PLIES_FROM_BOOK } else { PLIES_FROM_START });
    let lines = book.map(|book| read_lines(Path::new(book))).transpose()?;
    let mut rng = StdRng::seed_from_u64(seed);
    for _ in 0..count {
        let start = match book.zip(lines.as_ref().and_then(|lines| lines.choose(&mut rng))) {
            Some((book, (number, line))) => {
                Epd::parse(line, chess960).map_err(|error| Error::at(book, *number, error))?.position
            }
            None if chess960 => Position::chess960_startpos(rng.random_range(0..960)),
            None => Position::startpos(),
        };
        info::string(format_args!("genfens {}", opening(&start, plies, &mut searcher, &mut rng)?.fen()))?;
    }
    Ok(())
}

/// The book's lines, with their line numbers. They are parsed only when chosen, since a book may have millions.
fn read_lines(book: &Path) -> Result<Vec<(usize, String)>> {
    let (mut reader, mut lines, mut number) = (TextReader::open(book)?, Vec::new(), 0);
    while let Some(line) = reader.next_line()? {
        number += 1;
        if !line.trim().is_empty() && !line.starts_with('#') {
            lines.push((number, line.to_owned()));
        }
    }
    if lines.is_empty() {
        return Err(Error::input(format!("{}: there is no position in it", book.display())));
    }
    Ok(lines)
}

fn opening(start: &Position, plies: u64, searcher: &mut Searcher, rng: &mut StdRng) -> Result<Position> {
    let limits = Limits { nodes: Some(NODES), ..Limits::default() };
    for tries in 0..MAX_TRIES {
        let mut game = Game::new(start.clone());
        for _ in 0..plies + rng.random_range(0..=1) {
            let Some(&mv) = game.position().legal_moves().choose(rng) else { break };
            game.play(mv);
        }
        let mut lead = || searcher.search(&game, &limits).score().0.abs();
        if game.outcome().is_none() && (tries >= BALANCED_TRIES || lead() <= MAX_LEAD) {
            return Ok(game.position().clone());
        }
    }
    Err(Error::input(format!("every random opening from {} ends the game", start.fen())))
}
