//! One thread of a match: it plays one game at a time, with its own process for each player.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lucena::book::OpeningNames;
use lucena::pgn::PgnGame;
use lucena::support::{Error, Result};
use lucena::{Color, Outcome, Termination, note};

use super::{MatchConfig, ScheduledGame};
use crate::expect::{cores, traffic};
use crate::game::{Observer, Scoresheet};
use crate::players::{Player, PlayerSpec, Seed};
use crate::tournament::results::WarningCounts;

/// With more players than this, only the two who are playing keep their processes.
const MAX_LIVE_PLAYERS: usize = 8;

pub struct GameWorker<'a> {
    pub(super) config: &'a MatchConfig,
    /// The players of the config, frozen at their first start.
    specs: Arc<[PlayerSpec]>,
    players: Vec<Option<Box<dyn Player + Send>>>,
    /// The cores to which its thread has yet to be pinned.
    cores: Option<&'a [usize]>,
}

pub struct FinishedGame {
    pub scheduled: ScheduledGame,
    pub sheet: Scoresheet,
    pub by_tablebases: bool,
    /// White's and Black's.
    warning_counts: [WarningCounts; 2],
}

impl<'a> GameWorker<'a> {
    /// Another worker with the same players, which it starts when it needs them.
    pub(super) fn sibling(&self, index: usize) -> Self {
        Self {
            config: self.config,
            specs: Arc::clone(&self.specs),
            players: self.specs.iter().map(|_| None).collect(),
            cores: self.config.cores.as_ref().map(|cores| &*cores[index]),
        }
    }

    /// A worker that has checked that every player starts and accepts the first `openings` openings. `inspect`
    /// is called once for each player.
    pub fn start(
        config: &'a MatchConfig,
        openings: Option<u64>,
        mut inspect: impl FnMut(&dyn Player),
    ) -> Result<Self> {
        let (mut specs, mut players) = (config.players.clone(), Vec::new());
        let all_stay_alive = specs.len() <= MAX_LIVE_PLAYERS;
        // Reading an opening takes time, so it is done once for all the players that may run together.
        for specs in specs.chunks_mut(if all_stay_alive { MAX_LIVE_PLAYERS } else { 1 }) {
            let mut started = Vec::new();
            for spec in specs {
                let player = spec.start_frozen()?;
                if config.is_strict && !player.option_warnings().is_empty() {
                    return Err(Error::run(format!(
                        "{} has a bad option, which ends a strict match",
                        spec.name
                    )));
                }
                inspect(&*player);
                started.push(player);
            }
            for index in 0..config.openings.count().min(openings.unwrap_or(u64::MAX)) {
                let game = config.openings.get(index).game;
                started.iter().try_for_each(|player| player.check_opening(&game))?;
            }
            // A program is pinned by starting it from a pinned thread.
            let are_kept = all_stay_alive && config.cores.is_none();
            players.extend(started.into_iter().map(|player| are_kept.then_some(player)));
        }
        Ok(Self {
            config,
            specs: specs.into(),
            players,
            cores: config.cores.as_ref().map(|cores| &*cores[0]),
        })
    }

    fn take_player(&mut self, scheduled: &ScheduledGame, color: Color) -> Result<Box<dyn Player + Send>> {
        let index = scheduled.players[color as usize];
        let mut player = self.players[index].take().map_or_else(|| self.specs[index].start(), Ok)?;
        for (name, value) in &scheduled.options[color as usize] {
            player.set_option(name, value)?;
        }
        Ok(player)
    }

    pub(super) fn play(&mut self, scheduled: ScheduledGame, abort: &AtomicBool) -> Result<FinishedGame> {
        if let Some(list) = self.cores.take() {
            cores::pin(list)
                .map_err(|error| Error::run(format!("cannot pin a game to the cores {list:?}: {error}")))?;
        }
        if scheduled.number > self.config.concurrency as u64 {
            std::thread::sleep(self.config.pause);
        }
        traffic::set_game(Some(scheduled.number));
        let mut players =
            [self.take_player(&scheduled, Color::White)?, self.take_player(&scheduled, Color::Black)?];
        if self.players.len() > MAX_LIVE_PLAYERS {
            self.players.fill_with(|| None);
        }
        let mut adjudicator = Adjudicator { config: self.config, abort, by_tablebases: false };
        let sheet = self.referee(&scheduled, &mut players, &mut adjudicator)?;
        let warning_counts = Color::ALL.map(|color| {
            let of_moves =
                sheet.warnings.iter().filter(|(side, _)| *side == color).map(|(_, warning)| warning);
            let of_options = players[color as usize].option_warnings();
            WarningCounts::of(of_moves.chain(&of_options).map(|warning| warning.kind))
        });
        for (index, player) in scheduled.players.into_iter().zip(players) {
            self.players[index] = Some(player);
        }
        let game =
            FinishedGame { scheduled, sheet, by_tablebases: adjudicator.by_tablebases, warning_counts };
        game.warnings().flat_map(str::lines).for_each(|line| traffic::note(&format!("warning: {line}")));
        game.sheet.outcome.inspect(|outcome| traffic::note(&outcome.to_string()));
        Ok(game)
    }

    fn referee(
        &self,
        scheduled: &ScheduledGame,
        [white, black]: &mut [Box<dyn Player + Send>; 2],
        adjudicator: &mut Adjudicator,
    ) -> Result<Scoresheet> {
        let (config, number) = (self.config, scheduled.number);
        let seed = Seed { run: Some(config.seed), game: number, opening: scheduled.opening };
        loop {
            let mut referee = config.rules.referee(config.openings.game(scheduled.opening, config.seed));
            adjudicator.by_tablebases = false;
            referee.play([&mut **white, &mut **black], seed, adjudicator)?;
            let mut sheet = referee.into_sheet();
            if !sheet.was_suspended {
                config.rules.amend(&mut sheet);
                return Ok(sheet);
            }
            note!("Game {number} is replayed: the driver was suspended while its clocks ran.");
        }
    }
}

impl FinishedGame {
    /// The warnings about its moves, then the cause of any forfeit, with a crashed program's last output.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        let warnings = self.sheet.warnings.iter().map(|(_, warning)| warning.text.as_str());
        warnings.chain(self.sheet.fault.as_deref())
    }

    pub fn to_pgn(&self, config: &MatchConfig) -> PgnGame {
        let mut pgn = self.sheet.to_pgn().with_tag("Round", self.scheduled.round + 1);
        let opening = config.openings.get(self.scheduled.opening);
        let name = opening.name.or_else(|| OpeningNames::shipped().of_game(pgn.game.positions()));
        for (tag, value) in [("ECO", opening.eco), ("Opening", name)] {
            value.into_iter().for_each(|value| pgn.tags.set(tag, value));
        }
        for color in Color::ALL {
            self.warning_counts[color as usize].write(color, &mut pgn.tags);
        }
        pgn
    }
}

struct Adjudicator<'a> {
    config: &'a MatchConfig,
    abort: &'a AtomicBool,
    by_tablebases: bool,
}

impl Observer for Adjudicator<'_> {
    fn position(&mut self, sheet: &Scoresheet) -> Result<()> {
        let is_aborted = sheet.outcome.is_none() && self.abort.load(Ordering::Relaxed);
        if is_aborted { Err(Error::Interrupted) } else { Ok(()) }
    }

    fn adjudicate(&mut self, sheet: &Scoresheet) -> Option<Outcome> {
        if sheet.was_suspended {
            // The driver was suspended and the game will be replayed, so any outcome will do.
            return Some(Outcome::draw(Termination::Adjudication));
        }
        let MatchConfig { rules, tablebases, .. } = self.config;
        let tablebases = tablebases.as_ref().filter(|_| rules.allows_tablebases(sheet));
        let known = tablebases.and_then(|tablebases| tablebases.outcome(sheet.game.position()));
        self.by_tablebases = known.is_some();
        known.or_else(|| rules.adjudicate(sheet))
    }
}
