//! The running clock, redrawn in place while a person types or a program thinks.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use lucena::out;

use super::view::clock_face;
use crate::expect::pauses;

const TICK: Duration = Duration::from_millis(100);

pub struct RunningClock {
    pub left: Duration,
    pub since: Instant,
    /// How many rows above the cursor it is drawn, and the text before it on that row.
    pub in_view: Option<(usize, String)>,
    /// Set once the cursor may have left its row. The clock then stands at the end of the cursor's row.
    pub cursor_moved: Arc<AtomicBool>,
    /// What to add once the time is up.
    pub alarm: &'static str,
}

/// It ticks until it is dropped.
pub struct Ticker(Option<(Sender<()>, JoinHandle<()>)>);

impl Ticker {
    pub fn start(clock: RunningClock) -> Self {
        let (stop, stopped) = channel();
        let tick = move || {
            let mut drawn = String::new();
            while stopped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let (text, stays) = clock.draw();
                // The cursor is saved and put back, and with wrapping off a narrow window moves nothing.
                if !(stays && text == drawn) && out!("\x1b7\x1b[?7l{text}\x1b[?7h\x1b8").is_err() {
                    return;
                }
                drawn = text;
            }
        };
        Self(Some((stop, thread::spawn(tick))))
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

impl RunningClock {
    /// The text to write, and whether it will stay on the screen: the line editor clears its own row.
    fn draw(&self) -> (String, bool) {
        let paused = pauses::since(self.since);
        let left = self.left.saturating_sub(self.since.elapsed().saturating_sub(paused));
        let face = format!("[{}]", clock_face(left));
        let alarm = if left.is_zero() { self.alarm } else { "" };
        let at_right = |text: &str| format!("\x1b[999C\x1b[{}D{text}", text.len());
        let has_moved = !paused.is_zero() || self.cursor_moved.load(Ordering::Relaxed);
        match if has_moved { &None } else { &self.in_view } {
            Some((rows, before)) if alarm.is_empty() => (format!("\x1b[{rows}A\r{before}{face}\x1b[K"), true),
            Some((rows, before)) => (format!("{}\x1b[{rows}A\r{before}{face}\x1b[K", at_right(alarm)), false),
            None => (at_right(&format!("{alarm} {face}")), false),
        }
    }
}
