//! One game of the engine against itself, and the quiet positions in it.

use lucena::{Color, Game, GameResult, Move, Position};
use rand::prelude::*;

use super::sampler::{self, SampledGame};
use crate::analysis::winning_capture;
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

/// Plays from `start`. Unless that is an opening which no game has had yet, random moves make the game differ.
pub fn play(
    searcher: &mut Searcher,
    limits: &Limits,
    start: Position,
    is_new_opening: bool,
    rng: &mut StdRng,
) -> SampledGame {
    let random_plies = if is_new_opening { 0 } else { rng.random_range(RANDOM_PLIES) };
    let (mut game, mut samples, mut scores) = (Game::new(start), Vec::new(), Vec::new());
    searcher.clear();
    let result = loop {
        if let Some(result) =
            game.outcome_within(Some(MAX_MOVES)).map(|outcome| outcome.result).or_else(|| adjudicate(&scores))
        {
            break result;
        }
        let ply = game.moves().len();
        let is_random = ply < random_plies || (ply < LATER_RANDOM.0 && rng.random_bool(LATER_RANDOM.1));
        if is_random && let Some(mv) = safe_random_move(game.position(), rng) {
            game.play(mv);
            continue;
        }
        let Some((best, score)) = sampler::search(searcher, limits, &game, None, &mut samples) else {
            break GameResult::Draw;
        };
        scores.push(score);
        game.play(best);
    };
    SampledGame { samples, result }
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
