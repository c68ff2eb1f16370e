//! `lucena perft`: counts the lines of play of a given length, to check and time move generation.

use lucena::support::Result;
use lucena::{Board, outln};

use crate::options::PositionArgs;

const MAX_DEPTH: i64 = 64;

/// Count the lines of play of a given length
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena perft 4 --fen '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -'")]
pub struct Args {
    /// The length of the lines, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=MAX_DEPTH))]
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: Args) -> Result<()> {
    let position = args.position.position()?;
    let Some(depth) = args.depth.checked_sub(1) else { return outln!("1") };
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&mv| position.uci(mv));
    let mut total = 0;
    for mv in moves {
        let lines = count(position.after(mv).board(), depth);
        outln!("{}: {lines}", position.uci(mv))?;
        total += lines;
    }
    outln!("{total}")
}

fn count(board: &Board, depth: u32) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has the one feature that the function is compiled for.
        return unsafe { count_with_popcnt(board, depth) };
    }
    count_anywhere(board, depth)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt")]
fn count_with_popcnt(board: &Board, depth: u32) -> u64 {
    count_with(board, depth, |next, depth| count_with_popcnt(next, depth))
}

fn count_anywhere(board: &Board, depth: u32) -> u64 {
    count_with(board, depth, count_anywhere)
}

/// Generic over the recursion, so that each caller gets its own copy of the move generator, compiled for
/// its own instruction set. The moves of the last ply are counted without being played.
#[inline(always)]
fn count_with(board: &Board, depth: u32, deeper: impl Fn(&Board, u32) -> u64) -> u64 {
    let mut lines = 0;
    match depth {
        0 => return 1,
        1 => board.generate_moves(|moves| {
            lines += moves.len() as u64;
            false
        }),
        _ => board.generate_moves(|moves| {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                lines += deeper(&next, depth - 1);
            }
            false
        }),
    };
    lines
}
