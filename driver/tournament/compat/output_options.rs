//! The flags that name output files: `-pgnout`, `-epdout` and `-log`.

use std::path::PathBuf;

use clap::ValueEnum;
use lucena::pgn::Notation;
use regex::Regex;

use super::flags::Flag;
use super::pgn::PgnOptions;
use crate::tournament::runner::MoveDetail;

pub struct OutputOptions {
    pub path: PathBuf,
    pub append: bool,
}

pub struct LogOptions {
    pub file: OutputOptions,
    pub has_traffic: bool,
    pub has_warnings: bool,
    pub has_games: bool,
}

/// `-pgnout` with its `pgn` options, or `-epdout` without.
pub fn read_output(flag: &Flag, mut pgn: Option<&mut PgnOptions>) -> Result<OutputOptions, String> {
    let extension = if pgn.is_some() { "pgn" } else { "epd" };
    let path = format!("fastchess_{}.{extension}", jiff::Timestamp::now().strftime("%Y%m%d_%H%M%S"));
    let mut file = OutputOptions { path: path.into(), append: true };
    for (index, pair) in flag.pairs().enumerate() {
        match (pair, &mut pgn) {
            (("file", path), _) => file.path = path.into(),
            (("append", value), _) => file.append = flag.parse(value)?,
            ((path, ""), _) if index == 0 => file.path = path.into(),
            (_, Some(pgn)) => read_pgn_option(flag, pair, pgn)?,
            _ => return Err(flag.unsupported_pair(pair)),
        }
    }
    Ok(file)
}

fn read_pgn_option(flag: &Flag, pair: (&str, &str), pgn: &mut PgnOptions) -> Result<(), String> {
    match pair {
        // We never write a game that is unfinished.
        ("fi", "") => {}
        ("min", value) => pgn.is_minimal = value.is_empty() || flag.parse(value)?,
        ("pv", value) => pgn.has_pv = flag.parse(value)?,
        ("notation", "san") => pgn.notation = Notation::San,
        ("notation", "lan") => pgn.notation = Notation::Lan,
        ("notation", "uci") => pgn.notation = Notation::Uci,
        ("match_line", pattern) => pgn.lines.push(Regex::new(pattern).map_err(|error| flag.error(error))?),
        (key, value) => {
            let detail = MoveDetail::from_str(key, false).map_err(|_| flag.unsupported_pair(pair))?;
            pgn.details.extend(flag.parse::<bool>(value)?.then_some(detail));
        }
    }
    Ok(())
}

pub fn read_log(flag: &Flag) -> Result<Option<LogOptions>, String> {
    let file = OutputOptions { path: PathBuf::new(), append: true };
    let mut log = LogOptions { file, has_traffic: false, has_warnings: true, has_games: false };
    for pair in flag.pairs() {
        match pair {
            ("file", path) => log.file.path = path.into(),
            ("append", value) => log.file.append = flag.parse(value)?,
            ("engine", value) => log.has_traffic = flag.parse(value)?,
            ("level", "trace" | "info") => log.has_games = true,
            ("level", "err" | "fatal") => log.has_warnings = false,
            // Each line is written as it comes, which serves either value of `realtime`.
            ("level", "warn") | ("compress", "false") | ("realtime", "true" | "false") => {}
            _ => return Err(flag.unsupported_pair(pair)),
        }
    }
    Ok(Some(log).filter(|log| !log.file.path.as_os_str().is_empty()))
}
