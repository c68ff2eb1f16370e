//! The PGN file of a match: each game goes in whole as it ends, and a torn one is cut off on resuming.

use std::io::Read;
use std::path::Path;

use lucena::note;
use lucena::pgn::{MAX_GAME_BYTES, PgnReader};
use lucena::support::files::refuse_to_overwrite;
use lucena::support::text::TextReader;
use lucena::support::{Appender, Error, Result};
use regex::bytes::Regex;

use crate::tournament::results::EVENT;

pub struct Journal {
    pub file: Appender,
    /// The bytes that held whole games when it was opened.
    whole: u64,
}

impl Journal {
    /// Opens and locks the file, and changes nothing in it.
    pub fn open(path: &Path, may_hold_games: bool) -> Result<Self> {
        if may_hold_games && path == Path::new("-") {
            return Err(Error::input("-: --resume and --append need a file"));
        }
        let file = Appender::open(path)?;
        if !may_hold_games && file.length() > 0 {
            refuse_to_overwrite(path, "add --resume to go on with its match, or --append to add to it")?;
        }
        file.refuse_unless_plain()?;
        let start = file.length().saturating_sub(MAX_GAME_BYTES as u64);
        Ok(Self { whole: start + whole_length(&file.bytes(start, file.length())?) as u64, file })
    }

    /// The whole games that the file holds.
    pub fn games(&self) -> Result<PgnReader> {
        TextReader::new(self.file.path().display(), self.file.read_from(0)?.take(self.whole))
            .map(PgnReader::new)
    }

    /// Makes the file ready for more games.
    pub fn mend(&mut self) -> Result<()> {
        if self.file.length() > self.whole {
            note!(
                "{}: its last game was cut off while it was written, and is dropped",
                self.file.path().display()
            );
            self.file.cut_to(self.whole)?;
        }
        if self.whole > 0 && self.file.bytes(self.whole.saturating_sub(2), 2)? != b"\n\n" {
            self.file.append("\n\n")?;
        }
        Ok(())
    }
}

/// The length of a text without a last game of ours that lacks its end. Other text is never cut.
fn whole_length(text: &[u8]) -> usize {
    let ending = Regex::new(r"(?-u)\s(1-0|0-1|1/2-1/2|\*)(\r?\n\r?\n\s*|\s*\z)").expect("a valid pattern");
    // What looks like a result at the very end may stand in a comment or a tag.
    let is_quoted = matches!(text.iter().rfind(|byte| b"{}[]".contains(byte)), Some(b'{' | b'['));
    let ends = ending.find_iter(text).map(|found| found.end());
    let whole = ends.filter(|&end| end < text.len() || !is_quoted).last().unwrap_or(0);
    let opening = format!("[Event \"{EVENT}\"]");
    // A power cut can leave zeros where the last writes should be.
    let mut rest = text[whole..].iter().take_while(|&&byte| byte != 0);
    if opening.bytes().all(|expected| rest.next().is_none_or(|&byte| byte == expected)) {
        whole
    } else {
        text.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_cut_at_any_byte_is_dropped_and_no_other() {
        let game = format!(
            "[Event \"{EVENT}\"]\n[White \"a 1-0 \"]\n[Result \"1-0\"]\n\n1. e4 {{said 0-1\nto us}} 1-0\n\n"
        );
        let text = game.repeat(2);
        for cut in 0..=text.len() {
            let whole = whole_length(&text.as_bytes()[..cut]);
            let games = (cut + 2) / game.len();
            assert_eq!(text[..whole].trim_end(), game.repeat(games).trim_end(), "{:?}", &text[..cut]);
        }
        assert_eq!(whole_length(b"1. e4 *\n\n1. d4"), 14);
    }
}
