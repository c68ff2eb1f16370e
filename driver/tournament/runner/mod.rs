//! The one match runner: it plays the games that an [`Organizer`] asks for, several at once.

pub mod adjudication;
mod args;
mod details;
mod openings;
mod worker;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lucena::note;
use lucena::support::pool::{self, Dispatcher, Pool};
use lucena::support::{Error, Result};

use crate::expect::{signals, traffic};
use crate::players::{PlayerSpec, WarningKind};
use adjudication::Adjudication;
pub use args::{GameArgs, MOST_GAMES, MOST_PLAYERS, MOST_WORKERS};
pub use details::{MoveDetail, seconds};
pub use openings::{OpeningFormat, Openings, derive_seed};
pub use worker::{GameWorker, Played};

/// Later ones are counted, and are in the log.
const MOST_WARNINGS_SHOWN: u64 = 20;

/// The conditions under which the games are played.
pub struct Plan {
    pub players: Vec<PlayerSpec>,
    pub openings: Openings,
    pub max_moves: Option<u32>,
    pub adjudication: Adjudication,
    pub seed: u64,
    pub concurrency: usize,
    /// Between two games of a worker.
    pub pause: Duration,
    /// Whether the first warning or forfeit ends the run.
    pub is_strict: bool,
    pub unchecked: &'static [WarningKind],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fixture {
    /// From 1.
    pub number: u64,
    /// From 0.
    pub round: u64,
    /// An index into the openings, which wraps around.
    pub opening: u64,
    /// White and Black.
    pub players: [usize; 2],
    /// What to set in White and in Black before the game.
    pub options: [Vec<(String, String)>; 2],
}

/// Says which game starts next, and takes the finished ones, in the order in which they end.
pub trait Organizer {
    /// It is asked again after every game, so `None` is final only once no game is running.
    fn next_fixture(&mut self) -> Option<Fixture>;

    fn take(&mut self, played: &Played) -> Result<()>;

    /// Called after every game, and a few times a second between them.
    fn tick(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Plays until the organizer has no more games, or `stop` is raised. `first` has tried out the players.
pub fn run(first: GameWorker, organizer: &mut impl Organizer, stop: &AtomicBool) -> Result<()> {
    let plan = first.plan;
    let timed = |spec: &PlayerSpec| spec.limits.control.is_some() || spec.limits.movetime.is_some();
    let thinkers = plan.concurrency * if plan.players.iter().any(|spec| spec.ponders) { 2 } else { 1 };
    if thinkers > pool::cores() && plan.players.iter().any(timed) {
        let cores = pool::cores();
        note!("warning: {thinkers} programs that think at once on {cores} cores will distort the clocks");
    }
    let workers = [first].into_iter().chain((1..plan.concurrency).map(|_| GameWorker::new(plan)));
    let mut runner = MatchRunner { plan, organizer, stop, stop_announced: false, warnings: 0 };
    let pool = Pool::new(workers.map(|mut worker| move |job, give_up: &_| worker.play(job, give_up)));
    pool.run(&mut runner).and(traffic::finish())
}

struct MatchRunner<'a, O> {
    plan: &'a Plan,
    organizer: &'a mut O,
    stop: &'a AtomicBool,
    stop_announced: bool,
    warnings: u64,
}

impl<O: Organizer> Dispatcher for MatchRunner<'_, O> {
    type Job = Fixture;
    type Done = Played;

    fn next_job(&mut self) -> Option<Fixture> {
        if self.stop.load(Ordering::Relaxed) { None } else { self.organizer.next_fixture() }
    }

    fn take(&mut self, played: Played) -> Result<()> {
        let number = played.fixture.number;
        for text in played.complaints() {
            self.warnings += 1;
            match self.warnings {
                ..=MOST_WARNINGS_SHOWN => note!("warning: game {number}: {text}"),
                more if more == MOST_WARNINGS_SHOWN + 1 => {
                    note!("Further warnings are counted, and not shown.")
                }
                _ => {}
            }
        }
        self.organizer.take(&played)?;
        if self.plan.is_strict && played.complaints().next().is_some() {
            return Err(Error::run(format!("game {number} gave a warning, which ends a strict match")));
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        signals::check()?;
        if self.stop.load(Ordering::Relaxed) && !std::mem::replace(&mut self.stop_announced, true) {
            note!("Stopping once the running games have ended.");
        }
        self.plan.adjudication.take_warnings().iter().for_each(|warning| note!("warning: {warning}"));
        self.organizer.tick()
    }
}
