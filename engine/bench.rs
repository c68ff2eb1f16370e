//! `lucena bench`: a fixed search, whose node count is the search's signature and whose speed is the engine's.

use std::time::Duration;

use lucena::cli::read_fen;
use lucena::support::Result;
use lucena::{Game, outln};

use crate::eval::Evaluator;
use crate::search::{Limits, Searcher};
use crate::weights::{Stage, Weights};

const POSITIONS: &str = include_str!("bench.fen");
pub const DEPTH: u32 = 14;
pub const MAX_DEPTH: u32 = 127;

/// Search a fixed set of positions, and print the nodes and the speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena bench 10")]
pub struct Args {
    /// Plies to search in each position
    #[arg(default_value_t = DEPTH, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    /// Search threads; with more than one the node count varies
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=crate::options::MAX_THREADS.into()))]
    threads: u16,
}

pub fn run(args: Args) -> Result<()> {
    measure(args.depth, args.threads.into())
}

pub fn measure(depth: u32, threads: usize) -> Result<()> {
    let mut searcher = Searcher::new(Evaluator::new(&Weights::default(), Stage::Opening));
    searcher.set_threads(threads);
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for fen in POSITIONS.lines() {
        let game = Game::new(read_fen(fen, false)?);
        let report = searcher.search(&game, &limits);
        let best = report.best_move().map(|mv| game.position().uci(mv)).unwrap_or_default();
        outln!("{:>9} nodes  {best:<5} {:<9} {fen}", report.nodes, report.score().to_string())?;
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    outln!("{nodes} nodes {} nps", (nodes as f64 / elapsed.as_secs_f64()) as u64)
}
