//! `tactics find`: the puzzles that were in some games.

mod analyst;
mod chances;
mod format;
mod games;
mod hunt;
mod store;

use std::collections::HashSet;
use std::fs;
use std::iter;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
use lucena::support::{Error, Result, files};
use lucena::{Move, note};

use super::Puzzle;
use super::batch::{Jobs, progress, set_total};
use super::in_order::in_order;
use super::rating::Model;
use crate::players::PlayerSpec;
use analyst::Analyst;
use chances::Standard;
use format::Format;
use games::{Games, Source};
use hunt::Hunt;
use store::Store;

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
    #[arg(long, value_name = "X", default_value_t = 2.5, value_parser = parse_scale)]
    scale: f64,
    /// Centipawns taken off the size of every score before it is scaled
    #[arg(long, value_name = "CP", default_value_t = 80, value_parser = clap::value_parser!(u16).range(..=1000))]
    margin: u16,
    /// Rate with this model instead of the shipped one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

fn parse_scale(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|scale| (0.1..=10.0).contains(scale))
        .ok_or("write a number from 0.1 to 10".into())
}

/// What came of one game.
struct Harvest {
    game_key: u64,
    /// Each puzzle's text, after the key of its position.
    puzzles: Vec<(u64, String)>,
}

impl Find {
    pub fn run(self) -> Result<()> {
        let model = Model::load(self.model.as_deref())?;
        let bar = progress("games");
        let mut games = Games::open(&self.games, self.player.as_deref(), &bar)?;
        if !bar.is_hidden()
            && let Some(total) = games.total()
        {
            set_total(&bar, total, "games");
        }
        let Some(first) = games.next().transpose()? else { return Err(games.why_none(&self.games)) };
        let mut games = iter::once(Ok(first)).chain(games);
        let analysts =
            (0..self.jobs.count()).map(|_| Analyst::start(&self.engine)).collect::<Result<Vec<_>>>()?;
        let mut positions = HashSet::new();
        let mut store = self.open_store(&mut games, &mut positions, &bar)?;
        let (this, model, bar) = (&self, &model, &bar);
        let worker = |mut analyst| move |source| this.harvest(&source, &mut analyst, model, bar);
        let result = in_order(games, analysts.into_iter().map(worker).collect(), |mut harvest: Harvest| {
            harvest.puzzles.retain(|(key, _)| positions.insert(*key));
            let text: String = harvest.puzzles.iter().map(|(_, text)| text.as_str()).collect();
            match &mut store {
                Some(store) => store.add(&harvest.note(), &text)?,
                None => bar.suspend(|| self.print(&text))?,
            }
            bar.inc(1);
            bar.set_message(format!("({} puzzles)", positions.len()));
            Ok(())
        });
        bar.finish_and_clear();
        if result != Err(Error::OutputClosed) {
            let mend = if result.is_err() && store.is_some() { "; add --resume to go on" } else { "" };
            note!("puzzles found: {}; games: {}{mend}", positions.len(), bar.position());
        }
        result.and_then(|()| store.map_or(Ok(()), Store::finish))
    }

    fn format(&self) -> Format {
        self.format.unwrap_or(Format::of_file(self.out.as_deref()))
    }

    /// Writes to an output that has no store: standard output, a device or a pipe.
    fn print(&self, text: &str) -> Result<()> {
        files::replace(self.out.as_deref().unwrap_or(Path::new("-")), text)
    }

    /// Begins the output, or takes it up again: then it passes over the games that are done, and notes the
    /// positions that they gave.
    fn open_store(
        &self,
        games: &mut impl Iterator<Item = Result<Source>>,
        positions: &mut HashSet<u64>,
        bar: &ProgressBar,
    ) -> Result<Option<Store>> {
        let is_file =
            |path: &&Path| *path != Path::new("-") && fs::metadata(path).ok().is_none_or(|it| it.is_file());
        let Some(path) = self.out.as_deref().filter(is_file) else {
            return bar.suspend(|| self.print(&self.format().header())).map(|()| None);
        };
        let (store, notes) = Store::open(path, self.resume, &self.settings(), &self.format().header())?;
        for note in notes {
            let mut keys = note.split(' ').filter_map(|key| u64::from_str_radix(key, 16).ok());
            if games.next().transpose()?.map(|game| game.key()) != keys.next() {
                let (path, number) = (path.display(), bar.position() + 1);
                return Err(Error::input(format!(
                    "{path} was begun with other games: game {number} differs"
                )));
            }
            positions.extend(keys);
            bar.inc(1);
        }
        bar.reset_eta();
        Ok(Some(store))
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

    fn harvest(
        &self,
        source: &Source,
        analyst: &mut Analyst,
        model: &Model,
        bar: &ProgressBar,
    ) -> Result<Harvest> {
        let (game, place) = (&source.pgn.game, format!("{}: line {}", source.file, source.pgn.line));
        let mut harvest = Harvest { game_key: source.key(), puzzles: Vec::new() };
        if !analyst.can_analyse(game.start()) {
            bar.suspend(|| {
                note!("warning: {place}: game skipped: {} does not play Chess960", self.engine.name)
            });
            return Ok(harvest);
        }
        let standard = Standard::new(self.scale, self.margin);
        let hunt = |analyst: &mut Analyst| Hunt { analyst, standard }.puzzles_in(game, &source.solvers);
        let found = match hunt(analyst) {
            Err(Error::Run(cause)) => {
                bar.suspend(|| note!("warning: {place}: starting the engine again: {cause}"));
                *analyst = Analyst::start(&self.engine)?;
                hunt(analyst)
            }
            other => other,
        };
        let found = found.map_err(|error| match error {
            Error::Run(cause) => Error::run(format!("{place}: {cause}")),
            other => other,
        })?;
        for (ply, puzzle) in found {
            let is_wanted = self.player.is_none() || was_missed(&puzzle, &game.moves()[ply + 1..]);
            if is_wanted && puzzle.length() >= self.min_moves {
                let text = self.format().write(&puzzle, &source.pgn.tags, model);
                harvest.puzzles.push((puzzle.position().key(), text));
            }
        }
        Ok(harvest)
    }
}

impl Harvest {
    /// For the journal: the game's key, then its positions'.
    fn note(&self) -> String {
        let keys = iter::once(self.game_key).chain(self.puzzles.iter().map(|(key, _)| *key));
        keys.map(|key| format!("{key:x}")).collect::<Vec<_>>().join(" ")
    }
}

/// Whether it was the solver who left the solution first, and not for another mate.
fn was_missed(puzzle: &Puzzle, played: &[Move]) -> bool {
    let departure = puzzle.solution().iter().zip(played).position(|(right, played)| right != played);
    departure.is_some_and(|ply| {
        ply % 2 == 0 && !puzzle.solver_move(ply / 2).before.after(played[ply]).is_checkmate()
    })
}
