//! Optional fields of a move's comment, in fastchess's format: `tl=9.512s, n=20481, sd=14`.

use std::time::Duration;

use crate::game::Note;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum MoveDetail {
    Timeleft,
    Latency,
    Nodes,
    Seldepth,
    Nps,
    Hashfull,
    Tbhits,
}

impl MoveDetail {
    pub fn key(self) -> &'static str {
        ["tl", "latency", "n", "sd", "nps", "hashfull", "tbhits"][self as usize]
    }

    /// `None` if the player did not report it, or has no clock.
    pub fn value(self, note: &Note) -> Option<String> {
        let thought = note.thought.unwrap_or_default();
        Some(match self {
            Self::Timeleft => seconds(note.time_left?),
            Self::Latency => format!("{:.3}s", note.time.as_secs_f64() - thought.time?.as_secs_f64()),
            Self::Nodes => thought.nodes?.to_string(),
            Self::Seldepth => thought.seldepth?.to_string(),
            Self::Nps => thought.nps?.to_string(),
            Self::Hashfull => thought.hashfull?.to_string(),
            Self::Tbhits => thought.tbhits?.to_string(),
        })
    }
}

pub fn seconds(time: Duration) -> String {
    format!("{}.{:03}s", time.as_secs(), time.subsec_millis())
}
