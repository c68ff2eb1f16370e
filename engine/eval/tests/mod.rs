mod custom;
mod definitions;

use lucena::{Color, Position};
use rand::prelude::*;

use super::*;
use crate::weights::{MAX_WEIGHT, Percents, Stage, Term, Theme, Weights};

/// Positions from random games, which wander through every stage and many odd endings.
pub fn random_positions(seed: u64, count: usize) -> Vec<Position> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut position = Position::startpos();
    let mut next = || {
        for _ in 0..5 {
            match position.legal_moves().choose(&mut rng) {
                Some(&mv) if position.fullmove_number() < 150 => position.play(mv),
                _ => position = Position::startpos(),
            }
        }
        position.clone()
    };
    (0..count).map(|_| next()).collect()
}

pub fn random_weights(seed: u64, largest: i32) -> Weights {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut weights = Weights::none();
    for (slot, stage) in Weights::none().slots().flat_map(|slot| Stage::ALL.map(|stage| (slot, stage))) {
        weights.set(slot, stage, rng.random_range(-largest..=largest));
    }
    weights
}

pub fn with_colors_swapped(position: &Position) -> Position {
    let fen = position.fen();
    let fields: Vec<&str> = fen.split(' ').collect();
    let other_case = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let swap = |text: &str| text.chars().map(other_case).collect::<String>();
    let board = swap(&fields[0].rsplit('/').collect::<Vec<_>>().join("/"));
    let side = if position.side_to_move() == Color::White { "b" } else { "w" };
    Position::from_fen(&format!("{board} {side} {} -", swap(fields[2]))).unwrap()
}

#[test]
fn the_score_rebuilt_from_the_trace_is_the_one_that_the_search_uses() {
    for (weights, stage) in [(Weights::default(), Stage::Opening), (random_weights(1, 30), Stage::Middle)] {
        let (evaluator, mut cache) = (Evaluator::new(&weights, stage), Caches::default());
        for position in random_positions(2, 1500) {
            let board = position.board();
            let sign = if board.side_to_move() == Color::White { 1 } else { -1 };
            let rebuilt = sign * evaluator.score_parts(board, &evaluator.trace(board)).total();
            assert_eq!(evaluator.evaluate(board, &mut cache), rebuilt, "{}", position.fen());
        }
    }
}

#[test]
fn the_evaluation_is_symmetric_in_color() {
    let (evaluator, mut cache) = (Evaluator::new(&random_weights(3, 30), Stage::Opening), Caches::default());
    for position in random_positions(4, 2000) {
        let mirrored = evaluator.evaluate(with_colors_swapped(&position).board(), &mut cache);
        assert_eq!(evaluator.evaluate(position.board(), &mut cache), mirrored, "{}", position.fen());
    }
}

#[test]
fn the_largest_weights_neither_overflow_nor_reach_mate_scores() {
    let mut weights = Weights::none();
    Weights::none()
        .slots()
        .for_each(|slot| Stage::ALL.into_iter().for_each(|stage| weights.set(slot, stage, MAX_WEIGHT)));
    weights.set(Term::DrawPawns.at(0), Stage::Opening, -MAX_WEIGHT);
    let queens = Position::from_fen("7k/6pp/8/8/8/QQQQQ3/QQQQ4/KRRBBNN1 w - -").unwrap();
    let score = Evaluator::new(&weights, Stage::Opening).evaluate(queens.board(), &mut Caches::default());
    assert!(score.abs() <= MAX_EVALUATION);
    let (evaluator, mut cache) =
        (Evaluator::new(&random_weights(5, MAX_WEIGHT), Stage::Opening), Caches::default());
    let scores =
        random_positions(6, 300).into_iter().map(|position| evaluator.evaluate(position.board(), &mut cache));
    assert_eq!(scores.map(i32::abs).max(), Some(MAX_EVALUATION));
}

#[test]
fn under_the_largest_themes_the_search_and_the_trace_still_agree() {
    let positions = random_positions(7, 300);
    let passers = Position::from_fen("7K/PPPPPPPP/8/8/pppppppp/8/8/k7 w - -").unwrap();
    for position in positions.iter().chain([&passers]) {
        // Every count of this position pulls the same way.
        let (board, mut weights) = (position.board(), Weights::none());
        Theme::ALL
            .into_iter()
            .for_each(|theme| weights.set_percents(theme, Percents { own: 1000, enemy: 1000 }));
        let trace = Evaluator::new(&weights, Stage::Opening).trace(board);
        for count in trace.0.iter().filter(|count| count.slot.term.theme() != Theme::Endgame) {
            let weight = if count.side == Color::White { MAX_WEIGHT } else { -MAX_WEIGHT };
            Stage::ALL.into_iter().for_each(|stage| weights.set(count.slot, stage, weight));
        }
        let evaluator = Evaluator::new(&weights, Stage::Opening);
        let sign = if board.side_to_move() == Color::White { 1 } else { -1 };
        let searched = sign * evaluator.evaluate(board, &mut Caches::default());
        assert_eq!(searched, evaluator.score_parts(board, &trace).total(), "{}", position.fen());
    }
}

#[test]
fn theoretical_draws_score_far_below_their_material() {
    let evaluator = Evaluator::new(&Weights::default(), Stage::Opening);
    for fen in
        ["8/3k4/8/8/8/3NN3/3K4/8 w - -", "8/8/3kb3/8/8/2R5/3K4/8 w - -", "8/2r5/3k4/8/8/1R2N3/3K4/8 w - -"]
    {
        let score = evaluator.evaluate(Position::from_fen(fen).unwrap().board(), &mut Caches::default());
        assert!(score.abs() < 130, "{fen}: {score}");
    }
}

#[test]
fn a_rooks_pawn_with_the_wrong_bishop_is_no_advantage() {
    let evaluator = Evaluator::new(&Weights::default(), Stage::Opening);
    let score = |fen| evaluator.evaluate(Position::from_fen(fen).unwrap().board(), &mut Caches::default());
    assert_eq!(["k7/8/P7/2K5/8/4B3/8/8 w - -", "7k/8/6KP/8/8/8/4B3/8 w - -"].map(score), [0, 0]);
    assert!(score("7k/8/6KP/8/8/4B3/8/8 w - -") > 300);
}
