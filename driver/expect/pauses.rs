//! Detects when the driver itself was suspended: by Ctrl-Z, or because the machine slept.
//!
//! An engine may have answered in time meanwhile, so no engine is charged for such a pause.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(100);
/// A busy machine delays the heartbeat too, but seldom by this much.
const MIN_PAUSE: Duration = Duration::from_millis(400);
const MAX_PAUSES: usize = 256;

static HEARTBEAT: Mutex<Heartbeat> = Mutex::new(Heartbeat { last_beat: None, pauses: VecDeque::new() });

struct Heartbeat {
    last_beat: Option<Instant>,
    pauses: VecDeque<Range<Instant>>,
}

impl Heartbeat {
    fn beat(&mut self, now: Instant) {
        if let Some(last) = self.last_beat.replace(now).filter(|&last| now - last > INTERVAL + MIN_PAUSE) {
            self.add(last..now);
        }
    }

    /// Pauses are added as they end, and time that two of them share counts once.
    fn add(&mut self, mut pause: Range<Instant>) {
        while let Some(earlier) = self.pauses.pop_front_if(|earlier| earlier.end > pause.start) {
            pause.start = pause.start.min(earlier.start);
        }
        self.pauses.truncate(MAX_PAUSES);
        self.pauses.push_front(pause);
    }

    fn paused_since(&self, start: Instant) -> Duration {
        self.pauses.iter().map(|pause| pause.end.saturating_duration_since(pause.start.max(start))).sum()
    }
}

fn heartbeat() -> MutexGuard<'static, Heartbeat> {
    HEARTBEAT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn watch() {
    thread::spawn(|| {
        loop {
            heartbeat().beat(Instant::now());
            thread::sleep(INTERVAL);
        }
    });
}

/// Does something that stops the clocks, as a suspension does.
pub fn during<T>(action: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), action());
    heartbeat().add(start..Instant::now());
    result
}

/// For how long since `start` the driver did not run, or had stopped the clocks.
pub fn since(start: Instant) -> Duration {
    let mut heartbeat = heartbeat();
    // After a pause, this thread may wake before the heartbeat thread does.
    if heartbeat.last_beat.is_some() {
        heartbeat.beat(Instant::now());
    }
    heartbeat.paused_since(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_gap_is_a_pause_and_only_its_part_after_the_start_counts() {
        let (mut heartbeat, zero) = (Heartbeat { last_beat: None, pauses: VecDeque::new() }, Instant::now());
        let at = |milliseconds| zero + Duration::from_millis(milliseconds);
        [0, 100, 400, 3400, 3500].into_iter().for_each(|time| heartbeat.beat(at(time)));
        assert_eq!(
            [0, 1400, 3400].map(|start| heartbeat.paused_since(at(start)).as_millis()),
            [3000, 2000, 0]
        );
        // The clocks were stopped around that suspension.
        heartbeat.add(at(200)..at(3500));
        assert_eq!(heartbeat.paused_since(zero).as_millis(), 3300);
    }
}
