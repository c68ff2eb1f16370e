//! `spsa`: tuning an engine's options by the results of games against itself.

mod estimate;
mod history;
mod parameters;
mod view;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::value_parser;
use lucena::support::{Appender, Error, Progress, Result, files};
use lucena::{Color, note, outln};

use super::matches::MatchSettings;
use super::results::{NumberSet, digest};
use super::runner::{
    self, FinishedGame, GameArgs, GameWorker, MAX_GAMES, MatchConfig, Organizer, ScheduledGame,
};
use super::summary::{check_html_path, check_replaceable};
use crate::expect::signals;
use crate::players::Kind;
use estimate::{Estimate, Iteration};
use history::Header;
use parameters::Parameter;

const SAVE_INTERVAL: Duration = Duration::from_secs(10);

/// Tune an engine's options, or Lucena's themes and dials, by playing it against itself
#[derive(clap::Args)]
#[command(after_help = "Example:
  echo 'theme.king_safety, int, 100, 0, 300, 20, 0.002' > start.txt
  lucena-driver spsa --engine 'lucena nodes=5000' --parameters start.txt --games 20000 \\
      --out tuned.txt --html tuned.html --concurrency 2

Without --openings, the games start from the lines of the built-in book.")]
pub struct Args {
    /// The engine, with the limit that it plays at
    #[arg(long, value_name = "PLAYER")]
    engine: String,
    /// A line for each option: name, int, start, min, max, c_end, r_end
    #[arg(long, value_name = "FILE")]
    parameters: PathBuf,
    /// How many games to play, in pairs
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// Write the list here, with the tuned values as start values; the results so far go to FILE.history
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Continue from FILE.history, if it exists
    #[arg(long)]
    resume: bool,
    /// Also keep an HTML page up to date, with a plot of each parameter
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(mut args: Args) -> Result<()> {
    let stop = signals::listen_for_stop()?;
    let parameters = parameters::read(&args.parameters)?;
    args.check_outputs()?;
    let mut config = args.config(&parameters)?;
    let mut words = args.game.rules(&config, false, None);
    words.push(format!("parameters={}", digest(parameters.iter().map(Parameter::to_string))));
    let settings = MatchSettings::new(words, &config.players[..1], true)?.words();

    args.game.start_log()?;
    let mut history = Appender::open(&history::path_beside(&args.out))?;
    let earlier = history::read(&mut history, &settings, args.game.seed)?;
    if earlier.is_none() {
        files::refuse_to_overwrite(&args.out, "it has no history to resume from, so name another --out")?;
    }
    let (is_new, (seed, pairs)) = (earlier.is_none(), earlier.unwrap_or((config.seed, Vec::new())));
    config.seed = seed;
    config.openings.shuffle(seed);
    let first_worker = start_worker(&config, Some(args.games.div_ceil(2)))?;
    if is_new {
        history::begin(&mut history, &Header { seed, settings })?;
    }

    let mut tuner = SpsaTuner::new(&args, Estimate::new(&parameters, seed), history, &config.players[0].name);
    pairs.into_iter().try_for_each(|(iteration, lead)| tuner.replay(iteration, lead))?;
    let games = 2 * (tuner.planned - tuner.estimate.pairs);
    note!("{games} games to play, seed {seed}. To stop after the running games: {}", signals::how_to_stop());
    let result = runner::run(first_worker, &mut tuner, &stop);
    let saved = tuner.save();
    let SpsaTuner { estimate, progress, .. } = tuner;
    drop(progress);
    let (games, out) = (2 * estimate.pairs, args.out.display());
    let shown = outln!("{}\nAfter {games} games, these are in {out}.", estimate.table());
    result.and(saved).and(shown)
}

/// The two players start with the minimum and the maximum of every range, so a range that the engine does not
/// accept fails here, before any game.
fn start_worker(config: &MatchConfig, openings: Option<u64>) -> Result<GameWorker<'_>> {
    let mut warnings = Vec::new();
    let worker = GameWorker::start(config, openings, |player| warnings.extend(player.option_warnings()))?;
    match warnings.first() {
        Some(warning) => Err(Error::input(format!("cannot tune: {}", warning.text))),
        None => Ok(worker),
    }
}

impl Args {
    fn check_outputs(&self) -> Result<()> {
        let is_input =
            self.out.canonicalize().is_ok_and(|out| self.parameters.canonicalize().ok() == Some(out));
        if files::is_stream(&self.out) || is_input {
            return Err(Error::input(format!("{}: --out needs a file of its own", self.out.display())));
        }
        let history = history::path_beside(&self.out);
        if !self.resume {
            let check =
                |path| files::refuse_to_overwrite(path, "add --resume to continue, or name another --out");
            check(&self.out).and_then(|()| check(&history))?;
        }
        let others = [&self.parameters, &self.out, &history].into_iter().chain(&self.game.openings);
        self.html.as_ref().map_or(Ok(()), |page| check_html_path(page, others))?;
        check_replaceable(&self.out)
    }

    fn config(&mut self, parameters: &[Parameter]) -> Result<MatchConfig> {
        if !self.game.chess960 {
            self.game.openings.get_or_insert_with(|| "default".into());
        }
        // Book moves do not depend on the options.
        self.game.each.insert(0, "book=none".into());
        let mut config = self.game.config(&[self.engine.clone(), self.engine.clone()], None)?;
        if !matches!(config.players[0].kind, Kind::Lucena | Kind::Program(_)) {
            let name = &config.players[0].name;
            return Err(Error::input(format!("spsa tunes an engine's options, and {name} has none")));
        }
        for Parameter { name, is_int, min, max, .. } in parameters {
            // A float is given a fractional value, so that an integer option rejects it.
            let low = if *is_int { *min } else { (min + 0.5).min(*max) };
            for (spec, value) in config.players.iter_mut().zip([low, *max]) {
                spec.set_option(name, &value.to_string());
            }
        }
        Ok(config)
    }
}

struct SpsaTuner<'a> {
    args: &'a Args,
    player: &'a str,
    estimate: Estimate<'a>,
    history: Appender,
    /// The number of pairs in the whole run.
    planned: u64,
    finished: NumberSet,
    last_started: u64,
    /// The second game of the latest pair, until it starts.
    waiting: Option<ScheduledGame>,
    /// The first player's result (1, 0 or -1) in each pair with one finished game.
    first_results: HashMap<u64, i8>,
    progress: Progress,
    saved: Instant,
}

impl<'a> SpsaTuner<'a> {
    fn new(args: &'a Args, estimate: Estimate<'a>, history: Appender, player: &'a str) -> Self {
        let planned = args.games.div_ceil(2);
        Self {
            args,
            player,
            estimate,
            history,
            planned,
            finished: NumberSet::default(),
            last_started: 0,
            waiting: None,
            first_results: HashMap::new(),
            progress: Progress::new("games", Some(2 * planned)),
            saved: Instant::now(),
        }
    }

    /// Applies the result of a pair from an earlier run.
    fn replay(&mut self, iteration: Iteration, lead: i8) -> Result<()> {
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

    fn save(&mut self) -> Result<()> {
        self.saved = Instant::now();
        self.history.sync()?;
        files::replace(&self.args.out, self.estimate.list())?;
        self.args.html.as_ref().map_or(Ok(()), |page| files::replace(page, self.estimate.html(self.player)))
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
        self.progress.advance(1);
        let Some(earlier) = self.first_results.remove(&pair) else {
            self.first_results.insert(pair, lead);
            return Ok(());
        };
        let iteration = Iteration { pair, planned: self.planned };
        self.estimate.update(iteration, earlier + lead);
        history::add(&mut self.history, iteration, earlier + lead)
    }

    fn tick(&mut self) -> Result<()> {
        self.progress.report(|| self.estimate.progress_line());
        if self.saved.elapsed() > SAVE_INTERVAL { self.save() } else { Ok(()) }
    }
}
