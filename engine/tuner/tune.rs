//! `lucena weights tune`: fits weights to labelled positions, and reports the loss on games held out.

use std::path::PathBuf;
use std::time::Instant;

use lucena::support::{Error, Result, files};
use lucena::{note, outln};

use super::corpus::{Corpus, Set};
use super::descent::{default_passes, descend, fit_scale, free_slots};
use super::model::{Objective, Vector};
use super::{labels, progress_bar};
use crate::eval::{Evaluator, Stage};
use crate::weights::command::PREFACE;
use crate::weights::{Term, Weights};

/// The scale for data that has scores alone.
const USUAL_SCALE: f32 = 400.0;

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
    /// Fit only these terms, which may be dials [default: every table]
    #[arg(long, value_name = "TERM,…", value_delimiter = ',', value_parser = Term::from_key)]
    only: Vec<Term>,
    /// Passes over the data [default: 24, and more for little data]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    passes: Option<u32>,
    /// How much the game's result counts where there is a score too
    #[arg(long, value_name = "PERCENT", default_value_t = 25, value_parser = clap::value_parser!(u8).range(..=100))]
    result_share: u8,
    /// The lead that wins ten points for each that it loses [default: fitted to the results]
    #[arg(long, value_name = "CENTIPAWNS", value_parser = clap::value_parser!(u16).range(50..))]
    scale: Option<u16>,
    /// A remark for the head of the file, such as where the data came from
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    comment: String,
}

pub fn run(args: Args) -> Result<()> {
    let same_file = |data: &&PathBuf| {
        data.canonicalize().is_ok_and(|data| args.out.canonicalize().is_ok_and(|out| out == data))
    };
    if let Some(data) = args.data.iter().find(same_file) {
        return Err(Error::input(format!("{} is the data; name another file for --out", data.display())));
    }
    let start = args.weights.as_deref().map_or_else(|| Ok(Weights::default()), Weights::load)?;
    let is_free = free_slots(&args.only);
    let (mut training, held_out) = load(&args.data, &start, &is_free)?;
    let scale =
        args.scale.map(f32::from).or_else(|| fit_scale(&start, &training.chunks)).unwrap_or(USUAL_SCALE);
    let objective = Objective { scale, result_share: f32::from(args.result_share) / 100.0 };
    let passes = args.passes.map_or_else(|| default_passes(&training), |passes| passes as usize);

    let (bar, began) = (progress_bar(passes as u64, "passes"), Instant::now());
    let fitted = descend(&start, &is_free, &mut training, objective, passes, |loss| {
        bar.set_message(format!("loss {loss:.6}"));
        bar.inc(1);
    });
    bar.finish_and_clear();
    note!(
        "{passes} passes at a scale of {scale}, {:.2} s each",
        began.elapsed().as_secs_f64() / passes as f64
    );

    let [before, after] =
        [&start, &fitted].map(|weights| objective.loss(&Vector::of(weights), &held_out.chunks));
    let change =
        if before > 0.0 { format!(" ({:+.1}%)", 100.0 * (after / before - 1.0)) } else { String::new() };
    let summary = format!(
        "Fitted to {} positions of {} games; held out {} positions of {} games.\nHeld-out loss: {before:.6} before, {after:.6} after{change}",
        training.positions(),
        training.games(),
        held_out.positions(),
        held_out.games(),
    );
    files::replace(
        &args.out,
        fitted.to_toml(&format!("{PREFACE}\n\n{}", format!("{}\n{summary}", args.comment).trim())),
    )?;
    if after > before {
        note!(
            "warning: the fitted weights do worse on the games held out; fit fewer terms, or use more games"
        );
    }
    if args.out.as_os_str() == "-" { Ok(()) } else { outln!("{summary}") }
}

fn load(data: &[PathBuf], start: &Weights, is_free: &[bool]) -> Result<(Set, Set)> {
    let evaluator = Evaluator::new(start, Stage::Opening);
    let mut corpus = Corpus::new(&evaluator, is_free);
    let bar = progress_bar(data.len() as u64, "files");
    for path in data {
        labels::read(path, &mut |position| corpus.add(position))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    let (training, held_out) = corpus.finish();
    if training.games() == 0 || held_out.games() == 0 {
        let games = training.games() + held_out.games();
        return Err(Error::input(format!(
            "too few games ({games}) to hold out about one in ten; give 50 or more"
        )));
    }
    Ok((training, held_out))
}
