//! The forks and pins that a puzzle makes its solver play, whether or not they are why the line wins.
//! They are for choosing exercises. A reason names only what [`motifs`](super::motifs) finds.

use super::fork::targets;
use super::line::Line;
use super::pin::{prevents_block, prevents_capture};
use crate::Game;
use crate::exchange::{exchange_value, gain_on};

/// Whether a move forks two pieces, the king perhaps one of them, and the line goes on to make use of it.
pub fn plays_fork(game: &Game) -> bool {
    let (line, plies) = (Line::new(game), game.moves().len());
    line.moves_before(plies).any(|fork| {
        let Some(reply) = line.reply_to(&fork) else { return false };
        let (forker, targets) = (fork.to(), targets(&fork, false));
        let is_traded = reply.captures_on(forker) && exchange_value(reply.before, reply.mv) >= 0;
        if targets.len() < 2 || gain_on(fork.after, forker) > 0 || is_traded {
            return false;
        }
        // Many a check on the way to mate also hits a piece, which nobody cares about.
        let takes_target = line.moves_before(plies).filter(|later| later.index > fork.index).any(|later| {
            targets.has(later.to()) && later.captured().is_some() && line.stays(later.to(), &fork, &later)
        });
        takes_target || !line.ends_in_mate()
    })
}

/// Whether a move would be met by a capture or a block, but for a pin against the king.
pub fn relies_on_pin(game: &Game) -> bool {
    let mut moves = Line::new(game).moves_before(game.moves().len());
    moves.any(|ply| prevents_block(ply.after) || prevents_capture(&ply))
}
