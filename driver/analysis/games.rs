//! The games of several PGN files as one stream, and whose moves to look at in each.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use lucena::pgn::{PgnGame, PgnReader, Tags};
use lucena::support::text::read_error;
use lucena::support::{Error, Result, excerpt, nearest};
use lucena::{Color, color_name, note};

use super::Analyst;

/// If the files total at most this size, an extra pass counts their games for the progress bar.
const MAX_BYTES_COUNTED: u64 = 32 << 20;
/// How many names are remembered, to suggest one for a mistyped `--player`.
const MAX_NAMES: usize = 10_000;

pub struct InputGame {
    pub pgn: PgnGame,
    pub file: String,
    /// The colours that `--player` had; without it, both.
    pub sides: Vec<Color>,
}

impl InputGame {
    /// A hash of the game's positions.
    pub fn key(&self) -> u64 {
        self.pgn.game.positions().iter().fold(0, |key: u64, position| key.rotate_left(7) ^ position.key())
    }

    /// Runs `work`, and retries once with a new engine if it dies. `None` if the engine cannot play this game.
    pub fn analyse_with_retry<T>(
        &self,
        analyst: &mut Analyst,
        mut work: impl FnMut(&mut Analyst) -> Result<T>,
    ) -> Result<Option<T>> {
        let location = format!("{}: line {}", self.file, self.pgn.line);
        if !analyst.can_analyse(self.pgn.game.start()) {
            note!("warning: {location}: game skipped: {} does not play Chess960", analyst.spec.name);
            return Ok(None);
        }
        let mut result = work(analyst);
        if let Err(Error::Run(cause)) = &result {
            note!("warning: {location}: starting the engine again: {cause}");
            *analyst = Analyst::start(&analyst.spec)?;
            result = work(analyst);
        }
        result.map(Some).map_err(|error| match error {
            Error::Run(cause) => Error::run(format!("{location}: {cause}")),
            other => other,
        })
    }
}

pub struct GameStream<'a> {
    /// The number of games, unless the input is too large to count or is a stream.
    pub total: Option<u64>,
    paths: std::slice::Iter<'a, PathBuf>,
    reader: Option<PgnReader>,
    prepare: fn(PgnReader) -> PgnReader,
    player: Option<&'a str>,
    other_names: BTreeSet<String>,
    first: Option<InputGame>,
}

impl<'a> GameStream<'a> {
    /// Fails if there are no games. A missing file is reported now, not after hours of work on the others.
    /// `prepare` sets up each file's reader.
    pub fn open(
        paths: &'a [PathBuf],
        player: Option<&'a str>,
        prepare: fn(PgnReader) -> PgnReader,
    ) -> Result<Self> {
        for path in paths.iter().filter(|path| path.as_os_str() != "-") {
            fs::metadata(path).map_err(|error| read_error(path.display(), error))?;
        }
        let (total, other_names) = (count(paths, player), BTreeSet::new());
        let mut games =
            Self { total, paths: paths.iter(), reader: None, prepare, player, other_names, first: None };
        games.first = Some(games.next_game()?.ok_or_else(|| games.no_games_error(paths))?);
        Ok(games)
    }

    /// How many of `jobs` workers would have a game to work on.
    pub fn workers(&self, jobs: usize) -> usize {
        self.total.map_or(jobs, |total| jobs.min(total.max(1) as usize))
    }

    fn no_games_error(&self, paths: &[PathBuf]) -> Error {
        let files = paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
        let names = self.other_names.iter().map(String::as_str);
        Error::input(match self.player.and_then(|player| Some((player, nearest(player, names)?))) {
            Some((player, like)) => format!("{files}: no game of `{player}`; did you mean `{like}`?"),
            None => format!("{files}: no games"),
        })
    }

    fn next_game(&mut self) -> Result<Option<InputGame>> {
        loop {
            let reader = match &mut self.reader {
                Some(reader) => reader,
                None => match self.paths.next() {
                    Some(path) => self.reader.insert((self.prepare)(PgnReader::open(path)?)),
                    None => return Ok(None),
                },
            };
            let Some(raw) = reader.next_raw()? else {
                self.reader = None;
                continue;
            };
            let sides = sides(raw.tags(), self.player);
            if sides.is_empty() {
                let names = Color::ALL.into_iter().filter_map(|color| raw.tags().known(color_name(color)));
                let room = MAX_NAMES.saturating_sub(self.other_names.len());
                self.other_names.extend(names.take(room).map(excerpt));
            } else if let Some(pgn) = reader.replay(raw) {
                return Ok(Some(InputGame { pgn, file: reader.name().to_owned(), sides }));
            }
        }
    }
}

impl Iterator for GameStream<'_> {
    type Item = Result<InputGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.first.take().map(Ok).or_else(|| self.next_game().transpose())
    }
}

fn count(paths: &[PathBuf], player: Option<&str>) -> Option<u64> {
    let size = |path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
    paths.iter().map(size).sum::<Option<u64>>().filter(|&bytes| bytes <= MAX_BYTES_COUNTED)?;
    let mut total = 0;
    for path in paths {
        let mut reader = PgnReader::open(path).ok()?.on_warning(drop);
        while let Some(game) = reader.next_raw().ok()? {
            total += u64::from(!sides(game.tags(), player).is_empty());
        }
    }
    Some(total)
}

fn sides(tags: &Tags, player: Option<&str>) -> Vec<Color> {
    Color::ALL.into_iter().filter(|&color| player.is_none_or(|it| tags.is_played_by(color, it))).collect()
}
