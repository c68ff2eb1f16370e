//! Searching a book's moves for those that lose material.

use lucena::Position;
use lucena::measures::lead;
use lucena::support::pool::{Pool, cores};
use lucena::support::{Progress, Result};

use super::check::PlayableMove;
use crate::analysis::{Analyst, position_after};
use crate::search::{Limits, PvLine, STACK_BYTES};
use crate::weights::{Stage, Weights};

const PLIES_SHOWN: usize = 6;

/// Each unsound move's location, and what is wrong with it. Searches on every core.
pub fn unsound(
    moves: &[PlayableMove],
    weights: &Weights,
    limits: &Limits,
    margin: i32,
) -> Result<Vec<String>> {
    let worker = |_| {
        let mut analyst = Analyst::new(weights, Stage::Opening, limits);
        move |playable| Ok(check_move(&mut analyst, playable, margin))
    };
    let (progress, mut reports) = (Progress::new("moves", Some(moves.len() as u64)), Vec::new());
    let pool = Pool::new((0..cores()).map(worker)).stack_bytes(STACK_BYTES);
    pool.in_order(moves.iter().map(Ok), |report| {
        progress.advance(1);
        reports.extend(report);
        Ok(())
    })?;
    Ok(reports)
}

fn check_move(analyst: &mut Analyst, playable: &PlayableMove, margin: i32) -> Option<String> {
    let PlayableMove { location, position, mv } = playable;
    let best = analyst.best(position, &[]).filter(|best| best.pv[0] != *mv)?;
    let played = analyst.best(position, &[*mv])?;
    Some(format!("{location}: {}", describe_loss(position, &played, &best, margin)?))
}

/// A sacrifice is sound if it scores within `margin` of the best move.
fn describe_loss(position: &Position, played: &PvLine, best: &PvLine, margin: i32) -> Option<String> {
    let mover = position.side_to_move();
    let [after_played, after_best] =
        [played, best].map(|line| lead(position_after(position, &line.pv).board(), mover));
    let is_mated = |line: &PvLine| line.score.mate_in().is_some_and(i32::is_negative);
    let problem = match after_best - after_played {
        _ if is_mated(played) && !is_mated(best) => "allows mate".to_owned(),
        lost if lost <= 0 || best.score.0 - played.score.0 < margin => return None,
        _ if after_played >= lead(position.board(), mover) => "passes up material".to_owned(),
        1 => "loses material (a pawn's worth)".to_owned(),
        lost => format!("loses material ({lost} pawns' worth)"),
    };
    let moves = |count: usize| position.san_line(&played.pv[..played.pv.len().min(count)]);
    Some(format!("{} {problem}: {}; {} is better", moves(1), moves(PLIES_SHOWN), position.san(best.pv[0])))
}
