//! The games of several PGN files as one stream, and whose chances to look for in each.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use indicatif::ProgressBar;
use lucena::pgn::{PgnGame, PgnReader, Tags};
use lucena::support::text::read_error;
use lucena::support::warnings::excerpt;
use lucena::support::{Error, Result, nearest};
use lucena::{Color, color_name};

/// Files up to this size in all are read twice, to give the progress bar its length.
const MOST_BYTES_COUNTED: u64 = 32 << 20;
/// How many names are remembered, to suggest one for a mistyped `--player`.
const MOST_NAMES: usize = 10_000;

pub struct Source {
    pub pgn: PgnGame,
    pub file: String,
    pub solvers: Vec<Color>,
}

impl Source {
    /// Tells this game from others with other moves.
    pub fn key(&self) -> u64 {
        self.pgn.game.positions().iter().fold(0, |key: u64, position| key.rotate_left(7) ^ position.key())
    }
}

pub struct Games<'a> {
    paths: std::slice::Iter<'a, PathBuf>,
    reader: Option<PgnReader>,
    player: Option<&'a str>,
    other_names: BTreeSet<String>,
    bar: &'a ProgressBar,
}

impl<'a> Games<'a> {
    /// A missing file is named now, not after hours of work on the others.
    pub fn open(paths: &'a [PathBuf], player: Option<&'a str>, bar: &'a ProgressBar) -> Result<Self> {
        for path in paths.iter().filter(|path| path.as_os_str() != "-") {
            fs::metadata(path).map_err(|error| read_error(path.display(), error))?;
        }
        Ok(Self { paths: paths.iter(), reader: None, player, other_names: BTreeSet::new(), bar })
    }

    /// How many games there are, if that is quick to tell.
    pub fn total(&self) -> Option<u64> {
        let size = |path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
        self.paths.clone().map(size).sum::<Option<u64>>().filter(|&bytes| bytes <= MOST_BYTES_COUNTED)?;
        let mut total = 0;
        for path in self.paths.clone() {
            let mut reader = PgnReader::open(path).ok()?.on_warning(drop);
            while let Some(game) = reader.next_raw().ok()? {
                total += u64::from(!solvers(game.tags(), self.player).is_empty());
            }
        }
        Some(total)
    }

    /// The error for a stream that had no game.
    pub fn why_none(&self, paths: &[PathBuf]) -> Error {
        let files = paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
        let names = self.other_names.iter().map(String::as_str);
        Error::input(match self.player.and_then(|player| Some((player, nearest(player, names)?))) {
            Some((player, like)) => format!("{files}: no game of `{player}`; did you mean `{like}`?"),
            None => format!("{files}: no games"),
        })
    }

    fn next_game(&mut self) -> Result<Option<Source>> {
        loop {
            let reader = match &mut self.reader {
                Some(reader) => reader,
                None => match self.paths.next() {
                    Some(path) => self.reader.insert(PgnReader::open(path)?),
                    None => return Ok(None),
                },
            };
            // The reader may print warnings.
            let Some(raw) = self.bar.suspend(|| reader.next_raw())? else {
                self.reader = None;
                continue;
            };
            let solvers = solvers(raw.tags(), self.player);
            if solvers.is_empty() {
                let names = Color::ALL.into_iter().filter_map(|color| raw.tags().known(color_name(color)));
                let room = MOST_NAMES.saturating_sub(self.other_names.len());
                self.other_names.extend(names.take(room).map(excerpt));
            } else if let Some(pgn) = self.bar.suspend(|| reader.replay(raw)) {
                return Ok(Some(Source { pgn, file: reader.name().to_owned(), solvers }));
            }
        }
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Source>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_game().transpose()
    }
}

fn solvers(tags: &Tags, player: Option<&str>) -> Vec<Color> {
    let plays = |color: Color, player: &str| {
        tags.known(color_name(color)).is_some_and(|name| name.to_lowercase() == player.trim().to_lowercase())
    };
    Color::ALL.into_iter().filter(|&color| player.is_none_or(|player| plays(color, player))).collect()
}
