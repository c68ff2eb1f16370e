//! The dialogue's games on disk: `--pgn` and `save`.

use std::path::Path;

use lucena::pgn::PgnGame;
use lucena::support::Result;
use lucena::support::files::{Appender, Existing, Files, is_same_file};

use super::Args;

pub struct PgnRecorder {
    files: Files,
    log: Option<PgnLog>,
}

/// The file that `--pgn` names.
struct PgnLog {
    file: Appender,
    /// A regular file is rewritten at every move, so that the game survives a crash or a kill. A stream, such as a
    /// pipe, gets each game once, when it is closed.
    is_stream: bool,
    /// Where the current game starts. Those before it are never written again.
    offset: u64,
    current: String,
}

impl PgnRecorder {
    pub fn open(args: &Args) -> Result<Self> {
        let mut files = Files::new(args.force);
        files.reads("--weights", &args.engine.weights)?;
        files.reads("--book", &args.engine.book)?;
        files.reads("--ideas", &args.engine.ideas)?;
        files.reads("--human", &args.engine.human)?;
        let Some(file) = files.may_write("--pgn", args.pgn.as_deref(), Existing::Refuse)? else {
            return Ok(Self { files, log: None });
        };
        let (is_stream, file) = (file.is_stream(), file.into_appender()?);
        Ok(Self { files, log: Some(PgnLog { file, is_stream, offset: 0, current: String::new() }) })
    }

    pub fn is_logging(&self) -> bool {
        self.log.is_some()
    }

    /// Brings the current game up to date. One with no move and no result is left out.
    pub fn update(&mut self, game: &PgnGame) -> Result<()> {
        let Some(log) = &mut self.log else { return Ok(()) };
        let has_begun = !game.game.moves().is_empty() || game.result.is_some();
        let text = if has_begun { game.to_string() } else { String::new() };
        if !log.is_stream
            && text != log.current
            && let Err(error) = log.file.rewrite_from(log.offset, &text)
        {
            // Restores the previous text, for which there was room.
            let _ = log.file.rewrite_from(log.offset, &log.current);
            return Err(error);
        }
        log.current = text;
        Ok(())
    }

    /// Ends the current game's record as it was last updated.
    pub fn close_game(&mut self) -> Result<()> {
        self.files.forget_saves();
        let Some(log) = &mut self.log else { return Ok(()) };
        let text = std::mem::take(&mut log.current);
        log.offset += text.len() as u64;
        if log.is_stream { log.file.append(text) } else { Ok(()) }
    }

    pub fn save(&mut self, path: &Path, game: &PgnGame) -> Result<()> {
        if self.log.as_ref().is_some_and(|log| !log.is_stream && is_same_file(log.file.path(), path)) {
            return self.update(game);
        }
        self.files.save(path, &game.to_string())
    }
}
