//! The organizer of `match`: it chooses the next game, decides when to stop, and writes the PGN.

use std::iter::Peekable;
use std::time::{Duration, Instant};

use lucena::pgn::PgnGame;
use lucena::support::{Error, Progress, Result};

use super::MatchSetup;
use super::pgn_file::PgnFile;
use crate::expect::signals;
use crate::tournament::results::{EVENT, GameId, NumberSet, Shard, Totals};
use crate::tournament::runner::{FinishedGame, Organizer, ScheduledGame};
use crate::tournament::stats::Decision;
use crate::tournament::summary::Summary;

const SYNC_INTERVAL: Duration = Duration::from_secs(1);
/// An SPRT with no `--games` is given up after this many games without a new pair, or a round of its openings if
/// that is longer.
const MAX_GAMES_WITHOUT_NEW_PAIR: u64 = 200;

/// The results and numbers of the finished games, from this run or an earlier one.
pub struct MatchState {
    pub totals: Totals,
    pub numbers: NumberSet,
}

impl MatchState {
    pub fn add(&mut self, number: u64, game: &PgnGame) {
        if self.numbers.insert(number) {
            self.totals.add(game);
        }
    }
}

pub struct MatchRecorder<'a> {
    setup: &'a MatchSetup,
    pending: Peekable<Box<dyn Iterator<Item = ScheduledGame> + 'a>>,
    finished: MatchState,
    pgn_file: Option<PgnFile>,
    progress: Progress,
    /// When the file was last synced, and after how many games.
    synced: (Instant, u64),
}

impl<'a> MatchRecorder<'a> {
    pub fn new(setup: &'a MatchSetup, finished: MatchState, pgn_file: Option<PgnFile>) -> Self {
        let pending: Box<dyn Iterator<Item = _>> = Box::new(setup.schedule.games());
        let progress = Progress::new("games", setup.schedule.shard_total());
        progress.resume_at(finished.totals.games);
        let synced = (Instant::now(), finished.totals.games);
        Self { setup, pending: pending.peekable(), finished, pgn_file, progress, synced }
    }

    /// Whether the SPRT has ended. A shard has only part of the games, so it never stops early.
    fn is_decided(&self) -> bool {
        let GameId { sprt, shard, .. } = self.setup.id;
        let (Some(sprt), Some(sample)) = (sprt, self.finished.totals.head_to_head()) else { return false };
        shard == Shard::WHOLE && sprt.decide(sprt.llr(sample.pairs)) != Decision::Continue
    }

    fn to_pgn(&self, game: &FinishedGame) -> PgnGame {
        let MatchSetup { config, id, settings, details, .. } = self.setup;
        let mut pgn = game.to_pgn(config).with_tag("Event", EVENT);
        let sheet = &game.sheet;
        for (ply, record) in (sheet.opening_plies..).zip(&sheet.records) {
            let details: String = details
                .iter()
                .filter_map(|it| Some(format!(", {}={}", it.key(), it.value(record)?)))
                .collect();
            // Details go after the move's time, and before any remark on how the game ended.
            if record.search.is_some() && !details.is_empty() {
                let comment = pgn.comment(ply);
                let (search, rest) = comment.split_at(comment.find('s').map_or(comment.len(), |at| at + 1));
                pgn.set_comment(ply, format!("{search}{details}{rest}"));
            }
        }
        if game.by_tablebases {
            pgn.add_comment("the Syzygy tablebases give this result");
        }
        GameId { number: game.scheduled.number, ..id.clone() }.write(&mut pgn.tags);
        settings.write(game.scheduled.players, config.seed, &mut pgn.tags);
        pgn
    }

    /// Returns the results, and whether syncing the file succeeded.
    pub fn close(self) -> (Totals, Result<()>) {
        (self.finished.totals, self.pgn_file.as_ref().map_or(Ok(()), |pgn_file| pgn_file.file.sync()))
    }
}

impl Organizer for MatchRecorder<'_> {
    /// Once the SPRT has ended, only unfinished pairs are completed. If they bring the LLR back within its
    /// bounds, the match continues, so the decision always rests on all the games.
    fn next_game(&mut self) -> Option<ScheduledGame> {
        let (is_decided, finished) = (self.is_decided(), &self.finished.numbers);
        while self.pending.next_if(|scheduled| finished.contains(scheduled.number)).is_some() {}
        let ends_a_pair = |number: u64| number.is_multiple_of(2) || finished.contains(number + 1);
        self.pending.next_if(|next| !is_decided || ends_a_pair(next.number))
    }

    fn game_finished(&mut self, game: &FinishedGame) -> Result<()> {
        let pgn = self.to_pgn(game);
        if let Some(pgn_file) = &mut self.pgn_file {
            let _no_exit = signals::defer_exit();
            pgn_file.file.append_text(&pgn.to_string())?;
        }
        self.finished.add(game.scheduled.number, &pgn);
        self.progress.advance(1);
        let repeated = self.finished.totals.games_since_new_pair();
        let limit = MAX_GAMES_WITHOUT_NEW_PAIR.max(2 * self.setup.config.openings.count());
        if self.setup.id.total.is_none() && repeated > limit + 2 * self.setup.config.concurrency as u64 {
            let cause = format!("its last {repeated} games gave no new pair; give it more --openings");
            return Err(Error::run(format!("the SPRT cannot end: {cause}")));
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        let totals = &self.finished.totals;
        self.progress.report(|| Summary::new(totals, self.setup.id.sprt).progress_line());
        if self.synced.0.elapsed() > SYNC_INTERVAL && self.synced.1 < totals.games {
            self.pgn_file.as_ref().map_or(Ok(()), |pgn_file| pgn_file.file.sync())?;
            self.synced = (Instant::now(), totals.games);
        }
        Ok(())
    }
}
