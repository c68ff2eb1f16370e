//! A clock time as PGN writes it: `0:04:05`, perhaps with a fraction.

use std::time::Duration;

/// To the second.
pub fn write(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// In seconds. The hours, or the minutes too, may be left out.
pub fn read(text: &str) -> Option<f64> {
    text.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.trim().parse::<f64>().ok()?))
}
