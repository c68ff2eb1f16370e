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
use lucena::support::{Error, Result};

use super::results::{GameId, NumberSet, Shard, Totals};
use super::runner::{self, GameArgs, GameWorker, MAX_GAMES, MAX_PLAYERS, MatchConfig, MoveDetail};
use super::stats::SprtArgs;
use super::summary::{Summary, SummaryArgs};
use crate::expect::signals;
use pgn_file::PgnFile;
use recorder::{MatchRecorder, MatchState};
use schedule::Schedule;
pub use settings::{MatchSettings, describe_change};

/// Play two or more players against each other, and say which is stronger
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver match --engine greedy --engine random --games 100
  lucena-driver match --engine 'lucena name=mine weights=mine.toml' --engine lucena \\
      --each 'nodes=20000 book=none' --openings default --sprt 0,10 --concurrency 2 --pgn mine.pgn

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
    let games_have_stdout = args.check_outputs()?;
    let mut setup = args.setup()?;
    let totals = Totals::of(setup.config.players.iter().map(|spec| &spec.name));
    args.output.anchor(&totals)?;
    let mut finished = MatchState { totals, numbers: NumberSet::default() };
    let may_hold_games = args.resume.is_some() || args.append;
    let mut pgn_file = args.pgn.as_deref().map(|path| PgnFile::open(path, may_hold_games)).transpose()?;
    match &pgn_file {
        Some(pgn_file) if args.append => resume::make_id_unique(pgn_file, &mut setup.id)?,
        Some(pgn_file) if may_hold_games => {
            resume::load_games(pgn_file, &mut setup, args.game.seed.is_some(), &mut finished)?;
        }
        _ => {}
    }
    setup.config.openings.shuffle(setup.config.seed);

    args.game.start_log()?;
    let first_worker = GameWorker::start(&setup.config, setup.schedule.rounds(), |_| {})?;
    pgn_file.as_mut().map_or(Ok(()), PgnFile::prepare_to_append)?;
    args.announce(&setup, finished.totals.games);
    let mut recorder = MatchRecorder::new(&setup, finished, pgn_file);
    let result = runner::run(first_worker, &mut recorder, &stop);

    // However the match ended, its finished games are worth showing.
    let (totals, saved) = recorder.close();
    let shown = match (&result, totals.games) {
        (Err(_), 0) => Ok(()),
        _ => args.output.show(Summary::new(&totals, setup.id.sprt), games_have_stdout),
    };
    result.and(saved).and(shown)
}

impl Args {
    /// Returns whether the games go to stdout.
    fn check_outputs(&self) -> Result<bool> {
        self.output.check([&self.pgn, &self.game.openings, &self.game.log].into_iter().flatten())?;
        let games_have_stdout = self.pgn.as_ref().is_some_and(|path| path.as_os_str() == "-");
        if games_have_stdout && self.output.has_html_on_stdout() {
            return Err(Error::input("--pgn and --html cannot both be stdout; name a file for one of them"));
        }
        if self.game.log.is_some() && [&self.pgn, &self.game.openings].contains(&&self.game.log) {
            return Err(Error::input("--log names a file of games; give the log a file of its own"));
        }
        Ok(games_have_stdout)
    }

    fn setup(&self) -> Result<MatchSetup> {
        let (count, sprt) = (self.engines.len(), self.sprt.test(None)?);
        if !(2..=MAX_PLAYERS).contains(&count) {
            return Err(Error::input(format!("give --engine for each of 2 to {MAX_PLAYERS} players")));
        } else if sprt.is_some() && count > 2 {
            return Err(Error::input(format!("--sprt compares two players, not {count}")));
        } else if sprt.is_none() && self.games.is_none() {
            return Err(Error::input("give --games or --sprt, as in the original command"));
        }
        // Shards must agree on the seed without talking to each other.
        let config = self.game.config(&self.engines, self.shard.map(|_| 0))?;
        let rules = self.game.rules(&config, self.gauntlet, sprt.map(|sprt| sprt.to_string()));
        let settings = MatchSettings::new(rules, &config.players, self.pgn.is_some())?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let schedule = Schedule::new(count, self.gauntlet, self.games, shard);
        let match_id = settings.match_id(config.seed, shard);
        let id = GameId { match_id, number: 0, total: schedule.total(), shard, sprt };
        Ok(MatchSetup { config, schedule, settings, details: self.pgn_details.clone(), id })
    }

    fn announce(&self, MatchSetup { config, schedule, .. }: &MatchSetup, finished: u64) {
        let openings = config.openings.0.len() as u64;
        if let Some(path) = &self.game.openings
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
