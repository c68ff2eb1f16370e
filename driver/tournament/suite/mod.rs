//! `suite`: testing players on the positions of EPD files.

mod comparison;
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
use crate::players::{Player, PlayerSpec, Seed, make_names_unique};
use output::{Answer, Run, Suite};
use problem::Problem;

/// Run test positions against any engine: best moves, moves to avoid, mates and STS points
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver suite wac.epd --engine 'lucena depth=8'
  lucena-driver suite sts.epd --engine 'cmd=stockfish st=0.1' --json
  lucena-driver suite wac.epd --engine cmd=./old --engine cmd=./new")]
pub struct Args {
    /// Files of positions with `bm`, `am`, `dm`, `ce +M3` or points in `c0`; - is stdin
    #[arg(required = true, value_name = "EPD")]
    files: Vec<PathBuf>,
    /// The player to test; with no limit, it gets one second a position. Repeat it to see where players differ
    #[arg(long, value_name = "PLAYER", default_value = "lucena")]
    engine: Vec<String>,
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
    let specs = args.engine.iter().map(|text| PlayerSpec::parse_with(text, "book=none"));
    let mut specs = specs.collect::<Result<Vec<_>>>()?;
    make_names_unique(&mut specs);
    let suites = args.files.iter().map(|path| read(path, args.chess960)).collect::<Result<Vec<_>>>()?;
    let problems: Vec<_> = suites.iter().flat_map(|suite| &suite.problems).collect();
    if problems.is_empty() {
        return Err(Error::input("no position to test; each needs `bm`, `am`, `dm` or points in `c0`"));
    }
    let start_all = || specs.iter().map(PlayerSpec::start).collect::<Result<Vec<_>>>();
    let first = start_all()?;
    for player in &first {
        problems.iter().try_for_each(|problem| player.check_opening(&Game::new(problem.position.clone())))?;
    }

    // All players answer a position before the next, so that they can be compared after Ctrl-C too.
    let players = [Some(first)].into_iter().chain((1..args.concurrency).map(|_| None));
    let workers = players.map(|mut kept| {
        move |problem: &Problem| {
            let players = kept.take().map_or_else(start_all, Ok)?;
            kept.insert(players)
                .iter_mut()
                .map(|player| ask(&mut **player, problem))
                .collect::<Result<Vec<_>>>()
        }
    });
    let mut runs: Vec<_> = specs.iter().map(|spec| Run { player: &spec.name, answers: Vec::new() }).collect();
    let progress = Progress::new("positions", Some(problems.len() as u64));
    let result = Pool::new(workers).in_order(problems.iter().copied().map(Ok), |answers| {
        if let [answer @ Answer { solved: false, .. }] = &answers[..]
            && !args.json
        {
            outln!("{}", output::miss(problems[runs[0].answers.len()], answer))?;
        }
        runs.iter_mut().zip(answers).for_each(|(run, answer)| run.answers.push(answer));
        progress.advance(1);
        progress.report(|| {
            let solved = runs.iter().map(|run| run.answers.iter().filter(|it| it.solved).count().to_string());
            format!("{} solved", solved.collect::<Vec<_>>().join(" and "))
        });
        signals::check()
    });
    drop(progress);
    let shown = match (&runs[..], args.json) {
        ([run], true) => outln!("{}", output::json(&suites, run)),
        ([run], false) => outln!("{}", output::text(&suites, run)),
        (_, true) => outln!("{}", comparison::json(&suites, &runs)),
        (_, false) => outln!("{}", comparison::text(&suites, &runs)),
    };
    result.and(shown)?;
    runs.iter().try_for_each(fail_on_forfeits)
}

fn fail_on_forfeits(Run { player, answers }: &Run) -> Result<()> {
    let (faults, positions) = (answers.iter().filter(|answer| answer.fault.is_some()).count(), answers.len());
    if are_too_many_forfeits(faults as u64, positions as u64) {
        return Err(Error::run(format!("{player} forfeited {faults} of {positions} positions")));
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
    let seed = Seed::new(Some(0), problem.line as u64);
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
