//! The match runner: it plays the games that an [`Organizer`] schedules, several at once.

pub mod adjudication;
mod affinity;
mod args;
mod details;
pub mod kinds;
mod openings;
mod tablebases;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lucena::note;
use lucena::support::pool::{self, Dispatcher, Pool};
use lucena::support::{Error, Result};

use crate::expect::{signals, traffic};
use crate::players::PlayerSpec;
use adjudication::MatchRules;
pub use affinity::CoreList;
pub use args::{GameArgs, MAX_GAMES, MAX_PLAYERS, MAX_WORKERS};
pub use details::{MoveDetail, seconds};
pub use openings::{OpeningFile, OpeningFormat, Openings, derive_seed};
pub use tablebases::Tablebases;
pub use worker::{FinishedGame, GameWorker};

/// Later warnings are only counted and logged.
const MAX_WARNINGS_SHOWN: u64 = 20;

/// The conditions under which the games are played.
pub struct MatchConfig {
    pub players: Vec<PlayerSpec>,
    pub openings: Openings,
    pub rules: Box<dyn MatchRules>,
    pub tablebases: Option<Tablebases>,
    pub seed: u64,
    pub concurrency: usize,
    /// How long a worker waits between games.
    pub pause: Duration,
    /// Whether the first warning or forfeit ends the run.
    pub is_strict: bool,
    /// The cores to which each worker is pinned, if any are.
    pub cores: Option<Vec<Vec<usize>>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScheduledGame {
    /// From 1.
    pub number: u64,
    /// From 0.
    pub round: u64,
    /// An index into the openings, which wraps around.
    pub opening: u64,
    /// White and Black.
    pub players: [usize; 2],
    /// The engine options to set for White and for Black before the game.
    pub options: [Vec<(String, String)>; 2],
}

/// Chooses the next game, and receives finished games in the order in which they end.
pub trait Organizer {
    /// It is asked again after every game, so `None` is final only once no game is running.
    fn next_game(&mut self) -> Option<ScheduledGame>;

    fn game_finished(&mut self, game: &FinishedGame) -> Result<()>;

    /// Called after every game, and a few times a second between them.
    fn tick(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Plays until the organizer has no more games, or `stop` is set. `first` is from [`GameWorker::start`].
pub fn run(first: GameWorker, organizer: &mut impl Organizer, stop: &AtomicBool) -> Result<()> {
    let config = first.config;
    let timed = |spec: &PlayerSpec| {
        spec.limits.control.is_some_and(|control| control.nodes_per_ms.is_none())
            || spec.limits.movetime.is_some()
    };
    let engines = config.concurrency * if config.players.iter().any(|spec| spec.ponders) { 2 } else { 1 };
    let cores = pool::cores();
    if engines > cores && config.players.iter().any(timed) {
        note!("warning: {engines} programs that think at once on {cores} cores will distort the clocks");
    }
    let others: Vec<_> = (1..config.concurrency).map(|index| first.sibling(index)).collect();
    let workers = [first].into_iter().chain(others);
    let mut runner = MatchRunner { config, organizer, stop, stop_announced: false, warnings: 0 };
    let pool = Pool::new(workers.map(|mut worker| move |job, abort: &_| worker.play(job, abort)));
    pool.run(&mut runner).and(traffic::finish())
}

struct MatchRunner<'a, O> {
    config: &'a MatchConfig,
    organizer: &'a mut O,
    stop: &'a AtomicBool,
    stop_announced: bool,
    warnings: u64,
}

impl<O: Organizer> Dispatcher for MatchRunner<'_, O> {
    type Job = ScheduledGame;
    type Done = FinishedGame;

    fn next_job(&mut self) -> Option<ScheduledGame> {
        if self.stop.load(Ordering::Relaxed) { None } else { self.organizer.next_game() }
    }

    fn take(&mut self, game: FinishedGame) -> Result<()> {
        let number = game.scheduled.number;
        for text in game.warnings() {
            self.warnings += 1;
            if self.warnings <= MAX_WARNINGS_SHOWN {
                note!("warning: game {number}: {text}");
            } else if self.warnings == MAX_WARNINGS_SHOWN + 1 {
                note!("Further warnings are counted but not shown.");
            }
        }
        self.organizer.game_finished(&game)?;
        if self.config.is_strict && game.warnings().next().is_some() {
            return Err(Error::run(format!("game {number} gave a warning, which ends a strict match")));
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        signals::check()?;
        if self.stop.load(Ordering::Relaxed) && !std::mem::replace(&mut self.stop_announced, true) {
            note!("Stopping once the running games have ended.");
        }
        self.config
            .tablebases
            .iter()
            .flat_map(Tablebases::take_warnings)
            .for_each(|warning| note!("warning: {warning}"));
        self.organizer.tick()
    }
}
