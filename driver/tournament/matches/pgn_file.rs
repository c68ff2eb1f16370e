//! The PGN file of a match. Each game is appended as it ends; a partly written one is dropped on resuming.

use std::io::Read;

use lucena::note;
use lucena::pgn::{MAX_GAME_BYTES, PgnReader};
use lucena::support::Result;
use lucena::support::files::{Appender, OutputFile};
use lucena::support::text::TextReader;
use regex::bytes::Regex;

use super::MatchSettings;
use crate::tournament::results::EVENT;

pub struct PgnFile {
    pub file: Appender,
    /// The length up to the end of the last complete game, when the file was opened.
    complete: u64,
}

impl PgnFile {
    /// Opens and locks the file, and changes nothing in it.
    pub fn open(output: OutputFile, settings: &MatchSettings) -> Result<Self> {
        let mut file = output.into_appender()?;
        file.require_plain_text(&(settings.words() + &settings.names))?;
        let start = file.length().saturating_sub(MAX_GAME_BYTES as u64);
        Ok(Self { complete: start + complete_length(&file.bytes(start, file.length())?) as u64, file })
    }

    /// The complete games in the file.
    pub fn games(&self) -> Result<PgnReader> {
        TextReader::new(self.file.path().display(), self.file.read_from(0)?.take(self.complete))
            .map(PgnReader::new)
    }

    /// Drops a partly written last game, and ends the file with a blank line.
    pub fn prepare_to_append(&mut self) -> Result<()> {
        if self.file.length() > self.complete {
            note!("{}: its last game was only partly written, and is dropped", self.file.path().display());
            self.file.truncate(self.complete)?;
        }
        self.file.end_with_line_ends(2)
    }
}

/// The length of `text` without a partly written last game of ours. Other programs' text is never cut.
fn complete_length(text: &[u8]) -> usize {
    let ending =
        Regex::new(r"(?-u)\s(1-0|0-1|1/2-1/2|\*)(\s*(\{[^}]*\}|;.*))*[ \t]*(\r?\n[ \t]*\r?\n\s*|\s*\z)")
            .expect("a valid pattern");
    // What looks like a result at the very end may stand in a comment or a tag.
    let is_quoted = matches!(text.iter().rfind(|byte| b"{}[]".contains(byte)), Some(b'{' | b'['));
    let ends = ending.find_iter(text).map(|found| found.end());
    let complete = ends.filter(|&end| end < text.len() || !is_quoted).last().unwrap_or(0);
    let first_tag = format!("[Event \"{EVENT}\"]");
    // A power cut can leave zeros where the last writes should be.
    let mut rest = text[complete..].iter().take_while(|&&byte| byte != 0);
    let is_ours = first_tag.bytes().all(|expected| rest.next().is_none_or(|&byte| byte == expected));
    if is_ours { complete } else { text.len() }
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
            let complete = complete_length(&text.as_bytes()[..cut]);
            let games = (cut + 2) / game.len();
            assert_eq!(text[..complete].trim_end(), game.repeat(games).trim_end(), "{:?}", &text[..cut]);
        }
        assert_eq!(complete_length(b"1. e4 *\n\n1. d4"), 14);
        let noted = format!("{} {{my note}}\n", game.trim_end());
        assert_eq!(complete_length(noted.as_bytes()), noted.len());
    }
}
