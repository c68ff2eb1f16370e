//! When a draw can be claimed, and when a program takes one that is offered.

use lucena::measures::lead;
use lucena::{Game, Move, Termination};

use crate::game::Scoresheet;

/// No draw is taken before this move, unless half of the pieces and pawns are gone.
const FIRST_MOVE: u32 = 21;
/// With a higher score, in centipawns, a program stands better and plays on.
const MAX_SCORE: i32 = 20;

/// A move with which the side to move can claim a draw. The referee ends a game that is already drawn so.
pub fn claiming_move(game: &Game) -> Option<Move> {
    game.position().legal_moves().into_iter().find(|&mv| {
        let mut after = game.clone();
        after.play(mv);
        after.outcome().is_some_and(|outcome| {
            matches!(outcome.termination, Termination::ThreefoldRepetition | Termination::FiftyMoves)
        })
    })
}

/// Why the program that has just moved declines a draw, if it does.
pub fn refusal(sheet: &Scoresheet) -> Option<&'static str> {
    let position = sheet.game.position();
    if position.fullmove_number() < FIRST_MOVE && position.board().occupied().len() > 16 {
        return Some("it is too early");
    }
    let Some(last) = sheet.records.last() else { return Some("it has yet to look at the position") };
    // A program that gives no score goes by the material.
    let score = match last.search.and_then(|search| search.score) {
        Some(score) => score.centipawns(),
        None => 100 * lead(position.board(), !position.side_to_move()),
    };
    if score > MAX_SCORE { Some("it thinks that it stands better") } else { None }
}
