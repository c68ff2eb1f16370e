//! A game on disk: `--pgn`, `--svg`, `save`, and the file that a game is continued from.

use std::fs;
use std::path::{Path, PathBuf};

use lucena::note;
use lucena::pgn::{PgnGame, PgnReader};
use lucena::support::files::{is_stream, refuse_to_overwrite, replace};
use lucena::support::{Error, Result};

use crate::expect::signals;

/// A game to continue.
pub struct SavedGame {
    pub pgn: PgnGame,
    /// Its file, if rewriting it from the game would lose nothing.
    rewritable: Option<PathBuf>,
}

impl SavedGame {
    /// The last game of a file.
    pub fn read(path: &Path) -> Result<Self> {
        let mut reader = PgnReader::open(path)?.with_variations();
        let (mut last, mut count) = (None, 0);
        while let Some(game) = reader.next_raw()? {
            (last, count) = (Some(game), count + 1);
        }
        let pgn = last.and_then(|game| reader.replay(game));
        let pgn =
            pgn.ok_or_else(|| Error::input(format!("{}: there is no game to continue", reader.name())))?;
        if count > 1 {
            note!("{} holds {count} games; this is the last", reader.name());
        }
        if let Some(result) = pgn.result
            && pgn.game.outcome().is_none()
        {
            note!("{}: the game had ended {result}; it goes on from its last position", reader.name());
        }
        let is_whole_file = count == 1
            && path.is_file()
            && fs::read(path).is_ok_and(|bytes| bytes == pgn.to_string().as_bytes());
        Ok(Self { pgn, rewritable: if is_whole_file { fs::canonicalize(path).ok() } else { None } })
    }
}

pub struct GameFiles {
    /// The files that `--pgn` and `--svg` name.
    pgn_path: Option<PathBuf>,
    svg: Option<PathBuf>,
    /// Files that hold this same game, and so may be overwritten.
    own: Vec<PathBuf>,
}

impl GameFiles {
    pub fn new(
        pgn_path: Option<PathBuf>,
        svg: Option<PathBuf>,
        continued: Option<&SavedGame>,
    ) -> Result<Self> {
        if pgn_path.as_deref().is_some_and(|pgn_path| !is_stream(pgn_path)) && pgn_path == svg {
            return Err(Error::input("--pgn needs a file of its own"));
        }
        svg.as_deref().map_or(Ok(()), refuse_to_overwrite_pgn)?;
        let own = continued.and_then(|saved| saved.rewritable.clone()).into_iter().collect();
        let files = Self { pgn_path, svg, own };
        let advice = match continued {
            Some(_) => {
                "it holds more than this game would keep, so give --continue and another file for --pgn"
            }
            None => "name another file or remove it; with `play`, --resume goes on with its game",
        };
        files.pgn_path.as_deref().map_or(Ok(()), |path| files.may_write(path, advice))?;
        Ok(files)
    }

    /// A file that holds the game as it stands.
    pub fn pgn_file(&self) -> Option<&Path> {
        self.pgn_path.as_deref().filter(|path| !is_stream(path))
    }

    fn may_write(&self, path: &Path, advice: &str) -> Result<()> {
        if fs::canonicalize(path).is_ok_and(|path| self.own.contains(&path)) {
            return Ok(());
        }
        refuse_to_overwrite(path, advice)
    }

    fn write(&mut self, path: &Path, game: &PgnGame) -> Result<()> {
        replace(path, game.to_string())?;
        self.own.extend(fs::canonicalize(path).ok().filter(|path| !self.own.contains(path)));
        Ok(())
    }

    /// Updates the files, so that the game is not lost however the program ends. A stream gets only the final update.
    pub fn update(&mut self, game: &PgnGame, svg: impl FnOnce() -> String, is_final: bool) -> Result<()> {
        let is_due = |path: &Path| is_final || !is_stream(path);
        let _whole = signals::defer_exit();
        self.pgn_path.clone().filter(|path| is_due(path)).map_or(Ok(()), |path| self.write(&path, game))?;
        self.svg.as_deref().filter(|path| is_due(path)).map_or(Ok(()), |path| replace(path, svg()))
    }

    /// Carries out `save`, and returns the message to show.
    pub fn save(&mut self, path: &Path, game: &PgnGame) -> String {
        match self.may_write(path, "name another file").and_then(|()| self.write(path, game)) {
            Ok(()) => format!("Saved {}", path.display()),
            Err(error) => format!("Not saved: {error}"),
        }
    }

    /// Saves an unfinished game to the `--pgn` file, or else to a new one. Returns the path.
    pub fn save_unfinished(&mut self, game: &PgnGame) -> Result<PathBuf> {
        if let Some(path) =
            self.pgn_path.clone().filter(|path| !is_stream(path) && self.write(path, game).is_ok())
        {
            return Ok(path);
        }
        let mut names = (1..).map(|number| PathBuf::from(format!("unfinished-{number}.pgn")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        self.write(&path, game).map(|()| path)
    }
}

/// An SVG or a report overwrites its file, unless that is a PGN file, named by mistake.
pub fn refuse_to_overwrite_pgn(path: &Path) -> Result<()> {
    let holds_games = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
    if holds_games { refuse_to_overwrite(path, "name a file that holds no games") } else { Ok(()) }
}
