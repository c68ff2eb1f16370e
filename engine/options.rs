//! Command-line options that more than one command takes.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use lucena::Position;
use lucena::cli::read_fen;
use lucena::levels::{MAX_LEVEL, elo_parser};
use lucena::support::Result;

use crate::search::Limits;

pub const MAX_THREADS: u16 = 256;
pub const MAX_HASH_MB: u32 = 65_536;
pub const DEFAULT_HASH_MB: u32 = 16;
/// Over a year. No sum of such times overflows.
pub const MAX_MILLISECONDS: u64 = 1 << 35;

const MOVETIME_HELP: &str =
    "Think this many milliseconds for each move [default: 1000, unless another limit is given]";

/// How the engine plays.
#[derive(Clone, clap::Args)]
#[command(mut_arg("movetime", |arg| arg.help(MOVETIME_HELP)))]
pub struct EngineOptions {
    /// Evaluation weights: a file, or a shipped name such as `classic`
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Opening book: a text or Polyglot file, or a shipped name
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    pub book: Option<PathBuf>,
    /// Use no opening book
    #[arg(long)]
    pub no_book: bool,
    /// Add the structures, endings and patterns of this file to the shipped ideas
    #[arg(long, value_name = "FILE")]
    pub ideas: Option<PathBuf>,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_THREADS.into()))]
    pub threads: u16,
    /// Size of the hash table
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_HASH_MB)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_HASH_MB.into()))]
    pub hash: u32,
    /// Seed the random choices, so that they repeat
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// From 1, for a beginner, to 20, full strength
    #[arg(long, value_name = "1..20", default_value_t = MAX_LEVEL)]
    #[arg(value_parser = value_parser!(u8).range(1..=MAX_LEVEL.into()))]
    pub level: u8,
    /// Play as a person of this rating in Lichess blitz: from 200 to 3200, which is full strength
    #[arg(long, value_name = "N", conflicts_with = "level", value_parser = elo_parser())]
    pub elo: Option<u32>,
    /// A model of human play for the ratings and levels, in place of the shipped one
    #[arg(long, value_name = "FILE")]
    pub human: Option<PathBuf>,
    /// Folders of Syzygy tablebases, separated by `:` (on Windows by `;`)
    #[arg(long, value_name = "FOLDERS")]
    pub syzygy: Option<OsString>,
    /// Play Chess960: castling is written as the king taking its rook
    #[arg(long)]
    pub chess960: bool,
}

#[derive(Clone, clap::Args)]
pub struct LimitArgs {
    /// Search this many plies deep
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Limit each search to this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search for this many milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=MAX_MILLISECONDS))]
    movetime: Option<u64>,
}

impl LimitArgs {
    /// `None` if no limit was given.
    pub fn limits(&self) -> Option<Limits> {
        let (depth, nodes, movetime) = (self.depth, self.nodes, self.movetime.map(Duration::from_millis));
        let given = depth.is_some() || nodes.is_some() || movetime.is_some();
        if given { Some(Limits { depth, nodes, movetime, ..Limits::default() }) } else { None }
    }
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
