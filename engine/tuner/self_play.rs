//! One game of the engine against itself, and the quiet positions in it.

use lucena::{Color, Game, GameResult, Move, Position};
use rand::prelude::*;

use crate::search::{Limits, Searcher, Signals, wins_material};

/// A game opens with this many random plies. Of the later ones in its first moves, some are random too.
const RANDOM_PLIES: std::ops::RangeInclusive<usize> = 2..=8;
const LATER_RANDOM: (usize, f64) = (60, 0.03);
/// A game is adjudicated once the score has stayed beyond, or within, a margin for this many plies.
const WON: (i32, usize) = (650, 6);
const DRAWN: (i32, usize) = (12, 16);
const EARLIEST_DRAW: usize = 80;
const MAX_MOVES: u32 = 150;

pub struct Played {
    /// Each quiet position, with the search's score from White's side.
    pub samples: Vec<(Position, i32)>,
    pub result: GameResult,
}

/// Whether the evaluation alone can be asked about a position in which `best` is played.
pub fn is_quiet(position: &Position, best: Move) -> bool {
    !position.in_check() && position.captured_by(best).is_none() && best.promotion.is_none()
}

pub fn play(searcher: &mut Searcher, nodes: u64, rng: &mut StdRng) -> Played {
    let limits =
        Limits { soft_nodes: Some(nodes), nodes: Some(nodes.saturating_mul(20)), ..Limits::default() };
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
        if let Some(mv) = is_random.then(|| harmless_move(&position, rng)).flatten() {
            game.play(mv);
            continue;
        }
        let report = searcher.search(&game, &limits, &Signals::default(), &mut |_| {});
        let Some(best) = report.best_move() else { break GameResult::Draw };
        let score = if position.side_to_move() == Color::White { report.score() } else { -report.score() };
        if is_quiet(&position, best) && score.mate_in().is_none() {
            samples.push((position, score.0));
        }
        scores.push(score.0);
        game.play(best);
    };
    Played { samples, result }
}

/// A random move after which no capture wins material, so that games are varied and not decided at once.
fn harmless_move(position: &Position, rng: &mut StdRng) -> Option<Move> {
    let mut moves = position.legal_moves();
    moves.shuffle(rng);
    moves.into_iter().find(|&mv| {
        let next = position.after(mv);
        !next.legal_moves().into_iter().any(|reply| wins_material(next.board(), reply))
    })
}

fn adjudicate(scores: &[i32]) -> Option<GameResult> {
    let lately = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        scores.iter().rev().take_while(|&&score| holds(score)).count() >= plies
    };
    if lately(WON.1, &|score| score >= WON.0) {
        Some(GameResult::win_for(Color::White))
    } else if lately(WON.1, &|score| score <= -WON.0) {
        Some(GameResult::win_for(Color::Black))
    } else {
        (scores.len() >= EARLIEST_DRAW && lately(DRAWN.1, &|score| score.abs() <= DRAWN.0))
            .then_some(GameResult::Draw)
    }
}
