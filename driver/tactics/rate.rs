//! `tactics rate`: copies a puzzle file, with estimated ratings and detected themes.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use lucena::support::files::{Existing, Files, Force, is_same_file};
use lucena::support::pool::Pool;
use lucena::support::{Progress, Result, excerpt};

use super::batch::{Jobs, RowCount};
use super::puzzle_file::{Column, PuzzleReader, PuzzleRow, csv_header};
use super::rating::RatingModel;
use crate::expect::signals;

#[derive(Args)]
pub struct Rate {
    /// Puzzles in the Lichess columns; only FEN and Moves are read
    csv: PathBuf,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// The same as --force, but the file may be the input
    #[arg(long, requires = "out")]
    overwrite: bool,
    /// Explain each puzzle's rating, instead of writing rows
    #[arg(long)]
    explain: bool,
    /// Rate with this model instead of the shipped one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

struct RatedRow {
    text: String,
    line: usize,
    error: Option<String>,
}

impl Rate {
    pub fn run(self) -> Result<()> {
        let model = RatingModel::load(self.model.as_deref())?;
        let mut files = Files::new(Force { force: self.force.force || self.overwrite });
        files.reads("--model", &self.model)?;
        let path = self.out.as_deref().unwrap_or(Path::new("-"));
        // Every row is kept, so the file may be rated in place.
        let mut out = if self.overwrite && !self.explain && path.is_file() && is_same_file(path, &self.csv) {
            files.edits("--out", path)?
        } else {
            files.reads("the input, which only --overwrite rates in place", [&self.csv])?;
            files.writes("--out", path, Existing::Refuse)?
        };
        let rows = PuzzleReader::open(&self.csv)?;
        let is_on_screen = out.is_stdout() && io::stdout().is_terminal();
        let progress = if is_on_screen { Progress::hidden() } else { Progress::new("puzzles", None) };
        out.replace_with(|write| self.rate_all(rows, &model, &progress, |text| write(text.as_bytes())))
    }

    fn rate_all(
        &self,
        rows: PuzzleReader,
        model: &RatingModel,
        progress: &Progress,
        mut write: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        let mut count = RowCount::new(rows.name());
        if !self.explain {
            write(&csv_header(rows.extra_columns()))?;
        }
        let workers = vec![|row| Ok(self.rate(row, model)); self.jobs.count()];
        Pool::new(workers).in_order(rows, |rated: RatedRow| {
            match &rated.error {
                Some(cause) => count.warn(rated.line, &format!("not rated: {cause}")),
                None => count.valid += 1,
            }
            progress.advance(1);
            write(&rated.text).and_then(|()| signals::check())
        })?;
        count.fail_if_all_bad()
    }

    /// A bad row is kept, so that no data is lost, but without a rating or themes.
    fn rate(&self, mut row: PuzzleRow, model: &RatingModel) -> RatedRow {
        let puzzle = row.puzzle();
        let text = match &puzzle {
            Ok(puzzle) if self.explain => {
                let id = excerpt(row.get(Column::PuzzleId));
                let name = if id.is_empty() { format!("Line {}", row.line) } else { id };
                format!("{name} is {}\n", model.explain(puzzle))
            }
            Err(_) if self.explain => String::new(),
            Ok(puzzle) => {
                model.label(&mut row, puzzle);
                row.to_csv()
            }
            // The input may be the only copy.
            Err(_) if self.overwrite => row.to_csv(),
            Err(_) => {
                row.set(Column::Rating, String::new());
                row.set(Column::Themes, String::new());
                row.to_csv()
            }
        };
        RatedRow { text, line: row.line, error: puzzle.err() }
    }
}
