//! The progress line on stderr. `note!` and `outln!` print above it by themselves.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};

const ON_TERMINAL: Duration = Duration::from_millis(200);
const IN_LOG: Duration = Duration::from_secs(10);

/// The line that the terminal shows.
static SHOWN: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// A count of things done, with a bar once their total is known. Threads may share it. Only a terminal
/// shows it, until it is dropped.
pub struct Progress {
    bar: ProgressBar,
    things: &'static str,
    /// When [`Progress::report`] last spoke, and the count then.
    reported: Mutex<(Instant, u64)>,
}

impl Progress {
    /// `things` is a plural, such as `games`.
    pub fn new(things: &'static str, total: Option<u64>) -> Self {
        let progress = Self::with(ProgressBar::no_length().with_finish(ProgressFinish::AndClear), things);
        progress.set_total(total);
        if progress.is_shown() {
            progress.bar.enable_steady_tick(ON_TERMINAL);
            *SHOWN.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress.bar.downgrade());
        }
        progress
    }

    /// One that only counts.
    pub fn hidden() -> Self {
        Self::with(ProgressBar::hidden(), "")
    }

    fn with(bar: ProgressBar, things: &'static str) -> Self {
        Self { bar, things, reported: Mutex::new((Instant::now(), 0)) }
    }

    pub fn is_shown(&self) -> bool {
        !self.bar.is_hidden()
    }

    pub fn set_total(&self, total: Option<u64>) {
        let things = self.things;
        let template = match total {
            Some(_) => format!("{{human_pos}}/{{human_len}} {things}, {{eta}} left  {{msg}} {{wide_bar}}"),
            None => format!("{{spinner}} {{human_pos}} {things} in {{elapsed}}  {{wide_msg}}"),
        };
        self.bar.set_style(ProgressStyle::with_template(&template).expect("a valid template"));
        total.into_iter().for_each(|total| self.bar.set_length(total));
    }

    /// Starts the count at what an earlier run did, which says nothing of this one's pace.
    pub fn resume_at(&self, done: u64) {
        self.bar.set_position(done);
        self.bar.reset_eta();
    }

    pub fn advance(&self, count: u64) {
        self.bar.inc(count);
    }

    pub fn done(&self) -> u64 {
        self.bar.position()
    }

    pub fn set_message(&self, message: String) {
        self.bar.set_message(message);
    }

    /// For a long run to call often: it renews the message on a terminal, and now and then writes a line to
    /// a log. `standing` is asked for only when one of them is due.
    pub fn report(&self, standing: impl FnOnce() -> String) {
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        let (age, done) = (reported.0.elapsed(), self.done());
        if self.is_shown() && age >= ON_TERMINAL {
            self.set_message(standing());
        } else if !self.is_shown() && age >= IN_LOG && done != reported.1 {
            let (things, left) = (self.things, indicatif::HumanDuration(self.bar.eta()));
            match self.bar.length() {
                Some(total) => crate::note!("{done}/{total} {things}, {left:#} left  {}", standing()),
                None => crate::note!("{done} {things}  {}", standing()),
            }
        } else {
            return;
        }
        *reported = (Instant::now(), done);
    }
}

/// Takes the line away, if there is one, while `print` prints to a stream that may share its terminal.
pub(super) fn above<T>(stream: &impl std::io::IsTerminal, print: impl FnOnce() -> T) -> T {
    let shown =
        SHOWN.lock().unwrap_or_else(PoisonError::into_inner).as_ref().and_then(WeakProgressBar::upgrade);
    match shown.filter(|_| stream.is_terminal()) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
