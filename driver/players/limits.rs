//! How long a player may think: fixed limits, time controls and running clocks.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// Ten days, whose milliseconds still fit the 32 bits that many engines keep them in.
const MAX_SECONDS: f64 = 864_000.0;
/// By how much a clock that runs in nodes may be overstepped. Stockfish looks at it only every few thousand.
const GRACE_NODES: u64 = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub control: Option<TimeControl>,
}

impl Limits {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// With no limit at all, one second a move.
    pub fn or_one_second(self) -> Self {
        if self.is_empty() { Self { movetime: Some(Duration::from_secs(1)), ..self } } else { self }
    }
}

/// `[MOVES/]SECONDS[+INCREMENT]`, which is also how PGN writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The time is added again after this many moves.
    pub moves: Option<u32>,
    pub time: Duration,
    pub increment: Duration,
    /// How far the player may overstep before its flag falls.
    pub margin: Duration,
    /// Whether the first move has an increment too.
    pub starts_with_increment: bool,
    /// If set, the clock runs in the nodes that the engine reports, so many to the millisecond.
    pub nodes_per_ms: Option<u32>,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (moves, rest) = match text.split_once('/') {
                Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
                None => (None, text),
            };
            let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
            let (minutes, rest) = time.split_once(':').unwrap_or(("0", time));
            let (time, increment) = (seconds(minutes)? * 60 + seconds(rest)?, seconds(increment)?);
            // With only an increment, the first move has that.
            let time = if time.is_zero() { increment } else { time };
            let control = Self {
                moves,
                time,
                increment,
                margin: Duration::ZERO,
                starts_with_increment: false,
                nodes_per_ms: None,
            };
            if time.is_zero() { None } else { Some(control) }
        };
        read().ok_or_else(|| "write [MOVES/]SECONDS[+INCREMENT], as in 10+0.1 or 40/60".into())
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let exact = |time: Duration| time.as_millis() as f64 / 1000.0;
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", exact(self.time))?;
        if self.increment.is_zero() { Ok(()) } else { write!(f, "+{}", exact(self.increment)) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub left: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
    control: TimeControl,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        let left = control.time + control.increment * u32::from(control.starts_with_increment);
        Self { left, increment: control.increment, moves_to_go: control.moves, control }
    }

    pub fn control(&self) -> TimeControl {
        self.control
    }

    pub fn runs_in_real_time(&self) -> bool {
        self.control.nodes_per_ms.is_none()
    }

    /// What a move costs that took this time and these nodes.
    pub fn cost(&self, time: Duration, nodes: u64) -> Duration {
        self.control
            .nodes_per_ms
            .map_or(time, |rate| Duration::from_micros(nodes.saturating_mul(1000) / u64::from(rate)))
    }

    /// The longest that a move may take.
    pub fn allowance(&self) -> Duration {
        self.left + self.control.margin + self.cost(Duration::ZERO, GRACE_NODES)
    }

    /// Updates the clock after a move that was made in time.
    pub fn press(&mut self, spent: Duration) {
        self.left = self.left.saturating_sub(spent) + self.increment;
        self.count_move();
    }

    /// Counts a move toward the time control, and starts the next period if that is due.
    pub fn count_move(&mut self) {
        self.moves_to_go = self.moves_to_go.map(|moves| moves - 1);
        if self.moves_to_go == Some(0) {
            self.left += self.control.time;
            self.moves_to_go = self.control.moves;
        }
    }
}

/// To the millisecond.
fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds))?;
    Some(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// A time that a user gives in seconds.
pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    seconds(text)
        .filter(|time| !time.is_zero())
        .ok_or_else(|| format!("write seconds, from 0.001 to {MAX_SECONDS}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_as_cutechess_writes_them() {
        for (text, plain) in
            [("3+0.03", "3+0.03"), ("40/1:30", "40/90"), ("40/60+0", "40/60"), ("0+1", "1+1")]
        {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), plain);
        }
        for text in ["", "0", "0/60", "-1", "1+", "nan", "1e30", "1,5", "40/60/2"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_in_nodes_ignores_the_time_and_has_some_grace() {
        let clock = Clock::new(TimeControl { nodes_per_ms: Some(500), .."1".parse().unwrap() });
        assert_eq!(clock.cost(Duration::from_secs(9), 2_000), Duration::from_millis(4));
        assert_eq!(clock.allowance(), Duration::from_millis(1_020));
    }

    #[test]
    fn a_clock_gains_its_increment_and_each_new_period() {
        let mut clock = Clock::new("2/10+1".parse().unwrap());
        clock.press(Duration::from_secs(4));
        assert_eq!((clock.left.as_secs(), clock.moves_to_go), (7, Some(1)));
        clock.press(Duration::from_secs(5));
        assert_eq!((clock.left.as_secs(), clock.moves_to_go), (13, Some(2)));
    }
}
