//! Optional fields of a move's comment, in fastchess's format: `tl=9.512s, n=20481, sd=14`.

use std::time::Duration;

use crate::game::MoveRecord;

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
    pub fn value(self, record: &MoveRecord) -> Option<String> {
        let search = record.search.unwrap_or_default();
        Some(match self {
            Self::Timeleft => seconds(record.time_left?),
            Self::Latency => format!("{:.3}s", record.time.as_secs_f64() - search.time?.as_secs_f64()),
            Self::Nodes => search.nodes?.to_string(),
            Self::Seldepth => search.seldepth?.to_string(),
            Self::Nps => search.nps?.to_string(),
            Self::Hashfull => search.hashfull?.to_string(),
            Self::Tbhits => search.tbhits?.to_string(),
        })
    }
}

pub fn seconds(time: Duration) -> String {
    format!("{}.{:03}s", time.as_secs(), time.subsec_millis())
}
