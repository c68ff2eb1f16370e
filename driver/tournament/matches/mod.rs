//! `match`: its command line, and the steps from there to the summary.

mod command;
mod journal;
mod recorder;
mod resume;
mod schedule;
mod settings;

use std::path::PathBuf;

use clap::value_parser;
use lucena::note;
use lucena::support::{Error, Result};

use super::results::{Place, Shard, Tally};
use super::runner::{self, GameArgs, GameWorker, MOST_GAMES, MOST_PLAYERS, MoveDetail, Plan};
use super::stats::SprtArgs;
use super::summary::{OutputArgs, Summary};
use crate::expect::signals;
use journal::Journal;
use recorder::{FinishedGames, Recorder};
use schedule::Schedule;
pub use settings::{Settings, changed};

/// Play two or more players against each other, and say which is stronger
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver match --engine greedy --engine random --games 100
  lucena-driver match --engine 'lucena name=mine weights=mine.toml' --engine lucena \\
      --each 'nodes=20000 book=none' --openings default --sprt 0,10 --concurrency 2 --pgn mine.pgn

Ctrl-C stops at once. SIGUSR1, or Ctrl-Break on Windows, lets the running games finish first.
--resume goes on after either.
A command line of fastchess or cutechess-cli runs as it is: lucena-driver -engine cmd=A -engine cmd=B ...")]
pub struct Args {
    /// A player; give two or more
    #[arg(long = "engine", value_name = "PLAYER", required_unless_present = "resume")]
    engines: Vec<String>,
    /// The games of each pairing; with --sprt, the most to play
    #[arg(long, value_name = "N", required_unless_present_any = ["sprt", "resume"], value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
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
    output: OutputArgs,
}

/// All that decides the games of a match, and how they are recorded.
struct Match {
    plan: Plan,
    schedule: Schedule,
    settings: Settings,
    details: Vec<MoveDetail>,
    /// Each game's place is this, with its own number.
    place: Place,
}

pub fn run(mut args: Args) -> Result<()> {
    if let Some(named) = &args.resume {
        args.pgn = Some(match (named, &args.pgn) {
            (Some(path), None) | (None, Some(path)) => path.clone(),
            _ => return Err(Error::input("--resume needs one file of games; name it with --pgn")),
        });
        if let Some(path) = args.pgn.as_ref().filter(|_| args.engines.is_empty()) {
            return command::print_recorded(path);
        }
    }
    let stop = signals::listen_for_stop()?;
    let games_have_stdout = args.check_outputs()?;
    let mut setup = args.setup()?;
    let mut finished = FinishedGames::new(Tally::of(setup.plan.players.iter().map(|spec| &spec.name)));
    args.output.anchor(&finished.tally)?;
    let may_hold_games = args.resume.is_some() || args.append;
    let mut journal = args.pgn.as_deref().map(|path| Journal::open(path, may_hold_games)).transpose()?;
    match &journal {
        Some(journal) if args.append => resume::keep_apart(journal, &mut setup.place)?,
        Some(journal) if may_hold_games => {
            resume::take_up(journal, &mut setup, args.game.seed.is_some(), &mut finished)?;
        }
        _ => {}
    }
    setup.plan.openings.shuffle(setup.plan.seed);

    args.game.start_log()?;
    let first_worker = GameWorker::try_out(&setup.plan, setup.schedule.rounds(), |_| {})?;
    journal.as_mut().map_or(Ok(()), Journal::mend)?;
    args.announce(&setup, finished.tally.games);
    let mut recorder = Recorder::new(&setup, finished, journal);
    let played = runner::run(first_worker, &mut recorder, &stop);

    // However the match ended, its finished games are worth showing.
    let (tally, saved) = recorder.close();
    let shown = match (&played, tally.games) {
        (Err(_), 0) => Ok(()),
        _ => args.output.show(Summary::new(&tally, setup.place.sprt), games_have_stdout),
    };
    played.and(saved).and(shown)
}

impl Args {
    /// Gives whether the games go to stdout.
    fn check_outputs(&self) -> Result<bool> {
        self.output.check([&self.pgn, &self.game.openings, &self.game.log].into_iter().flatten())?;
        let games_have_stdout = self.pgn.as_ref().is_some_and(|path| path.as_os_str() == "-");
        if games_have_stdout && self.output.has_page_on_stdout() {
            return Err(Error::input("--pgn and --html cannot both be stdout; name a file for one of them"));
        }
        if self.game.log.is_some() && [&self.pgn, &self.game.openings].contains(&&self.game.log) {
            return Err(Error::input("--log names a file of games; give the log a file of its own"));
        }
        Ok(games_have_stdout)
    }

    fn setup(&self) -> Result<Match> {
        let (count, sprt) = (self.engines.len(), self.sprt.test(None)?);
        let refusal = match (count, sprt, self.games) {
            _ if !(2..=MOST_PLAYERS).contains(&count) => {
                Some(format!("a match has 2 to {MOST_PLAYERS} players; give --engine for each"))
            }
            (3.., Some(_), _) => Some(format!("--sprt compares two players, not {count}")),
            (_, None, None) => Some("give --games or --sprt, as the match had".into()),
            _ => None,
        };
        refusal.map_or(Ok(()), |cause| Err(Error::input(cause)))?;
        // Shards must agree on the seed without talking to each other.
        let plan = self.game.plan(&self.engines, self.shard.map(|_| 0))?;
        let rules = self.game.rules(&plan, self.gauntlet, sprt.map(|sprt| sprt.to_string()));
        let settings = Settings::new(rules, &plan.players, self.pgn.is_some())?;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let schedule = Schedule::new(count, self.gauntlet, self.games, shard);
        let match_id = settings.match_id(plan.seed, shard);
        let place = Place { match_id, number: 0, total: schedule.total(), shard, sprt };
        Ok(Match { plan, schedule, settings, details: self.pgn_details.clone(), place })
    }

    fn announce(&self, Match { plan, schedule, .. }: &Match, finished: u64) {
        let openings = plan.openings.all().len() as u64;
        if let Some(path) = &self.game.openings
            && schedule.rounds().map_or(openings < 1000, |rounds| rounds > openings)
        {
            let (path, games) = (path.display(), 2 * openings);
            note!("warning: {path} has openings for only {games} games; after those, games will repeat them");
        }
        let games = match schedule.own_total() {
            Some(total) => format!("{} games to play", total - finished),
            None => "Playing until the SPRT ends".into(),
        };
        note!("{games}, seed {}. To stop after the running games: {}", plan.seed, signals::how_to_stop());
    }
}
