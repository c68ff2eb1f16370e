//! The progress line on stderr. `note!` and `outln!` print above it by themselves.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};

const ON_TERMINAL: Duration = Duration::from_millis(200);
const IN_LOG: Duration = Duration::from_secs(10);

/// The line that the terminal shows.
static SHOWN: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// A count of work done, with a bar once their total is known. Threads may share it. Only a terminal
/// shows it, until it is dropped.
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    /// When [`Progress::report`] last printed, and the count then.
    reported: Mutex<(Instant, u64)>,
}

impl Progress {
    /// `unit` is a plural, such as `games`.
    pub fn new(unit: &'static str, total: Option<u64>) -> Self {
        let progress = Self::with(ProgressBar::no_length().with_finish(ProgressFinish::AndClear), unit);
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

    fn with(bar: ProgressBar, unit: &'static str) -> Self {
        Self { bar, unit, reported: Mutex::new((Instant::now(), 0)) }
    }

    pub fn is_shown(&self) -> bool {
        !self.bar.is_hidden()
    }

    pub fn set_total(&self, total: Option<u64>) {
        let unit = self.unit;
        let template = match total {
            Some(_) => format!("{{human_pos}}/{{human_len}} {unit}, {{eta}} left  {{msg}} {{wide_bar}}"),
            None => format!("{{spinner}} {{human_pos}} {unit} in {{elapsed}}  {{wide_msg}}"),
        };
        self.bar.set_style(ProgressStyle::with_template(&template).expect("a valid template"));
        total.into_iter().for_each(|total| self.bar.set_length(total));
    }

    /// Starts the count at what an earlier run did, which says nothing of this one's speed.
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

    /// For a long run to call often: it updates the message on a terminal, and now and then writes a line to
    /// a log. `status` is asked for only when one of them is due.
    pub fn report(&self, status: impl FnOnce() -> String) {
        let mut reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        let (age, done) = (reported.0.elapsed(), self.done());
        if self.is_shown() && age >= ON_TERMINAL {
            self.set_message(status());
        } else if !self.is_shown() && age >= IN_LOG && done != reported.1 {
            let (unit, left) = (self.unit, indicatif::HumanDuration(self.bar.eta()));
            match self.bar.length() {
                Some(total) => crate::note!("{done}/{total} {unit}, {left:#} left  {}", status()),
                None => crate::note!("{done} {unit}  {}", status()),
            }
        } else {
            return;
        }
        *reported = (Instant::now(), done);
    }
}

/// Hides the line, if there is one, while `print` prints to a stream that may share its terminal.
pub(super) fn suspend<T>(stream: &impl std::io::IsTerminal, print: impl FnOnce() -> T) -> T {
    let shown =
        SHOWN.lock().unwrap_or_else(PoisonError::into_inner).as_ref().and_then(WeakProgressBar::upgrade);
    match shown.filter(|_| stream.is_terminal()) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
