//! Noticing that the driver itself did not run for a while: it was stopped, or the machine slept.
//!
//! Its programs may have answered in time meanwhile, so such time is held against none of them.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const BEAT: Duration = Duration::from_millis(100);
/// A busy machine delays a beat too, but seldom by this much.
const SHORTEST_PAUSE: Duration = Duration::from_millis(400);
const REMEMBERED: usize = 256;

static PULSE: Mutex<Pulse> = Mutex::new(Pulse { last_beat: None, pauses: VecDeque::new() });

struct Pulse {
    last_beat: Option<Instant>,
    pauses: VecDeque<Range<Instant>>,
}

impl Pulse {
    fn beat(&mut self, now: Instant) {
        if let Some(last) = self.last_beat.replace(now).filter(|&last| now - last > BEAT + SHORTEST_PAUSE) {
            self.pauses.truncate(REMEMBERED);
            self.pauses.push_front(last..now);
        }
    }

    fn paused_since(&self, start: Instant) -> Duration {
        self.pauses.iter().map(|pause| pause.end.saturating_duration_since(pause.start.max(start))).sum()
    }
}

fn pulse() -> MutexGuard<'static, Pulse> {
    PULSE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn watch() {
    thread::spawn(|| {
        loop {
            pulse().beat(Instant::now());
            thread::sleep(BEAT);
        }
    });
}

/// For how long since `start` the driver did not run.
pub fn since(start: Instant) -> Duration {
    let mut pulse = pulse();
    // After a pause this thread may be awake before the watching one.
    if pulse.last_beat.is_some() {
        pulse.beat(Instant::now());
    }
    pulse.paused_since(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_gap_is_a_pause_and_only_its_part_after_the_start_counts() {
        let (mut pulse, zero) = (Pulse { last_beat: None, pauses: VecDeque::new() }, Instant::now());
        let at = |milliseconds| zero + Duration::from_millis(milliseconds);
        [0, 100, 400, 3400, 3500].into_iter().for_each(|time| pulse.beat(at(time)));
        assert_eq!([0, 1400, 3400].map(|start| pulse.paused_since(at(start)).as_millis()), [3000, 2000, 0]);
    }
}
