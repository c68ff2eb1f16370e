//! Fitting weights to labelled positions (`weights tune`), and making such positions (`samples`).

mod corpus;
mod descent;
mod labels;
mod model;
mod prior;
pub mod samples;
mod self_play;
#[cfg(test)]
mod tests;
pub mod tune;

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on stderr, which shows only on a terminal.
fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{{bar:30}} {{pos}}/{{len}} {unit}, {{eta}} left  {{msg}}"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
