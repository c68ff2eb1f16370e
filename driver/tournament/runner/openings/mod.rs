//! The openings of a match: read from PGN, EPD or a text book, and shuffled by the seed.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;

use lucena::epd::EpdReader;
use lucena::pgn::{MAX_PLIES, PgnReader};
use lucena::support::resume::digest;
use lucena::support::text::{TextReader, read_text};
use lucena::support::warnings::Warnings;
use lucena::support::{Error, Result};
use lucena::{Game, Move, Position, book};
use regex::Regex;

use super::variety::vary;

/// How many plies of a text book's lines are used by default.
const BOOK_PLIES: usize = 10;
const CHESS960_FLAGS: &str = "--chess960, or -variant fischerandom to a fastchess command";
/// A `Variant` tag, or castling rights as file letters: a file with either is Chess960 without any flag.
static CHESS960_MARK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\[Variant|\s[wb]\s+[KQkq]*[A-Ha-h]+[KQkq]*\s+[-a-h]").expect("a valid pattern")
});

/// Not a `Game`, which stores every position: a file may have a million openings.
pub struct Opening {
    start: Position,
    moves: Box<[Move]>,
    pub name: Option<Box<str>>,
    pub eco: Option<Box<str>>,
}

impl Opening {
    fn from_position(start: Position) -> Self {
        Self { start, moves: Box::new([]), name: None, eco: None }
    }

    pub fn game(&self) -> Game {
        Game::of(&self.start, &self.moves)
    }
}

/// At least one opening.
pub struct Openings {
    pub list: Vec<Opening>,
    /// Whether an opening that comes round again is varied, so that the list never runs out.
    pub is_endless: bool,
}

impl Openings {
    pub fn load(
        path: Option<&Path>,
        format: Option<OpeningFormat>,
        plies: Option<usize>,
        chess960: bool,
    ) -> Result<Self> {
        let list = match path {
            None if chess960 => {
                (0..960).map(Position::chess960_startpos).map(Opening::from_position).collect()
            }
            None => vec![Opening::from_position(Position::startpos())],
            Some(path) => read(path, format, plies, chess960)?,
        };
        Ok(Self { list, is_endless: false })
    }

    /// The built-in book's lines, and then ever new variations of them.
    pub fn endless() -> Result<Self> {
        let text = TextReader::from_bytes("the built-in book", book::DEFAULT_BOOK)?;
        let mut list = read_book(text, BOOK_PLIES, false)?;
        // A line that another passes through may well lead to the same game.
        let mut passed = HashSet::new();
        for game in list.iter().map(Opening::game) {
            passed.extend(game.positions()[..game.moves().len()].iter().map(Position::key));
        }
        list.retain(|opening| !passed.contains(&opening.game().position().key()));
        Ok(Self { list, is_endless: true })
    }

    /// Equal for the same openings in the same order, however their file was saved.
    pub fn digest(&self) -> String {
        digest(self.list.iter().flat_map(|opening| {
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
        for last in 1..self.list.len() {
            self.list.swap(last, (derive_seed(!seed, last as u64) % (last as u64 + 1)) as usize);
        }
    }

    /// Keeps at most `count` openings, starting at index `first` and wrapping around, and frees the rest.
    pub fn keep(&mut self, first: u64, count: u64) {
        let first = first % self.list.len() as u64;
        self.list.rotate_left(first as usize);
        self.list.truncate(count.try_into().unwrap_or(usize::MAX));
        self.list.shrink_to_fit();
    }

    pub fn get(&self, index: u64) -> &Opening {
        &self.list[(index % self.list.len() as u64) as usize]
    }

    /// The start of the games that have this index.
    pub fn game(&self, index: u64, seed: u64) -> Game {
        match (self.get(index).game(), index / self.list.len() as u64) {
            (game, round @ 1..) if self.is_endless => vary(game, round, derive_seed(seed, index)),
            (game, _) => game,
        }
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
    fn detect(path: &Path, text: &str) -> Self {
        let top = || text.lines().map(str::trim).filter(|line| !line.is_empty()).take(100);
        let is_tag = |line: &str| line.starts_with('[') && line.contains(['"', '“']);
        match path.extension().and_then(|extension| extension.to_str()).map(str::to_lowercase).as_deref() {
            Some("pgn") => Self::Pgn,
            Some("epd" | "fen") => Self::Epd,
            _ if lucena::epd::is_epd(text) => Self::Epd,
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
    let (text, format) = match book::is_default(path) {
        true => (book::DEFAULT_BOOK.into(), Some(OpeningFormat::Book)),
        false => (read_text(path)?, format),
    };
    let format = format.unwrap_or_else(|| OpeningFormat::detect(path, &text));
    let expects_chess960 = chess960 || CHESS960_MARK.is_match(&text);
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
                add(&Game::new(epd.position.clone()), epd.line, Opening::from_position(epd.position));
            }
        }
        OpeningFormat::Pgn => {
            for pgn in PgnReader::new(source).chess960(chess960).first_plies(plies.unwrap_or(MAX_PLIES)) {
                let pgn = pgn?;
                let [name, eco] = ["Opening", "ECO"].map(|tag| pgn.tags.known(tag).map(Box::from));
                let (start, moves) = (pgn.game.start().clone(), pgn.game.moves().into());
                add(&pgn.game, pgn.line, Opening { start, moves, name, eco });
            }
        }
        OpeningFormat::Book => openings = read_book(source, plies.unwrap_or(BOOK_PLIES), chess960)?,
    }
    if !expects_chess960 && openings.iter().any(|opening| opening.start.is_chess960()) {
        return Err(Error::input(format!("{name}: its openings are of Chess960; add {CHESS960_FLAGS}")));
    }
    if openings.is_empty() {
        return Err(Error::input(format!(
            "{name}: it holds no opening; give games in PGN, or a FEN on each line"
        )));
    }
    Ok(openings)
}

fn read_book(source: TextReader, plies: usize, chess960: bool) -> Result<Vec<Opening>> {
    let mut lines = Vec::new();
    book::read_lines(source, |_, line| line.map(|line| lines.push(line)))?;
    let opening = |game: Game| {
        let start =
            Position::from_board(game.start().board().clone(), chess960 || game.start().is_chess960());
        Opening { moves: game.moves().into(), ..Opening::from_position(start) }
    };
    Ok(book::openings(lines, plies).map(opening).collect())
}
