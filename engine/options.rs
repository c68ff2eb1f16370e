//! Command-line options that more than one command takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::value_parser;
use lucena::Position;
use lucena::read_fen;
use lucena::support::Result;

pub const MAX_THREADS: u16 = 256;
pub const MAX_HASH_MB: u32 = 65_536;
pub const DEFAULT_HASH_MB: u32 = 16;
pub const MAX_LEVEL: u8 = 20;
pub const MIN_ELO: u32 = 200;
pub const MAX_ELO: u32 = 3200;
/// Over a year. No sum of such times overflows.
pub const MAX_MILLISECONDS: u64 = 1 << 35;

/// How the engine plays.
#[derive(Clone, clap::Args)]
pub struct Options {
    /// Evaluation weights: a file, or a shipped name such as `classic`
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Opening book: a text or Polyglot file, or a shipped name
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    pub book: Option<PathBuf>,
    /// Think from the first move
    #[arg(long)]
    pub no_book: bool,
    /// Search this many plies deep
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Search this many positions for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// Think this many milliseconds for each move [default: 1000, unless another limit is given]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_MILLISECONDS))]
    pub movetime: Option<u64>,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_THREADS.into()))]
    pub threads: u16,
    /// Size of the hash table
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_HASH_MB)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_HASH_MB.into()))]
    pub hash: u32,
    /// Makes the random choices repeat
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// From 1, for a beginner, to 20, full strength
    #[arg(long, value_name = "1..20", default_value_t = MAX_LEVEL)]
    #[arg(value_parser = value_parser!(u8).range(1..=MAX_LEVEL.into()))]
    pub level: u8,
    /// Play at this rating on the engines' scale: from 200, for a beginner, to 3200, full strength
    #[arg(long, value_name = "N", conflicts_with = "level")]
    #[arg(value_parser = value_parser!(u32).range(i64::from(MIN_ELO)..=MAX_ELO.into()))]
    pub elo: Option<u32>,
    /// Folders of Syzygy tablebases, separated by `:` (on Windows by `;`)
    #[arg(long, value_name = "FOLDERS")]
    pub syzygy: Option<OsString>,
    /// Play Chess960: castling is written as the king taking its rook
    #[arg(long)]
    pub chess960: bool,
}

/// The position that a command works on.
#[derive(clap::Args)]
pub struct PositionArgs {
    /// The position [default: the start of a game]
    #[arg(long)]
    fen: Option<String>,
    /// Read castling rights, and write castling, as Chess960 does
    #[arg(long)]
    chess960: bool,
}

impl PositionArgs {
    /// Reads the position, with its warnings on stderr.
    pub fn position(&self) -> Result<Position> {
        read_fen(self.fen.as_deref().unwrap_or(lucena::STARTPOS_FEN), self.chess960)
    }
}
