//! The progress line on stderr. `note!` and `outln!` print above it by themselves.

use std::fmt::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle, WeakProgressBar};

const ON_TERMINAL: Duration = Duration::from_millis(200);
const IN_LOG: Duration = Duration::from_secs(10);

/// The line that the terminal shows.
static SHOWN: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// A count of work done, with a bar once their total is known. Threads may share it. Only a terminal
/// shows it, until it is dropped.
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    /// What an earlier run did.
    resumed: Arc<AtomicU64>,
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
        Self { bar, unit, resumed: Arc::default(), reported: Mutex::new((Instant::now(), 0)) }
    }

    pub fn is_shown(&self) -> bool {
        !self.bar.is_hidden()
    }

    fn set_total(&self, total: Option<u64>) {
        let (unit, resumed) = (self.unit, Arc::clone(&self.resumed));
        let template = match total {
            Some(_) => format!("{{human_pos}}/{{human_len}} {unit}{{left}}  {{msg}} {{wide_bar}}"),
            None => format!("{{spinner}} {{human_pos}} {unit} in {{elapsed}}  {{wide_msg}}"),
        };
        let left = move |state: &ProgressState, out: &mut dyn Write| {
            let _ =
                out.write_str(&time_left(state.elapsed(), resumed.load(Relaxed), state.pos(), state.len()));
        };
        let style = ProgressStyle::with_template(&template).expect("a valid template");
        self.bar.set_style(style.with_key("left", left));
        total.into_iter().for_each(|total| self.bar.set_length(total));
    }

    /// Starts the count at what an earlier run did, which says nothing of this one's speed.
    pub fn resume_at(&self, done: u64) {
        self.resumed.store(done, Relaxed);
        self.bar.set_position(done);
        self.bar.reset_elapsed();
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
            let (unit, total) = (self.unit, self.bar.length());
            let left = time_left(self.bar.elapsed(), self.resumed.load(Relaxed), done, total);
            match total {
                Some(total) => crate::note!("{done}/{total} {unit}{left}  {}", status()),
                None => crate::note!("{done} {unit}  {}", status()),
            }
        } else {
            return;
        }
        *reported = (Instant::now(), done);
    }
}

/// The time left at this run's mean pace, or nothing while it has none. Indicatif's own estimate goes by the last
/// few seconds, which may be less than one game.
fn time_left(elapsed: Duration, resumed: u64, done: u64, total: Option<u64>) -> String {
    let pace = elapsed.as_secs_f64() / done.saturating_sub(resumed) as f64;
    let seconds = total.map(|total| pace * total.saturating_sub(done) as f64);
    let left = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    left.map_or_else(String::new, |left| format!(", {:#} left", HumanDuration(left)))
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

#[cfg(test)]
mod tests {
    use super::*;

    const TEN_MINUTES: Duration = Duration::from_secs(600);

    #[test]
    fn the_time_left_goes_by_the_mean_pace_of_this_run() {
        assert_eq!(time_left(TEN_MINUTES, 0, 100, Some(300)), ", 20m left");
        assert_eq!(time_left(TEN_MINUTES, 60, 100, Some(300)), ", 50m left");
    }

    #[test]
    fn no_time_is_told_without_a_pace_or_a_total() {
        assert_eq!(time_left(Duration::ZERO, 0, 0, Some(300)), "");
        assert_eq!(time_left(TEN_MINUTES, 60, 60, Some(300)), "");
        assert_eq!(time_left(TEN_MINUTES, 0, 100, None), "");
    }

    #[test]
    fn a_total_that_never_comes_does_not_overflow() {
        assert_eq!(time_left(TEN_MINUTES, 0, 1, Some(u64::MAX)), "");
    }
}
