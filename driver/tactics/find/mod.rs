//! `tactics find`: finds puzzles in games.

mod criteria;
mod finder;
mod format;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use lucena::support::files::{Files, Force};
use lucena::support::pool::Pool;
use lucena::support::resume::{file_word, join_words};
use lucena::support::{Error, Progress, Result};
use lucena::{Move, note};

use super::Puzzle;
use super::batch::Jobs;
use super::rating::RatingModel;
use crate::analysis::{Analyst, Calibration, GameStream, InputGame, PendingOutput, RunSettings};
use crate::players::PlayerSpec;
use criteria::Criteria;
pub use finder::CLEAR_GAIN;
use finder::PuzzleFinder;
pub use format::{KeyedPuzzle, PuzzleFormat};

/// The limit of the deep pass, if the engine specifies none.
const DEFAULT_NODES: u64 = 500_000;

#[derive(Args)]
pub struct Find {
    /// Games; they may be compressed as .gz or .zst
    #[arg(required = true, value_name = "PGN")]
    games: Vec<PathBuf>,
    /// Write to this file, game by game, instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Continue an interrupted run
    #[arg(long, requires = "out")]
    resume: bool,
    #[command(flatten)]
    force: Force,
    /// [default: by the extension of --out, else csv]
    #[arg(long, ignore_case = true)]
    format: Option<PuzzleFormat>,
    /// Only the tactics that this player missed
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only puzzles in which the solver makes at least this many moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_moves: usize,
    /// Any UCI engine. Its nodes=, depth= or st= is the limit of the deep pass
    #[arg(long, value_name = "PLAYER", default_value = "lucena")]
    engine: PlayerSpec,
    /// Multiplies the engine's scores before they are judged: higher finds more, lower is stricter
    #[arg(long, value_name = "X", default_value_t = 3.0, value_parser = Calibration::parse_scale)]
    scale: f64,
    /// Moves every score this many centipawns towards 0 before it is scaled
    #[arg(long, value_name = "CP", default_value_t = 50, value_parser = clap::value_parser!(u16).range(..=1000))]
    margin: u16,
    /// Rate with this model instead of the shipped one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

impl Find {
    pub fn run(self) -> Result<()> {
        let model = RatingModel::load(self.model.as_deref())?;
        let mut files = Files::new(self.force);
        files.reads("a file of the games", &self.games)?;
        files.reads("--model", &self.model)?;
        self.engine.declare_files(&mut files)?;
        let output =
            PendingOutput::declare(&mut files, self.out.as_deref().unwrap_or(Path::new("-")), self.resume)?;
        let mut games = GameStream::open(&self.games, self.player.as_deref(), |reader| reader)?;
        let mut engine = self.engine.clone();
        if engine.limits.is_empty() {
            engine.limits.nodes = Some(DEFAULT_NODES);
        }
        let analysts = (0..games.workers(self.jobs.count())).map(|_| Analyst::start(&engine));
        let analysts = analysts.collect::<Result<Vec<_>>>()?;
        let mut output = output.open(&self.settings()?, &self.format().header())?;
        // A game's note in the journal lists the keys of its puzzles' positions.
        let mut positions = HashSet::new();
        let progress = Progress::new("games", games.total);
        progress.resume_at(output.skip_finished(&mut games, |_, note| {
            positions.extend(note.split(' ').filter_map(|key| u64::from_str_radix(key, 16).ok()));
            Ok(())
        })?);
        let (this, model) = (&self, &model);
        let worker = |mut analyst| move |input| Ok((this.find(&input, &mut analyst, model)?, input));
        let result = Pool::new(analysts.into_iter().map(worker)).in_order(games, |(found, input)| {
            let new = found.into_iter().filter(|(key, _)| positions.insert(*key));
            let (keys, text): (Vec<_>, String) = new.map(|(key, text)| (format!("{key:x}"), text)).unzip();
            output.add(&input, &keys.join(" "), &text)?;
            progress.advance(1);
            progress.set_message(format!("({} puzzles)", positions.len()));
            Ok(())
        });
        if result != Err(Error::OutputClosed) {
            let advice =
                if result.is_err() && output.can_resume() { "; add --resume to continue" } else { "" };
            note!("puzzles found: {}; games: {}{advice}", positions.len(), progress.done());
        }
        result.and_then(|()| output.finish(""))
    }

    fn format(&self) -> PuzzleFormat {
        self.format.or(self.out.as_deref().map(PuzzleFormat::of_file)).unwrap_or(PuzzleFormat::Csv)
    }

    fn settings(&self) -> Result<RunSettings> {
        let Self { engine, scale, margin, min_moves, .. } = self;
        let (engine, format) = (engine.settings(), format!("{:?}", self.format()).to_lowercase());
        let player = self.player.iter().map(|player| format!(" --player {player:?}"));
        let model = self.model.iter().map(|model| format!(" --model {model:?}"));
        let optional: String = player.chain(model).collect();
        let criteria = format!("--scale {scale} --margin {margin} --min-moves {min_moves}");
        let model = self.model.as_deref().map(|model| join_words([file_word(model)])).unwrap_or_default();
        Ok(RunSettings {
            flags: format!("--engine {engine:?} {criteria} --format {format}{optional}"),
            files: format!("{} {model}", self.engine.file_words()?),
        })
    }

    fn find(
        &self,
        input: &InputGame,
        analyst: &mut Analyst,
        model: &RatingModel,
    ) -> Result<Vec<KeyedPuzzle>> {
        let game = &input.pgn.game;
        let criteria =
            Criteria::new(Calibration { scale: self.scale, margin: self.margin, ..Calibration::LICHESS });
        let found = input.analyse_with_retry(analyst, |analyst| {
            PuzzleFinder { analyst, criteria }.puzzles_in(game, &input.sides)
        })?;
        let is_wanted = |(ply, puzzle): &(usize, Puzzle)| {
            let matches_player = self.player.is_none() || was_missed(puzzle, &game.moves()[ply + 1..]);
            matches_player && puzzle.length() >= self.min_moves
        };
        let write = |(_, puzzle)| self.format().write(&puzzle, &[], &input.pgn.tags, model);
        Ok(found.into_iter().flatten().filter(is_wanted).map(write).collect())
    }
}

/// Whether the solver was the first to deviate from the solution in the game, other than by another mate.
fn was_missed(puzzle: &Puzzle, played: &[Move]) -> bool {
    let deviation = puzzle.solution().iter().zip(played).position(|(right, played)| right != played);
    deviation.is_some_and(|ply| {
        ply % 2 == 0 && !puzzle.solver_move(ply / 2).before.after(played[ply]).is_checkmate()
    })
}
