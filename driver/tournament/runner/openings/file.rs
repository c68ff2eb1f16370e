//! Reading openings from PGN, EPD or a book, and choosing those that are to be played.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::path::Path;
use std::sync::LazyLock;

use lucena::book::{self, OPENING_PLIES};
use lucena::pgn::{MAX_PLIES, PgnReader};
use lucena::support::text::TextReader;
use lucena::support::warnings::Warnings;
use lucena::support::{Error, Result};
use lucena::{Game, Position, epd};
use regex::Regex;

use super::Openings;
use super::store::{MAX_BYTES, Store};

const CHESS960_FLAGS: &str = "--chess960, or -variant fischerandom to a fastchess command";
/// Castling rights as file letters. Like a `Variant` tag, they make a file Chess960 without any flag.
static CHESS960_RIGHTS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\s[wb]\s+[KQkq]*[A-Ha-h]+[KQkq]*\s+[-a-h]").expect("a valid pattern"));
static FEN_COUNTERS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(\s*(?:\S+\s+){3}\S+)(?:\s+\d+){1,2}").expect("a valid pattern"));

#[derive(Clone, Copy, Debug)]
pub enum OpeningFormat {
    Pgn,
    Epd,
    /// EPD in which only `hmvc` and `fmvn` give the move counters, and not the last two fields of a FEN.
    StrictEpd,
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
            _ if epd::is_epd(text) => Self::Epd,
            Some("txt") if !top().any(is_tag) => Self::Book,
            _ => Self::Pgn,
        }
    }
}

/// A file's openings, of which a line of EPD is read only if it is selected.
#[derive(Default)]
pub struct OpeningFile {
    name: String,
    store: Store,
    /// Indices into the store, which may be put in another order.
    pub order: Vec<u32>,
    /// Whether a flag or a tag says that the openings may be of Chess960.
    allows_chess960: bool,
}

impl OpeningFile {
    pub fn read(
        path: Option<&Path>,
        format: Option<OpeningFormat>,
        plies: Option<usize>,
        chess960: bool,
    ) -> Result<Self> {
        let Some(path) = path else {
            return match chess960 {
                true => Self::of_games((0..960).map(Position::chess960_startpos).map(Game::new)),
                false => Self::of_games([Game::default()]),
            };
        };
        let mut file =
            Self { name: path.display().to_string(), allows_chess960: chess960, ..Self::default() };
        let book_plies = plies.unwrap_or(OPENING_PLIES);
        if book::is_default(path) || book::is_polyglot(path) {
            book::read_openings(path, book_plies, |game| file.add_line(&game, chess960))?;
            return Ok(file);
        }
        let mut source = TextReader::open(path)?;
        match format.unwrap_or(OpeningFormat::detect(path, &source.upcoming()?.replace('\r', "\n"))) {
            OpeningFormat::Epd => file.read_epd(source, chess960, |line| line.into()),
            OpeningFormat::StrictEpd => {
                file.read_epd(source, chess960, |line| FEN_COUNTERS.replace(line, "$1"))
            }
            OpeningFormat::Pgn => file.read_pgn(source, plies.unwrap_or(MAX_PLIES), chess960),
            OpeningFormat::Book => {
                book::text_openings(source, book_plies)?.try_for_each(|game| file.add_line(&game, chess960))
            }
        }?;
        Ok(file)
    }

    pub(super) fn of_games(games: impl IntoIterator<Item = Game>) -> Result<Self> {
        let mut file = Self::default();
        games.into_iter().try_for_each(|game| file.add_line(&game, false)).map(|()| file)
    }

    fn read_epd(&mut self, mut source: TextReader, chess960: bool, edit: fn(&str) -> Cow<str>) -> Result<()> {
        while let Some(text) = source.next_line()? {
            if !epd::is_comment(text) {
                self.store.push_epd(&edit(source.line()), source.line_number(), chess960);
                self.count_last()?;
            }
        }
        Ok(())
    }

    fn read_pgn(&mut self, source: TextReader, plies: usize, chess960: bool) -> Result<()> {
        for pgn in PgnReader::new(source).chess960(chess960).first_plies(plies) {
            let pgn = pgn?;
            let has_file_letters = || pgn.tags.get("FEN").is_some_and(|fen| CHESS960_RIGHTS.is_match(fen));
            self.allows_chess960 =
                self.allows_chess960 || pgn.tags.get("Variant").is_some() || has_file_letters();
            self.store.push_game(
                &pgn.game,
                ["ECO", "Opening"].map(|tag| pgn.tags.known(tag)),
                pgn.line,
                chess960,
            );
            self.count_last()?;
        }
        Ok(())
    }

    /// A book has no tag to say that a line is of Chess960, so its FEN is enough.
    fn add_line(&mut self, game: &Game, chess960: bool) -> Result<()> {
        self.allows_chess960 |= game.start().is_chess960();
        self.store.push_game(game, [None; 2], 0, chess960);
        self.count_last()
    }

    fn count_last(&mut self) -> Result<()> {
        if self.store.bytes() > MAX_BYTES {
            return Err(Error::input(format!("{}: its openings may take 1 GB of memory at most", self.name)));
        }
        self.order.push(self.store.count() - 1);
        Ok(())
    }

    /// At most `count` openings, from index `first` on and wrapping around. Those that are over are skipped.
    pub fn select(self, first: u64, count: u64) -> Result<Openings> {
        let Self { name, mut store, mut order, allows_chess960 } = self;
        let first = first.checked_rem(order.len() as u64).unwrap_or(0);
        order.rotate_left(first as usize);
        let (mut kept, mut warnings, mut checksum) = (0, Warnings::default(), flate2::Crc::new());
        let allows_chess960 = LazyCell::new(|| allows_chess960 || CHESS960_RIGHTS.is_match(store.text()));
        for at in 0..order.len() {
            if kept as u64 == count {
                break;
            }
            let opening = store.get(order[at]).map_err(|(line, cause)| Error::at(&name, line, cause))?;
            opening.warnings.iter().for_each(|warning| warnings.at(&name, opening.line, warning));
            if let Some(outcome) = opening.game.outcome() {
                warnings.at(&name, opening.line, format!("opening skipped: it is over, {outcome}"));
                continue;
            }
            if opening.game.start().is_chess960() && !*allows_chess960 {
                return Err(Error::input(format!(
                    "{name}: its openings are of Chess960; add {CHESS960_FLAGS}"
                )));
            }
            fingerprint(&opening.game).for_each(|number| checksum.update(&number.to_le_bytes()));
            (order[kept], kept) = (order[at], kept + 1);
        }
        if kept == 0 {
            let wanted = "give games in PGN, a FEN on each line, or a book with moves from the usual start";
            return Err(Error::input(format!("{name}: it holds no opening; {wanted}")));
        }
        order.truncate(kept);
        // A copy frees the rest, but must not add much to the peak.
        if kept < store.count() as usize / 8 {
            (store, order) = (store.subset(&order), (0..kept as u32).collect());
        }
        Ok(Openings { store, order, digest: format!("{:08x}", checksum.sum()), is_endless: false })
    }
}

/// Match files store a checksum of these, so they may not change.
fn fingerprint(game: &Game) -> impl Iterator<Item = u64> {
    let moves = game
        .moves()
        .iter()
        .map(|mv| mv.from as u64 | (mv.to as u64) << 8 | mv.promotion.map_or(0, |piece| piece as u64) << 16);
    [game.start().key(), game.start().halfmove_clock().into()].into_iter().chain(moves)
}
