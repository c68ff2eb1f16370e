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

/// How each move is searched.
#[derive(Clone, Copy)]
pub struct Effort {
    pub nodes: u64,
    /// Of so many positions that the search looks at, one is a sample too.
    pub sideline_every: Option<u64>,
}

pub struct Played {
    /// Each quiet position, with the search's score from White's side. A sideline has none.
    pub samples: Vec<(Position, Option<i32>)>,
    pub result: GameResult,
}

/// Whether the evaluation alone can be asked about a position in which `best` is played.
pub fn is_quiet(position: &Position, best: Move) -> bool {
    !position.in_check() && position.captured_by(best).is_none() && best.promotion.is_none()
}

/// Whether the side to move has no capture that wins material.
fn is_at_rest(position: &Position) -> bool {
    !position.legal_moves().into_iter().any(|mv| wins_material(position.board(), mv))
}

pub fn play(searcher: &mut Searcher, Effort { nodes, sideline_every }: Effort, rng: &mut StdRng) -> Played {
    let limits = Limits {
        soft_nodes: Some(nodes),
        nodes: Some(nodes.saturating_mul(20)),
        sideline_every,
        ..Limits::default()
    };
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
            samples.push((position, Some(score.0)));
        }
        let sidelines = searcher.take_sidelines().into_iter().map(|board| Position::from_board(board, false));
        samples
            .extend(sidelines.filter(|seen| !seen.in_check() && is_at_rest(seen)).map(|seen| (seen, None)));
        scores.push(score.0);
        game.play(best);
    };
    Played { samples, result }
}

/// A random move after which no capture wins material, so that games are varied and not decided at once.
fn harmless_move(position: &Position, rng: &mut StdRng) -> Option<Move> {
    let mut moves = position.legal_moves();
    moves.shuffle(rng);
    moves.into_iter().find(|&mv| is_at_rest(&position.after(mv)))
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
