//! What becomes of the games of `match`: which one starts next, when to stop, and where they are written.

use std::iter::Peekable;
use std::time::{Duration, Instant};

use lucena::pgn::PgnGame;
use lucena::support::{Progress, Result};

use super::Match;
use super::journal::Journal;
use crate::expect::signals;
use crate::tournament::results::{EVENT, NumberSet, Place, Shard, Tally};
use crate::tournament::runner::{Fixture, Organizer, Played};
use crate::tournament::stats::Decision;
use crate::tournament::summary::Summary;

const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// The games that are finished, in this run or an earlier one.
pub struct FinishedGames {
    pub tally: Tally,
    numbers: NumberSet,
}

impl FinishedGames {
    pub fn new(tally: Tally) -> Self {
        Self { tally, numbers: NumberSet::default() }
    }

    pub fn add(&mut self, number: u64, game: &PgnGame) {
        if self.numbers.insert(number) {
            self.tally.add(game);
        }
    }
}

pub struct Recorder<'a> {
    setup: &'a Match,
    fixtures: Peekable<Box<dyn Iterator<Item = Fixture> + 'a>>,
    finished: FinishedGames,
    journal: Option<Journal>,
    progress: Progress,
    synced: (Instant, u64),
}

impl<'a> Recorder<'a> {
    pub fn new(setup: &'a Match, finished: FinishedGames, journal: Option<Journal>) -> Self {
        let fixtures: Box<dyn Iterator<Item = _>> = Box::new(setup.schedule.fixtures());
        let progress = Progress::new("games", setup.schedule.own_total());
        progress.resume_at(finished.tally.games);
        let synced = (Instant::now(), finished.tally.games);
        Self { setup, fixtures: fixtures.peekable(), finished, journal, progress, synced }
    }

    /// A shard sees too little of the match to end it.
    fn is_decided(&self) -> bool {
        let Place { sprt, shard, .. } = self.setup.place;
        let test = sprt.filter(|_| shard == Shard::WHOLE).zip(self.finished.tally.duel());
        test.is_some_and(|(sprt, sample)| sprt.decide(sprt.llr(sample.pairs)) != Decision::Continue)
    }

    fn to_pgn(&self, played: &Played) -> PgnGame {
        let Match { plan, place, settings, details, .. } = self.setup;
        let mut pgn = played.to_pgn(plan).with_tag("Event", EVENT);
        let sheet = &played.sheet;
        for (note, comment) in sheet.notes.iter().zip(&mut pgn.comments[sheet.opening_plies..]) {
            let details = details.iter().filter_map(|it| Some(format!(", {}={}", it.key(), it.value(note)?)));
            // They follow the time of a program's move, and go before any word on how the game ended.
            if note.thought.is_some() {
                let end_of_time = comment.find('s').map_or(comment.len(), |at| at + 1);
                comment.insert_str(end_of_time, &details.collect::<String>());
            }
        }
        if played.ended_by_tablebases {
            pgn.add_comment("the Syzygy tablebases give this result");
        }
        Place { number: played.fixture.number, ..place.clone() }.write(&mut pgn.tags);
        settings.write(played.fixture.players, plan.seed, &mut pgn.tags);
        pgn
    }

    /// The totals, and whether every game is safely on disk.
    pub fn close(self) -> (Tally, Result<()>) {
        (self.finished.tally, self.journal.as_ref().map_or(Ok(()), |journal| journal.file.sync()))
    }
}

impl Organizer for Recorder<'_> {
    /// Once the SPRT has ended, only pairs that were begun are played out. Should they bring it back
    /// within its bounds, the match goes on: so the verdict always follows from all the games.
    fn next_fixture(&mut self) -> Option<Fixture> {
        let (is_decided, finished) = (self.is_decided(), &self.finished.numbers);
        while self.fixtures.next_if(|fixture| finished.contains(fixture.number)).is_some() {}
        let ends_a_pair = |number: u64| number.is_multiple_of(2) || finished.contains(number + 1);
        self.fixtures.next_if(|next| !is_decided || ends_a_pair(next.number))
    }

    fn take(&mut self, played: &Played) -> Result<()> {
        let game = self.to_pgn(played);
        if let Some(journal) = &mut self.journal {
            let _whole = signals::defer_exit();
            journal.file.append(game.to_string())?;
        }
        self.finished.add(played.fixture.number, &game);
        self.progress.advance(1);
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        let tally = &self.finished.tally;
        self.progress.report(|| Summary::new(tally, self.setup.place.sprt).headline());
        if self.synced.0.elapsed() > SYNC_INTERVAL && self.synced.1 < tally.games {
            self.journal.as_ref().map_or(Ok(()), |journal| journal.file.sync())?;
            self.synced = (Instant::now(), tally.games);
        }
        Ok(())
    }
}
