//! `lucena weights tune`: fits weights to labelled positions, and reports the loss on games held out.

use std::path::PathBuf;
use std::time::Instant;

use lucena::support::files::{Existing, Files, Force};
use lucena::support::{Error, Progress, Result};
use lucena::{note, outln};

use crate::tuner::dataset::{Dataset, DatasetBuilder};
use crate::tuner::labels;
use crate::tuner::model::{Objective, Vector};
use crate::tuner::optimizer::{Fitted, default_passes, fit_scale, optimize};
use crate::tuner::scope::FitScope;
use crate::tuner::significance::Gain;
use crate::weights::{Listing, Shape, Slot, Stage, Term, Weights};

/// A weight that occurs in fewer games is mostly a guess.
const MIN_GAMES: u64 = 100;
/// How many such weights a warning names.
const MAX_NAMED: usize = 6;
/// The scale for data that has scores alone.
const DEFAULT_SCALE: f32 = 400.0;

/// Fit weights to labelled positions or games
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  lucena weights tune samples.epd --only bishop_pair,passed --out fitted.toml"
)]
pub struct Args {
    /// Samples, labelled EPD, or games in a .pgn file
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// Where to write the complete weights file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The weights to start from: a file, or a shipped name [default: default]
    #[arg(long, value_name = "START")]
    weights: Option<PathBuf>,
    /// Fit only these terms, which may be your own [default: all but the mate_ terms]
    #[arg(long, value_name = "TERM,…", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave these terms as they are, and fit the others around them
    #[arg(long, value_name = "TERM,…", value_delimiter = ',', conflicts_with = "only")]
    keep: Vec<String>,
    /// Passes over the data [default: 24, and more for little data]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    passes: Option<u32>,
    /// How much the game's result counts where there is a score too
    #[arg(long, value_name = "PERCENT", default_value_t = 25, value_parser = clap::value_parser!(u8).range(..=100))]
    result_share: u8,
    /// How far to ignore an error that neighbouring positions of a game share
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=90))]
    contrast: u8,
    /// The sigmoid's scale: the advantage that gives odds of ten to one [default: fitted to the results]
    #[arg(long, value_name = "CENTIPAWNS", value_parser = clap::value_parser!(u16).range(50..))]
    scale: Option<u16>,
    /// A comment for the top of the file, such as where the data came from
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    comment: String,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: Args) -> Result<()> {
    let mut files = Files::new(args.force);
    files.reads("the data", &args.data)?;
    files.reads("--weights", &args.weights)?;
    let mut out = files.writes("--out", &args.out, Existing::Refuse)?;
    let start = args.weights.as_deref().map_or_else(|| Ok(Weights::default()), Weights::load)?;
    let terms = |flag: &str, keys: &[String]| {
        let term = |key: &String| start.term(key).map_err(|cause| Error::input(format!("--{flag}: {cause}")));
        keys.iter().map(term).collect::<Result<Vec<_>>>()
    };
    let scope = FitScope::new(&start, &terms("only", &args.only)?, &terms("keep", &args.keep)?);
    let (mut training, mut held_out) = load(&args.data, &start, &scope)?;
    warn_of_rare_weights(&scope, &training);
    let objective = objective(&args, &start, &scope, &training);
    let passes = args.passes.map_or_else(|| default_passes(&training), |passes| passes as usize);

    let (progress, began) = (Progress::new("passes", Some(passes as u64)), Instant::now());
    let fitted = optimize(&start, &scope, [&mut training, &mut held_out], objective, passes, |loss| {
        progress.set_message(format!("loss {loss:.6}"));
        progress.advance(1);
    });
    drop(progress);
    let (scale, seconds) = (fitted.objective.scale, began.elapsed().as_secs_f64() / passes as f64);
    note!("{passes} passes at a scale of {scale:.0}, {seconds:.2} s each");

    let before = objective.losses(&Vector::of(&start), &held_out.chunks);
    let after = fitted.objective.losses(&Vector::of(&fitted.weights), &held_out.chunks);
    let summary = summary(&training, &held_out, [&before, &after]);
    let remark = format!("{}\n{}{summary}", args.comment, turned_off(&fitted));
    let listing = if scope.is_full { Listing::InUse } else { Listing::Everything };
    out.replace(fitted.weights.to_toml(remark.trim(), listing))?;
    if after.iter().sum::<f64>() > before.iter().sum() {
        note!(
            "warning: the fitted weights do worse on the games held out; fit fewer terms, or use more games"
        );
    }
    if out.is_stdout() {
        return Ok(());
    }
    outln!(
        "{}{}{}\n{summary}",
        values(&scope, &fitted.weights),
        turned_off(&fitted),
        significance(&before, &after)
    )
}

fn load(data: &[PathBuf], start: &Weights, scope: &FitScope) -> Result<(Dataset, Dataset)> {
    let mut builder = DatasetBuilder::new(start, scope);
    let progress = Progress::new("positions", None);
    for path in data {
        labels::read(path, &mut |position| {
            builder.add(position);
            progress.advance(1);
        })?;
    }
    let (training, held_out) = builder.finish();
    if training.games() == 0 || held_out.games() == 0 {
        let games = training.games() + held_out.games();
        return Err(Error::input(format!(
            "too few games ({games}) to hold out about one in ten; give 50 or more"
        )));
    }
    Ok((training, held_out))
}

/// A full fit keeps the unit of its weights, whatever that of the labels.
fn objective(args: &Args, start: &Weights, scope: &FitScope, training: &Dataset) -> Objective {
    let by_results = || fit_scale(start, &training.chunks, |label| label.result);
    let scale = args.scale.map(f32::from).or_else(by_results).unwrap_or(DEFAULT_SCALE);
    let [result_share, contrast] =
        [args.result_share, args.contrast].map(|percent| f32::from(percent) / 100.0);
    let objective = Objective { scale, label_scale: scale, result_share, contrast };
    let by_labels = || fit_scale(start, &training.chunks, |label| Some(objective.target(label)));
    if scope.is_full { Objective { scale: by_labels().unwrap_or(scale), ..objective } } else { objective }
}

fn warn_of_rare_weights(scope: &FitScope, training: &Dataset) {
    let games = |slot: &Slot| training.stats.games(*slot);
    let mut rare = Vec::new();
    for term in &scope.terms {
        if term.slots().all(|slot| games(&slot) == 0) {
            rare.push(format!("{} (0)", term.key()));
        }
        // An entry that no game shows may be one that no game can, such as a pawn on the first rank.
        let few = term.slots().filter(|slot| (1..MIN_GAMES).contains(&games(slot)));
        rare.extend(few.map(|slot| format!("{slot} ({})", games(&slot))));
    }
    if !rare.is_empty() {
        let (named, rest) = rare.split_at(rare.len().min(MAX_NAMED));
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        note!(
            "warning: too little data for {}{more}: each occurs in under {MIN_GAMES} games, so it is mostly a guess",
            named.join(", ")
        );
    }
}

/// The fitted values of the single-number terms, after a partial fit.
fn values(scope: &FitScope, weights: &Weights) -> String {
    let line = |&term: &Term| {
        let values = Stage::ALL.map(|stage| format!("{} {}", weights.get(term, stage), stage.in_words()));
        format!("{} is worth {}.\n", term.key(), values.join(", "))
    };
    let is_shown = |term: &&Term| !scope.is_full && matches!(term.shape(), Shape::Single);
    scope.terms.iter().filter(is_shown).map(line).collect()
}

fn turned_off(fitted: &Fitted) -> String {
    let keys: Vec<&str> = fitted.turned_off.iter().map(|term| term.key()).collect();
    if keys.is_empty() {
        String::new()
    } else {
        format!("Turned off, since they do not lower the loss: {}.\n", keys.join(", "))
    }
}

fn significance(before: &[f64], after: &[f64]) -> &'static str {
    let Gain { total, margin } = Gain::between(before, after);
    if total.abs() <= margin {
        "The games held out do not show that it helped: the change is within chance."
    } else if total > 0.0 {
        "It helped on the games held out, by more than chance."
    } else {
        "It did harm on the games held out, by more than chance."
    }
}

fn summary(training: &Dataset, held_out: &Dataset, losses: [&[f64]; 2]) -> String {
    let [before, after] = losses.map(|losses| losses.iter().sum::<f64>() / held_out.positions() as f64);
    let change =
        if before > 0.0 { format!(" ({:+.1}%)", 100.0 * (after / before - 1.0)) } else { String::new() };
    format!(
        "Fitted to {} positions of {} games; held out {} positions of {} games.\nHeld-out loss: {before:.6} before, {after:.6} after{change}",
        training.positions(),
        training.games(),
        held_out.positions(),
        held_out.games(),
    )
}
