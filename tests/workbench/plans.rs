//! The plans that `explain` finds by its own search. The unit tests have the details, on given lines.

use serde_json::{Value, json};

use crate::Workdir;

const FRENCH_ADVANCE: &str = "--after '1. e4 e6 2. d4 d5 3. e5'";

fn plans(options: &str) -> Value {
    Workdir::new().json(&format!("explain {options}"))["plans"].take()
}

#[test]
fn black_strikes_at_the_base_of_the_french_chain() {
    let expected = json!({"side": "black", "kind": "pawn_break", "moves": ["c7c5"], "squares": ["d4"],
        "text": "Black's plan is ...c7-c5, against d4."});
    assert_eq!(plans(FRENCH_ADVANCE)[0], expected);
}

#[test]
fn plans_are_the_same_each_time() {
    assert_eq!(plans(FRENCH_ADVANCE), plans(FRENCH_ADVANCE));
}

#[test]
fn there_is_no_plan_where_play_is_forced() {
    for moves in ["1. e4 e5 2. Qh5 Nc6 3. Bc4", "1. d4 d5 2. Nc3 Nf6 3. Bg5 e6 4. Bxf6", "1. e4 f5 2. Qh5+"] {
        assert_eq!(plans(&format!("--after '{moves}'")), json!([]), "{moves}");
    }
}

#[test]
fn there_is_no_plan_where_the_game_is_over_or_dead() {
    assert_eq!(plans("--after '1. f3 e5 2. g4 Qh4#'"), json!([]));
    assert_eq!(plans("--fen 'r5k1/8/8/8/8/8/8/1R4K1 w'"), json!([]));
}

#[test]
fn a_static_explanation_has_no_plans() {
    assert_eq!(plans(&format!("--static {FRENCH_ADVANCE}")), Value::Null);
}

#[test]
fn no_plan_is_told_whose_first_move_loses() {
    for (fen, mv) in [
        ("2kr3r/pbqnbp2/1p2p3/2ppP2p/PP3B1p/2PBPN2/5PP1/R2Q1RK1 b", "f4g5"),
        ("1k6/8/8/8/5ppp/8/5PPP/1K6 b", "f4f3"),
        ("8/3bk3/8/4PP2/5K2/2B5/8/8 w", "d7c8"),
    ] {
        let told = plans(&format!("--fen '{fen}'"));
        assert!(told.as_array().unwrap().iter().all(|plan| plan["moves"][0] != mv), "{told}");
    }
}
