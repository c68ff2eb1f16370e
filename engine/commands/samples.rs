//! `lucena samples`: writes labelled positions, from self-play or from finished games.

use std::path::{Path, PathBuf};

use lucena::pgn::{PgnGame, PgnReader};
use lucena::support::files::{Existing, Files, is_stream};
use lucena::support::pool::{Pool, cores};
use lucena::support::resume::{digest, file_word, join_words};
use lucena::support::{Error, Progress, Result};
use lucena::{Game, GameResult, Position, note, outln};
use rand::prelude::*;

use super::samples_file::{self, Settings};
use super::teacher::{self, TeacherArgs};
use crate::eval::{Evaluator, hash_pair};
use crate::options::MAX_THREADS;
use crate::search::{Limits, STACK_BYTES, Searcher};
use crate::tuner::sampler::{self, SampledGame};
use crate::tuner::teacher::{Teacher, TeacherSpec};
use crate::tuner::{openings, self_play};
use crate::weights::{Stage, Weights};

/// Short searches need no more, and the table is cleared for each game.
const HASH_MB: u32 = 1;

const EXAMPLES: &str = "Examples:
  lucena samples --games 1000 --out samples.epd
  lucena samples --from games.pgn --teacher stockfish --out taught.epd";

/// Write quiet positions labelled for `weights tune`, from self-play or from finished games
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many games the file should hold [default with --from: all]
    #[arg(long, value_name = "N", required_unless_present = "from")]
    games: Option<u64>,
    /// Where to write them; a file that this command has begun is continued
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start the games from these openings: PGN, EPD, a text book, or `default`
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Take the finished games of a PGN file, instead of playing
    #[arg(long, value_name = "FILE", conflicts_with = "openings")]
    from: Option<PathBuf>,
    /// Soft node limit: each search ends with the first depth that passes this many nodes
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Also write one in N of the positions that the searches visit, if quiet; only a teacher labels them
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sidelines: Option<u64>,
    /// The weights to search with: a file, or a shipped name
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Makes the games reproducible, with any number of threads
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games to work on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS.into()))]
    threads: Option<u16>,
    #[command(flatten)]
    teacher: TeacherArgs,
}

enum Job {
    Play { start: Position, is_new_opening: bool },
    Replay(Game, GameResult),
}

pub fn run(args: Args) -> Result<()> {
    let weights = args.weights.as_deref().map_or_else(|| Ok(Weights::default()), Weights::load)?;
    let teacher = args.teacher.spec()?;
    let mut files = Files::default();
    files.reads("--weights", &args.weights)?;
    files.reads("--openings", &args.openings)?;
    files.reads("--from", &args.from)?;
    files.reads("--teacher", teacher.iter().map(|teacher| &teacher.program))?;
    let out = files.writes("--out", &args.out, Existing::Continue)?;
    let mut openings = args.openings.as_deref().map(openings::read).transpose()?.unwrap_or_default();
    let finished_games = args.from.as_deref().map(finished_games).transpose()?;
    let teachers = (0..args.threads.map_or_else(cores, usize::from))
        .map(|_| teacher.as_ref().map(Teacher::start).transpose())
        .collect::<Result<Vec<_>>>()?;

    let (is_stdout, mut out) = (out.is_stdout(), out.into_appender()?);
    if out.length() > 0 && args.from.as_deref().is_some_and(is_stream) {
        let (file, cause) =
            (args.out.display(), "games from a pipe cannot be compared with the earlier ones");
        return Err(Error::input(format!("{file}: cannot resume: {cause}; name another file")));
    }
    let (seed, done) = samples_file::resume(&mut out, &args.settings(&weights, &openings, teacher.as_ref()))?;
    if done > 0 {
        note!("continuing after game {done}");
    }
    openings.shuffle(&mut StdRng::seed_from_u64(seed));
    let jobs: Box<dyn Iterator<Item = Result<Job>>> = match finished_games {
        Some(games) => Box::new(games),
        None => Box::new((0..).map(|index| Ok(game_to_play(&openings, index)))),
    };
    let numbered = (1..=args.games.unwrap_or(u64::MAX)).zip(jobs).map(|(number, job)| Ok((number, job?)));
    let remaining = numbered.filter(|job| !matches!(job, Ok((number, _)) if *number <= done));

    let (evaluator, limits) = (Evaluator::new(&weights, Stage::Opening), &args.limits());
    let workers = teachers.into_iter().map(|mut teacher| {
        let mut searcher = Searcher::new(evaluator.clone());
        searcher.set_hash(HASH_MB)?;
        Ok(move |(number, job): (u64, Job)| {
            let game = job.sample(&mut searcher, limits, teacher.as_mut(), hash_pair(seed, number))?;
            Ok(samples_file::game_text(&game, seed, number))
        })
    });
    let workers = workers.collect::<Result<Vec<_>>>()?;
    let (progress, mut games, mut positions) = (Progress::new("games", args.games), done, 0);
    progress.resume_at(done);
    Pool::new(workers).stack_bytes(STACK_BYTES).in_order(remaining, |text: String| {
        (games, positions) = (games + 1, positions + text.lines().count() - 1);
        progress.advance(1);
        out.append(text)
    })?;
    drop(progress);
    if is_stdout {
        return Ok(());
    }
    outln!("{positions} positions added; {} holds {games} games", args.out.display())
}

impl Args {
    fn limits(&self) -> Limits {
        Limits {
            soft_nodes: Some(self.nodes),
            nodes: Some(self.nodes.saturating_mul(20)),
            sideline_every: self.sidelines,
            ..Limits::default()
        }
    }

    fn settings(&self, weights: &Weights, openings: &[Position], teacher: Option<&TeacherSpec>) -> Settings {
        let mut words = vec![format!("nodes={}", self.nodes)];
        words.extend(self.sidelines.map(|every| format!("sidelines={every}")));
        words.push(format!("weights={}", weights.digest()));
        if !openings.is_empty() {
            words.push(format!("openings={}", digest(openings.iter().map(Position::fen))));
        }
        words.extend(self.from.as_deref().map(|games| format!("from={}", file_word(games))));
        words.extend(teacher.into_iter().flat_map(teacher::settings));
        let is_plain_self_play = openings.is_empty() && self.from.is_none() && teacher.is_none();
        Settings { seed: self.seed, words: join_words(words), is_plain_self_play }
    }
}

/// The openings take turns.
fn game_to_play(openings: &[Position], index: usize) -> Job {
    let start = openings.get(index % openings.len().max(1)).cloned().unwrap_or_else(Position::startpos);
    Job::Play { start, is_new_opening: index < openings.len() }
}

/// The games of a file that have a result. It is an error if there is none.
fn finished_games(path: &Path) -> Result<impl Iterator<Item = Result<Job>>> {
    let replay = |pgn: PgnGame| Some(Job::Replay(pgn.game, pgn.result?));
    let mut games = PgnReader::open(path)?.filter_map(move |pgn| pgn.map(replay).transpose());
    let Some(first) = games.next().transpose()? else {
        return Err(Error::input(format!("{}: no finished game; give PGN with results", path.display())));
    };
    Ok([Ok(first)].into_iter().chain(games))
}

impl Job {
    fn sample(
        self,
        searcher: &mut Searcher,
        limits: &Limits,
        teacher: Option<&mut Teacher>,
        seed: u64,
    ) -> Result<SampledGame> {
        let game = match self {
            Self::Play { start, is_new_opening } => {
                self_play::play(searcher, limits, start, is_new_opening, &mut StdRng::seed_from_u64(seed))
            }
            Self::Replay(game, result) => {
                let needs_search = teacher.is_none() || limits.sideline_every.is_some();
                SampledGame {
                    samples: sampler::replay(searcher, needs_search.then_some(limits), &game),
                    result,
                }
            }
        };
        let Some(teacher) = teacher else { return Ok(game) };
        Ok(SampledGame { samples: sampler::teach(teacher, game.samples)?, ..game })
    }
}
