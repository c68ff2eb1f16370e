//! The `review` command: whole files of games, with an engine on each core.

use std::path::{Path, PathBuf};

use lucena::pgn::{PgnGame, PgnReader};
use lucena::support::pool::Pool;
use lucena::support::{Error, Progress, Result};
use lucena::{Color, note, out};

use super::output::{Finding, Outputs, Targets};
use super::report::Report;
use super::{Reviewer, puzzles, screen};
use crate::analysis::{Analyst, Curve, Games, Source};
use crate::players::PlayerSpec;
use crate::tactics::{Format, Jobs, Model};
use crate::terminal::board::Look;

/// Review games: each mistake, why it is one, and what a player keeps getting wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver review game.pgn
  lucena-driver review game.pgn --out annotated.pgn --html review.html
  lucena-driver review games.pgn --player Morphy --puzzles mine.csv")]
pub struct Args {
    /// Games; they may be compressed as .gz or .zst
    #[arg(required = true, value_name = "PGN")]
    games: Vec<PathBuf>,
    /// Keep to this player's games, and say what recurs in their mistakes
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    targets: Targets,
    /// The UCI engine that judges. Its nodes=, depth= or st= is the limit of the deep pass
    #[arg(long, value_name = "PLAYER", default_value = "lucena")]
    engine: PlayerSpec,
    /// Multiplies the engine's scores before they are judged: higher finds more mistakes [default: calibrated
    /// for Lucena, else 1]
    #[arg(long, value_name = "X", value_parser = Curve::parse_scale)]
    scale: Option<f64>,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(args: Args) -> Result<()> {
    let player = args.player.as_deref();
    let mut games = Games::open(&args.games, player, PgnReader::with_variations)?;
    let model = Model::load(None)?;
    let benches = (0..games.workers(args.jobs.count())).map(|_| Bench::start(&args, &model));
    let benches = benches.collect::<Result<Vec<_>>>()?;
    let mut outputs = Outputs::open(&args.targets, player, &args.settings())?;
    let progress = &Progress::new("games", games.total);
    let result = outputs.catch_up(&mut games).and_then(|done| {
        progress.resume_at(done);
        let workers = benches.into_iter().map(|mut bench| move |source| Ok((bench.study(&source)?, source)));
        Pool::new(workers).in_order(games, |(finding, source)| {
            outputs.add(&source, finding)?;
            progress.advance(1);
            progress.report(String::new);
            Ok(())
        })
    });
    if result.as_ref().is_err_and(|error| *error != Error::OutputClosed || outputs.can_resume()) {
        let mend = if outputs.can_resume() { "; add --resume to go on" } else { "" };
        note!("games reviewed: {}{mend}", progress.done());
    }
    let closed = outputs.close(result.is_ok());
    result.and(closed)
}

/// Prints Lucena's review of one game, with the mistakes of `sides`.
pub fn show(pgn: &PgnGame, sides: &[Color], look: Look) -> Result<()> {
    let mut lucena = Analyst::start(&PlayerSpec::parse("lucena")?)?;
    let moves = pgn.game.moves().len() as f64;
    let progress = Progress::new("moves", Some(moves as u64));
    let review = Reviewer::new(&mut lucena).review(&pgn.game, &mut |share| {
        progress.advance(((share * moves) as u64).saturating_sub(progress.done()));
        Ok(())
    })?;
    drop(progress);
    out!("{}", screen::game(&Report { number: 1, pgn, sides, review: &review }, look))
}

impl Args {
    /// All that bears on the output, in one line.
    fn settings(&self) -> String {
        let optional = [
            self.scale.map(|scale| format!(" --scale {scale}")),
            self.player.as_ref().map(|player| format!(" --player {player:?}")),
            self.targets.html.as_ref().map(|path| format!(" --html {path:?}")),
            self.targets.puzzles.as_ref().map(|path| format!(" --puzzles {path:?}")),
        ];
        format!("--engine {:?}", self.engine.settings()) + &optional.into_iter().flatten().collect::<String>()
    }
}

/// One worker's engines.
struct Bench<'a> {
    judge: Analyst,
    /// Where the judge gives no reasons.
    coach: Option<Analyst>,
    curve: Curve,
    puzzles: Option<&'a Path>,
    model: &'a Model,
}

impl<'a> Bench<'a> {
    fn start(args: &'a Args, model: &'a Model) -> Result<Self> {
        let mut judge = Analyst::start(&args.engine)?;
        let (coach, usual) = match judge.gives_reasons() {
            true => (None, Curve::LUCENA),
            false => (Some(Analyst::start(&PlayerSpec::parse("lucena")?)?), Curve::LICHESS),
        };
        let curve = Curve { scale: args.scale.unwrap_or(usual.scale), ..usual };
        Ok(Self { judge, coach, curve, puzzles: args.targets.puzzles.as_deref(), model })
    }

    /// `None` for a game that the judge cannot play.
    fn study(&mut self, source: &Source) -> Result<Option<Finding>> {
        let (game, mut has_failed) = (&source.pgn.game, false);
        source.study(&mut self.judge, |judge| {
            if let Some(coach) = self.coach.as_mut().filter(|_| has_failed) {
                *coach = Analyst::start(coach.spec())?;
            }
            has_failed = true;
            let mut reviewer = Reviewer { judge, coach: self.coach.as_mut(), curve: self.curve };
            let review = reviewer.review(game, &mut |_| Ok(()))?;
            let mut puzzles = Vec::new();
            if let Some(path) = self.puzzles {
                for puzzle in puzzles::of_mistakes(judge, self.curve, source, &review)? {
                    let text = Format::of_file(Some(path)).write(&puzzle, &source.pgn.tags, self.model);
                    puzzles.push((puzzle.position().key(), text));
                }
            }
            Ok(Finding { review, puzzles })
        })
    }
}
