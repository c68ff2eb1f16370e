//! The organizer of `spsa`: it schedules the game pairs, learns from their results, and keeps the files up to date.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use lucena::Color;
use lucena::support::files::{Appender, OutputFile};
use lucena::support::{Error, Progress, Result};

use super::estimate::{Estimate, Iteration};
use super::history::{self, Header};
use crate::tournament::results::{NumberSet, are_too_many_forfeits};
use crate::tournament::runner::{FinishedGame, Organizer, ScheduledGame};

const SAVE_INTERVAL: Duration = Duration::from_secs(10);
/// A run is given up early only after this many forfeits, since fewer may be bad luck.
const MIN_FORFEITS_TO_STOP: u64 = 20;

pub struct SpsaFiles {
    pub out: OutputFile,
    pub page: Option<OutputFile>,
    pub history: Appender,
    pub header: Header,
}

pub struct SpsaTuner<'a> {
    player: &'a str,
    pub estimate: Estimate<'a>,
    files: SpsaFiles,
    /// The number of pairs in the whole run.
    planned: u64,
    finished: NumberSet,
    last_started: u64,
    /// The second game of the latest pair, until it starts.
    waiting: Option<ScheduledGame>,
    /// The first player's result (1, 0 or -1) in each pair with one finished game; `None` for a forfeit.
    first_results: HashMap<u64, Option<i8>>,
    /// The games of this run, and how many of them were forfeited.
    games: u64,
    pub forfeits: u64,
    pub progress: Progress,
    saved: Instant,
}

impl<'a> SpsaTuner<'a> {
    pub fn new(planned: u64, estimate: Estimate<'a>, files: SpsaFiles, player: &'a str) -> Self {
        Self {
            player,
            estimate,
            files,
            planned,
            finished: NumberSet::default(),
            last_started: 0,
            waiting: None,
            first_results: HashMap::new(),
            games: 0,
            forfeits: 0,
            progress: Progress::new("games", Some(2 * planned)),
            saved: Instant::now(),
        }
    }

    /// Applies the result of a pair from an earlier run.
    pub fn replay(&mut self, iteration: Iteration, lead: i8) -> Result<()> {
        if iteration.pair > self.planned {
            let games = 2 * iteration.planned;
            return Err(Error::input(format!("cannot resume: the run had --games {games}; give no fewer")));
        }
        if self.finished.insert(iteration.pair) {
            self.estimate.update(iteration, lead);
            self.progress.resume_at(2 * self.estimate.pairs);
        }
        Ok(())
    }

    pub fn save(&mut self) -> Result<()> {
        self.saved = Instant::now();
        if self.estimate.pairs == 0 {
            return Ok(());
        }
        self.files.history.sync()?;
        self.files.out.replace(self.estimate.list())?;
        self.files.page.as_mut().map_or(Ok(()), |page| page.replace(self.estimate.html(self.player)))
    }

    pub fn fail_on_forfeits(&self) -> Result<()> {
        let Self { player, forfeits, games, .. } = *self;
        if are_too_many_forfeits(forfeits, games) {
            return Err(Error::run(format!("cannot tune: {player} forfeited {forfeits} of {games} games")));
        }
        Ok(())
    }
}

impl Organizer for SpsaTuner<'_> {
    fn next_game(&mut self) -> Option<ScheduledGame> {
        if self.waiting.is_some() {
            return self.waiting.take();
        }
        let pair = (self.last_started + 1..=self.planned).find(|&pair| !self.finished.contains(pair))?;
        self.last_started = pair;
        let options = self.estimate.options(Iteration { pair, planned: self.planned });
        let (number, round) = (2 * pair - 1, pair - 1);
        let first = ScheduledGame { number, round, opening: round, players: [0, 1], options };
        let mut second = ScheduledGame { number: 2 * pair, players: [1, 0], ..first.clone() };
        second.options.reverse();
        self.waiting = Some(second);
        Some(first)
    }

    fn game_finished(&mut self, game: &FinishedGame) -> Result<()> {
        let (pair, color) = (game.scheduled.round + 1, Color::ALL[game.scheduled.players[0]]);
        let winner = game.sheet.outcome.and_then(|outcome| outcome.result.winner());
        let lead = winner.map_or(0, |winner| if winner == color { 1 } else { -1 });
        let lead = if game.sheet.fault.is_some() { None } else { Some(lead) };
        self.progress.advance(1);
        (self.games, self.forfeits) = (self.games + 1, self.forfeits + u64::from(lead.is_none()));
        if self.forfeits >= MIN_FORFEITS_TO_STOP {
            self.fail_on_forfeits()?;
        }
        let Some(earlier) = self.first_results.remove(&pair) else {
            self.first_results.insert(pair, lead);
            return Ok(());
        };
        // A forfeit says nothing about the values. Its pair is not recorded, so a resumed run plays it again.
        let Some((earlier, lead)) = earlier.zip(lead) else { return Ok(()) };
        let iteration = Iteration { pair, planned: self.planned };
        self.estimate.update(iteration, earlier + lead);
        history::add(&mut self.files.history, &self.files.header, iteration, earlier + lead)
    }

    fn tick(&mut self) -> Result<()> {
        self.progress.report(|| self.estimate.progress_line());
        if self.saved.elapsed() > SAVE_INTERVAL { self.save() } else { Ok(()) }
    }
}
