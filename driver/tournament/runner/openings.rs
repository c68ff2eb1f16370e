//! The openings of a match: read from PGN, EPD or a text book, and shuffled by the seed.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use lucena::epd::EpdReader;
use lucena::pgn::{MAX_PLIES, PgnReader};
use lucena::support::text::{TextReader, read_text};
use lucena::support::warnings::Warnings;
use lucena::support::{Error, Result};
use lucena::{Game, Move, Position, book};
use regex::Regex;

use crate::tournament::results::digest;

/// How deep the lines of a text book go, unless the user says.
const BOOK_PLIES: usize = 10;
const CHESS960_FLAGS: &str = "--chess960, or -variant fischerandom to a fastchess command";
/// A `Variant` tag, or castling rights as file letters: a file with those says by itself what it holds.
static CHESS960_MARK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\[Variant|\s[wb]\s+[KQkq]*[A-Ha-h]+[KQkq]*\s+[-a-h]").expect("a valid pattern")
});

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
        Game::of(&self.start, &self.moves)
    }
}

/// At least one opening.
pub struct Openings(Vec<Opening>);

impl Openings {
    pub fn load(
        path: Option<&Path>,
        format: Option<OpeningFormat>,
        plies: Option<usize>,
        chess960: bool,
    ) -> Result<Self> {
        Ok(Self(match path {
            None if chess960 => (0..960).map(Position::chess960_startpos).map(Opening::at).collect(),
            None => vec![Opening::at(Position::startpos())],
            Some(path) => read(path, format, plies, chess960)?,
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

    pub fn all_mut(&mut self) -> &mut [Opening] {
        &mut self.0
    }

    /// Keeps so many at most, from index `first` on and around. The rest of a large file is not held for long.
    pub fn keep(&mut self, first: u64, count: u64) {
        let first = first % self.0.len() as u64;
        self.0.rotate_left(first as usize);
        self.0.truncate(count.try_into().unwrap_or(usize::MAX));
        self.0.shrink_to_fit();
    }

    pub fn all(&self) -> &[Opening] {
        &self.0
    }

    pub fn get(&self, index: u64) -> &Opening {
        &self.0[(index % self.0.len() as u64) as usize]
    }
}

/// A seed for each index, by SplitMix64. Unlike a library's generator, it is the same in every release.
pub fn derive_seed(seed: u64, index: u64) -> u64 {
    let mix = |mut bits: u64| {
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    };
    mix(mix(seed).wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}

#[derive(Clone, Copy)]
pub enum OpeningFormat {
    Pgn,
    Epd,
    Book,
}

impl OpeningFormat {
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

fn read(
    path: &Path,
    format: Option<OpeningFormat>,
    plies: Option<usize>,
    chess960: bool,
) -> Result<Vec<Opening>> {
    let name = path.display().to_string();
    if book::is_polyglot(path) {
        return Err(Error::input(format!(
            "{name}: a Polyglot book has no lines; give PGN, EPD or a text book"
        )));
    }
    let text = if book::is_default(path) { book::DEFAULT_BOOK.into() } else { read_text(path)? };
    let format = if book::is_default(path) {
        OpeningFormat::Book
    } else {
        format.unwrap_or_else(|| OpeningFormat::of(path, &text))
    };
    let is_marked = chess960 || CHESS960_MARK.is_match(&text);
    let source = TextReader::from_bytes(&name, text)?;
    let (mut openings, mut warnings) = (Vec::new(), Warnings::default());
    let mut add = |game: &Game, line, opening| match game.outcome() {
        Some(outcome) => warnings.at(&name, line, format!("opening skipped: it is over, {outcome}")),
        None => openings.push(opening),
    };
    match format {
        OpeningFormat::Epd => {
            for epd in EpdReader::new(source).chess960(chess960).strict() {
                let epd = epd?;
                add(&Game::new(epd.position.clone()), epd.line, Opening::at(epd.position));
            }
        }
        OpeningFormat::Pgn => {
            for read in PgnReader::new(source).chess960(chess960).first_plies(plies.unwrap_or(MAX_PLIES)) {
                let read = read?;
                let [name, eco] = ["Opening", "ECO"].map(|tag| read.tags.known(tag).map(Box::from));
                let (start, moves) = (read.game.start().clone(), read.game.moves().into());
                add(&read.game, read.line, Opening { start, moves, name, eco });
            }
        }
        OpeningFormat::Book => openings = of_book(source, plies.unwrap_or(BOOK_PLIES), chess960)?,
    }
    if !is_marked && openings.iter().any(|opening| opening.start.is_chess960()) {
        return Err(Error::input(format!("{name}: its openings are of Chess960; add {CHESS960_FLAGS}")));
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
