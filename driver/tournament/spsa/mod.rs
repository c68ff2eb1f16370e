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

use super::matches::Settings;
use super::results::{NumberSet, digest};
use super::runner::{self, Fixture, GameArgs, GameWorker, MOST_GAMES, Organizer, Plan, Played};
use super::summary::{check_page, check_replaceable};
use crate::expect::signals;
use crate::players::Kind;
use estimate::{Estimate, Iteration};
use history::{Header, History};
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
    /// A line for each option: name, int, start, least, most, c_end, r_end
    #[arg(long, value_name = "FILE")]
    parameters: PathBuf,
    /// How many games to play, in pairs
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: u64,
    /// Write the list here, with the tuned values as its starts; the results so far go to FILE.history
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from FILE.history, if it is there
    #[arg(long)]
    resume: bool,
    /// Also keep a page up to date, with a plot of each parameter
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(mut args: Args) -> Result<()> {
    let stop = signals::listen_for_stop()?;
    let parameters = parameters::read(&args.parameters)?;
    args.check_outputs()?;
    let mut plan = args.plan(&parameters)?;
    let mut words = args.game.rules(&plan, false, None);
    words.push(format!("parameters={}", digest(parameters.iter().map(Parameter::to_string))));
    let settings = Settings::new(words, &plan.players[..1], true)?.words();

    args.game.start_log()?;
    let mut history = History { file: Appender::open(&history::path_beside(&args.out))? };
    let earlier = history.read(&settings, args.game.seed)?;
    if earlier.is_none() {
        files::refuse_to_overwrite(&args.out, "it has no history to go on from, so name another --out")?;
    }
    let (is_new, (seed, pairs)) = (earlier.is_none(), earlier.unwrap_or((plan.seed, Vec::new())));
    plan.seed = seed;
    plan.openings.shuffle(seed);
    let first_worker = try_out(&plan, Some(args.games.div_ceil(2)))?;
    if is_new {
        history.begin(&Header { seed, settings })?;
    }

    let mut tuner = Tuner::new(&args, Estimate::new(&parameters, seed), history, &plan.players[0].name);
    pairs.into_iter().try_for_each(|(iteration, lead)| tuner.recall(iteration, lead))?;
    let games = 2 * (tuner.planned - tuner.estimate.pairs);
    note!("{games} games to play, seed {seed}. To stop after the running games: {}", signals::how_to_stop());
    let played = runner::run(first_worker, &mut tuner, &stop);
    let saved = tuner.save();
    let Tuner { estimate, progress, .. } = tuner;
    drop(progress);
    let shown = outln!(
        "{}\nAfter {} games, these are in {}.",
        estimate.table(),
        2 * estimate.pairs,
        args.out.display()
    );
    played.and(saved).and(shown)
}

/// The two players start with the least and with the most of every range, so a range that the engine
/// does not take is refused now.
fn try_out(plan: &Plan, openings: Option<u64>) -> Result<GameWorker<'_>> {
    let mut objections = Vec::new();
    let worker = GameWorker::try_out(plan, openings, |player| objections.extend(player.option_warnings()))?;
    match objections.first() {
        Some(objection) => Err(Error::input(format!("cannot tune: {}", objection.text))),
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
            let refuse =
                |path| files::refuse_to_overwrite(path, "add --resume to go on, or name another --out");
            refuse(&self.out).and_then(|()| refuse(&history))?;
        }
        let others = [&self.parameters, &self.out, &history].into_iter().chain(&self.game.openings);
        self.html.as_ref().map_or(Ok(()), |page| check_page(page, others))?;
        check_replaceable(&self.out)
    }

    fn plan(&mut self, parameters: &[Parameter]) -> Result<Plan> {
        if !self.game.chess960 {
            self.game.openings.get_or_insert_with(|| "default".into());
        }
        // A book's moves say nothing about the options.
        self.game.each.insert(0, "book=none".into());
        let mut plan = self.game.plan(&[self.engine.clone(), self.engine.clone()], None)?;
        if !matches!(plan.players[0].kind, Kind::Lucena | Kind::Program(_)) {
            return Err(Error::input(format!(
                "spsa tunes an engine's options, and {} has none",
                plan.players[0].name
            )));
        }
        for parameter in parameters {
            // A float's has a fraction, which an option of whole numbers objects to.
            let low = if parameter.is_whole {
                parameter.least
            } else {
                (parameter.least + 0.5).min(parameter.most)
            };
            for (spec, value) in plan.players.iter_mut().zip([low, parameter.most]) {
                spec.set_option(&parameter.name, &value.to_string());
            }
        }
        Ok(plan)
    }
}

struct Tuner<'a> {
    args: &'a Args,
    player: &'a str,
    estimate: Estimate<'a>,
    history: History,
    /// In pairs.
    planned: u64,
    finished: NumberSet,
    last_begun: u64,
    /// The second game of the pair that was begun last, until it starts.
    waiting: Option<Fixture>,
    /// The first player's lead in the pairs of which one game has ended.
    halves: HashMap<u64, i8>,
    progress: Progress,
    saved: Instant,
}

impl<'a> Tuner<'a> {
    fn new(args: &'a Args, estimate: Estimate<'a>, history: History, player: &'a str) -> Self {
        let planned = args.games.div_ceil(2);
        Self {
            args,
            player,
            estimate,
            history,
            planned,
            finished: NumberSet::default(),
            last_begun: 0,
            waiting: None,
            halves: HashMap::new(),
            progress: Progress::new("games", Some(2 * planned)),
            saved: Instant::now(),
        }
    }

    /// Takes up a pair of an earlier run.
    fn recall(&mut self, iteration: Iteration, lead: i8) -> Result<()> {
        if iteration.pair > self.planned {
            let games = 2 * iteration.planned;
            return Err(Error::input(format!(
                "cannot resume: the run had --games {games}, and this allows fewer"
            )));
        }
        if self.finished.insert(iteration.pair) {
            self.estimate.learn(iteration, lead);
            self.progress.resume_at(2 * self.estimate.pairs);
        }
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        self.saved = Instant::now();
        self.history.file.sync()?;
        files::replace(&self.args.out, self.estimate.list())?;
        self.args.html.as_ref().map_or(Ok(()), |page| files::replace(page, self.estimate.html(self.player)))
    }
}

impl Organizer for Tuner<'_> {
    fn next_fixture(&mut self) -> Option<Fixture> {
        if self.waiting.is_some() {
            return self.waiting.take();
        }
        let pair = (self.last_begun + 1..=self.planned).find(|&pair| !self.finished.contains(pair))?;
        self.last_begun = pair;
        let options = self.estimate.options(Iteration { pair, planned: self.planned });
        let first =
            Fixture { number: 2 * pair - 1, round: pair - 1, opening: pair - 1, players: [0, 1], options };
        let mut second = Fixture { number: 2 * pair, players: [1, 0], ..first.clone() };
        second.options.reverse();
        self.waiting = Some(second);
        Some(first)
    }

    fn take(&mut self, played: &Played) -> Result<()> {
        let (pair, color) = (played.fixture.round + 1, Color::ALL[played.fixture.players[0]]);
        let winner = played.sheet.outcome.and_then(|outcome| outcome.result.winner());
        let lead = winner.map_or(0, |winner| if winner == color { 1 } else { -1 });
        self.progress.advance(1);
        let Some(earlier) = self.halves.remove(&pair) else {
            self.halves.insert(pair, lead);
            return Ok(());
        };
        let iteration = Iteration { pair, planned: self.planned };
        self.estimate.learn(iteration, earlier + lead);
        self.history.add(iteration, earlier + lead)
    }

    fn tick(&mut self) -> Result<()> {
        self.progress.report(|| self.estimate.headline());
        if self.saved.elapsed() > SAVE_INTERVAL { self.save() } else { Ok(()) }
    }
}
