//! How long to wait for a program, and what for.

use std::time::{Duration, Instant};

use super::pauses;

/// A program that keeps talking has this many times its timeout to answer.
const TALKING_ALLOWANCE: u32 = 10;
/// Output beyond this, within one wait, is a flood and no sign of life.
const FLOOD_BYTES: usize = 4 << 20;

pub struct Wait<'a> {
    /// What the program should print, for the message if it does not.
    pub(super) awaited: &'a str,
    pub(super) ends_at_breach: bool,
    started: Instant,
    /// The time from the start at which the wait ends.
    limit: Duration,
    /// How much longer each sign of life makes it, and up to what.
    renewal: Option<(Duration, Duration)>,
    bytes_heard: usize,
}

impl<'a> Wait<'a> {
    pub fn at_most(limit: Duration, awaited: &'a str) -> Self {
        Self { awaited, ends_at_breach: false, started: Instant::now(), limit, renewal: None, bytes_heard: 0 }
    }

    /// Ends once the program has had its `thinking` time and has been silent for `silence`.
    pub fn while_alive(thinking: Duration, silence: Duration, awaited: &'a str) -> Self {
        let longest = thinking.saturating_add(silence.saturating_mul(TALKING_ALLOWANCE));
        Self { renewal: Some((silence, longest)), ..Self::at_most(thinking.saturating_add(silence), awaited) }
    }

    /// Ends as soon as the program prints what the standing orders reject.
    pub fn or_until_rejected(self) -> Self {
        Self { ends_at_breach: true, ..self }
    }

    pub(super) fn limit(&self) -> Duration {
        self.limit
    }

    pub(super) fn left(&self) -> Duration {
        let elapsed = self.started.elapsed();
        let excused = if elapsed < self.limit { Duration::ZERO } else { pauses::since(self.started) };
        self.limit.saturating_add(excused).saturating_sub(elapsed)
    }

    pub(super) fn hear(&mut self, bytes: usize) {
        self.bytes_heard = self.bytes_heard.saturating_add(bytes);
        if let Some((silence, longest)) = self.renewal.filter(|_| bytes > 0 && self.bytes_heard < FLOOD_BYTES)
        {
            self.limit = self.started.elapsed().saturating_add(silence).clamp(self.limit, longest);
        }
    }
}
