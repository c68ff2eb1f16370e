//! The PGN reader: it gives the good games, and names the others by line.

use std::path::Path;

use super::raw::Remark;
use super::splitter::Splitter;
use super::{MAX_PLIES, PgnGame, RawGame};
use crate::support::Result;
use crate::support::text::TextReader;
use crate::support::warnings::Warnings;

/// An iterator over the games of a text. A broken game, or one of another variant, is skipped with a
/// warning on stderr; an `Err` means that the text itself cannot be read, and is the last item.
pub struct PgnReader {
    splitter: Splitter,
    warnings: Warnings,
    chess960: bool,
    most_plies: usize,
    skipped: usize,
    failed: bool,
}

impl PgnReader {
    pub fn new(source: TextReader) -> Self {
        Self {
            splitter: Splitter::new(source),
            warnings: Warnings::default(),
            chess960: false,
            most_plies: MAX_PLIES,
            skipped: 0,
            failed: false,
        }
    }

    /// Opens a file, which may be compressed; `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        TextReader::open(path).map(Self::new)
    }

    /// `name` stands for the text in messages.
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

    /// Keeps variations and marks too, which a reader otherwise passes over. A variation is read up to a move
    /// that cannot be played; the rest of it becomes a comment, with a warning.
    pub fn with_variations(mut self) -> Self {
        self.splitter.keep_tree();
        self
    }

    /// Replays only the start of each game. The moves after it are not checked.
    pub fn first_plies(self, most_plies: usize) -> Self {
        Self { most_plies, ..self }
    }

    pub fn name(&self) -> &str {
        self.splitter.source.name()
    }

    /// How many games have been skipped so far.
    pub fn skipped(&self) -> usize {
        self.skipped
    }

    /// The next game without replaying it, so that games can be chosen cheaply by their tags.
    pub fn next_raw(&mut self) -> Result<Option<RawGame>> {
        while !self.failed {
            let Some(mut game) = self.splitter.next_game().inspect_err(|_| self.failed = true)? else {
                break;
            };
            match game.is_chess960().err().or(game.fault.take()) {
                Some(fault) => self.skip(fault),
                None => return Ok(Some(game)),
            }
        }
        Ok(None)
    }

    /// Replays a game from [`PgnReader::next_raw`], or skips it with a warning.
    pub fn replay(&mut self, game: RawGame) -> Option<PgnGame> {
        let mut remarks = Vec::new();
        let game = game.replay(self.most_plies, self.chess960, &mut remarks);
        for (line, remark) in remarks {
            self.warnings.at(self.splitter.source.name(), line, remark);
        }
        game.map_err(|fault| self.skip(fault)).ok()
    }

    fn skip(&mut self, (line, cause): Remark) {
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
