//! `-config`: taking a command and its games from a saved run.

use std::path::PathBuf;

use lucena::GameResult;
use lucena::support::resume::{file_word, join_words};
use lucena::support::{Error, Result};

use super::flags::{self, Flag};
use super::options::CompatOptions;
use super::saved_run::{Destination, Header, SavedGame, SavedRun};
use super::schedule::CompatSchedule;
use crate::players::PlayerSpec;
use crate::tournament::matches::MatchSettings;
use crate::tournament::results::NumberSet;

#[derive(Default)]
pub struct Resumption {
    /// The run that goes on, and its file.
    earlier: Option<(SavedRun, PathBuf)>,
    outname: Option<PathBuf>,
}

impl Resumption {
    /// Takes any `-config` out of the flags. If they name no engine, the saved command goes before them.
    pub fn take_from(flags: &mut Vec<Flag>) -> Result<Option<Self>> {
        let configs: Vec<_> = flags.extract_if(.., |flag| flag.name == "-config").collect();
        let (mut file, mut outname, mut is_discarded, mut keeps_games) = (None, None, false, true);
        for (flag, pair) in configs.iter().flat_map(|flag| flag.pairs().map(move |pair| (flag, pair))) {
            match pair {
                ("file", path) if !path.is_empty() => file = Some(PathBuf::from(path)),
                ("outname", path) if !path.is_empty() => outname = Some(PathBuf::from(path)),
                ("discard", value) => is_discarded = flag.parse(value).map_err(Error::input)?,
                ("stats", value) => keeps_games = flag.parse(value).map_err(Error::input)?,
                _ => return Err(Error::input(flag.unsupported_pair(pair))),
            }
        }
        let Some(path) = file.filter(|_| !is_discarded) else {
            return Ok((!configs.is_empty()).then_some(Self { earlier: None, outname }));
        };
        let run = SavedRun::read(&path)?;
        if !flags.iter().any(|flag| flag.name == "-engine" || flag.name == "-quick") {
            let saved = flags::split(run.header.command.clone());
            flags.splice(..0, saved.map_err(|cause| Error::input(format!("{}: {cause}", path.display())))?);
        }
        Ok(Some(Self { earlier: keeps_games.then_some((run, path)), outname }))
    }

    pub fn seed(&self) -> Option<u64> {
        self.earlier.as_ref()?.0.header.seed.parse().ok()
    }

    pub fn destination(&self) -> Destination {
        match (self.earlier.as_ref().map(|(_, path)| path), &self.outname) {
            (Some(path), name)
                if name.as_ref().is_none_or(|name| lucena::support::files::is_same_file(name, path)) =>
            {
                Destination::Resumed(path.clone())
            }
            (_, Some(name)) => Destination::Named(name.clone()),
            (_, None) => Destination::Default,
        }
    }

    /// This run as it is to be saved, with the earlier one's games if nothing that decides them has changed.
    pub fn into_run(
        self,
        flags: &[Flag],
        options: &CompatOptions,
        players: &[PlayerSpec],
        seed: u64,
    ) -> Result<SavedRun> {
        let names = players.iter().map(|spec| format!("name={}", spec.name));
        let openings = options.openings.file.as_deref().filter(|path| path.is_file()).map(file_word);
        let mut words = options.rule_words();
        words.push(join_words(names.chain(openings).chain([format!("srand={seed}")])));
        let settings = MatchSettings::new(words, players, true)?;
        let header = Header::new(command(flags, options), seed, settings.words());
        let Some((earlier, path)) = self.earlier else { return Ok(SavedRun { header, games: Vec::new() }) };
        let difference = settings.difference_from_words(&earlier.header.settings);
        match difference
            .map(|text| text + "; undo that, or start anew with stats=false")
            .or(bad_game(&earlier.games, options))
        {
            Some(cause) => Err(Error::input(format!("{}: cannot resume: {cause}", path.display()))),
            None => Ok(SavedRun { header, games: earlier.games }),
        }
    }
}

/// The flags as words. An output that was named after the time of day keeps that name.
fn command(flags: &[Flag], options: &CompatOptions) -> Vec<String> {
    let mut words = Vec::new();
    for flag in flags {
        words.extend(flag.words().cloned());
        let output = match flag.name.as_str() {
            "-pgnout" => options.pgn_file.as_ref(),
            "-epdout" => options.epd_file.as_ref(),
            _ => None,
        };
        if flag.pairs().all(|(key, _)| key != "file") {
            words.extend(output.map(|output| format!("file={}", output.path.display())));
        }
    }
    words
}

fn bad_game(games: &[SavedGame], options: &CompatOptions) -> Option<String> {
    let (total, mut seen) = (CompatSchedule::new(options).total(), NumberSet::default());
    games.iter().find_map(|&SavedGame { number, ref result, ref key, .. }| {
        if number > total {
            Some(format!("it holds game {number}, and -rounds now allows only {total}"))
        } else if number == 0 || !seen.insert(number) {
            Some(format!("it holds game {number} too often"))
        } else if GameResult::parse(result).is_none() || u64::from_str_radix(key, 16).is_err() {
            Some(format!("game {number} has no result, or no key"))
        } else {
            None
        }
    })
}
