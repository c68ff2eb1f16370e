//! The `review` command: whole files of games, with an engine on each core.

use std::path::PathBuf;

use lucena::pgn::{PgnGame, PgnReader};
use lucena::support::files::Files;
use lucena::support::pool::Pool;
use lucena::support::{Error, Progress, Result};
use lucena::{Color, note, out};

use super::output::{Outputs, ReviewOutputArgs, ReviewedGame};
use super::report::GameReport;
use super::{Reviewer, human, puzzles, screen};
use crate::analysis::{Analyst, Calibration, GameStream, InputGame, RunSettings};
use crate::players::PlayerSpec;
use crate::tactics::{Jobs, PuzzleFormat, RatingModel};
use crate::terminal::board::Appearance;

/// Review games: each mistake, why it is one, and which mistakes a player repeats
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver review game.pgn
  lucena-driver review game.pgn --out annotated.pgn --html review.html
  lucena-driver review games.pgn --player Morphy --puzzles mine.csv")]
pub struct Args {
    /// Games; they may be compressed as .gz or .zst
    #[arg(required = true, value_name = "PGN")]
    games: Vec<PathBuf>,
    /// Review only this player's games, and end with their recurring mistakes and homework
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The player's rating, or without --player both players', for praise and for which mistakes come first
    /// [default: the game's WhiteElo and BlackElo, else 1500]
    #[arg(long, value_name = "N", value_parser = lucena::levels::elo_parser())]
    elo: Option<u32>,
    #[command(flatten)]
    outputs: ReviewOutputArgs,
    /// The UCI engine that scores the moves. Its nodes=, depth= or st= is the limit of the deep pass
    #[arg(long, value_name = "PLAYER", default_value = "lucena")]
    engine: PlayerSpec,
    /// Multiplies the engine's scores before they are judged: higher finds more mistakes [default: calibrated
    /// for Lucena, else 1]
    #[arg(long, value_name = "X", value_parser = Calibration::parse_scale)]
    scale: Option<f64>,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(args: Args) -> Result<()> {
    let player = args.player.as_deref();
    let mut files = Files::new(args.outputs.force);
    files.reads("a file of the games", &args.games)?;
    args.engine.declare_files(&mut files)?;
    let prepare = match args.outputs.out {
        Some(_) => |reader: PgnReader| reader.with_variations().with_source(),
        None => PgnReader::with_variations,
    };
    let mut games = GameStream::open(&args.games, player, prepare)?;
    let model = RatingModel::load(None)?;
    let workers = (0..games.workers(args.jobs.count())).map(|_| ReviewWorker::start(&args, &model));
    let workers = workers.collect::<Result<Vec<_>>>()?;
    let mut outputs = Outputs::open(&args.outputs, files, player, &args.settings(&workers)?)?;
    let progress = &Progress::new("games", games.total);
    let result = outputs.skip_finished(&mut games).and_then(|done| {
        progress.resume_at(done);
        let jobs = workers.into_iter().map(|mut worker| move |input| Ok((worker.review(&input)?, input)));
        Pool::new(jobs).in_order(&mut games, |(reviewed, input)| {
            outputs.add(&input, reviewed)?;
            progress.advance(1);
            progress.report(String::new);
            Ok(())
        })
    });
    if result.as_ref().is_err_and(|error| *error != Error::OutputClosed || outputs.can_resume()) {
        let advice = if outputs.can_resume() { "; add --resume to continue" } else { "" };
        note!("games reviewed: {}{advice}", progress.done());
    }
    let closed = outputs.close(&games, result.is_ok());
    result.and(closed)
}

/// Prints Lucena's review of one game, with the mistakes of `sides`.
pub fn show(pgn: &PgnGame, sides: &[Color], ideas: Option<&str>, appearance: Appearance) -> Result<()> {
    let mut lucena = Analyst::lucena_with_ideas(ideas)?;
    let moves = pgn.game.moves().len() as f64;
    let progress = Progress::new("moves", Some(moves as u64));
    let mut reviewer = Reviewer::new(&mut lucena);
    let mut review = reviewer.review(&pgn.game, &mut |share| {
        progress.advance(((share * moves) as u64).saturating_sub(progress.done()));
        Ok(())
    })?;
    reviewer.compare_with_people(&pgn.game, &mut review, human::ratings(&pgn.tags, None, sides))?;
    drop(progress);
    out!("{}", screen::game(&GameReport { number: 1, pgn, sides, review: &review }, appearance))
}

impl Args {
    fn settings(&self, workers: &[ReviewWorker]) -> Result<RunSettings> {
        let optional = [
            self.scale.map(|scale| format!(" --scale {scale}")),
            self.elo.map(|elo| format!(" --elo {elo}")),
            self.player.as_ref().map(|player| format!(" --player {player:?}")),
            self.outputs.html.as_ref().map(|path| format!(" --html {path:?}")),
            self.outputs.puzzles.as_ref().map(|path| format!(" --puzzles {path:?}")),
        ];
        let optional: String = optional.into_iter().flatten().collect();
        let explainer = workers.first().and_then(|worker| worker.explainer.as_ref());
        let of_explainer = explainer.map(|explainer| explainer.spec.file_words()).transpose()?;
        Ok(RunSettings {
            flags: format!("--engine {:?}{optional}", self.engine.settings()),
            files: format!("{} {}", self.engine.file_words()?, of_explainer.unwrap_or_default()),
        })
    }
}

/// One worker's engines.
struct ReviewWorker<'a> {
    engine: Analyst,
    /// Lucena, if `engine` cannot give reasons.
    explainer: Option<Analyst>,
    calibration: Calibration,
    elo: Option<u32>,
    puzzles: Option<PuzzleFormat>,
    model: &'a RatingModel,
}

impl<'a> ReviewWorker<'a> {
    fn start(args: &'a Args, model: &'a RatingModel) -> Result<Self> {
        let mut engine = Analyst::start(&args.engine)?;
        let (explainer, default) = match engine.gives_reasons() {
            true => (None, Calibration::LUCENA),
            false => (Some(Analyst::lucena()?), Calibration::LICHESS),
        };
        let calibration = Calibration { scale: args.scale.unwrap_or(default.scale), ..default };
        let puzzles = args.outputs.puzzles.as_deref().map(PuzzleFormat::of_file);
        Ok(Self { engine, explainer, calibration, elo: args.elo, puzzles, model })
    }

    /// `None` for a game that the engine cannot play.
    fn review(&mut self, input: &InputGame) -> Result<Option<ReviewedGame>> {
        let (game, mut is_retry) = (&input.pgn.game, false);
        input.analyse_with_retry(&mut self.engine, |engine| {
            if is_retry && let Some(explainer) = &mut self.explainer {
                *explainer = Analyst::start(&explainer.spec)?;
            }
            is_retry = true;
            let mut reviewer =
                Reviewer { engine, explainer: self.explainer.as_mut(), calibration: self.calibration };
            let mut review = reviewer.review(game, &mut |_| Ok(()))?;
            reviewer.compare_with_people(
                game,
                &mut review,
                human::ratings(&input.pgn.tags, self.elo, &input.sides),
            )?;
            let (mut puzzles, mut habit_themes) = (Vec::new(), Vec::new());
            if let Some(format) = self.puzzles {
                for (puzzle, themes) in puzzles::of_mistakes(engine, self.calibration, input, &review)? {
                    puzzles.push(format.write(&puzzle, &themes, &input.pgn.tags, self.model));
                    habit_themes.push(themes);
                }
            }
            Ok(ReviewedGame { review, puzzles, habit_themes })
        })
    }
}
