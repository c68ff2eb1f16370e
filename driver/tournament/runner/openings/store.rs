//! Openings in little memory: a file may have millions, and a `Game` stores every position.

use lucena::epd::Epd;
use lucena::{FenError, Game, Move, Position};

/// Keeps every offset within 32 bits.
pub const MAX_BYTES: usize = 1 << 30;

pub struct Opening<'a> {
    pub game: Game,
    pub eco: Option<&'a str>,
    pub name: Option<&'a str>,
    /// The line of its file at which it starts.
    pub line: usize,
    /// What had to be mended in its FEN.
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct Store {
    /// For each opening a line of EPD, which is empty for the usual start, and then any lines for its ECO code and name.
    text: String,
    moves: Vec<Move>,
    entries: Vec<Entry>,
}

/// Each opening starts where the one before it ends.
#[derive(Clone, Copy, Default)]
struct Entry {
    text_end: u32,
    moves_end: u32,
    line: u32,
    chess960: bool,
}

impl Store {
    pub fn count(&self) -> u32 {
        self.entries.len() as u32
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&self.moves[..]) + size_of_val(&self.entries[..])
    }

    /// Adds a line of EPD, which is not read until [`Store::get`].
    pub fn push_epd(&mut self, text: &str, line: usize, chess960: bool) {
        self.push(text, &[], line, chess960);
    }

    pub fn push_game(&mut self, game: &Game, [eco, name]: [Option<&str>; 2], line: usize, chess960: bool) {
        let fen = if *game.start() == Position::startpos() { String::new() } else { game.start().fen() };
        let text = [fen.as_str(), eco.unwrap_or(""), name.unwrap_or("")].join("\n");
        self.push(text.trim_end_matches('\n'), game.moves(), line, chess960 || game.start().is_chess960());
    }

    fn push(&mut self, text: &str, moves: &[Move], line: usize, chess960: bool) {
        self.text.push_str(text);
        self.moves.extend_from_slice(moves);
        let (text_end, moves_end) = (self.text.len() as u32, self.moves.len() as u32);
        self.entries.push(Entry { text_end, moves_end, line: line as u32, chess960 });
    }

    fn parts(&self, index: u32) -> (&str, &[Move], Entry) {
        let last = index.checked_sub(1).map_or_else(Entry::default, |last| self.entries[last as usize]);
        let entry = self.entries[index as usize];
        let text = &self.text[last.text_end as usize..entry.text_end as usize];
        (text, &self.moves[last.moves_end as usize..entry.moves_end as usize], entry)
    }

    /// The error comes with its line.
    pub fn get(&self, index: u32) -> Result<Opening<'_>, (usize, FenError)> {
        let (text, moves, Entry { line, chess960, .. }) = self.parts(index);
        let (mut fields, line) = (text.splitn(3, '\n'), line as usize);
        let [epd, eco, name] = std::array::from_fn(|_| fields.next().filter(|field| !field.is_empty()));
        let (start, warnings) = match epd.map(|epd| Epd::parse_with_warnings(epd, chess960)) {
            Some(parsed) => {
                parsed.map(|(epd, warnings)| (epd.position, warnings)).map_err(|error| (line, error))?
            }
            None => (Position::from_board(Position::startpos().board().clone(), chess960), Vec::new()),
        };
        Ok(Opening { game: Game::of(&start, moves), eco, name, line, warnings })
    }

    /// All the lines of EPD, and the names.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A copy of these openings alone.
    pub fn subset(&self, indices: &[u32]) -> Self {
        let mut subset = Self::default();
        for (text, moves, entry) in indices.iter().map(|&index| self.parts(index)) {
            subset.push(text, moves, entry.line as usize, entry.chess960);
        }
        subset
    }
}
