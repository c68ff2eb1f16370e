//! The games of several PGN files as one stream, and whose moves to look at in each.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::PathBuf;

use lucena::pgn::{PgnGame, PgnReader, PlayerFilter, Tags, read_tags_ahead};
use lucena::support::resume::digest;
use lucena::support::text::{MAX_FILE_BYTES, read_error};
use lucena::support::{Error, Result, excerpt, nearest};
use lucena::{Color, color_name, note};

use super::Analyst;

/// How many names are remembered, to suggest one for a mistyped `--player`.
const MAX_NAMES: usize = 10_000;

pub struct InputGame {
    pub pgn: PgnGame,
    pub file: String,
    /// The colours that `--player` had; without it, both.
    pub sides: Vec<Color>,
    /// If the reader keeps the source: all that stands between the last game and this one's tags, unreadable games
    /// included, and the game as it was written.
    pub preceding_text: String,
    pub source: String,
}

impl InputGame {
    /// A hash of the game's positions, and then one of all its text.
    pub fn key(&self) -> String {
        format!("{:x}-{}", self.pgn.game.key(), digest([self.preceding_text.trim(), &self.pgn.to_string()]))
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
    filter: Option<PlayerFilter>,
    other_names: BTreeSet<String>,
    /// How many games could not be read.
    pub unreadable: usize,
    /// The text since the last game that was given out, if the reader keeps the source.
    pub passed_text: String,
    /// Games that have been read, and are still to be given out.
    pub waiting: VecDeque<InputGame>,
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
        let mut filter = player.map(|player| PlayerFilter::new(player, paths)).transpose()?;
        let mut total = 0;
        let count =
            |tags: &Tags| total += u64::from(sides(&mut filter, tags).is_ok_and(|sides| !sides.is_empty()));
        let total = read_tags_ahead(paths, count).then_some(total);
        let mut games = Self {
            total,
            paths: paths.iter(),
            reader: None,
            prepare,
            player,
            filter,
            other_names: BTreeSet::new(),
            unreadable: 0,
            passed_text: String::new(),
            waiting: VecDeque::new(),
        };
        let first = games.next_game()?.ok_or_else(|| games.no_games_error(paths))?;
        games.waiting.push_back(first);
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
            let Some(mut raw) = reader.next_raw_or_broken()? else {
                self.passed_text += &reader.take_closing_text();
                self.reader = None;
                continue;
            };
            let sides = sides(&mut self.filter, raw.tags())?;
            if sides.is_empty() {
                let names = Color::ALL.into_iter().filter_map(|color| raw.tags().known(color_name(color)));
                let room = MAX_NAMES.saturating_sub(self.other_names.len());
                self.other_names.extend(names.take(room).map(excerpt));
                continue;
            }
            let [preface, source] = raw.take_source();
            self.passed_text += &preface;
            if let Some(pgn) = reader.replay(raw) {
                let (file, preceding_text) =
                    (reader.name().to_owned(), std::mem::take(&mut self.passed_text));
                return Ok(Some(InputGame { pgn, file, sides, preceding_text, source }));
            }
            self.unreadable += 1;
            self.passed_text += &source;
            if self.passed_text.len() > MAX_FILE_BYTES {
                let megabytes = MAX_FILE_BYTES >> 20;
                return Err(Error::input(format!(
                    "{}: {megabytes} MB in a row hold no game of chess",
                    reader.name()
                )));
            }
        }
    }
}

impl Iterator for GameStream<'_> {
    type Item = Result<InputGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.waiting.pop_front().map(Ok).or_else(|| self.next_game().transpose())
    }
}

fn sides(filter: &mut Option<PlayerFilter>, tags: &Tags) -> Result<Vec<Color>> {
    filter.as_mut().map_or(Ok(Color::ALL.into()), |filter| filter.sides(tags))
}
