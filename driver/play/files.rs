//! A game on disk: `--pgn`, `--svg`, `save`, and the file that a game is continued from.

use std::fs;
use std::path::{Path, PathBuf};

use lucena::note;
use lucena::pgn::{PgnGame, PgnReader};
use lucena::support::files::{is_stream, refuse_to_overwrite, replace};
use lucena::support::{Error, Result};

use crate::expect::signals;

/// A game to go on with.
pub struct SavedGame {
    pub pgn: PgnGame,
    /// Its file, if that holds nothing which writing the game again would lose.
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
        if let Some(result) = pgn.result.filter(|_| pgn.game.outcome().is_none()) {
            note!("{}: the game had ended {result}; it goes on from its last position", reader.name());
        }
        let is_whole_file = count == 1
            && path.is_file()
            && fs::read(path).is_ok_and(|bytes| bytes == pgn.to_string().as_bytes());
        Ok(Self { pgn, rewritable: fs::canonicalize(path).ok().filter(|_| is_whole_file) })
    }
}

pub struct GameFiles {
    /// The files that `--pgn` and `--svg` name.
    log: Option<PathBuf>,
    picture: Option<PathBuf>,
    /// Files that hold this very game, and so may be written over.
    own: Vec<PathBuf>,
}

impl GameFiles {
    pub fn new(
        log: Option<PathBuf>,
        picture: Option<PathBuf>,
        continued: Option<&SavedGame>,
    ) -> Result<Self> {
        if log.as_deref().is_some_and(|log| !is_stream(log)) && log == picture {
            return Err(Error::input("--pgn needs a file of its own"));
        }
        picture.as_deref().map_or(Ok(()), spare_games)?;
        let own = continued.and_then(|saved| saved.rewritable.clone()).into_iter().collect();
        let files = Self { log, picture, own };
        let mend = match continued {
            Some(_) => {
                "it holds more than this game would keep, so give --continue and another file for --pgn"
            }
            None => "name another file or remove it; with `play`, --resume goes on with its game",
        };
        files.log.as_deref().map_or(Ok(()), |path| files.may_write(path, mend))?;
        Ok(files)
    }

    /// A file that holds the game as it stands.
    pub fn kept(&self) -> Option<&Path> {
        self.log.as_deref().filter(|path| !is_stream(path))
    }

    fn may_write(&self, path: &Path, mend: &str) -> Result<()> {
        if fs::canonicalize(path).is_ok_and(|path| self.own.contains(&path)) {
            return Ok(());
        }
        refuse_to_overwrite(path, mend)
    }

    fn write(&mut self, path: &Path, game: &PgnGame) -> Result<()> {
        replace(path, game.to_string())?;
        self.own.extend(fs::canonicalize(path).ok().filter(|path| !self.own.contains(path)));
        Ok(())
    }

    /// Brings the files up to date in the course of a game, so that no way of ending loses it.
    pub fn update(&mut self, game: &PgnGame, picture: impl FnOnce() -> String) -> Result<()> {
        self.write_all(game, picture, |path| !is_stream(path))
    }

    pub fn finish(&mut self, game: &PgnGame, picture: impl FnOnce() -> String) -> Result<()> {
        self.write_all(game, picture, |_| true)
    }

    fn write_all(
        &mut self,
        game: &PgnGame,
        picture: impl FnOnce() -> String,
        is_due: fn(&Path) -> bool,
    ) -> Result<()> {
        let _whole = signals::defer_exit();
        self.log.clone().filter(|path| is_due(path)).map_or(Ok(()), |path| self.write(&path, game))?;
        self.picture.as_deref().filter(|path| is_due(path)).map_or(Ok(()), |path| replace(path, picture()))
    }

    /// Obeys `save`, and gives the answer to it.
    pub fn save(&mut self, path: &Path, game: &PgnGame) -> String {
        match self.may_write(path, "name another file").and_then(|()| self.write(path, game)) {
            Ok(()) => format!("Saved {}", path.display()),
            Err(error) => format!("Not saved: {error}"),
        }
    }

    /// Keeps a game that was cut short: in `--pgn`, or else in a new file. It gives the file.
    pub fn rescue(&mut self, game: &PgnGame) -> Result<PathBuf> {
        if let Some(path) = self.log.clone().filter(|path| !is_stream(path) && self.write(path, game).is_ok())
        {
            return Ok(path);
        }
        let mut names = (1..).map(|number| PathBuf::from(format!("unfinished-{number}.pgn")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        self.write(&path, game).map(|()| path)
    }
}

/// A picture or a report replaces its file, unless by a slip that is a file of games.
pub fn spare_games(path: &Path) -> Result<()> {
    let holds_games = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
    if holds_games { refuse_to_overwrite(path, "name a file that holds no games") } else { Ok(()) }
}
