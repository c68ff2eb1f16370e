//! `tactics fit`: fits a rating model to puzzles with known ratings.

use std::path::PathBuf;

use clap::Args;
use lucena::support::files::{Existing, Files, Force};
use lucena::support::pool::Pool;
use lucena::support::{Error, Progress, Result};
use lucena::{note, outln};

use super::batch::{Jobs, RowCount};
use super::puzzle_file::{PuzzleReader, PuzzleRow};
use super::rating::{FeatureValues, RatedPuzzle, fit, mean_error, median_rating};
use crate::expect::signals;

/// Every fifth row is held out of the fit, to measure its error.
const HELD_OUT_EVERY: usize = 5;
const MIN_EXAMPLES: usize = 20;
/// They are held in memory, at about 4 kB each.
const MAX_EXAMPLES: i64 = 1_000_000;

#[derive(Args)]
#[command(mut_arg("force", |arg| arg.visible_alias("overwrite")))]
pub struct Fit {
    /// Puzzles in the Lichess columns, with their ratings
    csv: PathBuf,
    /// Where to write the model
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Read only this many rows
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..=MAX_EXAMPLES))]
    limit: u32,
    #[command(flatten)]
    jobs: Jobs,
}

impl Fit {
    pub fn run(self) -> Result<()> {
        let mut files = Files::new(self.force);
        files.reads("the puzzles", [&self.csv])?;
        let mut out = files.writes("--out", &self.out, Existing::Refuse)?;
        let (fitted, held_out) = self.read_examples()?;
        let model = fit(&fitted);
        let median = median_rating(&fitted);
        let summary = format!(
            "Fitted to {} puzzles. Mean absolute error on {} others: {:.1}; always guessing {median}: {:.1}",
            fitted.len(),
            held_out.len(),
            mean_error(&held_out, |values| model.estimate(values).rating()),
            mean_error(&held_out, |_| median),
        );
        out.replace(format!("# {summary}\n#\n{model}"))?;
        if out.is_stdout() {
            note!("{summary}");
            return Ok(());
        }
        outln!("{summary}")
    }

    /// The training set and the held-out set.
    fn read_examples(&self) -> Result<(Vec<RatedPuzzle>, Vec<RatedPuzzle>)> {
        let rows = PuzzleReader::open(&self.csv)?;
        let name = rows.name().to_owned();
        let (progress, mut count) = (Progress::new("puzzles", None), RowCount::new(&name));
        let (mut fitted, mut held_out) = (Vec::new(), Vec::new());
        let workers = vec![|row: PuzzleRow| Ok((row.line, example(&row))); self.jobs.count()];
        Pool::new(workers).in_order(rows.take(self.limit as usize), |(line, example)| {
            let is_held_out = (fitted.len() + held_out.len() + 1) % HELD_OUT_EVERY == 0;
            match example {
                Ok(example) if is_held_out => held_out.push(example),
                Ok(example) => fitted.push(example),
                Err(cause) => count.warn(line, &format!("row skipped: {cause}")),
            }
            progress.advance(1);
            signals::check()
        })?;
        match fitted.len() + held_out.len() {
            found @ ..MIN_EXAMPLES => Err(Error::input(format!(
                "{name}: a fit needs at least {MIN_EXAMPLES} rated puzzles, ideally thousands, and has {found}"
            ))),
            _ => Ok((fitted, held_out)),
        }
    }
}

fn example(row: &PuzzleRow) -> Result<RatedPuzzle, String> {
    let rating = row.rating().ok_or("it has no rating")?;
    Ok(RatedPuzzle { values: FeatureValues::of(&row.puzzle()?), rating })
}
