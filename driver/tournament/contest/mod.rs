//! `match`: its command line, and the steps from there to the summary.

mod adjudication;
mod board;
mod director;
mod journal;
mod openings;
mod resume;
mod schedule;
mod settings;

use std::path::PathBuf;

use clap::value_parser;
use lucena::note;
use lucena::support::{Error, Result};

use super::pool::{self, MOST_WORKERS};
use super::results::{Place, Shard};
use super::stats::Sprt;
use super::summary::{OutputArgs, Summary};
use crate::players::{PlayerSpec, distinguish, parse_seconds};
use adjudication::Adjudication;
use board::Board;
use director::{Director, Score};
use journal::Journal;
use openings::Openings;
use schedule::Schedule;
use settings::Settings;

const MOST_PLAYERS: usize = 1000;
const MOST_GAMES: u64 = 1_000_000_000;

/// Play two or more players against each other, and say which is stronger
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena-driver match --engine greedy --engine random --games 100
  lucena-driver match --engine 'lucena name=mine weights=mine.toml' --engine lucena \\
      --each 'nodes=20000 book=none' --openings default --sprt 0,10 --concurrency 2 --pgn mine.pgn

Ctrl-C stops at once. SIGUSR1 lets the running games finish first. --resume goes on after either.")]
pub struct Args {
    /// A player; give two or more
    #[arg(long = "engine", value_name = "PLAYER", required = true)]
    engines: Vec<String>,
    /// Settings for every player, as in 'tc=10+0.1 option.Hash=16'
    #[arg(long, value_name = "SETTINGS")]
    each: Vec<String>,
    /// The games of each pairing; with --sprt, the most to play
    #[arg(long, value_name = "N", required_unless_present = "sprt", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// Openings in PGN, EPD or a .txt book; `default` is the built-in book; each is played with both colours
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Use no more than this many half-moves of each opening [default: all; 10 of a book]
    #[arg(long, value_name = "N", requires = "openings")]
    plies: Option<usize>,
    /// Decides the order of the openings and the players' random choices [default: random; 0 for a shard]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play this many games at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MOST_WORKERS))]
    concurrency: u16,
    /// Write each game here as it ends; - is stdout
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Play only the games that the PGN file lacks
    #[arg(long, requires = "pgn", conflicts_with = "append")]
    resume: bool,
    /// Add a new match to the PGN file
    #[arg(long, requires = "pgn")]
    append: bool,
    /// Stop once the games decide between these two leads of the first player, in logistic Elo
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Only the first player meets the others
    #[arg(long)]
    gauntlet: bool,
    /// Declare a draw after this many moves by each side
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
    #[command(flatten)]
    adjudication: Adjudication,
    /// How long a program may stay silent where no clock runs [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<std::time::Duration>,
    /// Play only the I-th of N parts of the match, counted from 1
    #[arg(long, value_name = "I/N", requires = "games")]
    shard: Option<Shard>,
    /// Play Chess960; without --openings, from its 960 starts
    #[arg(long)]
    chess960: bool,
    #[command(flatten)]
    output: OutputArgs,
}

/// All that decides the games of a match.
struct Plan {
    players: Vec<PlayerSpec>,
    schedule: Schedule,
    openings: Openings,
    settings: Settings,
    max_moves: Option<u32>,
    adjudication: Adjudication,
    seed: u64,
    /// Each game's place is this, with its own number.
    place: Place,
}

pub fn run(args: Args) -> Result<()> {
    let stop = director::listen_for_stop()?;
    args.output.check(args.pgn.iter().chain(&args.openings))?;
    let games_have_stdout = args.pgn.as_ref().is_some_and(|path| path.as_os_str() == "-");
    if games_have_stdout && args.output.has_page_on_stdout() {
        return Err(Error::input("--pgn and --html cannot both be stdout; name a file for one of them"));
    }
    let mut plan = args.plan()?;
    let mut journal =
        args.pgn.as_deref().map(|path| Journal::open(path, args.resume || args.append)).transpose()?;
    let mut score = Score::new(&plan);
    match &journal {
        Some(journal) if args.resume => resume::take_up(journal, &mut plan, args.seed.is_some(), &mut score)?,
        Some(journal) if args.append => resume::keep_apart(journal, &mut plan.place)?,
        _ => {}
    }
    plan.openings.shuffle(plan.seed);

    let first_board = Board::try_out(&plan)?;
    journal.as_mut().map_or(Ok(()), Journal::mend)?;
    args.announce(&plan, &score);
    let boards = [first_board].into_iter().chain((1..args.concurrency).map(|_| Board::new(&plan)));
    let mut director = Director::new(&plan, score, journal, stop);
    let played =
        pool::run(&mut director, boards.map(|mut board| move |job, give_up: &_| board.play(job, give_up)));

    // However the match ended, its finished games are worth showing.
    let (tally, saved) = director.close();
    let shown = match (&played, tally.games) {
        (Err(_), 0) => Ok(()),
        _ => args.output.show(&Summary::new(&tally, args.sprt), games_have_stdout),
    };
    played.and(saved).and(shown)
}

impl Args {
    fn plan(&self) -> Result<Plan> {
        let players = self.players()?;
        let openings = Openings::load(self.openings.as_deref(), self.plies, self.chess960)?;
        let settings = Settings::new(self.rules(&openings), &players, self.pgn.is_some())?;
        // Shards must agree on the seed without talking to each other.
        let seed = self.seed.or(self.shard.map(|_| 0)).unwrap_or_else(|| rand::random::<u32>().into());
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let schedule = Schedule::new(players.len(), self.gauntlet, self.games, shard);
        let place = Place {
            match_id: settings.match_id(seed, shard),
            number: 0,
            total: schedule.total(),
            shard,
            sprt: self.sprt,
        };
        let (max_moves, adjudication) = (self.max_moves, self.adjudication);
        Ok(Plan { players, schedule, openings, settings, max_moves, adjudication, seed, place })
    }

    fn players(&self) -> Result<Vec<PlayerSpec>> {
        let count = self.engines.len();
        if !(2..=MOST_PLAYERS).contains(&count) {
            return Err(Error::input(format!(
                "a match has 2 to {MOST_PLAYERS} players; give --engine for each"
            )));
        }
        if self.sprt.is_some() && count > 2 {
            return Err(Error::input(format!("--sprt compares two players, not {count}")));
        }
        let timeout = self.timeout.map(|timeout| format!("timeout={}", timeout.as_secs_f64()));
        let each = timeout.into_iter().chain(self.each.clone()).collect::<Vec<_>>().join(" ");
        let players = self.engines.iter().map(|text| PlayerSpec::parse_with(text, &each));
        let mut players = players.collect::<Result<Vec<_>>>()?;
        distinguish(&mut players);
        Ok(players)
    }

    /// What must stay the same for `--resume`, apart from the players, the seed and the shard.
    fn rules(&self, openings: &Openings) -> Vec<String> {
        let words = [
            self.openings.as_ref().map(|_| format!("openings={}", openings.digest())),
            self.chess960.then(|| "chess960".into()),
            self.gauntlet.then(|| "gauntlet".into()),
            self.max_moves.map(|moves| format!("max-moves={moves}")),
            self.sprt.map(|sprt| format!("sprt={sprt}")),
            self.timeout.map(|timeout| format!("timeout={}", timeout.as_secs_f64())),
        ];
        words.into_iter().flatten().chain(self.adjudication.words()).collect()
    }

    fn announce(&self, plan: &Plan, score: &Score) {
        let openings = plan.openings.all().len() as u64;
        match &self.openings {
            Some(path) if plan.schedule.rounds().map_or(openings < 1000, |rounds| rounds > openings) => {
                let (path, games) = (path.display(), 2 * openings);
                note!(
                    "warning: {path} has openings for only {games} games; after those, games will repeat them"
                );
            }
            _ => {}
        }
        let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
        let timed = |spec: &PlayerSpec| spec.limits.control.is_some() || spec.limits.movetime.is_some();
        if usize::from(self.concurrency) > cores && plan.players.iter().any(timed) {
            note!("warning: {} games at once on {cores} cores will distort the clocks", self.concurrency);
        }
        let games = match plan.schedule.own_total() {
            Some(total) => format!("{} games to play", total - score.tally.games),
            None => "Playing until the SPRT ends".into(),
        };
        note!(
            "{games}, seed {}. To stop after the running games: kill -USR1 {}",
            plan.seed,
            std::process::id()
        );
    }
}
