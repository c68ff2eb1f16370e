//! Each side's plan: the pawn break, piece route, exchange or king walk that recurs in the best lines.
//!
//! `lines.rs` searches. `breaks.rs`, `routes.rs`, `exchanges.rs` and `walks.rs` propose what a piece does in a line,
//! `selection.rs` checks that it recurs, and `sentences.rs` words it.

mod breaks;
mod candidate;
mod exchanges;
mod journey;
mod lines;
mod routes;
mod selection;
mod sentences;
#[cfg(test)]
mod tests;
mod walks;

use lucena::{Color, Game, Move, Square};
use serde_json::{Value, json};

use super::board::is_pawn_ending;
use super::words::side_key;
use crate::analysis::Analyst;
use crate::search::PvLine;
use candidate::{Aim, Candidate};

pub struct Plan {
    pub side: Color,
    /// The moves of one piece or pawn, without the replies. The first may have to wait for other moves.
    pub moves: Vec<Move>,
    pub text: String,
    kind: &'static str,
    /// What the plan aims at: where a piece is going, and the pawn or piece that it is after.
    squares: Vec<Square>,
}

impl Plan {
    /// For a hint: what sort of plan it is, with no piece or square.
    pub fn idea(&self) -> &'static str {
        match self.kind {
            "pawn_break" => "Work toward a pawn break.",
            "exchange" => "A trade would suit you.",
            "king" => "Your king has work to do.",
            _ => "One of your pieces has a better square to head for.",
        }
    }

    pub fn json(&self) -> Value {
        // No plan castles, so the moves need no position to be spelt.
        let moves: Vec<String> = self.moves.iter().map(Move::to_string).collect();
        let squares: Vec<String> = self.squares.iter().map(Square::to_string).collect();
        let side = side_key(self.side);
        json!({ "side": side, "kind": self.kind, "moves": moves, "squares": squares, "text": self.text })
    }
}

/// At most one plan for each side, the mover's first. `analyst` has just found `best`, and its hash table is reused.
pub fn find(analyst: &mut Analyst, game: &Game, best: &PvLine) -> Vec<Plan> {
    let mover = game.position().side_to_move();
    let is_lost = |side| (if side == mover { -best.score.0 } else { best.score.0 }) > lines::WINNING;
    let mut plans =
        in_lines(&lines::best_lines(analyst, game, best), |it| lines::is_premature(analyst, game, it));
    plans.retain(|plan| !is_lost(plan.side));
    plans
}

/// The same for given lines, the best first. One that starts after a pass speaks only for the waiting side.
fn in_lines(lines: &[Game], mut is_premature: impl FnMut(&Candidate) -> bool) -> Vec<Plan> {
    let Some(start) = lines.first().map(Game::start) else { return Vec::new() };
    let (mover, all): (Color, Vec<&Game>) = (start.side_to_move(), lines.iter().collect());
    let real: Vec<&Game> = lines.iter().filter(|line| line.start().side_to_move() == mover).collect();
    let own = selection::choose(&real, mover);
    let other = selection::choose(&all, !mover).filter(|it| !own.as_ref().is_some_and(|own| own.mirrors(it)));
    let plan = |chosen: Candidate| {
        let must_wait = is_premature(&chosen);
        // Pieces can prepare a break. Any other plan that is bad now would only mislead.
        let can_wait = matches!(chosen.aim, Aim::Break { .. }) && !is_pawn_ending(start.board());
        if must_wait && !can_wait {
            return None;
        }
        let text = sentences::sentence(start, &chosen, must_wait);
        Some(Plan {
            side: chosen.side,
            text,
            kind: chosen.kind(),
            squares: chosen.squares(),
            moves: chosen.moves,
        })
    };
    own.into_iter().chain(other).filter_map(plan).collect()
}
