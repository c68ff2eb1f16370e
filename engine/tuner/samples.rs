//! `lucena samples`: writes labelled positions from self-play, and continues a file that it has begun.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;

use lucena::support::files::write_error;
use lucena::support::output::stdout_error;
use lucena::support::text::read_error;
use lucena::support::{Error, Result};
use lucena::{note, outln};
use rand::prelude::*;

use super::{progress_bar, self_play};
use crate::eval::{Evaluator, Stage, hash_pair};
use crate::options::MAX_THREADS;
use crate::search::{STACK_BYTES, Searcher};
use crate::weights::Weights;

/// The first line of a file, before its seed.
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
    /// Each move's search ends with the first depth that passes this many positions
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The weights to play with: a file, or a shipped name
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Makes the games repeat, with any number of threads
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS.into()))]
    threads: Option<u16>,
}

/// How far a file has come.
struct Progress {
    seed: u64,
    games: u64,
    /// The length of its finished part.
    bytes: u64,
}

pub fn run(args: Args) -> Result<()> {
    let weights = args.weights.as_deref().map_or_else(|| Ok(Weights::default()), Weights::load)?;
    let to_stdout = args.out.as_os_str() == "-";
    let failed = |error| if to_stdout { stdout_error(error) } else { write_error(&args.out, error) };
    let begun = if to_stdout { None } else { read_progress(&args.out)? };
    if let Some(begun) = begun.as_ref().filter(|begun| args.seed.is_some_and(|seed| seed != begun.seed)) {
        return Err(Error::input(format!(
            "{} was begun with --seed {}; use that, or another file",
            args.out.display(),
            begun.seed
        )));
    }
    let Progress { seed, games: done, bytes } = begun.unwrap_or_else(|| Progress {
        seed: args.seed.unwrap_or_else(|| rand::random::<u32>().into()),
        games: 0,
        bytes: 0,
    });
    let mut out: Box<dyn Write> =
        if to_stdout { Box::new(io::stdout()) } else { Box::new(open_at(&args.out, bytes).map_err(failed)?) };
    if bytes == 0 {
        out.write_all(format!("{HEADING}{seed}\n").as_bytes()).map_err(failed)?;
    } else {
        note!("continuing after game {done}");
    }

    let (bar, mut positions) = (progress_bar(args.games.saturating_sub(done), "games"), 0);
    let threads =
        args.threads.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from);
    let evaluator = Evaluator::new(&weights, Stage::Opening);
    play_in_order(
        &evaluator,
        threads,
        done + 1..=args.games,
        |searcher, number| game_text(searcher, args.nodes, seed, number),
        |text| {
            positions += text.lines().count() - 1;
            bar.inc(1);
            out.write_all(text.as_bytes()).map_err(failed)
        },
    )?;
    bar.finish_and_clear();
    if to_stdout {
        Ok(())
    } else {
        outln!("{positions} positions added; {} holds {} games", args.out.display(), args.games.max(done))
    }
}

fn open_at(path: &Path, length: u64) -> io::Result<File> {
    let file = OpenOptions::new().create(true).append(true).open(path)?;
    if file.metadata()?.is_file() {
        file.try_lock().map_err(|_| io::Error::other("another program is writing to it"))?;
        file.set_len(length)?;
    }
    Ok(file)
}

/// `None` if there is nothing to continue.
fn read_progress(path: &Path) -> Result<Option<Progress>> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(None);
    }
    let failed = |error| read_error(path.display(), error);
    let (mut progress, mut position) = (None::<Progress>, 0);
    let mut reader = BufReader::new(File::open(path).map_err(failed)?);
    let mut line = Vec::new();
    while reader.read_until(b'\n', &mut line).map_err(failed)? > 0 && line.ends_with(b"\n") {
        position += line.len() as u64;
        let number_after = |prefix| str::from_utf8(&line).ok()?.strip_prefix(prefix)?.trim().parse().ok();
        progress = match (progress, number_after(HEADING), number_after(END_OF_GAME)) {
            (None, Some(seed), _) => Some(Progress { seed, games: 0, bytes: position }),
            (None, None, _) => None,
            (Some(Progress { seed, .. }), _, Some(games)) => Some(Progress { seed, games, bytes: position }),
            (unchanged, ..) => unchanged,
        };
        // Only lines that this command wrote for the unfinished game may be cut off.
        let Some(Progress { seed, games, bytes }) = progress else { break };
        if bytes < position
            && !line.trim_ascii_end().ends_with(game_tag(seed, games.saturating_add(1)).as_bytes())
        {
            progress = None;
            break;
        }
        line.clear();
    }
    let refusal = || {
        Error::input(format!(
            "{} holds lines that `samples` did not write; name another file",
            path.display()
        ))
    };
    progress.map(Some).ok_or_else(refusal)
}

fn game_tag(seed: u64, number: u64) -> String {
    format!("c7 \"{seed}-{number}\";")
}

fn game_text(searcher: &mut Searcher, nodes: u64, seed: u64, number: u64) -> String {
    let game = self_play::play(searcher, nodes, &mut StdRng::seed_from_u64(hash_pair(seed, number)));
    let (result, tag) = (game.result, game_tag(seed, number));
    let lines = game
        .samples
        .iter()
        .map(|(position, score)| format!("{} c9 \"{result}\"; c8 \"{score}\"; {tag}\n", position.fen()));
    lines.chain([format!("{END_OF_GAME}{number}\n")]).collect()
}

/// Plays the games on several threads, and hands them to `write` in the order of their numbers.
fn play_in_order(
    evaluator: &Evaluator,
    threads: usize,
    numbers: std::ops::RangeInclusive<u64>,
    play: impl Fn(&mut Searcher, u64) -> String + Sync,
    mut write: impl FnMut(String) -> Result<()>,
) -> Result<()> {
    let next = AtomicU64::new(*numbers.start());
    thread::scope(|scope| {
        let (sender, finished) = mpsc::sync_channel(threads);
        for _ in 0..threads {
            let (sender, next, numbers, play) = (sender.clone(), &next, &numbers, &play);
            let mut searcher = Searcher::new(evaluator.clone());
            searcher.set_hash(HASH_MB)?;
            let work = move || {
                let mut mine = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .take_while(|number| numbers.contains(number));
                // A send fails once the writer has given up.
                mine.try_for_each(|number| sender.send((number, play(&mut searcher, number)))).is_ok()
            };
            let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            spawned.map_err(|error| Error::run(format!("cannot start a thread: {error}")))?;
        }
        drop(sender);
        let (mut waiting, mut due) = (BTreeMap::new(), *numbers.start());
        for (number, text) in finished {
            waiting.insert(number, text);
            while let Some(text) = waiting.remove(&due) {
                write(text)?;
                due += 1;
            }
        }
        Ok(())
    })
}
