//! What the commands that work through a whole file share: threads and bad rows.

use clap::Args;
use lucena::support::warnings::Warnings;
use lucena::support::{Error, Result, pool};

const MAX_JOBS: i64 = 256;

#[derive(Args)]
pub struct Jobs {
    /// How many cores to use; the result is the same for any number [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or(pool::cores().min(MAX_JOBS as usize), usize::from)
    }
}

/// Warns of the rows of a file that hold no puzzle, and counts those that do.
pub struct RowCount {
    file: String,
    warnings: Warnings,
    pub sound: u64,
    pub bad: u64,
}

impl RowCount {
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), warnings: Warnings::default(), sound: 0, bad: 0 }
    }

    pub fn fault(&mut self, line: usize, cause: &str) {
        self.bad += 1;
        self.warnings.at(&self.file, line, cause);
    }

    /// A file with nothing but bad rows is a bad file.
    pub fn refuse_if_all_bad(&self) -> Result<()> {
        if self.sound == 0 && self.bad > 0 {
            return Err(Error::input(format!("{}: no row holds a puzzle that can be used", self.file)));
        }
        Ok(())
    }
}
