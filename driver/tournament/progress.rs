//! The progress line on stderr: live on a terminal, and now and then in a log.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lucena::note;

const ON_TERMINAL: Duration = Duration::from_millis(200);
const IN_LOG: Duration = Duration::from_secs(10);

pub struct Progress {
    line: ProgressBar,
    total: Option<u64>,
    /// What an earlier run did says nothing of this one's pace.
    done_before: u64,
    started: Instant,
    shown: (Instant, u64),
}

impl Progress {
    pub fn new(total: Option<u64>, done_before: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_msg}").expect("a valid template");
        let line = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { line, total, done_before, started: Instant::now(), shown: (Instant::now(), done_before) }
    }

    /// `standing` is asked for only when the line is due.
    pub fn update(&mut self, done: u64, standing: impl FnOnce() -> String) {
        let (in_log, (shown_at, shown_done)) = (self.line.is_hidden(), self.shown);
        if shown_at.elapsed() < if in_log { IN_LOG } else { ON_TERMINAL } || (in_log && done == shown_done) {
            return;
        }
        self.shown = (Instant::now(), done);
        let of_total = self.total.map_or(String::new(), |total| format!("/{total}"));
        let left = self.total.filter(|_| done > self.done_before).map_or(String::new(), |total| {
            let pace = self.started.elapsed().as_secs_f64() / (done - self.done_before) as f64;
            let seconds = (pace * total.saturating_sub(done) as f64) as u64;
            format!("  {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60)
        });
        let text = format!("{done}{of_total}{left}  {}", standing());
        if in_log { note!("{text}") } else { self.line.set_message(text) }
    }

    /// Takes the line away while `print` prints.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.line.suspend(print)
    }
}
