//! How long to wait for a program, and what for.

use std::time::{Duration, Instant};

use super::pauses;

/// A program that keeps printing has this many times its timeout to answer.
const MAX_TIMEOUT_FACTOR: u32 = 10;
/// Output beyond this, within one wait, no longer extends the wait.
const FLOOD_BYTES: usize = 4 << 20;

pub struct Wait<'a> {
    /// What the program should print, for the message if it does not.
    pub(super) expected: &'a str,
    pub(super) until_rejected: bool,
    started: Instant,
    /// The time from the start at which the wait ends.
    pub(super) limit: Duration,
    /// The silence allowed after any output, and the longest that the whole wait may grow.
    extension: Option<(Duration, Duration)>,
    bytes_read: usize,
}

impl<'a> Wait<'a> {
    pub fn at_most(limit: Duration, expected: &'a str) -> Self {
        let started = Instant::now();
        Self { expected, until_rejected: false, started, limit, extension: None, bytes_read: 0 }
    }

    /// Ends once the program has had its `thinking` time and has been silent for `silence`.
    pub fn until_silent(thinking: Duration, silence: Duration, expected: &'a str) -> Self {
        let longest = thinking.saturating_add(silence.saturating_mul(MAX_TIMEOUT_FACTOR));
        let wait = Self::at_most(thinking.saturating_add(silence), expected);
        Self { extension: Some((silence, longest)), ..wait }
    }

    /// Ends as soon as the program prints something that `ExpectBefore` rejects.
    pub fn or_until_rejected(self) -> Self {
        Self { until_rejected: true, ..self }
    }

    pub(super) fn left(&self) -> Duration {
        let elapsed = self.started.elapsed();
        let paused = if elapsed < self.limit { Duration::ZERO } else { pauses::since(self.started) };
        self.limit.saturating_add(paused).saturating_sub(elapsed)
    }

    pub(super) fn on_output(&mut self, bytes: usize) {
        self.bytes_read = self.bytes_read.saturating_add(bytes);
        if let Some((silence, longest)) = self.extension
            && bytes > 0
            && self.bytes_read < FLOOD_BYTES
        {
            self.limit = self.started.elapsed().saturating_add(silence).clamp(self.limit, longest);
        }
    }
}
