//! What the commands that work through a whole file share: threads, a progress line, and bad rows.

use std::num::NonZero;
use std::thread;
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lucena::support::warnings::Warnings;
use lucena::support::{Error, Result};

const MAX_JOBS: i64 = 256;

#[derive(Args)]
pub struct Jobs {
    /// How many cores to use; the result is the same for any number [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get).min(MAX_JOBS as usize);
        self.jobs.map_or_else(cores, usize::from)
    }
}

/// A count of `things` on stderr, with a bar once it is given a length. Only a terminal shows it.
pub fn progress(things: &str) -> ProgressBar {
    let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
    bar.set_style(style(&format!("{{spinner}} {{human_pos}} {things} in {{elapsed}} {{msg}}")));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

pub fn set_total(bar: &ProgressBar, total: u64, things: &str) {
    bar.set_length(total);
    bar.set_style(style(&format!("{{bar:30}} {{human_pos}}/{{human_len}} {things}, {{eta}} left {{msg}}")));
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner())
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
