//! The PGN reader: it yields the valid games, and warns of the others by line.

use std::path::Path;

use super::raw::Diagnostic;
use super::splitter::Splitter;
use super::{MAX_PLIES, PgnGame, RawGame};
use crate::support::Result;
use crate::support::text::TextReader;
use crate::support::warnings::Warnings;

/// An iterator over the games of a text. A broken game, or one of another variant, is skipped with a
/// warning on stderr; an `Err` means that the text itself cannot be read, and is the last item.
///
/// ```
/// use lucena::pgn::PgnReader;
///
/// let mut reader = PgnReader::from_text("example", "1. e5 * 1. d4 d5 2. c4 *")?
///     .chess960(false)
///     .first_plies(2)
///     .on_warning(|warning| assert!(warning.starts_with("example: line 1: game skipped")));
/// assert_eq!(reader.next().unwrap()?.game.moves().len(), 2);
/// assert_eq!((reader.name(), reader.skipped()), ("example", 1));
/// assert!(PgnReader::open("missing.pgn".as_ref()).is_err());
/// # Ok::<(), lucena::Error>(())
/// ```
pub struct PgnReader {
    splitter: Splitter,
    warnings: Warnings,
    chess960: bool,
    max_plies: usize,
    skipped: usize,
    failed: bool,
}

impl PgnReader {
    #[doc(hidden)]
    pub fn new(source: TextReader) -> Self {
        Self {
            splitter: Splitter::new(source),
            warnings: Warnings::default(),
            chess960: false,
            max_plies: MAX_PLIES,
            skipped: 0,
            failed: false,
        }
    }

    /// Opens a file, which may be compressed; `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        TextReader::open(path).map(Self::new)
    }

    /// Reads a text, which messages call `name`.
    pub fn from_text(name: &str, text: impl Into<Vec<u8>>) -> Result<Self> {
        TextReader::from_bytes(name, text).map(Self::new)
    }

    /// Sends warnings, each of which names the file and line, to `destination` instead of stderr.
    pub fn on_warning(self, destination: impl FnMut(String) + Send + 'static) -> Self {
        Self { warnings: Warnings::to(destination), ..self }
    }

    /// Reads every game as Chess960, whatever its `Variant` tag.
    pub fn chess960(self, chess960: bool) -> Self {
        Self { chess960, ..self }
    }

    /// Keeps variations and NAGs too, which a reader otherwise skips. A variation is read up to a move
    /// that cannot be played; the rest of it becomes a comment, with a warning.
    pub fn with_variations(mut self) -> Self {
        self.splitter.keep_tree();
        self
    }

    /// Replays only the start of each game. The moves after it are not checked.
    pub fn first_plies(self, max_plies: usize) -> Self {
        Self { max_plies, ..self }
    }

    /// What messages call the text.
    pub fn name(&self) -> &str {
        self.splitter.source.name()
    }

    /// How many games have been skipped so far.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// The next game without replaying it, so that games can be chosen cheaply by their tags.
    #[doc(hidden)]
    pub fn next_raw(&mut self) -> Result<Option<RawGame>> {
        while let Some(game) = self.next_raw_or_broken()? {
            match game.is_chess960().err().or(game.error.clone()) {
                Some(error) => self.skip(error),
                None => return Ok(Some(game)),
            }
        }
        Ok(None)
    }

    /// [`PgnReader::next_raw`], but it leaves all skipping to [`PgnReader::replay`].
    #[doc(hidden)]
    pub fn next_raw_or_broken(&mut self) -> Result<Option<RawGame>> {
        if self.failed { Ok(None) } else { self.splitter.next_game().inspect_err(|_| self.failed = true) }
    }

    /// Keeps each game's text as it was written, for a command that writes the file back.
    #[doc(hidden)]
    pub fn with_source(mut self) -> Self {
        self.splitter.keep_source();
        self
    }

    /// The text after the last game, once the reader has reached the end.
    #[doc(hidden)]
    pub fn take_closing_text(&mut self) -> String {
        self.splitter.take_source().concat()
    }

    /// Replays a game from [`PgnReader::next_raw`], or skips it with a warning.
    #[doc(hidden)]
    pub fn replay(&mut self, game: RawGame) -> Option<PgnGame> {
        let mut warnings = Vec::new();
        let game = game.replay(self.max_plies, self.chess960, &mut warnings);
        for (line, warning) in warnings {
            self.warnings.at(self.splitter.source.name(), line, warning);
        }
        game.map_err(|error| self.skip(error)).ok()
    }

    fn skip(&mut self, (line, cause): Diagnostic) {
        self.skipped += 1;
        self.warnings.at(self.splitter.source.name(), line, format!("game skipped: {cause}"));
    }
}

impl Iterator for PgnReader {
    type Item = Result<PgnGame>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(game) = self.next_raw().transpose()?.map(|game| self.replay(game)).transpose() {
                return Some(game);
            }
        }
    }
}
