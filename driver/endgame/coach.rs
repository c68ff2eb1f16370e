//! The tablebase's results, in words.

use std::cmp::Reverse;

use lucena::endgame::{Verdict, probe, probe_move};
use lucena::{Move, Position, color_name};

use crate::players::best_by;

/// The winner's moves until mate.
fn moves_in(plies: u8) -> u8 {
    plies.div_ceil(2)
}

/// `White mates in 8`, or `a draw`.
pub fn best_play_result(position: &Position) -> String {
    in_words(position, probe(position.board()))
}

fn in_words(position: &Position, verdict: Option<Verdict>) -> String {
    let mover = position.side_to_move();
    match verdict {
        Some(Verdict::Loss(0)) => format!("{} is checkmated", color_name(mover)),
        Some(Verdict::Win(plies)) => format!("{} mates in {}", color_name(mover), moves_in(plies)),
        Some(Verdict::Loss(plies)) => format!("{} mates in {}", color_name(!mover), moves_in(plies)),
        Some(Verdict::Draw) | None => "a draw".into(),
    }
}

/// Every legal move, grouped by result, best first.
pub fn moves_by_result(position: &Position) -> String {
    let rate = |mv| (Reverse(probe_move(position.board(), mv)), position.san(mv));
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(rate).collect();
    moves.sort();
    let rows = moves.chunk_by(|a, b| a.0 == b.0).map(|equals| {
        let names: Vec<&str> = equals.iter().map(|(_, san)| san.as_str()).collect();
        format!("{}: {}", in_words(position, equals[0].0.0), names.join(" "))
    });
    rows.collect::<Vec<_>>().join("\n")
}

/// What a move gave away, if anything.
pub fn remark(position: &Position, mv: Move) -> Option<String> {
    let cost = match (probe(position.board())?, probe_move(position.board(), mv)?) {
        (best, played) if best == played => return None,
        (Verdict::Win(best), Verdict::Win(played)) | (Verdict::Loss(best), Verdict::Loss(played)) => {
            let change = if played > best { "longer" } else { "shorter" };
            let (played, best) = (moves_in(played), moves_in(best));
            format!("made the mate {change}: mate in {played}, where it was mate in {best}")
        }
        (_, Verdict::Loss(played)) => format!("gave up the draw: it is now mate in {}", moves_in(played)),
        _ => "gave up the win: it is now a draw".into(),
    };
    let best = best_by(position, |mv| probe_move(position.board(), mv));
    let best: Vec<String> = best.into_iter().map(|mv| position.san(mv)).collect();
    Some(format!("{} {cost}. Best was {}.", position.san(mv), best.join(" or ")))
}
