//! `spsa`: tuning an engine's options by the results of games against itself.

mod decay;
mod estimate;
mod history;
mod parameters;
mod tuner;
mod view;

use std::path::PathBuf;

use clap::value_parser;
use lucena::support::files::{Existing, Files, OutputFile};
use lucena::support::resume::digest;
use lucena::support::{Error, Result};
use lucena::{note, outln};

use super::matches::MatchSettings;
use super::runner::{self, GameArgs, GameWorker, MAX_GAMES, MatchConfig};
use super::summary::is_page;
use crate::expect::{signals, traffic};
use crate::players::Kind;
use decay::Decay;
use estimate::Estimate;
use history::Header;
use parameters::Parameter;
use tuner::{SpsaFiles, SpsaTuner};

/// Tune an engine's options, or Lucena's themes and dials, by playing it against itself
#[derive(clap::Args)]
#[command(after_help = "Example:
  echo 'theme.king_safety, int, 100, 0, 300, 20, 0.002' > start.txt
  lucena-driver spsa --engine 'lucena nodes=5000' --parameters start.txt --games 20000 \\
      --out tuned.txt --html tuned.html --concurrency 2")]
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
    decay: Decay,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(mut args: Args) -> Result<()> {
    let stop = signals::listen_for_stop()?;
    let parameters = parameters::read(&args.parameters)?;
    let mut config = args.config(&parameters)?;
    let mut words = args.game.rules(&config, false, None);
    words.push(format!("parameters={}", digest(parameters.iter().map(Parameter::to_string))));
    words.extend(args.decay.words());
    let settings = MatchSettings::new(words, &config.players[..1], true)?;

    let mut files = args.game.files(&config)?;
    let (out, history) = args.declare_results(&mut files)?;
    let is_own = Existing::ReplaceOwn(|head| is_page(head, "Parameters"));
    let page = files.may_write("--html", args.html.as_deref(), is_own)?;
    let log = args.game.declare_log(&mut files)?;
    let mut history = history.into_appender()?;
    let earlier = if args.resume { history::read(&mut history, &settings, args.game.seed)? } else { None };
    let (seed, pairs) = earlier.unwrap_or((config.seed, Vec::new()));
    config.seed = seed;
    config.openings.shuffle(seed);
    log.map(traffic::log_to).transpose()?;
    let planned = args.games.div_ceil(2);
    let first_worker = start_worker(&config, Some(planned))?;

    let outputs = SpsaFiles { out, page, history, header: Header { seed, settings: settings.words() } };
    let mut tuner = SpsaTuner::new(
        planned,
        Estimate::new(&parameters, args.decay, seed),
        outputs,
        &config.players[0].name,
    );
    pairs.into_iter().try_for_each(|(iteration, lead)| tuner.replay(iteration, lead))?;
    let games = 2 * (planned - tuner.estimate.pairs);
    note!("{games} games to play, seed {seed}. To stop after the running games: {}", signals::how_to_stop());
    let result = runner::run(first_worker, &mut tuner, &stop);
    let (saved, forfeited) = (tuner.save(), tuner.fail_on_forfeits());
    let SpsaTuner { estimate, progress, forfeits, .. } = tuner;
    drop(progress);
    if forfeited.is_err() || estimate.pairs == 0 {
        return result.and(forfeited).and(saved);
    } else if forfeits > 0 {
        note!(
            "warning: games forfeited: {forfeits}. Their pairs are left out, and --resume plays them again"
        );
    }
    let text = format!(
        "{}\nAfter {} games, these are in {}.",
        estimate.table(),
        2 * estimate.pairs,
        args.out.display()
    );
    if files.takes_stdout() {
        note!("{text}");
        return result.and(saved);
    }
    result.and(saved).and(outln!("{text}"))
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
    /// The list and its history.
    fn declare_results(&self, files: &mut Files) -> Result<(OutputFile, OutputFile)> {
        files.reads("--parameters", [&self.parameters])?;
        let path = history::path_beside(&self.out);
        let existing = match (self.resume, path.metadata().is_ok_and(|history| history.len() > 0)) {
            (true, true) => Existing::Continue,
            (true, false) => Existing::RefuseWith("it has no history to resume from, so name another --out"),
            (false, _) => Existing::RefuseWith("add --resume to continue, or name another --out"),
        };
        let out = files.writes("--out", &self.out, existing)?;
        if out.is_stream() {
            return Err(Error::input(format!("{}: --out needs a file of its own", self.out.display())));
        }
        Ok((out, files.writes("the history of --out", &path, existing)?))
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
