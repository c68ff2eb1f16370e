//! `match`: its command line, its set-up and its summary.

mod command;
mod pgn_file;
mod recorder;
mod resume;
mod schedule;
mod settings;

use std::path::PathBuf;

use clap::value_parser;
use lucena::note;
use lucena::support::files::Existing;
use lucena::support::{Error, Result};

use super::results::{GameId, NumberSet, Shard, Totals};
use super::runner::{
    self, GameArgs, GameWorker, MAX_GAMES, MAX_PLAYERS, MatchConfig, MoveDetail, Openings, kinds,
};
use super::stats::SprtArgs;
use super::summary::{Summary, SummaryArgs};
use crate::expect::{signals, traffic};
use crate::players::Kind;
use pgn_file::PgnFile;
use recorder::{MatchRecorder, MatchState};
use schedule::Schedule;
pub use settings::MatchSettings;

/// Play two or more players against each other, and say which is stronger
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver match --engine greedy --engine random --games 100
  lucena-driver match --engine 'lucena name=mine weights=mine.toml' --engine lucena \\
      --each 'nodes=20000 book=none' --sprt 0,10 --concurrency 2 --pgn mine.pgn

Ctrl-C stops at once. SIGUSR1, or Ctrl-Break on Windows, lets the running games finish first.
--resume continues after either.
A command line of fastchess or cutechess-cli runs as it is: lucena-driver -engine cmd=A -engine cmd=B ...")]
pub struct Args {
    /// A player; give two or more
    #[arg(long = "engine", value_name = "PLAYER", required_unless_present = "resume")]
    engines: Vec<String>,
    /// The number of games for each pairing; with --sprt, the maximum
    #[arg(long, value_name = "N", required_unless_present_any = ["sprt", "resume"], value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// Only the first player meets the others
    #[arg(long)]
    gauntlet: bool,
    /// Play only the I-th of N parts of the match, counted from 1
    #[arg(long, value_name = "I/N", requires = "games")]
    shard: Option<Shard>,
    /// Write each game here as it ends; - is stdout
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Add these to each move's comment, as in nodes,seldepth,timeleft
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "pgn")]
    pgn_details: Vec<MoveDetail>,
    /// Play only the games that the PGN file lacks; with that file alone, print the command that made it
    #[arg(long, value_name = "PGN", conflicts_with = "append")]
    resume: Option<Option<PathBuf>>,
    /// Add a new match to the PGN file
    #[arg(long, requires = "pgn")]
    append: bool,
    #[command(flatten)]
    sprt: SprtArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    output: SummaryArgs,
}

/// Everything that determines the games of a match, and how they are recorded.
struct MatchSetup {
    config: MatchConfig,
    schedule: Schedule,
    settings: MatchSettings,
    details: Vec<MoveDetail>,
    /// The template for each game's id, which differs only in its number.
    id: GameId,
}

pub fn run(mut args: Args) -> Result<()> {
    if let Some(named) = &args.resume {
        let ((Some(path), None) | (None, Some(path))) = (named, &args.pgn) else {
            return Err(Error::input("--resume needs one file of games; name it with --pgn"));
        };
        if args.engines.is_empty() {
            return command::print_recorded(path);
        }
        args.pgn = Some(path.clone());
    }
    let stop = signals::listen_for_stop()?;
    let mut setup = args.setup()?;
    let totals = Totals::of(setup.config.players.iter().map(|spec| &spec.name));
    args.output.anchor(&totals)?;
    let mut finished = MatchState { totals, numbers: NumberSet::default() };
    let may_hold_games = args.resume.is_some() || args.append;
    let mut files = args.game.files(&setup.config)?;
    let existing = match (args.append, may_hold_games) {
        (true, _) => Existing::ContinueIf(kinds::is_pgn),
        (false, true) => Existing::Continue,
        (false, false) => {
            Existing::RefuseWith("add --resume to continue its match, or --append to add to it")
        }
    };
    let pgn = files.may_write("--pgn", args.pgn.as_deref(), existing)?;
    if may_hold_games && files.takes_stdout() {
        return Err(Error::input("--resume and --append need a file for --pgn, not stdout"));
    }
    let (page, log) = (args.output.declare_page(&mut files)?, args.game.declare_log(&mut files)?);
    let mut pgn_file = pgn.map(|pgn| PgnFile::open(pgn, &setup.settings)).transpose()?;
    match &pgn_file {
        Some(pgn_file) if args.append => resume::make_id_unique(pgn_file, &mut setup.id)?,
        Some(pgn_file) if may_hold_games => {
            if setup.config.openings.is_endless && resume::had_no_openings(pgn_file, &setup)? {
                args.game.openings = Some("none".into());
                setup = args.setup()?;
            }
            resume::load_games(pgn_file, &mut setup, args.game.seed.is_some(), &mut finished)?;
        }
        _ => {}
    }
    setup.config.openings.shuffle(setup.config.seed);

    log.map(traffic::log_to).transpose()?;
    let first_worker = GameWorker::start(&setup.config, setup.schedule.rounds(), |_| {})?;
    pgn_file.as_mut().map_or(Ok(()), PgnFile::prepare_to_append)?;
    args.announce(&setup, finished.totals.games);
    let mut recorder = MatchRecorder::new(&setup, finished, pgn_file);
    let result = runner::run(first_worker, &mut recorder, &stop);

    // However the match ended, its finished games are worth showing.
    let (totals, saved) = recorder.close();
    let summary = Summary::new(&totals, setup.id.sprt);
    let expected = args.sprt.check_verdict(summary.decision());
    let shown = match (&result, totals.games) {
        (Err(_), 0) => Ok(()),
        _ => args.output.show(summary, page, &files),
    };
    // A closed pipe is a quiet success, which must not hide a failure.
    result.and(saved).and(totals.fail_on_forfeits()).and(expected).and(shown)
}

impl Args {
    fn setup(&self) -> Result<MatchSetup> {
        let (count, sprt) = (self.engines.len(), self.sprt.test(None)?);
        if !(2..=MAX_PLAYERS).contains(&count) {
            return Err(Error::input(format!("give --engine for each of 2 to {MAX_PLAYERS} players")));
        } else if sprt.is_some() && count > 2 {
            return Err(Error::input(format!("--sprt compares two players, not {count}")));
        } else if self.shard.is_some() && self.sprt.expects_verdict() {
            return Err(Error::input("a shard cannot end an SPRT; give --expect to `report`"));
        } else if sprt.is_none() && self.games.is_none() {
            return Err(Error::input("give --games or --sprt, as in the original command"));
        }
        // Shards must agree on the seed without talking to each other.
        let mut config = self.game.config(&self.engines, self.shard.map(|_| 0))?;
        if self.game.openings.is_none() && !self.game.chess960 {
            vary_openings(&mut config)?;
        }
        let rules = self.game.rules(&config, self.gauntlet, sprt.map(|sprt| sprt.to_string()));
        let settings = MatchSettings::new(rules, &config.players, self.pgn.is_some())?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let schedule = Schedule::new(count, self.gauntlet, self.games, shard);
        let match_id = settings.match_id(config.seed, shard);
        let id = GameId { match_id, number: 0, total: schedule.total(), shard, sprt };
        Ok(MatchSetup { config, schedule, settings, details: self.pgn_details.clone(), id })
    }

    fn announce(&self, MatchSetup { config, schedule, .. }: &MatchSetup, finished: u64) {
        let openings = config.openings.count();
        if let Some(path) = self.game.openings_file()
            && schedule.rounds().map_or(openings < 1000, |rounds| rounds > openings)
        {
            let (path, games) = (path.display(), 2 * openings);
            note!("warning: {path} has openings for only {games} games; after those, games will repeat them");
        }
        let games = match schedule.shard_total() {
            Some(total) => format!("{} games to play", total - finished),
            None => "Playing until the SPRT ends".into(),
        };
        note!("{games}, seed {}. To stop after the running games: {}", config.seed, signals::how_to_stop());
    }
}

/// Engines often play one game from one position. But `random` and `greedy` vary their own games, openings would keep
/// a player from the book that it is to be tested with, and some programs cannot be given any.
fn vary_openings(config: &mut MatchConfig) -> Result<()> {
    if config.players.iter().any(|spec| matches!(spec.kind, Kind::Random | Kind::Greedy)) {
        return Ok(());
    }
    let openings = Openings::endless()?;
    for spec in &config.players {
        let cause = match spec.takes_opening(&openings.get(0).game)? {
            false => "cannot be given an opening",
            true if spec.names_a_book() => "is to play from its own book",
            true => continue,
        };
        note!("The games begin at the start position, since {} {cause}.", spec.name);
        return Ok(());
    }
    config.openings = openings;
    Ok(())
}
