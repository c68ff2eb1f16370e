//! `tactics find`: the puzzles that were in some games.

mod format;
mod hunt;
mod standard;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use lucena::support::pool::Pool;
use lucena::support::{Error, Progress, Result};
use lucena::{Move, note};

use super::Puzzle;
use super::batch::Jobs;
use super::rating::Model;
use crate::analysis::{Analyst, Curve, Games, Source, Store};
use crate::players::PlayerSpec;
pub use format::Format;
use hunt::Hunt;
use standard::Standard;

/// For the deep pass, where the engine is given no limit.
const DEFAULT_NODES: u64 = 500_000;

#[derive(Args)]
pub struct Find {
    /// Games; they may be compressed as .gz or .zst
    #[arg(required = true, value_name = "PGN")]
    games: Vec<PathBuf>,
    /// Write to this file, game by game, instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on with a file whose run was interrupted
    #[arg(long, requires = "out")]
    resume: bool,
    /// [default: by the extension of --out, else csv]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Keep to the chances that this player had and missed
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Keep to puzzles in which the solver makes at least this many moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_moves: usize,
    /// Any UCI engine. Its nodes=, depth= or st= is the limit of the deep pass
    #[arg(long, value_name = "PLAYER", default_value = "lucena")]
    engine: PlayerSpec,
    /// Multiplies the engine's scores before they are judged: higher finds more, lower is stricter
    #[arg(long, value_name = "X", default_value_t = 3.0, value_parser = Curve::parse_scale)]
    scale: f64,
    /// Centipawns taken off the size of every score before it is scaled
    #[arg(long, value_name = "CP", default_value_t = 50, value_parser = clap::value_parser!(u16).range(..=1000))]
    margin: u16,
    /// Rate with this model instead of the shipped one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

/// Each puzzle's text, after the key of its position.
type Harvest = Vec<(u64, String)>;

impl Find {
    pub fn run(self) -> Result<()> {
        let model = Model::load(self.model.as_deref())?;
        let mut games = Games::open(&self.games, self.player.as_deref(), |reader| reader)?;
        let mut engine = self.engine.clone();
        if engine.limits.is_empty() {
            engine.limits.nodes = Some(DEFAULT_NODES);
        }
        let analysts = (0..games.workers(self.jobs.count())).map(|_| Analyst::start(&engine));
        let analysts = analysts.collect::<Result<Vec<_>>>()?;
        let path = self.out.as_deref().unwrap_or(Path::new("-"));
        let mut store = Store::open(path, self.resume, &self.settings(), &self.format().header())?;
        // A game's note holds the keys of the positions that it gave.
        let mut positions = HashSet::new();
        let progress = Progress::new("games", games.total);
        progress.resume_at(store.catch_up(&mut games, |_, note| {
            positions.extend(note.split(' ').filter_map(|key| u64::from_str_radix(key, 16).ok()));
            Ok(())
        })?);
        let (this, model) = (&self, &model);
        let worker = |mut analyst| move |source| Ok((this.harvest(&source, &mut analyst, model)?, source));
        let result = Pool::new(analysts.into_iter().map(worker)).in_order(games, |(harvest, source)| {
            let new = harvest.into_iter().filter(|(key, _)| positions.insert(*key));
            let (keys, text): (Vec<_>, String) = new.map(|(key, text)| (format!("{key:x}"), text)).unzip();
            store.add(&source, &keys.join(" "), &text)?;
            progress.advance(1);
            progress.set_message(format!("({} puzzles)", positions.len()));
            Ok(())
        });
        if result != Err(Error::OutputClosed) {
            let mend = if result.is_err() && store.can_resume() { "; add --resume to go on" } else { "" };
            note!("puzzles found: {}; games: {}{mend}", positions.len(), progress.done());
        }
        result.and_then(|()| store.finish())
    }

    fn format(&self) -> Format {
        self.format.unwrap_or(Format::of_file(self.out.as_deref()))
    }

    /// All that bears on the output, in one line.
    fn settings(&self) -> String {
        let Self { engine, scale, margin, min_moves, .. } = self;
        let (engine, format) = (engine.settings(), format!("{:?}", self.format()).to_lowercase());
        let player = self.player.iter().map(|player| format!(" --player {player:?}"));
        let model = self.model.iter().map(|model| format!(" --model {model:?}"));
        let optional: String = player.chain(model).collect();
        let tests = format!("--scale {scale} --margin {margin} --min-moves {min_moves}");
        format!("--engine {engine:?} {tests} --format {format}{optional}")
    }

    fn harvest(&self, source: &Source, analyst: &mut Analyst, model: &Model) -> Result<Harvest> {
        let game = &source.pgn.game;
        let standard = Standard::new(Curve { scale: self.scale, margin: self.margin, ..Curve::LICHESS });
        let found =
            source.study(analyst, |analyst| Hunt { analyst, standard }.puzzles_in(game, &source.sides))?;
        let is_wanted = |(ply, puzzle): &(usize, Puzzle)| {
            let is_theirs = self.player.is_none() || was_missed(puzzle, &game.moves()[ply + 1..]);
            is_theirs && puzzle.length() >= self.min_moves
        };
        let write = |(_, puzzle): (usize, Puzzle)| {
            (puzzle.position().key(), self.format().write(&puzzle, &source.pgn.tags, model))
        };
        Ok(found.into_iter().flatten().filter(is_wanted).map(write).collect())
    }
}

/// Whether it was the solver who left the solution first, and not for another mate.
fn was_missed(puzzle: &Puzzle, played: &[Move]) -> bool {
    let departure = puzzle.solution().iter().zip(played).position(|(right, played)| right != played);
    departure.is_some_and(|ply| {
        ply % 2 == 0 && !puzzle.solver_move(ply / 2).before.after(played[ply]).is_checkmate()
    })
}
