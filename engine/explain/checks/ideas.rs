//! A move that the file of ideas has words for, and one that leads to an ending whose result it knows.

use lucena::{Color, Game, GameResult, Move, Position};

use super::position::{DECISIVE, USEFUL};
use super::{DRAW_STAKE, Study};
use crate::explain::claims::{Checked, Claim};
use crate::explain::ideas::{Ideas, Kind, MoveIdea};

/// The move is a textbook move of an idea that holds, or brings an idea about that the reply does not trade away.
pub fn named_move(ideas: &Ideas, study: &Study) -> Option<Checked> {
    let (position, mv) = (study.position(), study.mv());
    let is_traded = study.reply().is_some_and(|it| it.position().captured_by(it.mv()).is_some());
    let reached = || if is_traded { None } else { ideas.reached_by(position, mv) };
    Some(checked(ideas.textbook_move(position, mv).or_else(reached)?, study))
}

/// The result that a known ending gives the position after a move.
pub fn result_after(ideas: &Ideas, position: &Position, mv: Move) -> Option<GameResult> {
    ideas.known_ending(&position.after(mv))?.result()
}

/// How far a line is known to keep a result. Beyond that, a search may throw it away.
pub fn plies_with_result(ideas: &Ideas, start: &Position, moves: &[Move], result: GameResult) -> usize {
    let line = Game::of(start, moves);
    let plies = line.positions().iter().zip(moves);
    plies.take_while(|&(position, &mv)| result_after(ideas, position, mv) == Some(result)).count()
}

/// The worse move enters a known draw or loss, and the better one is known or found to do more.
pub fn spoilt_ending(ideas: &Ideas, worse: &Study, better: &Study) -> Option<Checked> {
    let (position, us) = (worse.position(), worse.position().side_to_move());
    let after = position.after(worse.mv());
    let ending = ideas.known_ending(&after)?;
    let otherwise = result_after(ideas, position, better.mv()).map_or(better.score(), |it| worth_to(us, it));
    let is_spoilt = otherwise >= worth_to(us, ending.result()?) + DECISIVE;
    if is_spoilt { Some(checked(ending.entered(), worse)) } else { None }
}

/// In centipawns, to set beside a search's score.
fn worth_to(side: Color, result: GameResult) -> i32 {
    match result {
        GameResult::Draw => 0,
        _ if result == GameResult::win_for(side) => DECISIVE + DRAW_STAKE,
        _ => -DECISIVE - DRAW_STAKE,
    }
}

fn checked(idea: MoveIdea, study: &Study) -> Checked {
    let worth = if idea.kind == Kind::Ending { DECISIVE } else { USEFUL };
    Checked { claim: Claim::Idea(idea), line: study.first_plies(1), worth }
}
