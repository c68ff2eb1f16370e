//! A file of samples: a heading with its settings, then each game's lines, and where it can be resumed.

use std::io::{BufRead, BufReader};

use lucena::support::files::Appender;
use lucena::support::resume::changed_settings;
use lucena::support::text::read_error;
use lucena::support::{Error, Result};

use crate::tuner::sampler::SampledGame;

/// The first line of a file, before its seed and its settings.
const HEADING: &str = "# Lucena samples, seed ";
/// The line after a game's last position, before its number. What follows the last one is unfinished.
const END_OF_GAME: &str = "# end of game ";

/// The last finished game of a file.
struct Checkpoint {
    seed: u64,
    /// Empty in a file of version 1 or 2, which holds plain self-play.
    settings: String,
    games: u64,
    /// The length of the file up to there.
    bytes: u64,
}

pub struct Settings {
    /// `None` is any.
    pub seed: Option<u64>,
    /// All else that decides the samples of a game.
    pub words: String,
    /// There is no teacher, and no file of openings or games.
    pub is_plain_self_play: bool,
}

/// Writes the heading of a new file, or cuts an unfinished game from an old one. Returns the seed, and how many
/// games the file holds.
pub fn resume(file: &mut Appender, settings: &Settings) -> Result<(u64, u64)> {
    let Some(last) = read_checkpoint(file)? else {
        let seed = settings.seed.unwrap_or_else(|| rand::random::<u32>().into());
        file.truncate(0)?;
        file.append(format!("{HEADING}{seed}; {}\n", settings.words))?;
        return Ok((seed, 0));
    };
    if let Some(difference) = last.difference(settings) {
        let path = file.path().display();
        return Err(Error::input(format!(
            "{path}: cannot resume: {difference}; undo that, or name another file"
        )));
    }
    file.truncate(last.bytes)?;
    Ok((last.seed, last.games))
}

impl Checkpoint {
    fn difference(&self, now: &Settings) -> Option<String> {
        if now.seed.is_some_and(|seed| seed != self.seed) {
            Some(format!("it was begun with --seed {}", self.seed))
        } else if !self.settings.is_empty() {
            changed_settings("the settings", &self.settings, &now.words)
        } else if now.is_plain_self_play {
            None
        } else {
            Some("it was begun with no --teacher, --openings or --from".into())
        }
    }
}

/// `None` if there is nothing to resume.
fn read_checkpoint(file: &Appender) -> Result<Option<Checkpoint>> {
    if file.length() == 0 {
        return Ok(None);
    }
    let path = file.path().display();
    let failed = |error| read_error(&path, error);
    let (mut checkpoint, mut bytes) = (None::<Checkpoint>, 0);
    let foreign =
        || Error::input(format!("{path} holds lines that `samples` did not write; name another file"));
    let mut reader = BufReader::new(file.read_from(0)?);
    let mut line = Vec::new();
    while reader.read_until(b'\n', &mut line).map_err(failed)? > 0 && line.ends_with(b"\n") {
        bytes += line.len() as u64;
        let number_after = |prefix| str::from_utf8(&line).ok()?.strip_prefix(prefix)?.trim().parse().ok();
        if let Some(last) = &mut checkpoint {
            if let Some(games) = number_after(END_OF_GAME) {
                (last.games, last.bytes) = (games, bytes);
            } else if !line
                .trim_ascii_end()
                .ends_with(game_tag(last.seed, last.games.saturating_add(1)).as_bytes())
            {
                // Only lines that this command wrote for the unfinished game may be cut off.
                return Err(foreign());
            }
        } else {
            let heading = str::from_utf8(&line).ok().and_then(|line| line.trim().strip_prefix(HEADING));
            let heading = heading.ok_or_else(foreign)?;
            let (seed, settings) = heading.split_once("; ").unwrap_or((heading, ""));
            let seed = seed.parse().map_err(|_| foreign())?;
            checkpoint = Some(Checkpoint { seed, settings: settings.into(), games: 0, bytes });
        }
        line.clear();
    }
    let is_cut_in_heading = line.starts_with(HEADING.as_bytes());
    if checkpoint.is_some() || is_cut_in_heading { Ok(checkpoint) } else { Err(foreign()) }
}

fn game_tag(seed: u64, number: u64) -> String {
    format!("c7 \"{seed}-{number}\";")
}

pub fn game_text(game: &SampledGame, seed: u64, number: u64) -> String {
    let tag = game_tag(seed, number);
    let lines = game.samples.iter().map(|sample| {
        let result = if sample.is_sideline { String::new() } else { format!("c9 \"{}\"; ", game.result) };
        let score = sample.score.map(|score| format!("c8 \"{score}\"; ")).unwrap_or_default();
        format!("{} {result}{score}{tag}\n", sample.position.fen())
    });
    lines.chain([format!("{END_OF_GAME}{number}\n")]).collect()
}
