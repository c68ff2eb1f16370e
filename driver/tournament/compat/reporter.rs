//! The organizer for fastchess and cutechess-cli commands: what they print and write, and when they stop.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use jiff::Timestamp;
use lucena::support::files::{Appender, Files, Log, OutputFile, PendingLog};
use lucena::support::{Error, Result};
use lucena::{Color, Termination, note, outln};

use super::options::{CompatOptions, OutputOptions};
use super::pgn::{GameText, hours_minutes_seconds, reason};
use super::schedule::CompatSchedule;
use super::standings::{Standings, wins_losses_draws};
use super::stats::SprtConfig;
use crate::expect::signals;
use crate::players::Identity;
use crate::tournament::results::{GameId, Shard, Totals};
use crate::tournament::runner::adjudication::Convention;
use crate::tournament::runner::{FinishedGame, MatchConfig, Organizer, ScheduledGame, kinds};
use crate::tournament::stats::Decision;

const VARY: &str = "vary the games with more -openings";

pub struct Reporter<'a> {
    options: &'a CompatOptions,
    config: &'a MatchConfig,
    standings: Standings<'a>,
    schedule: CompatSchedule<'a>,
    started: u64,
    /// When each of the running games started.
    running: HashMap<u64, Timestamp>,
    /// For each player, how often a game ended in each way.
    outcomes: Vec<BTreeMap<String, u64>>,
    /// cutechess-cli writes the games in the order in which they started. These wait for an earlier one.
    unwritten: BTreeMap<u64, [String; 2]>,
    /// The PGN file, and the EPD file of final positions.
    files: [Option<Appender>; 2],
    log: Option<Log>,
    is_decided: bool,
    has_warned_of_repeats: bool,
}

pub struct ReporterFiles {
    pgn: Option<OutputFile>,
    epd: Option<OutputFile>,
    pub log: Option<PendingLog>,
}

impl ReporterFiles {
    pub fn declare(options: &CompatOptions, config: &MatchConfig) -> Result<Self> {
        let mut files = Files::default();
        files.reads("-openings", &options.openings.file)?;
        config.players.iter().try_for_each(|spec| spec.declare_files(&mut files))?;
        let mut declare = |flag, file: &Option<OutputOptions>, kind| {
            file.as_ref().map(|file| files.writes(flag, &file.path, file.existing(kind))).transpose()
        };
        let pgn = declare("-pgnout", &options.pgn_file, kinds::is_pgn)?;
        let epd = declare("-epdout", &options.epd_file, kinds::is_epd)?;
        let log = options
            .log
            .as_ref()
            .map(|log| files.logs("-log", &log.file.path, log.file.existing(kinds::is_fastchess_log)));
        Ok(Self { pgn, epd, log: log.transpose()? })
    }
}

/// Each record of the file ends in so many `line_ends`.
fn open(output: Option<OutputFile>, names: &str, line_ends: usize) -> Result<Option<Appender>> {
    let Some(mut file) = output.map(OutputFile::into_appender).transpose()? else { return Ok(None) };
    file.require_plain_text(names)?;
    file.end_with_line_ends(line_ends).map(|()| Some(file))
}

impl<'a> Reporter<'a> {
    pub fn new(
        options: &'a CompatOptions,
        config: &'a MatchConfig,
        identities: Vec<Identity>,
        files: ReporterFiles,
    ) -> Result<Self> {
        let totals = Totals::of(config.players.iter().map(|spec| &spec.name));
        let names: String = config.players.iter().map(|spec| spec.name.as_str()).collect();
        Ok(Self {
            options,
            config,
            standings: Standings { options, players: &config.players, identities, totals },
            schedule: CompatSchedule::new(options),
            started: 0,
            running: HashMap::new(),
            outcomes: vec![BTreeMap::new(); config.players.len()],
            unwritten: BTreeMap::new(),
            files: [open(files.pgn, &names, 2)?, open(files.epd, "", 1)?],
            log: files.log.map(PendingLog::open).transpose()?,
            is_decided: false,
            has_warned_of_repeats: false,
        })
    }

    fn is_cutechess(&self) -> bool {
        self.options.tool == Convention::Cutechess
    }

    fn versus(&self, players: [usize; 2]) -> String {
        players.map(|player| self.config.players[player].name.as_str()).join(" vs ")
    }

    /// Counts a game, and writes it.
    fn record(&mut self, game: &FinishedGame, reason: &str) -> Result<()> {
        let ScheduledGame { number, players, .. } = game.scheduled;
        let (mut ours, last) = (game.to_pgn(self.config), game.sheet.game.position());
        let text = GameText {
            options: &self.options.pgn,
            tool: self.options.tool,
            finished: game,
            players: players.map(|player| (&self.config.players[player], &self.standings.identities[player])),
            started: self.running.remove(&number).unwrap_or_default(),
        };
        let fen = last.fen();
        let position = match fen.rsplitn(3, ' ').collect::<Vec<_>>()[..] {
            [moves, clock, board] if !self.is_cutechess() => format!("{board} hmvc {clock}; fmvn {moves};\n"),
            _ => format!("{fen}\n"),
        };
        let pgn = if self.files[0].is_some() { text.of(&ours) } else { String::new() };
        self.unwritten.insert(number, [pgn, position]);
        let earliest_running = if self.is_cutechess() { self.running.keys().copied().min() } else { None };
        self.write_before(earliest_running.unwrap_or(u64::MAX))?;

        GameId { match_id: String::new(), number, total: None, shard: Shard::WHOLE, sprt: None }
            .write(&mut ours.tags);
        self.standings.totals.add(&ours);
        if !self.has_warned_of_repeats && self.standings.totals.repeats_warning().is_some() {
            self.has_warned_of_repeats = true;
            note!("warning: games repeat move for move, and each counts once in Elo, LOS and LLR; {VARY}");
        }
        let winner = ours.result.and_then(|result| result.winner());
        for (color, player) in Color::ALL.into_iter().zip(players) {
            let side = winner.map_or("", |winner| if winner == color { "Win: " } else { "Loss: " });
            *self.outcomes[player].entry(format!("{side}{reason}")).or_default() += 1;
        }
        Ok(())
    }

    fn write_before(&mut self, number: u64) -> Result<()> {
        let _no_exit = signals::defer_exit();
        while let Some(texts) = self.unwritten.first_entry().filter(|entry| *entry.key() < number) {
            for (file, text) in self.files.iter_mut().zip(texts.remove()) {
                file.as_mut().map_or(Ok(()), |file| file.append_text(&text))?;
            }
        }
        Ok(())
    }

    fn write_log(&self, game: &FinishedGame, finished: &str) -> Result<()> {
        let Some((file, log)) = self.log.as_ref().zip(self.options.log.as_ref()) else { return Ok(()) };
        let write = |line: &str| file.write(&format!("{:.3} {line}\n", Timestamp::now()));
        if log.has_warnings {
            let number = game.scheduled.number;
            game.warnings().try_for_each(|text| write(&format!("warning: game {number}: {text}")))?;
        }
        if log.has_games { write(finished) } else { Ok(()) }
    }

    /// What is printed after a game, below its own line.
    fn lines_after(&self, scheduled: &ScheduledGame, decision: Decision) -> Vec<String> {
        let (options, games) = (self.options, self.standings.totals.games);
        let is_last = games == self.schedule.total() || decision != Decision::Continue;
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
        let is_pair_complete =
            !options.pentanomial || (partner <= self.started && !self.running.contains_key(&partner));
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
        if let Some(SprtConfig { sprt, .. }) = options.sprt
            && decision != Decision::Continue
            && !self.is_cutechess()
        {
            let (elo0, elo1) = (sprt.elo0, sprt.elo1);
            lines.push(match options.imitates_cutechess {
                true => "Tournament finished".into(),
                false => format!("SPRT ([{elo0:.2}, {elo1:.2}]) completed - {decision:?} was accepted"),
            });
        }
        lines
    }

    pub fn close(mut self, result: Result<()>, time: Duration) -> Result<()> {
        let result = result.or_else(|error| if self.is_decided { signals::check() } else { Err(error) });
        let written =
            self.write_before(u64::MAX).and(self.files.iter().flatten().try_for_each(Appender::sync));
        let is_cut_short =
            !self.is_decided && (1..self.schedule.total()).contains(&self.standings.totals.games);
        let mut lines = if is_cut_short { self.standings.lines() } else { Vec::new() };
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
        if self.started == total {
            return None;
        }
        self.started += 1;
        let scheduled = self.schedule.game(self.started);
        self.running.insert(self.started, Timestamp::now());
        // If stdout is closed, the line that ends this game will say so.
        let _ = outln!("Started game {} of {total} ({})", self.started, self.versus(scheduled.players));
        Some(scheduled)
    }

    fn game_finished(&mut self, game: &FinishedGame) -> Result<()> {
        let (Some(outcome), false) = (game.sheet.outcome, self.is_decided) else { return Ok(()) };
        let (ScheduledGame { number, players, .. }, reason) =
            (&game.scheduled, reason(game, self.options.tool));
        self.record(game, &reason)?;
        let finished =
            format!("Finished game {number} ({}): {} {{{reason}}}", self.versus(*players), outcome.result);
        self.write_log(game, &finished)?;
        let decision = self.standings.sprt_state().map_or(Decision::Continue, |(.., decision)| decision);
        outln!("{}", [vec![finished], self.lines_after(&game.scheduled, decision)].concat().join("\n"))?;
        self.is_decided = decision != Decision::Continue;
        if self.is_decided {
            // Both tools abandon the running games, and an error makes the runner do that.
            return Err(Error::Interrupted);
        }
        if matches!(outcome.termination, Termination::Crash | Termination::Timeout) && !self.options.recover {
            return Err(Error::run(format!("game {number}: {reason}; add -recover to continue after this")));
        }
        Ok(())
    }
}
