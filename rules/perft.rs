//! Perft: counting the leaf nodes of the move tree to a given depth.

use crate::Board;

pub fn count(board: &Board, depth: u32) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has the one feature that the function is compiled for.
        return unsafe { count_with_popcnt(board, depth) };
    }
    count_portable(board, depth)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt")]
fn count_with_popcnt(board: &Board, depth: u32) -> u64 {
    count_with(board, depth, |next, depth| count_with_popcnt(next, depth))
}

fn count_portable(board: &Board, depth: u32) -> u64 {
    count_with(board, depth, count_portable)
}

/// Generic over the recursion, so that each caller gets its own copy of the move generator, compiled for
/// its own instruction set. The moves of the last ply are counted without being played.
#[inline(always)]
fn count_with(board: &Board, depth: u32, recurse: impl Fn(&Board, u32) -> u64) -> u64 {
    let mut nodes = 0;
    match depth {
        0 => return 1,
        1 => board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        }),
        _ => board.generate_moves(|moves| {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                nodes += recurse(&next, depth - 1);
            }
            false
        }),
    };
    nodes
}
