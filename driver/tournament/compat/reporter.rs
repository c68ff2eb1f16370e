//! The organizer for fastchess and cutechess-cli commands: what they print, and when they stop.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use jiff::Timestamp;
use lucena::support::files::{Log, PendingLog};
use lucena::support::{Error, Result};
use lucena::{Color, GameResult, Outcome, Termination, note, outln};

use super::options::CompatOptions;
use super::outputs::{DeclaredOutputs, Outputs};
use super::pgn::{GameText, hours_minutes_seconds, reason};
use super::saved_run::SavedGame;
use super::schedule::CompatSchedule;
use super::standings::{Standings, wins_losses_draws};
use super::stats::SprtConfig;
use super::test_env;
use super::tool::Tool;
use crate::expect::{quote_word, signals};
use crate::players::Identity;
use crate::tournament::results::{Ending, GameSummary, NumberSet, Totals};
use crate::tournament::runner::{FinishedGame, MatchConfig, Organizer, ScheduledGame};
use crate::tournament::stats::Decision;

const VARY: &str = "vary the games with more -openings";

pub struct Reporter<'a> {
    options: &'a CompatOptions,
    config: &'a MatchConfig,
    standings: Standings<'a>,
    schedule: CompatSchedule<'a>,
    /// The number of the last game that was started.
    started: u64,
    /// When each of the running games started.
    running: HashMap<u64, Timestamp>,
    finished: NumberSet,
    /// How many games an earlier run had played.
    resumed: u64,
    /// For each player, how often a game ended in each way.
    outcomes: Vec<BTreeMap<String, u64>>,
    outputs: Outputs,
    log: Option<Log>,
    decision: Decision,
    has_warned_of_repeats: bool,
}

impl<'a> Reporter<'a> {
    pub fn new(
        options: &'a CompatOptions,
        config: &'a MatchConfig,
        identities: Vec<Identity>,
        mut outputs: DeclaredOutputs,
    ) -> Result<Self> {
        let totals = Totals::of(config.players.iter().map(|spec| &spec.name));
        let names: String = config.players.iter().map(|spec| spec.name.as_str()).collect();
        let log = outputs.log.take();
        let (outputs, earlier) = outputs.open(options, &names)?;
        let mut reporter = Self {
            options,
            config,
            standings: Standings { options, players: &config.players, identities, totals },
            schedule: CompatSchedule::new(options),
            started: 0,
            running: HashMap::new(),
            finished: NumberSet::default(),
            resumed: earlier.len() as u64,
            outcomes: vec![BTreeMap::new(); config.players.len()],
            outputs,
            log: log.map(PendingLog::open).transpose()?,
            decision: Decision::Continue,
            has_warned_of_repeats: false,
        };
        if !earlier.is_empty() {
            note!("Resuming after {} of {} games.", earlier.len(), reporter.schedule.total());
            earlier.iter().for_each(|game| reporter.count(game));
            reporter.decision = reporter.standings.decision();
        }
        Ok(reporter)
    }

    fn is_cutechess(&self) -> bool {
        self.options.tool == Tool::Cutechess
    }

    fn is_decided(&self) -> bool {
        self.decision != Decision::Continue
    }

    fn versus(&self, players: [usize; 2]) -> String {
        players.map(|player| self.config.players[player].name.as_str()).join(" vs ")
    }

    /// A game counts by what is saved of it, so that a resumed run has the same figures.
    fn count(&mut self, game: &SavedGame) {
        let (Some(result), Ok(key)) = (GameResult::parse(&game.result), u64::from_str_radix(&game.key, 16))
        else {
            return;
        };
        let (players, ending) =
            (self.schedule.game(game.number).players, Ending::named(&game.termination, Some(result)));
        self.standings
            .totals
            .add_summary(game.number, GameSummary { players, result, ending, key, plies: game.plies });
        self.finished.insert(game.number);
        for (color, player) in Color::ALL.into_iter().zip(players) {
            let side = result.winner().map_or("", |winner| if winner == color { "Win: " } else { "Loss: " });
            *self.outcomes[player].entry(format!("{side}{}", game.reason)).or_default() += 1;
        }
    }

    /// Counts a game, and writes it.
    fn record(&mut self, game: &FinishedGame, outcome: Outcome, reason: &str) -> Result<()> {
        let (ScheduledGame { number, players, .. }, played) = (&game.scheduled, &game.sheet.game);
        let text = GameText {
            options: &self.options.pgn,
            tool: self.options.tool,
            finished: game,
            players: players.map(|player| (&self.config.players[player], &self.standings.identities[player])),
            started: self.running.remove(number).unwrap_or_default(),
        };
        let fen = played.position().fen();
        let position = match fen.rsplitn(3, ' ').collect::<Vec<_>>()[..] {
            [moves, clock, board] if !self.is_cutechess() => format!("{board} hmvc {clock}; fmvn {moves};\n"),
            _ => format!("{fen}\n"),
        };
        let pgn = if self.outputs.has_pgn() { text.of(&game.to_pgn(self.config)) } else { String::new() };
        let saved = SavedGame {
            number: *number,
            result: outcome.result.to_string(),
            termination: outcome.termination.to_string(),
            reason: reason.into(),
            plies: played.moves().len(),
            key: format!("{:x}", played.key()),
            bytes: [None; 2],
        };
        let earliest_running = if self.is_cutechess() { self.running.keys().copied().min() } else { None };
        self.outputs.add(saved.clone(), [pgn, position], earliest_running)?;
        self.count(&saved);
        if !self.has_warned_of_repeats && self.standings.totals.repeats_warning().is_some() {
            self.has_warned_of_repeats = true;
            note!("warning: games repeat move for move, and each counts once in Elo, LOS and LLR; {VARY}");
        }
        Ok(())
    }

    fn write_log(&self, game: &FinishedGame, finished: &str) -> Result<()> {
        let Some((file, log)) = self.log.as_ref().zip(self.options.log.as_ref()) else { return Ok(()) };
        let write = |line: &str| file.write(format!("{:.3} {line}\n", Timestamp::now()));
        if log.has_warnings {
            let number = game.scheduled.number;
            game.warnings().try_for_each(|text| write(&format!("warning: game {number}: {text}")))?;
        }
        if log.has_games && self.options.shows_latency {
            let sheet = &game.sheet;
            for (position, record) in sheet.game.positions()[sheet.opening_plies..].iter().zip(&sheet.records)
            {
                let (name, Some(search)) = (&sheet.names[position.side_to_move() as usize], record.search)
                else {
                    continue;
                };
                let [elapsed, reported] =
                    [record.time, search.time.unwrap_or_default()].map(|time| time.as_millis() as i128);
                write(&format!(
                    "Engine {name} latency: {}ms (elapsed: {elapsed}, reported: {reported})",
                    elapsed - reported
                ))?;
            }
        }
        if log.has_games { write(finished) } else { Ok(()) }
    }

    /// What is printed after a game, below its own line.
    fn lines_after(&self, scheduled: &ScheduledGame) -> Vec<String> {
        let (options, games) = (self.options, self.standings.totals.games);
        let is_last = games == self.schedule.total() || self.is_decided();
        let is_due = |count: u64, interval: u64| is_last || (interval > 0 && count.is_multiple_of(interval));
        let mut lines = Vec::new();
        let mut pair = scheduled.players;
        pair.sort_unstable();
        let has_score = options.imitates_cutechess || (self.is_cutechess() && self.config.players.len() == 2);
        if has_score && is_due(games, options.score_interval) {
            let wdl = self.standings.totals.between(pair[0], pair[1]).unwrap_or_default();
            lines.push(format!("Score of {}: {}", self.versus(pair), wins_losses_draws(wdl)));
        }
        let partner = if scheduled.number % 2 == 1 { scheduled.number + 1 } else { scheduled.number - 1 };
        let is_pair_complete = !options.pentanomial || self.finished.contains(partner);
        let count = if options.pentanomial { scheduled.round + 1 } else { games };
        if is_last || (is_pair_complete && is_due(count, options.rating_interval)) {
            lines.extend(self.standings.lines());
        }
        if self.is_cutechess() && is_due(games, options.outcome_interval) {
            lines.push(String::new());
            for (player, outcomes) in self.config.players.iter().zip(&self.outcomes) {
                lines.push(format!("Player: {}", player.name));
                lines.extend(outcomes.iter().map(|(outcome, count)| format!("   \"{outcome}\": {count}")));
            }
        }
        lines.extend(self.verdict());
        lines
    }

    fn verdict(&self) -> Option<String> {
        let SprtConfig { sprt, .. } =
            self.options.sprt.filter(|_| self.is_decided() && !self.is_cutechess())?;
        Some(match self.options.imitates_cutechess {
            true => "Tournament finished".into(),
            false => format!(
                "SPRT ([{:.2}, {:.2}]) completed - {:?} was accepted",
                sprt.elo0, sprt.elo1, self.decision
            ),
        })
    }

    pub fn close(mut self, result: Result<()>, time: Duration) -> Result<()> {
        let result = result.or_else(|error| if self.is_decided() { signals::check() } else { Err(error) });
        let games = self.standings.totals.games;
        let is_finished = self.is_decided() || games == self.schedule.total();
        let written = self.outputs.close(is_finished);
        let mut lines = Vec::new();
        // The last game has printed these, unless there was none.
        if games > 0 && (!is_finished || games == self.resumed) {
            lines.extend(self.standings.lines().into_iter().chain(self.verdict()));
        }
        if !self.is_cutechess() && !self.options.imitates_cutechess {
            for (player, outcomes) in self.config.players.iter().zip(&self.outcomes) {
                let [timeouts, crashes] = [&["on time"][..], &["disconnects", "stalls"]].map(|endings| {
                    let is_counted =
                        |text: &str| text.starts_with("Loss") && endings.iter().any(|it| text.ends_with(it));
                    outcomes.iter().filter(|(text, _)| is_counted(text)).map(|(_, count)| count).sum::<u64>()
                });
                let text = format!("\nPlayer: {}\n  Timeouts: {timeouts}\n  Crashed: {crashes}", player.name);
                lines.extend((timeouts + crashes > 0).then_some(text));
            }
        }
        if let Some(path) = self.outputs.saved_as().filter(|_| !is_finished) {
            let program = std::env::args_os().next().unwrap_or_default();
            let [program, file] =
                [&*program, path.as_os_str()].map(|word| quote_word(&word.to_string_lossy()));
            lines.push(format!(
                "Tournament was interrupted. To resume the tournament, run: {program} -config file={file}"
            ));
        }
        lines.push("Finished match".into());
        if !self.is_cutechess() {
            lines.push(format!("Total Time: {} (hours:minutes:seconds)\n", hours_minutes_seconds(time)));
        }
        let totals = &self.standings.totals;
        totals.repeats_warning().inspect(|warning| note!("warning: {warning}; {VARY}"));
        result.and(written).and(outln!("{}", lines.join("\n"))).and_then(|()| totals.fail_on_forfeits())
    }
}

impl Organizer for Reporter<'_> {
    fn next_game(&mut self) -> Option<ScheduledGame> {
        let total = self.schedule.total();
        self.started = (self.started + 1..=total)
            .find(|&number| !self.finished.contains(number))
            .filter(|_| !self.is_decided())?;
        let scheduled = self.schedule.game(self.started);
        self.running.insert(self.started, Timestamp::now());
        // If stdout is closed, the line that ends this game will say so.
        let _ = outln!("Started game {} of {total} ({})", self.started, self.versus(scheduled.players));
        Some(scheduled)
    }

    fn game_finished(&mut self, game: &FinishedGame) -> Result<()> {
        let (Some(outcome), false) = (game.sheet.outcome, self.is_decided()) else { return Ok(()) };
        let (ScheduledGame { number, players, .. }, reason) =
            (&game.scheduled, reason(game, self.options.tool));
        self.record(game, outcome, &reason)?;
        let finished =
            format!("Finished game {number} ({}): {} {{{reason}}}", self.versus(*players), outcome.result);
        self.write_log(game, &finished)?;
        self.decision = self.standings.decision();
        let warnings =
            if self.options.is_test_env { test_env::of_game(&game.sheet).collect() } else { Vec::new() };
        outln!("{}", [warnings, vec![finished], self.lines_after(&game.scheduled)].concat().join("\n"))?;
        if self.is_decided() {
            // Both tools abandon the running games, and an error makes the runner do that.
            return Err(Error::Interrupted);
        }
        if matches!(outcome.termination, Termination::Crash | Termination::Timeout) && !self.options.recover {
            return Err(Error::run(format!("game {number}: {reason}; add -recover to continue after this")));
        }
        Ok(())
    }
}
