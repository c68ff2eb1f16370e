//! `lucena perft`: counts the leaf nodes of the move tree, to check and time move generation.

use lucena::support::Result;
use lucena::{Position, outln, perft};

use crate::options::PositionArgs;

pub const MAX_DEPTH: u32 = 64;

/// Count the legal move sequences of a given length
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena perft 4 --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -'")]
pub struct Args {
    /// The depth, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> Result<()> {
    let total = divide(&args.position.position()?, args.depth)?;
    outln!("{total}")
}

/// Prints the count after each move, and returns the total.
pub fn divide(position: &Position, depth: u32) -> Result<u64> {
    let Some(depth) = depth.checked_sub(1) else { return Ok(1) };
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&mv| position.uci(mv));
    let mut total = 0;
    for mv in moves {
        let nodes = perft::count(position.after(mv).board(), depth);
        outln!("{}: {nodes}", position.uci(mv))?;
        total += nodes;
    }
    Ok(total)
}
