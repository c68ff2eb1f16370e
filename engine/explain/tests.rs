//! Whatever the position and the weights, the rows add up to the score that the search uses.

use proptest::prelude::*;
use proptest::sample::select;

use super::breakdown::sign;
use super::*;
use crate::eval::{Caches, Evaluator};
use crate::search::{Bound, Score};
use crate::testing::{any_position, any_weights, seeded};

fn searched_score(position: &Position, weights: &Weights, earliest: Stage) -> f64 {
    let score = Evaluator::new(weights, earliest).evaluate(position.board(), &mut Caches::default());
    sign(position.side_to_move()) * f64::from(score)
}

/// The sum of the printed rows under a heading, and the printed total.
fn printed(table: &str, heading: &str) -> (f64, f64) {
    let mut lines =
        table.lines().skip_while(|line| !line.starts_with("term ")).take_while(|line| !line.is_empty());
    let end = lines.next().unwrap().find(heading).unwrap() + heading.len();
    let mut scores: Vec<f64> =
        lines.map(|line| line[..end].rsplit(' ').next().unwrap().parse().unwrap()).collect();
    let total = scores.pop().unwrap();
    (layout::rounded(scores.iter().sum(), 1), total)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rows_add_up(position in any_position(), weights in any_weights(), stage in select(&Stage::ALL[..])) {
        let score = searched_score(&position, &weights, stage);
        let json = json(&position, &weights, stage);
        let sum: f64 = json["terms"].as_array().unwrap().iter().map(|row| row["score"].as_f64().unwrap()).sum();
        prop_assert_eq!(json["total"].as_f64(), Some(score));
        prop_assert!((sum - score).abs() < 1.0, "{sum} is not {score}");
        prop_assert_eq!(printed(&table(&position, &weights, stage), "score"), (score, score));

        if let Some(&mv) = position.legal_moves().first() {
            let change = searched_score(&position.after(mv), &weights, stage) - score;
            let table = answer(&position.san(mv), &position, &weights, stage).unwrap();
            prop_assert_eq!(printed(&table, "change"), (change, change));
        }
    }
}

#[test]
fn a_line_that_stops_within_an_exchange_is_played_out() {
    let (start, classic) = (Position::startpos(), Weights::shipped("classic").unwrap());
    let line = |moves| Line { score: Score(0), bound: Bound::Exact, pv: parse_moves(&start, moves).unwrap() };
    let story = why(&start, &line("d4 Nf6 Bg5 d5 Bxf6"), &line("e4 e5"), &classic, Stage::Opening);
    assert!(story.contains("xf6\n") && !story.contains("Bxf6\n") && !story.contains("material"), "{story}");
    assert!(story.contains("1. e4 e5\n"), "{story}");
}
