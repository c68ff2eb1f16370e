//! The PGN file of a match: each game goes in whole as it ends, and a torn one is cut off on resuming.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use lucena::note;
use lucena::pgn::{MAX_GAME_BYTES, PgnReader};
use lucena::support::files::{refuse_to_overwrite, write_error};
use lucena::support::output::to_stdout;
use lucena::support::text::{TextReader, read_error};
use lucena::support::{Error, Result};
use regex::bytes::Regex;

use crate::tournament::results::EVENT;

pub struct Journal {
    path: PathBuf,
    /// `None` is stdout.
    file: Option<File>,
    /// The bytes that hold whole games.
    length: u64,
}

impl Journal {
    /// Opens and locks the file, and changes nothing in it.
    pub fn open(path: &Path, may_hold_games: bool) -> Result<Self> {
        let refuse = |cause| Err(Error::input(format!("{}: {cause}", path.display())));
        let mut journal = Self { path: path.to_owned(), file: None, length: 0 };
        if path == Path::new("-") {
            return if may_hold_games { refuse("--resume and --append need a file") } else { Ok(journal) };
        }
        if path.extension().is_some_and(|extension| extension == "gz" || extension == "zst") {
            return refuse("games are written as plain text; name a .pgn file, and compress it afterwards");
        }
        let failed = |error| write_error(path, error);
        let file = OpenOptions::new().append(true).create(true).open(path).map_err(failed)?;
        let metadata = file.metadata().map_err(failed)?;
        if metadata.is_file() {
            // Where the file system has no locks, the match goes on without one.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return refuse("another match is writing to it");
            }
            if !may_hold_games {
                refuse_to_overwrite(path, "add --resume to go on with its match, or --append to add to it")?;
            }
            if let [0x1f, 0x8b] | [0x28, 0xb5] | [0xff, 0xfe] | [0xfe, 0xff] | [0, 1..=255] | [1..=255, 0] =
                journal.bytes(0, 2)?[..]
            {
                return refuse("games cannot be added to a file that is compressed or in UTF-16");
            }
            let start = metadata.len().saturating_sub(MAX_GAME_BYTES as u64);
            journal.length = start + whole_length(&journal.bytes(start, metadata.len() - start)?) as u64;
        }
        Ok(Self { file: Some(file), ..journal })
    }

    fn bytes(&self, start: u64, length: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut read = || {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(start))?;
            file.take(length).read_to_end(&mut bytes)
        };
        read().map_err(|error| read_error(self.path.display(), error))?;
        Ok(bytes)
    }

    /// The whole games that the file holds.
    pub fn games(&self) -> Result<PgnReader> {
        let name = self.path.display();
        if self.length == 0 {
            return PgnReader::from_text(&name.to_string(), "");
        }
        let file = File::open(&self.path).map_err(|error| read_error(&name, error))?;
        TextReader::new(name, file.take(self.length)).map(PgnReader::new)
    }

    /// Makes the file ready for more games.
    pub fn mend(&mut self) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let failed = |error| write_error(&self.path, error);
        if file.metadata().map_err(failed)?.len() > self.length {
            note!("{}: its last game was cut off while it was written, and is dropped", self.path.display());
            file.set_len(self.length).map_err(failed)?;
        }
        if self.length > 0 && self.bytes(self.length.saturating_sub(2), 2)? != b"\n\n" {
            self.append("\n\n")?;
        }
        Ok(())
    }

    pub fn append(&mut self, game: &str) -> Result<()> {
        let Some(file) = &mut self.file else { return to_stdout(format_args!("{game}"), "") };
        if let Err(error) = file.write_all(game.as_bytes()) {
            // If even this fails, the next --resume drops the half game.
            let _ = file.set_len(self.length);
            return Err(write_error(&self.path, error));
        }
        self.length += game.len() as u64;
        Ok(())
    }

    /// What was appended outlives the driver; after this it outlives the machine too.
    pub fn sync(&self) -> Result<()> {
        match self.file.as_ref().map(File::sync_data) {
            Some(Err(error)) if error.kind() != io::ErrorKind::InvalidInput => {
                Err(write_error(&self.path, error))
            }
            _ => Ok(()),
        }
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
