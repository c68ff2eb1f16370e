//! `lucena samples`: writes labelled positions from self-play, and resumes a file that it has begun.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use lucena::support::files::{Appender, Existing, Files};
use lucena::support::pool::{Pool, cores};
use lucena::support::resume::{changed_settings, digest};
use lucena::support::text::read_error;
use lucena::support::{Error, Progress, Result};
use lucena::{note, outln};
use rand::prelude::*;

use crate::eval::{Evaluator, hash_pair};
use crate::options::MAX_THREADS;
use crate::search::{Limits, STACK_BYTES, Searcher};
use crate::tuner::self_play;
use crate::weights::{Listing, Stage, Weights};

/// The first line of a file, before its seed and its settings.
const HEADING: &str = "# Lucena samples, seed ";
/// The line after a game's last position, before its number. What follows the last one is unfinished.
const END_OF_GAME: &str = "# end of game ";
/// Short searches need no more, and the table is cleared for each game.
const HASH_MB: u32 = 1;

/// Play against itself, and write quiet positions labelled for `weights tune`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena samples --games 1000 --out samples.epd")]
pub struct Args {
    /// How many games the file should hold
    #[arg(long, value_name = "N")]
    games: u64,
    /// Where to write them; a file that this command has begun is continued
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Soft node limit: each search ends with the first depth that passes this many nodes
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Also write one in N of the positions that the searches visit, if quiet, unlabelled, for another engine
    /// to score
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sidelines: Option<u64>,
    /// The weights to play with: a file, or a shipped name
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Makes the games reproducible, with any number of threads
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS.into()))]
    threads: Option<u16>,
}

/// The last finished game of a file.
struct Checkpoint {
    seed: u64,
    /// Empty in a file of version 1 or 2.
    settings: String,
    games: u64,
    /// The length of the file up to there.
    bytes: u64,
}

pub fn run(args: Args) -> Result<()> {
    let weights = args.weights.as_deref().map_or_else(|| Ok(Weights::default()), Weights::load)?;
    let mut files = Files::default();
    files.reads("--weights", &args.weights)?;
    let out = files.writes("--out", &args.out, Existing::Continue)?;
    let (is_stdout, mut out, settings) = (out.is_stdout(), out.into_appender()?, args.settings(&weights));
    let checkpoint = read_checkpoint(&out)?;
    if let Some(difference) = checkpoint.as_ref().and_then(|last| last.difference(args.seed, &settings)) {
        let file = args.out.display();
        return Err(Error::input(format!(
            "{file}: cannot resume: {difference}; undo that, or name another file"
        )));
    }
    let (seed, done, bytes) = match checkpoint {
        Some(Checkpoint { seed, games, bytes, .. }) => (seed, games, bytes),
        None => (args.seed.unwrap_or_else(|| rand::random::<u32>().into()), 0, 0),
    };
    out.truncate(bytes)?;
    if bytes == 0 {
        out.append(format!("{HEADING}{seed}; {settings}\n"))?;
    } else {
        note!("continuing after game {done}");
    }

    let evaluator = Evaluator::new(&weights, Stage::Opening);
    let limits = &Limits {
        soft_nodes: Some(args.nodes),
        nodes: Some(args.nodes.saturating_mul(20)),
        sideline_every: args.sidelines,
        ..Limits::default()
    };
    let player = |_| {
        let mut searcher = Searcher::new(evaluator.clone());
        searcher.set_hash(HASH_MB)?;
        Ok(move |number| Ok(game_text(&mut searcher, limits, seed, number)))
    };
    let players =
        (0..args.threads.map_or_else(cores, usize::from)).map(player).collect::<Result<Vec<_>>>()?;
    let (progress, mut positions) = (Progress::new("games", Some(args.games)), 0);
    progress.resume_at(done);
    Pool::new(players).stack_bytes(STACK_BYTES).in_order(
        (done + 1..=args.games).map(Ok),
        |text: String| {
            positions += text.lines().count() - 1;
            progress.advance(1);
            out.append(text)
        },
    )?;
    drop(progress);
    if is_stdout {
        return Ok(());
    }
    outln!("{positions} positions added; {} holds {} games", args.out.display(), args.games.max(done))
}

impl Args {
    /// All that decides the samples of a game, but for the seed.
    fn settings(&self, weights: &Weights) -> String {
        let sidelines = self.sidelines.map(|every| format!(" sidelines={every}")).unwrap_or_default();
        let weights = digest([weights.to_toml("", Listing::Everything)]);
        format!("nodes={}{sidelines} weights={weights}", self.nodes)
    }
}

impl Checkpoint {
    fn difference(&self, seed: Option<u64>, settings: &str) -> Option<String> {
        if seed.is_some_and(|seed| seed != self.seed) {
            return Some(format!("it was begun with --seed {}", self.seed));
        }
        if self.settings.is_empty() {
            None
        } else {
            changed_settings("the settings", &self.settings, settings)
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
    checkpoint.ok_or_else(foreign).map(Some)
}

fn game_tag(seed: u64, number: u64) -> String {
    format!("c7 \"{seed}-{number}\";")
}

fn game_text(searcher: &mut Searcher, limits: &Limits, seed: u64, number: u64) -> String {
    let game = self_play::play(searcher, limits, &mut StdRng::seed_from_u64(hash_pair(seed, number)));
    let (result, tag) = (game.result, game_tag(seed, number));
    let lines = game.samples.iter().map(|(position, score)| {
        let label = score.map(|score| format!("c9 \"{result}\"; c8 \"{score}\"; ")).unwrap_or_default();
        format!("{} {label}{tag}\n", position.fen())
    });
    lines.chain([format!("{END_OF_GAME}{number}\n")]).collect()
}
