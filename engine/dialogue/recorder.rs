//! The dialogue's games on disk: `--pgn` and `save`.

use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use lucena::pgn::PgnGame;
use lucena::support::Result;
use lucena::support::files::{is_stream, refuse_to_overwrite, replace, write_error};

#[derive(Default)]
pub struct PgnRecorder {
    log: Option<PgnLog>,
    /// The files that this game was saved to, and so may be saved over.
    saved: Vec<PathBuf>,
}

/// The file that `--pgn` names.
struct PgnLog {
    path: PathBuf,
    /// A regular file is rewritten at every move, so that the game survives a crash or a kill. Anything else, such
    /// as a pipe, gets each game once, when it is closed.
    file: Option<File>,
    /// Where the current game starts. Those before it are never written again.
    offset: u64,
    current: String,
}

impl PgnRecorder {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        refuse_to_overwrite(path, "name another file, or remove it")?;
        let open = || OpenOptions::new().write(true).create(true).truncate(false).open(path);
        let file =
            if is_stream(path) { None } else { Some(open().map_err(|error| write_error(path, error))?) };
        let log = PgnLog { path: path.to_owned(), file, offset: 0, current: String::new() };
        Ok(Self { log: Some(log), saved: Vec::new() })
    }

    pub fn is_logging(&self) -> bool {
        self.log.is_some()
    }

    /// Brings the current game up to date. One with no move and no result is left out.
    pub fn update(&mut self, game: &PgnGame) -> Result<()> {
        let Some(log) = &mut self.log else { return Ok(()) };
        let has_begun = !game.game.moves().is_empty() || game.result.is_some();
        let text = if has_begun { game.to_string() } else { String::new() };
        if let Some(file) = &mut log.file
            && text != log.current
            && let Err(error) = write_tail(file, log.offset, &text)
        {
            // Restores the previous text, for which there was room.
            let _ = write_tail(file, log.offset, &log.current);
            return Err(write_error(&log.path, error));
        }
        log.current = text;
        Ok(())
    }

    /// Ends the current game's record as it was last updated.
    pub fn close_game(&mut self) -> Result<()> {
        self.saved.clear();
        let Some(log) = &mut self.log else { return Ok(()) };
        let text = std::mem::take(&mut log.current);
        log.offset += text.len() as u64;
        if log.file.is_none() { replace(&log.path, text) } else { Ok(()) }
    }

    pub fn save(&mut self, path: &Path, game: &PgnGame) -> Result<()> {
        if self.log.as_ref().is_some_and(|log| log.file.is_some() && log.path == path) {
            return self.update(game);
        }
        if !self.saved.iter().any(|saved| saved == path) {
            refuse_to_overwrite(path, "name another file")?;
        }
        replace(path, game.to_string())?;
        self.saved.push(path.to_owned());
        Ok(())
    }
}

fn write_tail(file: &mut File, offset: u64, text: &str) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(text.as_bytes())?;
    file.set_len(offset + text.len() as u64)
}
