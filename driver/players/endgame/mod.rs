//! How the players of three-piece endgames choose: `exact` by the tablebase, and `heuristic` by minimax.

mod heuristic;

use lucena::endgame::{Verdict, probe_move};
use lucena::{Color, Move, Position};

use super::spec::{Kind, PlayerSpec};
pub(super) use heuristic::Minimax;
use heuristic::{DRIVE_TO_THE_EDGE, Heuristic, STAY_IN_THE_CENTRE};

/// The side that has more than its king.
pub fn attacker(position: &Position) -> Color {
    if position.board().colors(Color::Black).len() > 1 { Color::Black } else { Color::White }
}

fn heuristic_of(position: &Position, color: Color) -> Heuristic {
    if color == attacker(position) { DRIVE_TO_THE_EDGE } else { STAY_IN_THE_CENTRE }
}

/// A player's name, and how it plays that side of the endgame, if that is known.
pub fn description(spec: &PlayerSpec, position: &Position, color: Color) -> String {
    let method = match spec.kind {
        Kind::Exact => "the solved table, for the shortest mate or the longest defence",
        Kind::Heuristic => heuristic_of(position, color).description,
        Kind::Random => "any legal move",
        _ => return spec.name.clone(),
    };
    format!("{}: {method}", spec.name)
}

/// Among drawing moves, the defender prefers to capture, and the attacker to leave the most losing replies.
pub(super) fn exact_score(position: &Position, mv: Move) -> (Option<Verdict>, bool, usize) {
    let next = position.after(mv);
    let loses = |&reply: &Move| matches!(probe_move(next.board(), reply), Some(Verdict::Loss(_)));
    let verdict = probe_move(position.board(), mv);
    let traps =
        if verdict == Some(Verdict::Draw) { next.legal_moves().into_iter().filter(loses).count() } else { 0 };
    (verdict, position.captured_by(mv).is_some(), traps)
}
