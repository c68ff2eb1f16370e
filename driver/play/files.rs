//! A game on disk: `--pgn`, `--svg` and `save`.

use std::path::{Path, PathBuf};

use lucena::pgn::PgnGame;
use lucena::support::Result;
use lucena::support::files::{Files, OutputFile};

use crate::expect::signals;

pub struct GameFiles {
    pub files: Files,
    pub pgn: Option<OutputFile>,
    pub svg: Option<OutputFile>,
}

impl GameFiles {
    /// A file that holds the game as it stands.
    pub fn pgn_file(&self) -> Option<&Path> {
        self.pgn.as_ref().filter(|file| !file.is_stream()).map(OutputFile::path)
    }

    /// Updates the files, so that the game is not lost however the program ends. A stream gets only the final update.
    pub fn update(&mut self, game: &PgnGame, svg: impl FnOnce() -> String, is_final: bool) -> Result<()> {
        let is_due = |file: &&mut OutputFile| is_final || !file.is_stream();
        let _whole = signals::defer_exit();
        self.pgn.as_mut().filter(is_due).map_or(Ok(()), |file| file.replace(game.to_string()))?;
        self.svg.as_mut().filter(is_due).map_or(Ok(()), |file| file.replace(svg()))
    }

    /// Carries out `save`, and returns the message to show.
    pub fn save(&mut self, path: &Path, game: &PgnGame) -> String {
        let saved = match self.pgn.as_mut().filter(|file| file.is(path)) {
            Some(file) => file.replace(game.to_string()),
            None => self.files.save(path, &game.to_string()),
        };
        saved.map_or_else(|error| format!("Not saved: {error}"), |()| format!("Saved {}", path.display()))
    }

    /// Saves an unfinished game to the `--pgn` file, or else to a new one. Returns the path.
    pub fn save_unfinished(&mut self, game: &PgnGame) -> Result<PathBuf> {
        if let Some(file) = self.pgn.as_mut().filter(|file| !file.is_stream())
            && file.replace(game.to_string()).is_ok()
        {
            return Ok(file.path().into());
        }
        let mut names = (1..).map(|number| PathBuf::from(format!("unfinished-{number}.pgn")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        self.files.save(&path, &game.to_string()).map(|()| path)
    }
}
