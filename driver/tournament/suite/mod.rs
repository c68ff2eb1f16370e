//! `suite`: testing a player on the positions of EPD files.

mod output;
mod problem;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;
use lucena::epd::EpdReader;
use lucena::support::pool::Pool;
use lucena::support::{Error, Progress, Result};
use lucena::{Game, note, outln};

use super::results::are_too_many_forfeits;
use super::runner::MAX_WORKERS;
use crate::expect::signals;
use crate::game::{Clocks, Referee};
use crate::players::{Player, PlayerSpec, Seed};
use output::{Answer, Suite};
use problem::Problem;

/// Run test positions against any engine: best moves, moves to avoid, mates and STS points
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver suite wac.epd --engine 'lucena depth=8'
  lucena-driver suite sts.epd --engine 'cmd=stockfish st=0.1' --json")]
pub struct Args {
    /// Files of positions with `bm`, `am`, `dm`, `ce +M3` or points in `c0`; - is stdin
    #[arg(required = true, value_name = "EPD")]
    files: Vec<PathBuf>,
    /// The player to test; with no limit, it gets one second a position
    #[arg(long, value_name = "PLAYER", default_value = "lucena")]
    engine: String,
    /// Try this many positions at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_WORKERS))]
    concurrency: u16,
    /// Read the positions as Chess960
    #[arg(long)]
    chess960: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let spec = &PlayerSpec::parse_with(&args.engine, "book=none")?;
    let suites = args.files.iter().map(|path| read(path, args.chess960)).collect::<Result<Vec<_>>>()?;
    let problems: Vec<_> = suites.iter().flat_map(|suite| &suite.problems).collect();
    if problems.is_empty() {
        return Err(Error::input("no position to test; each needs `bm`, `am`, `dm` or points in `c0`"));
    }
    let first = spec.start()?;
    problems.iter().try_for_each(|problem| first.check_opening(&Game::new(problem.position.clone())))?;

    let players = [Some(first)].into_iter().chain((1..args.concurrency).map(|_| None));
    let workers = players.map(|mut kept| {
        move |problem: &Problem| {
            let player = kept.take().map_or_else(|| spec.start(), Ok)?;
            ask(&mut **kept.insert(player), problem)
        }
    });
    let (mut answers, mut solved) = (Vec::new(), 0);
    let progress = Progress::new("positions", Some(problems.len() as u64));
    let result = Pool::new(workers).in_order(problems.iter().copied().map(Ok), |answer| {
        if !args.json && !answer.solved {
            outln!("{}", output::miss(problems[answers.len()], &answer))?;
        }
        solved += usize::from(answer.solved);
        answers.push(answer);
        progress.advance(1);
        progress.report(|| format!("{solved} solved"));
        signals::check()
    });
    drop(progress);
    let shown = match args.json {
        true => outln!("{}", output::json(&spec.name, &suites, &answers)),
        false => outln!("{}", output::text(&spec.name, &suites, &answers)),
    };
    result.and(shown)?;
    let (faults, positions) = (answers.iter().filter(|answer| answer.fault.is_some()).count(), answers.len());
    if are_too_many_forfeits(faults as u64, positions as u64) {
        return Err(Error::run(format!("{} forfeited {faults} of {positions} positions", spec.name)));
    }
    Ok(())
}

fn read(path: &Path, chess960: bool) -> Result<Suite> {
    let mut reader = EpdReader::open(path)?.chess960(chess960);
    let (mut problems, mut unusable) = (Vec::new(), Vec::new());
    while let Some(epd) = reader.next().transpose()? {
        let line = epd.line;
        match Problem::read(epd) {
            Ok(Some(problem)) => problems.push(problem),
            Ok(None) => unusable.push(line),
            Err(cause) => reader.reject(line, cause),
        }
    }
    if let Some(&first) = unusable.first() {
        let count = unusable.len();
        let cause = format!("no best move, move to avoid or mate is given; {count} such positions skipped");
        note!("warning: {}", Error::at(reader.name(), first, cause));
    }
    Ok(Suite { name: reader.name().into(), problems, skipped: reader.skipped() + unusable.len() })
}

/// Plays one move of a new game, so that clocks and forfeits are handled as in a match.
fn ask(player: &mut dyn Player, problem: &Problem) -> Result<Answer> {
    let seed = Seed { run: Some(0), game: problem.line as u64 };
    let sheet = Referee::one_move(Game::new(problem.position.clone()), player, Some(seed), Clocks::Own)?;
    let (mv, record) = (sheet.game.moves().first().copied(), sheet.records.first());
    let search = record.and_then(|record| record.search).unwrap_or_default();
    Ok(Answer {
        mv,
        search,
        time: record.map_or(Duration::ZERO, |record| record.time),
        fault: sheet.fault.and_then(|fault| fault.lines().next().map(str::to_owned)),
        solved: mv.is_some_and(|mv| problem.is_solved_by(mv, search.score)),
    })
}
