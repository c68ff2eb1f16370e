//! The lines in which plans are looked for. Their searches take about 100,000 nodes in all.

use std::cmp::Reverse;

use lucena::exchange::exchange_value;
use lucena::{Game, Move, Piece, Position};

use super::candidate::Candidate;
use crate::analysis::Analyst;
use crate::explain::board::is_ending;
use crate::search::PvLine;

/// For each legal move, to rank them.
const RANKING_NODES: u64 = 400;
const LINE_NODES: u64 = 11_000;
const ALTERNATIVES: usize = 6;
/// An alternative is at most this many centipawns behind the best move.
const MAX_LOSS: i32 = 80;
/// A move that is this far ahead of all others is a tactic, or the only defence to one.
const FORCED_MARGIN: i32 = 150;
/// A lead in centipawns that decides the game.
pub const WINNING: i32 = 300;
/// With this many pieces or fewer, play is move by move, and a short search misjudges fortresses.
const FEW_PIECES: u32 = 7;
/// The end of a line is barely searched.
const MAX_PLIES: usize = 14;

/// The best line, a second opinion on how it goes on, the lines of the moves that are nearly as good, and the line
/// after a pass. Empty where play is forced or the game is decided.
pub fn best_lines(analyst: &mut Analyst, game: &Game, best: &PvLine) -> Vec<Game> {
    let (position, score) = (game.position(), best.score.0);
    if is_decided(position, score) || is_forced(game, best.pv[0]) {
        return Vec::new();
    }
    let others = position.legal_moves().into_iter().filter(|&mv| mv != best.pv[0]);
    let ranked = lines_of(analyst, game, others, RANKING_NODES);
    let promising = ranked.iter().take(ALTERNATIVES).map(|line| line.pv[0]);
    let mut alternatives = lines_of(analyst, game, promising, LINE_NODES);
    if alternatives.iter().all(|line| score - line.score.0 >= FORCED_MARGIN) && !is_ending(position.board()) {
        return Vec::new();
    }
    alternatives.retain(|line| score - line.score.0 <= MAX_LOSS);
    let second_opinion = best.pv.get(..2).and_then(|first| line_after(analyst, game, first, LINE_NODES));

    let lines = [best].into_iter().chain(&second_opinion).chain(&alternatives);
    lines.map(|line| played(position, line)).chain(line_after_pass(analyst, position)).collect()
}

/// Whether a plan's first move, if it were played at once, would be clearly worse than that side's best.
pub fn is_premature(analyst: &mut Analyst, game: &Game, plan: &Candidate) -> bool {
    let position = game.position();
    let turn = if position.side_to_move() == plan.side {
        Some(game.clone())
    } else {
        position.after_null_move().map(Game::new)
    };
    let Some(turn) = turn.filter(|it| it.position().is_legal(plan.moves[0])) else { return false };
    let lines = [&[], &plan.moves[..1]].map(|first| line_after(analyst, &turn, first, LINE_NODES / 2));
    matches!(lines, [Some(best), Some(at_once)] if best.score.0 - at_once.score.0 > MAX_LOSS)
}

/// Whether a side is so far ahead that any sensible move wins, or too little is left for either to win.
fn is_decided(position: &Position, score: i32) -> bool {
    let board = position.board();
    // A won ending still needs a plan.
    let winning = if is_ending(board) { 2 * WINNING } else { WINNING };
    let is_dead = board.pieces(Piece::Pawn).is_empty()
        || board.occupied().len() <= FEW_PIECES
        || (board.occupied().len() <= 10 && score.abs() <= 25);
    score.abs() > winning || is_dead
}

/// Whether the best move answers a check, takes back or wins material.
fn is_forced(game: &Game, best: Move) -> bool {
    let mut before = game.clone();
    let takes_back =
        before.undo().is_some_and(|last| last.to == best.to && before.position().captured_by(last).is_some());
    game.position().in_check() || takes_back || exchange_value(game.position(), best) > 0
}

/// The line of each move, the best first.
fn lines_of(
    analyst: &mut Analyst,
    game: &Game,
    moves: impl Iterator<Item = Move>,
    nodes: u64,
) -> Vec<PvLine> {
    let mut lines: Vec<PvLine> = moves.filter_map(|mv| line_after(analyst, game, &[mv], nodes)).collect();
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}

/// The best line that starts with these moves. `None` if they end the game.
fn line_after(analyst: &mut Analyst, game: &Game, first: &[Move], nodes: u64) -> Option<PvLine> {
    let rest = analyst.quick_search(&game.clone().followed_by(first), nodes)?;
    let score = if first.len().is_multiple_of(2) { rest.score } else { -rest.score };
    Some(PvLine { score, pv: [first, &rest.pv].concat(), ..rest })
}

/// What the waiting side would do if it were left alone.
fn line_after_pass(analyst: &mut Analyst, position: &Position) -> Option<Game> {
    let passed = position.after_null_move()?;
    Some(played(&passed, &analyst.quick_search(&Game::new(passed.clone()), LINE_NODES)?))
}

fn played(start: &Position, line: &PvLine) -> Game {
    Game::of(start, &line.pv[..line.pv.len().min(MAX_PLIES)])
}
