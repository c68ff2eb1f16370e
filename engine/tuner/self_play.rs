//! One game of the engine against itself, and the quiet positions in it.

use lucena::{Color, Game, GameResult, Move, Position};
use rand::prelude::*;

use crate::analysis::{self, winning_capture};
use crate::search::{Limits, Searcher};

/// A game opens with this many random plies.
const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 2..=8;
/// Until this ply, a later move is random with this probability.
const LATER_RANDOM: (usize, f64) = (60, 0.03);
/// A game is adjudicated once the score has stayed beyond, or within, a margin for this many plies.
const WON: (i32, usize) = (650, 6);
const DRAWN: (i32, usize) = (12, 16);
const EARLIEST_DRAW: usize = 80;
const MAX_MOVES: u32 = 150;

pub struct PlayedGame {
    /// Each quiet position, with the search's score from White's side. One that a search only visited has none.
    pub samples: Vec<(Position, Option<i32>)>,
    pub result: GameResult,
}

/// Whether the static evaluation is meaningful in a position whose best move is `best`.
pub fn is_quiet(position: &Position, best: Move) -> bool {
    !position.in_check() && position.captured_by(best).is_none() && best.promotion.is_none()
}

pub fn play(searcher: &mut Searcher, limits: &Limits, rng: &mut StdRng) -> PlayedGame {
    let random_plies = rng.random_range(RANDOM_PLIES);
    let (mut game, mut samples, mut scores) = (Game::default(), Vec::new(), Vec::new());
    searcher.clear();
    let result = loop {
        if let Some(result) =
            game.outcome_within(Some(MAX_MOVES)).map(|outcome| outcome.result).or_else(|| adjudicate(&scores))
        {
            break result;
        }
        let (position, ply) = (game.position().clone(), game.moves().len());
        let is_random = ply < random_plies || (ply < LATER_RANDOM.0 && rng.random_bool(LATER_RANDOM.1));
        if is_random && let Some(mv) = safe_random_move(&position, rng) {
            game.play(mv);
            continue;
        }
        let report = searcher.search(&game, limits);
        let Some(best) = report.best_move() else { break GameResult::Draw };
        let score = if position.side_to_move() == Color::White { report.score() } else { -report.score() };
        if is_quiet(&position, best) && score.mate_in().is_none() {
            samples.push((position, Some(score.0)));
        }
        let sidelines = searcher.take_sidelines().into_iter().map(|board| Position::from_board(board, false));
        samples.extend(sidelines.filter(analysis::is_quiet).map(|seen| (seen, None)));
        scores.push(score.0);
        game.play(best);
    };
    PlayedGame { samples, result }
}

/// A random move after which no capture wins material, so that games are varied and not decided at once.
fn safe_random_move(position: &Position, rng: &mut StdRng) -> Option<Move> {
    let mut moves = position.legal_moves();
    moves.shuffle(rng);
    moves.into_iter().find(|&mv| winning_capture(&position.after(mv)).is_none())
}

fn adjudicate(scores: &[i32]) -> Option<GameResult> {
    let has_held = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        scores.iter().rev().take_while(|&&score| holds(score)).count() >= plies
    };
    if has_held(WON.1, &|score| score >= WON.0) {
        Some(GameResult::win_for(Color::White))
    } else if has_held(WON.1, &|score| score <= -WON.0) {
        Some(GameResult::win_for(Color::Black))
    } else if scores.len() >= EARLIEST_DRAW && has_held(DRAWN.1, &|score| score.abs() <= DRAWN.0) {
        Some(GameResult::Draw)
    } else {
        None
    }
}
