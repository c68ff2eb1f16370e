//! Where a reader tells of what it skipped or mended.

use std::fmt::Display;

use super::{Error, Result};
use crate::Position;

/// A file of another kind would otherwise fill the screen.
const MOST_PRINTED: usize = 100;

/// Prints warnings to stderr, unless it is given another destination.
#[derive(Default)]
pub struct Warnings {
    destination: Option<Box<dyn FnMut(String) + Send>>,
    printed: usize,
}

impl Warnings {
    pub fn to(destination: impl FnMut(String) + Send + 'static) -> Self {
        Self { destination: Some(Box::new(destination)), printed: 0 }
    }

    pub fn at(&mut self, file: &str, line: usize, cause: impl Display) {
        let message = Error::at(file, line, cause).to_string();
        if let Some(destination) = &mut self.destination {
            return destination(message);
        }
        self.printed += 1;
        if self.printed <= MOST_PRINTED {
            crate::note!("warning: {message}");
        } else if self.printed == MOST_PRINTED + 1 {
            crate::note!("warning: {file}: further warnings are not shown");
        }
    }
}

/// The start of some outside text, safe to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let shown = text.chars().take(LENGTH).map(|c| if c.is_control() { '?' } else { c });
    shown.chain(text.chars().nth(LENGTH).map(|_| '…')).collect()
}

/// Reads a FEN that a person gave, with its warnings on stderr.
pub fn read_fen(fen: &str, chess960: bool) -> Result<Position> {
    let (position, warnings) =
        Position::parse_fen(fen, chess960).map_err(|error| Error::input(format!("bad FEN: {error}")))?;
    for warning in warnings {
        crate::note!("warning: {warning}");
    }
    Ok(position)
}
