//! Counting the material that a line of a search gains.

use lucena::exchange::{exchange_value, immediate_gain};
use lucena::measures::lead;
use lucena::{Color, Move, Position};

use super::Study;

/// The capture or promotion that gains most on its square, if any gains.
pub fn best_capture(position: &Position) -> Option<Move> {
    let captures = position.legal_moves().into_iter().filter(|&mv| immediate_gain(position, mv) > 0);
    let values = captures.map(|mv| (mv, exchange_value(position, mv)));
    values.filter(|&(_, value)| value > 0).max_by_key(|&(_, value)| value).map(|(mv, _)| mv)
}

/// Whether a move neither takes, promotes nor checks.
pub fn is_quiet(position: &Position, mv: Move) -> bool {
    immediate_gain(position, mv) == 0 && !position.after(mv).in_check()
}

/// What a side has gained once a study's line has come to rest, after `plies` at least. It is in pawns.
pub fn gain_after(study: &Study, side: Color, plies: usize) -> i32 {
    lasting_lead(study.position(), &study.line.pv, plies, side) - lead(study.position().board(), side)
}

/// The same further down the line.
pub fn eventual_gain(study: &Study, side: Color) -> i32 {
    gain_after(study, side, 6).min(gain_after(study, side, 9))
}

/// A side's lead in material once a line has come to rest, after `plies` at least.
pub fn lasting_lead(start: &Position, line: &[Move], plies: usize, side: Color) -> i32 {
    const CAPTURES_ADDED: u32 = 4;
    let mut position = start.clone();
    for (ply, &mv) in line.iter().enumerate() {
        if ply >= plies && !position.in_check() && is_quiet(&position, mv) {
            return lead(position.board(), side);
        }
        position = position.after(mv);
    }
    // The line is cut short, perhaps within an exchange.
    let sign = if position.side_to_move() == side { 1 } else { -1 };
    lead(position.board(), side) + sign * gain_by_captures(&position, CAPTURES_ADDED)
}

/// What the side to move gains if each side in turn may make its best capture.
fn gain_by_captures(position: &Position, depth: u32) -> i32 {
    let Some(mv) = best_capture(position).filter(|_| depth > 0) else { return 0 };
    (immediate_gain(position, mv) - gain_by_captures(&position.after(mv), depth - 1)).max(0)
}
