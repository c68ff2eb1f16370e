//! `suite`: a player sits the test positions of EPD files.

mod marks;
mod problem;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::value_parser;
use lucena::epd::EpdReader;
use lucena::support::{Error, Result};
use lucena::{Game, note, outln};

use super::pool::{self, Dispatcher, MOST_WORKERS};
use super::progress::Progress;
use crate::game::Referee;
use crate::players::{Player, PlayerSpec, Seed};
use marks::{Answer, Paper};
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
    /// Who is tested; with no limit, it has a second for each position
    #[arg(long, value_name = "PLAYER", default_value = "lucena")]
    engine: String,
    /// Try this many positions at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MOST_WORKERS))]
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
    let papers = args.files.iter().map(|path| read(path, args.chess960)).collect::<Result<Vec<_>>>()?;
    let problems: Vec<_> = papers.iter().flat_map(|paper| &paper.problems).collect();
    if problems.is_empty() {
        return Err(Error::input(
            "there is no position to try; each needs `bm`, `am`, `dm` or points in `c0`",
        ));
    }
    let first = spec.start()?;
    problems.iter().try_for_each(|problem| first.check_opening(&Game::new(problem.position.clone())))?;

    let players = [Some(first)].into_iter().chain((1..args.concurrency).map(|_| None));
    let workers = players.map(|mut kept| {
        move |(index, problem): (usize, &Problem), _: &_| {
            let player = kept.take().map_or_else(|| spec.start(), Ok)?;
            Ok((index, ask(&mut **kept.insert(player), problem)?))
        }
    });
    let mut sitting = Sitting {
        answers: problems.iter().map(|_| None).collect(),
        progress: Progress::new(Some(problems.len() as u64), 0),
        problems,
        asked: 0,
        marked: 0,
        solved: 0,
        lists_misses: !args.json,
    };
    let sat = pool::run(&mut sitting, workers);
    drop(sitting.progress);
    let answers: Vec<_> = sitting.answers.into_iter().map_while(|answer| answer).collect();
    let shown = match args.json {
        true => outln!("{}", marks::json(&spec.name, &papers, &answers)),
        false => outln!("{}", marks::text(&spec.name, &papers, &answers)),
    };
    sat.and(shown)
}

fn read(path: &Path, chess960: bool) -> Result<Paper> {
    let mut reader = EpdReader::open(path)?.chess960(chess960);
    let (mut problems, mut taskless) = (Vec::new(), Vec::new());
    while let Some(epd) = reader.next().transpose()? {
        let line = epd.line;
        match Problem::read(epd) {
            Ok(Some(problem)) => problems.push(problem),
            Ok(None) => taskless.push(line),
            Err(cause) => reader.reject(line, cause),
        }
    }
    if let Some(&first) = taskless.first() {
        let cause = format!(
            "no best move, move to avoid or mate is given; {} such positions skipped",
            taskless.len()
        );
        note!("warning: {}", Error::at(reader.name(), first, cause));
    }
    Ok(Paper { name: reader.name().into(), problems, skipped: reader.skipped() + taskless.len() })
}

/// One turn of a new game, so that clocks and faults are judged as in a match.
fn ask(player: &mut dyn Player, problem: &Problem) -> Result<Answer> {
    let mut referee = Referee::new(Game::new(problem.position.clone()), None);
    referee.alone(player, |referee, sides| {
        referee.seat(sides, Seed { run: Some(0), game: problem.line as u64 })
    })?;
    if referee.record.outcome.is_none() {
        referee.alone(player, |referee, sides| referee.turn(sides, &mut ()))?;
    }
    let record = referee.record;
    let (mv, note) = (record.game.moves().first().copied(), record.notes.first());
    let thought = note.and_then(|note| note.thought).unwrap_or_default();
    Ok(Answer {
        mv,
        thought,
        time: note.map_or(Duration::ZERO, |note| note.time),
        fault: record.fault.and_then(|fault| fault.lines().next().map(str::to_owned)),
        solved: mv.is_some_and(|mv| problem.is_solved_by(mv, thought.score)),
    })
}

struct Sitting<'a> {
    problems: Vec<&'a Problem>,
    answers: Vec<Option<Answer>>,
    asked: usize,
    /// Answers are marked in the order of the files, in whatever order they come.
    marked: usize,
    solved: usize,
    lists_misses: bool,
    progress: Progress,
}

impl<'a> Dispatcher for Sitting<'a> {
    type Job = (usize, &'a Problem);
    type Done = (usize, Answer);

    fn next_job(&mut self) -> Option<Self::Job> {
        let job = (self.asked, *self.problems.get(self.asked)?);
        self.asked += 1;
        Some(job)
    }

    fn take(&mut self, (index, answer): Self::Done) -> Result<()> {
        self.answers[index] = Some(answer);
        while let Some(Some(answer)) = self.answers.get(self.marked) {
            if self.lists_misses && !answer.solved {
                self.progress.above(|| outln!("{}", marks::miss(self.problems[self.marked], answer)))?;
            }
            self.solved += usize::from(answer.solved);
            self.marked += 1;
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        self.progress.update(self.marked as u64, || format!("{} solved", self.solved));
        Ok(())
    }
}
