//! The openings of a match: read from PGN, EPD or the built-in book, and shuffled by the seed.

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

/// How deep the lines of the built-in book go, unless the user says.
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
            Some(path) if book::is_default(path) => built_in(plies.unwrap_or(BOOK_PLIES), chess960),
            Some(path) => read(path, plies.unwrap_or(MAX_PLIES), chess960)?,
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

/// The book's lines, up to any move that it marks as bad, each position once.
fn built_in(plies: usize, chess960: bool) -> Vec<Opening> {
    let opening = |line: book::BookLine| Opening {
        moves: line.steps.iter().take_while(|step| !step.shunned).take(plies).map(|step| step.mv).collect(),
        ..Opening::at(Position::from_board(line.start.board().clone(), chess960))
    };
    let mut seen = HashSet::new();
    let is_new = |game: Game| game.outcome().is_none().then(|| game.position().key());
    let lines = book::default_lines().map(opening);
    lines.filter(|opening| is_new(opening.game()).is_some_and(|key| seen.insert(key))).collect()
}

fn read(path: &Path, plies: usize, chess960: bool) -> Result<Vec<Opening>> {
    let name = path.display();
    if book::is_polyglot(path) {
        return Err(Error::input(format!("{name}: openings come from PGN or EPD, not from a Polyglot book")));
    }
    let text = read_text(path)?;
    let is_epd = is_epd(path, &text);
    let source = TextReader::from_bytes(&name, text)?;
    let (mut openings, mut warnings) = (Vec::new(), Warnings::default());
    let mut add = |game: &Game, line, opening| match game.outcome() {
        Some(outcome) => {
            warnings.at(&name.to_string(), line, format!("opening skipped: it is over, {outcome}"))
        }
        None => openings.push(opening),
    };
    if is_epd {
        for epd in EpdReader::new(source).chess960(chess960).strict() {
            let epd = epd?;
            add(&Game::new(epd.position.clone()), epd.line, Opening::at(epd.position));
        }
    } else {
        for read in PgnReader::new(source).chess960(chess960).first_plies(plies) {
            let read = read?;
            let [name, eco] = ["Opening", "ECO"].map(|tag| read.tags.known(tag).map(Box::from));
            let (start, moves) = (read.game.start().clone(), read.game.moves().into());
            add(&read.game, read.line, Opening { start, moves, name, eco });
        }
    }
    if openings.is_empty() {
        return Err(Error::input(format!(
            "{name}: it holds no opening; give games in PGN, or a FEN on each line"
        )));
    }
    Ok(openings)
}

/// By its extension, or else by whether a line near the top opens with a board.
fn is_epd(path: &Path, text: &str) -> bool {
    match path.extension().and_then(|extension| extension.to_str()).map(str::to_lowercase).as_deref() {
        Some("epd" | "fen") => true,
        Some("pgn") => false,
        _ => text
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .take(100)
            .any(|word| word.matches('/').count() == 7),
    }
}
