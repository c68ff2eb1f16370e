//! Running a match: which game starts next, when to stop, and what becomes of a finished game.

use std::iter::Peekable;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use lucena::note;
use lucena::pgn::PgnGame;
use lucena::support::{Error, Result};

use super::Plan;
use super::board::Played;
use super::journal::Journal;
use super::schedule::Fixture;
use crate::expect::signals;
use crate::tournament::pool::Dispatcher;
use crate::tournament::progress::Progress;
use crate::tournament::results::{NumberSet, Shard, Tally};
use crate::tournament::stats::Decision;
use crate::tournament::summary::Summary;

const SYNC_INTERVAL: Duration = Duration::from_secs(1);
/// Later faults are counted, and are in the PGN.
const MOST_FAULTS_SHOWN: u64 = 20;

/// A flag that SIGUSR1 raises.
pub fn listen_for_stop() -> Result<Arc<AtomicBool>> {
    let stop = Arc::default();
    signal_hook::flag::register(libc::SIGUSR1, Arc::clone(&stop)).map_err(Error::run)?;
    Ok(stop)
}

/// The games that are finished, in this run or an earlier one.
#[derive(Default)]
pub struct Score {
    pub tally: Tally,
    finished: NumberSet,
}

impl Score {
    pub fn new(plan: &Plan) -> Self {
        let mut score = Self::default();
        for spec in &plan.players {
            score.tally.player(&spec.name);
        }
        score
    }

    pub fn add(&mut self, number: u64, game: &PgnGame) {
        if self.finished.insert(number) {
            self.tally.add(game);
        }
    }
}

pub struct Director<'a> {
    plan: &'a Plan,
    fixtures: Peekable<Box<dyn Iterator<Item = Fixture> + 'a>>,
    score: Score,
    journal: Option<Journal>,
    progress: Progress,
    stop: Arc<AtomicBool>,
    stop_announced: bool,
    faults: u64,
    synced: (Instant, u64),
}

impl<'a> Director<'a> {
    pub fn new(plan: &'a Plan, score: Score, journal: Option<Journal>, stop: Arc<AtomicBool>) -> Self {
        let fixtures: Box<dyn Iterator<Item = _>> = Box::new(plan.schedule.fixtures());
        Self {
            plan,
            fixtures: fixtures.peekable(),
            progress: Progress::new(plan.schedule.own_total(), score.tally.games),
            synced: (Instant::now(), score.tally.games),
            score,
            journal,
            stop,
            stop_announced: false,
            faults: 0,
        }
    }

    /// A shard sees too little of the match to end it.
    fn is_decided(&self) -> bool {
        let test = self
            .plan
            .place
            .sprt
            .filter(|_| self.plan.place.shard == Shard::WHOLE)
            .zip(self.score.tally.duel());
        test.is_some_and(|(sprt, sample)| Decision::of(sprt.llr(&sample.pairs)) != Decision::Continue)
    }

    /// The totals, and whether every game is safely on disk.
    pub fn close(self) -> (Tally, Result<()>) {
        (self.score.tally, self.journal.as_ref().map_or(Ok(()), Journal::sync))
    }
}

impl Dispatcher for Director<'_> {
    type Job = Fixture;
    type Done = Played;

    /// Once the SPRT has ended, only pairs that were begun are played out. Should they bring it back
    /// within its bounds, the match goes on: so the verdict always follows from all the games.
    fn next_job(&mut self) -> Option<Fixture> {
        if self.stop.load(Ordering::Relaxed) {
            return None;
        }
        while self.fixtures.next_if(|fixture| self.score.finished.contains(fixture.number)).is_some() {}
        let (is_decided, finished) = (self.is_decided(), &self.score.finished);
        self.fixtures.next_if(|next| !is_decided || !next.opens_pair() || finished.contains(next.number + 1))
    }

    fn take(&mut self, played: Played) -> Result<()> {
        let (number, game) = (played.fixture.number, played.to_pgn(self.plan));
        if let Some(journal) = &mut self.journal {
            let _whole = signals::defer_exit();
            journal.append(&game.to_string())?;
        }
        self.score.add(number, &game);
        if let Some(fault) = played.fault().filter(|_| self.faults < MOST_FAULTS_SHOWN) {
            self.faults += 1;
            let more = if self.faults == MOST_FAULTS_SHOWN { " (further faults are not shown)" } else { "" };
            self.progress.above(|| note!("warning: game {number}: {fault}{more}"));
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        if self.stop.load(Ordering::Relaxed) && !std::mem::replace(&mut self.stop_announced, true) {
            self.progress.above(|| note!("Stopping once the running games have ended."));
        }
        let tally = &self.score.tally;
        self.progress.update(tally.games, || Summary::new(tally, self.plan.place.sprt).headline());
        if self.synced.0.elapsed() > SYNC_INTERVAL && self.synced.1 < tally.games {
            self.journal.as_ref().map_or(Ok(()), Journal::sync)?;
            self.synced = (Instant::now(), tally.games);
        }
        Ok(())
    }
}
