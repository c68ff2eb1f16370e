//! Plans are read from given lines, so that no weights are involved.

use lucena::{Game, Position};
use serde_json::json;

use super::{Plan, in_lines};
use crate::analysis::parse_moves;

const CARLSBAD: &str = "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/1R3RK1 w";
const KINGS_INDIAN: &str = "r1bq1rk1/ppp1npbp/3p1np1/3Pp3/2P1P3/2N2N2/PP2BPPP/R1BQ1RK1 b";
const SICILIAN: &str = "r2q1rk1/pp2bppp/3p1n2/4p3/4P3/4BN2/PPP2PPP/R2Q1RK1 w";
const PAWN_ENDING: &str = "6k1/pp3ppp/4p3/8/8/4P3/PP3PPP/6K1 w";

fn plans(fen: &str, lines: &[&str]) -> Vec<Plan> {
    let start = Position::from_fen(fen).unwrap();
    let played = |line: &&str| Game::of(&start, &parse_moves(&start, line).unwrap());
    in_lines(&lines.iter().map(played).collect::<Vec<_>>(), |_| false)
}

/// What is told if all the best lines agree on this one.
fn told(fen: &str, line: &str) -> String {
    plans(fen, &[line, line]).into_iter().map(|plan| plan.text).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_break_is_told_from_its_first_step() {
    let found = plans(CARLSBAD, &["b4 a6 a4 Ng6 b5", "h3 g6 b4 Ne6 Bh4 Kg7 b5", "b4 Ng6 h3"]);
    let expected = json!({"side": "white", "kind": "pawn_break", "moves": ["b2b4", "b4b5"], "squares": ["c6"],
        "text": "White's plan is b2-b4-b5, against c6."});
    assert_eq!(found.iter().map(Plan::json).collect::<Vec<_>>(), [expected]);
}

#[test]
fn a_plan_must_recur() {
    let (carried_out, other) = ("b4 Ng6 b5", "h3 Ng6 a3");
    assert!(plans(CARLSBAD, &[carried_out, other]).is_empty());
    assert!(plans(CARLSBAD, &[carried_out, carried_out, other, other, other, other]).is_empty());
}

#[test]
fn a_break_names_the_piece_that_must_make_way() {
    let expected = "Black's plan is ...f7-f5, against e4, once the knight has left f6.";
    assert_eq!(told(KINGS_INDIAN, "Ne8 h3 f5"), expected);
}

#[test]
fn a_break_is_against_a_pawn_that_stands_there_now() {
    assert_eq!(told(KINGS_INDIAN, "h6 b4 a5"), "");
}

#[test]
fn a_route_says_what_the_piece_finds() {
    let expected = "Black's plan is to bring the knight from f6 to f4, by h5, near White's king.";
    assert_eq!(told(KINGS_INDIAN, "Nh5 a3 Nf4"), expected);
    let expected = "Black's plan is to bring the rook from a8 to c8, on the half-open c-file.";
    assert_eq!(told(SICILIAN, "h3 Rc8"), expected);
}

#[test]
fn a_shuffle_or_a_retreat_is_no_plan() {
    assert_eq!(told(KINGS_INDIAN, "Nd7 a3 Nf6"), "");
    assert_eq!(told(KINGS_INDIAN, "Nh5 g4 Nf4"), "");
}

#[test]
fn an_exchange_is_the_plan_of_the_side_that_seeks_it() {
    let expected = "White's plan is to exchange the bishop on e3 for the knight on f6, by way of g5.";
    assert_eq!(told(SICILIAN, "Bg5 a6 Bxf6 Bxf6"), expected);
}

#[test]
fn a_king_walks_only_in_an_ending() {
    let expected = "White's plan is to centralise the king, from g1 to d3, by f1 and e2.";
    assert_eq!(told(PAWN_ENDING, "Kf1 h6 Ke2 a6 Kd3"), expected);
    assert_eq!(told("r2q2k1/pp3ppp/4p3/8/8/4P3/PP3PPP/R1Q3K1 w", "Kf1 h6 Ke2 a6 Kf3"), "");
}
