//! The openings of a match: read from PGN, EPD or a text book, and shuffled by the seed.

use std::collections::HashSet;
use std::path::Path;

use lucena::epd::EpdReader;
use lucena::pgn::{MAX_PLIES, PgnReader};
use lucena::support::book;
use lucena::support::text::{TextReader, read_text};
use lucena::support::warnings::Warnings;
use lucena::support::{Error, Result};
use lucena::{Game, Move, Position};

use super::schedule::derive_seed;
use super::settings::digest;

/// How deep the lines of a text book go, unless the user says.
const BOOK_PLIES: usize = 10;

/// A `Game` holds every position, which is too much for a file of a million.
pub struct Opening {
    start: Position,
    moves: Box<[Move]>,
    pub name: Option<Box<str>>,
    pub eco: Option<Box<str>>,
}

impl Opening {
    fn at(start: Position) -> Self {
        Self { start, moves: Box::new([]), name: None, eco: None }
    }

    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start.clone());
        self.moves.iter().for_each(|&mv| game.play(mv));
        game
    }
}

/// At least one opening.
pub struct Openings(Vec<Opening>);

impl Openings {
    pub fn load(path: Option<&Path>, plies: Option<usize>, chess960: bool) -> Result<Self> {
        Ok(Self(match path {
            None if chess960 => (0..960).map(Position::chess960_startpos).map(Opening::at).collect(),
            None => vec![Opening::at(Position::startpos())],
            Some(path) => read(path, plies, chess960)?,
        }))
    }

    /// Equal for the same openings in the same order, however their file was saved.
    pub fn digest(&self) -> String {
        digest(self.0.iter().flat_map(|opening| {
            let moves = opening.moves.iter().map(|mv| {
                mv.from as u64 | (mv.to as u64) << 8 | mv.promotion.map_or(0, |piece| piece as u64) << 16
            });
            [opening.start.key(), opening.start.halfmove_clock().into()]
                .into_iter()
                .chain(moves)
                .map(u64::to_le_bytes)
        }))
    }

    pub fn shuffle(&mut self, seed: u64) {
        for last in 1..self.0.len() {
            self.0.swap(last, (derive_seed(!seed, last as u64) % (last as u64 + 1)) as usize);
        }
    }

    pub fn all(&self) -> &[Opening] {
        &self.0
    }

    pub fn of_round(&self, round: u64) -> &Opening {
        &self.0[(round % self.0.len() as u64) as usize]
    }
}

enum Format {
    Pgn,
    Epd,
    Book,
}

impl Format {
    /// By the extension, or else by the lines near the top.
    fn of(path: &Path, text: &str) -> Self {
        let top = || text.lines().map(str::trim).filter(|line| !line.is_empty()).take(100);
        let is_board = |word: &str| !word.starts_with('[') && word.matches('/').count() == 7;
        let is_tag = |line: &str| line.starts_with('[') && line.contains(['"', '“']);
        match path.extension().and_then(|extension| extension.to_str()).map(str::to_lowercase).as_deref() {
            Some("pgn") => Self::Pgn,
            Some("epd" | "fen") => Self::Epd,
            _ if top().filter_map(|line| line.split_whitespace().next()).any(is_board) => Self::Epd,
            Some("txt") if !top().any(is_tag) => Self::Book,
            _ => Self::Pgn,
        }
    }
}

fn read(path: &Path, plies: Option<usize>, chess960: bool) -> Result<Vec<Opening>> {
    let name = path.display().to_string();
    if book::is_polyglot(path) {
        return Err(Error::input(format!(
            "{name}: a Polyglot book has no lines; give PGN, EPD or a text book"
        )));
    }
    let text = if book::is_default(path) { book::DEFAULT_BOOK.into() } else { read_text(path)? };
    let format = if book::is_default(path) { Format::Book } else { Format::of(path, &text) };
    let source = TextReader::from_bytes(&name, text)?;
    let (mut openings, mut warnings) = (Vec::new(), Warnings::default());
    let mut add = |game: &Game, line, opening| match game.outcome() {
        Some(outcome) => warnings.at(&name, line, format!("opening skipped: it is over, {outcome}")),
        None => openings.push(opening),
    };
    match format {
        Format::Epd => {
            for epd in EpdReader::new(source).chess960(chess960).strict() {
                let epd = epd?;
                add(&Game::new(epd.position.clone()), epd.line, Opening::at(epd.position));
            }
        }
        Format::Pgn => {
            for read in PgnReader::new(source).chess960(chess960).first_plies(plies.unwrap_or(MAX_PLIES)) {
                let read = read?;
                let [name, eco] = ["Opening", "ECO"].map(|tag| read.tags.known(tag).map(Box::from));
                let (start, moves) = (read.game.start().clone(), read.game.moves().into());
                add(&read.game, read.line, Opening { start, moves, name, eco });
            }
        }
        Format::Book => openings = of_book(source, plies.unwrap_or(BOOK_PLIES), chess960)?,
    }
    if openings.is_empty() {
        return Err(Error::input(format!(
            "{name}: it holds no opening; give games in PGN, or a FEN on each line"
        )));
    }
    Ok(openings)
}

/// A book's lines, up to any move that it marks as bad, each position once.
fn of_book(source: TextReader, plies: usize, chess960: bool) -> Result<Vec<Opening>> {
    let (mut openings, mut seen) = (Vec::new(), HashSet::new());
    book::read_lines(source, |_, line| {
        let line = line?;
        let steps = line.steps.iter().take_while(|step| !step.shunned).take(plies);
        let start = Position::from_board(line.start.board().clone(), chess960 || line.start.is_chess960());
        let opening = Opening { moves: steps.map(|step| step.mv).collect(), ..Opening::at(start) };
        let game = opening.game();
        if game.outcome().is_none() && seen.insert(game.position().key()) {
            openings.push(opening);
        }
        Ok(())
    })?;
    Ok(openings)
}
