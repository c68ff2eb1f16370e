//! Shared by the commands that process a whole file: the `--jobs` flag, and counting bad rows.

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

/// Counts a file's valid and bad rows, and warns about the bad ones.
pub struct RowCount {
    file: String,
    warnings: Warnings,
    pub valid: u64,
    pub bad: u64,
}

impl RowCount {
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), warnings: Warnings::default(), valid: 0, bad: 0 }
    }

    pub fn warn(&mut self, line: usize, cause: &str) {
        self.bad += 1;
        self.warnings.at(&self.file, line, cause);
    }

    pub fn fail_if_all_bad(&self) -> Result<()> {
        if self.valid == 0 && self.bad > 0 {
            return Err(Error::input(format!("{}: no row holds a valid puzzle", self.file)));
        }
        Ok(())
    }
}
