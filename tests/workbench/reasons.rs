//! `explain --why`, and the same at the prompt and inside UCI.

use serde_json::{Value, json};

use crate::common::stdout_of;
use crate::{Workdir, assert_has};

fn why(options: &str) -> Value {
    Workdir::new().json(&format!("explain --why {options}"))
}

fn names(reasons: &Value) -> Vec<&str> {
    reasons.as_array().unwrap().iter().map(|reason| reason["name"].as_str().unwrap()).collect()
}

fn uci(position: &str, question: &str) -> String {
    stdout_of(Workdir::new().lucena("uci").write_stdin(format!("position {position}\nexplain {question}\n")))
}

fn of_lines(position: &str, lines: &str) -> Value {
    serde_json::from_str(&uci(position, &format!("lines json {lines}"))).unwrap()
}

fn prompt(input: &str) -> String {
    let dir = Workdir::new();
    stdout_of(dir.lucena("--no-book --weights classic --depth 4").write_stdin(format!("\n\n\n\n{input}\n")))
}

#[test]
fn a_tactic_is_named_with_what_it_wins() {
    for (fen, name, text) in [
        ("r3k3/7p/8/3N4/8/6B1/7P/4K3 w", "fork", "Nc7+ forks the king and the rook on a8, and wins a rook."),
        (
            "8/1q5p/8/3k4/8/8/4B2P/R3K3 w",
            "skewer",
            "Bf3+ skewers the king and the queen on b7, and wins a queen",
        ),
        (
            "4k3/p6p/8/4q3/8/8/P4K1P/3R1N2 w",
            "pin",
            "Re1 pins the queen on e5 to the king, and wins a queen for a rook.",
        ),
        ("4k3/p6p/8/n7/8/8/P2B3P/4K2N w", "hangingPiece", "Bxa5 wins a knight, which is undefended on a5."),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "mate", "Ra8# is checkmate, a back-rank mate."),
    ] {
        let first = &why(&format!("--depth 6 --fen '{fen}'"))["reasons"][0];
        assert_eq!([&first["kind"], &first["name"]], ["tactic", name], "{first}");
        assert_has(first["text"].as_str().unwrap(), &[text]);
    }
}

#[test]
fn each_motif_has_an_entry_and_a_mate_its_whole_line() {
    let reasons = &why("--depth 10 --fen '5r1k/6pp/7N/3Q4/8/8/6PP/7K w'")["reasons"];
    assert_eq!(names(reasons)[..2], ["mate", "smotheredMate"]);
    assert!(names(reasons).contains(&"sacrifice"));
    assert_eq!([&reasons[0]["mate"], &reasons[0]["line"]], [&json!(2), &json!(["d5g8", "f8g8", "h6f7"])]);
}

#[test]
fn taking_a_pawn_wins_a_pawn() {
    let first = &why("--fen 'r5k1/ppR2ppp/4p3/3p4/3P4/4P3/PP3PPP/6K1 w' g3")["reasons"][0];
    assert_eq!([&first["name"], &first["text"]], ["material", "Rxb7 wins a pawn."]);
}

#[test]
fn the_greek_gift_is_for_the_attack_on_the_king() {
    let json = why("--fen 'rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ'");
    assert_has(json["reasons"][0]["text"].as_str().unwrap(), &["Bxh7+", "attack on Black's king"]);
    assert!(names(&json["reasons"]).contains(&"king_safety"), "{}", json["reasons"]);
}

#[test]
fn a_recapture_wins_nothing_new() {
    let json = why("--depth 5 --after 'd4 d5 Nc3 Nf6 Bg5 c6 Bxf6' h6");
    assert_has(json["reasons"][0]["text"].as_str().unwrap(), &["xf6 wins back a bishop"]);
}

#[test]
fn what_a_line_wins_late_is_no_reason_beside_a_mate_that_it_stops() {
    let accident = "cp 20 pv d8e7 b1c3 g8f6 h5h4 c6d4 c4f7 e8f7 e1d1 d7d6 a2a3 a7a6 b2b3";
    let json = of_lines(
        "startpos moves e2e4 e7e5 d1h5 b8c6 f1c4",
        &format!("{accident} versus mate -1 pv g8f6 h5f7"),
    );
    assert_has(json["reasons"][0]["text"].as_str().unwrap(), &["Qe7 stops the threat of Qxf7#"]);
}

#[test]
fn a_threat_is_stopped() {
    let json = why("--depth 4 --after 'e4 e5 Qh5 Nc6 Bc4' Nf6");
    assert_has(json["reasons"][0]["text"].as_str().unwrap(), &["stops the threat of Qxf7#"]);
    assert_eq!(
        [&json["faults"][0]["text"], &json["faults"][0]["mate"]],
        [&json!("Allows mate in 1: 4. Qxf7#."), &json!(-1)]
    );
    assert!(names(&json["faults"]).contains(&"threat"));
}

#[test]
fn a_mistake_is_explained_from_two_given_lines() {
    let json = of_lines(
        "startpos moves e2e4 c7c5 g1f3 e7e5 d2d4 c5d4",
        "cp 40 pv f1c4 versus cp -300 pv f3e5 d8a5 c1d2 a5e5 f1d3 g8f6 e1g1 d7d6 f2f4 e5c5 g1h1 f8e7",
    );
    let fault = &json["faults"][0];
    assert_has(
        fault["text"].as_str().unwrap(),
        &["Loses a knight for a pawn: ...Qa5+ forks the king and the knight on e5."],
    );
    assert_eq!(
        [&fault["name"], &fault["material"], &fault["missed"]],
        [&json!("fork"), &json!(-2), &json!(false)]
    );
    assert_eq!(fault["line"].as_array().unwrap().last().unwrap(), "a5e5");
}

#[test]
fn a_score_alone_makes_no_claim() {
    let json = of_lines("startpos", "mate 3 pv e2e4 versus cp -900 pv d2d4");
    assert!(
        json["reasons"].as_array().unwrap().iter().all(|reason| reason["mate"].is_null()),
        "{}",
        json["reasons"]
    );
}

#[test]
fn stalemate_is_a_reason() {
    let json = of_lines("fen 7k/8/5K2/8/8/8/8/6Q1 w", "mate 1 pv g1g7 versus cp 0 pv g1g6");
    assert_eq!([names(&json["reasons"])[0], names(&json["faults"])[0]], ["mate", "stalemate"]);
}

#[test]
fn without_a_tactic_the_theme_is_the_reason() {
    let json = of_lines("startpos", "cp 30 pv e2e4 e7e5 g1f3 b8c6 versus cp -30 pv h2h3 e7e5 a2a3 d7d5");
    assert_eq!(json["reasons"][0]["kind"], "theme");
    assert!(["center_control", "mobility"].contains(&names(&json["faults"])[0]), "{}", json["faults"]);
}

#[test]
fn close_moves_have_no_reason() {
    let json = of_lines("startpos", "cp 30 pv e2e4 versus cp 25 pv h2h3");
    assert_eq!(
        [&json["reasons"], &json["verdict"]],
        [&json!([]), &json!("e4 and h3 are too close to tell.")]
    );
}

#[test]
fn a_malformed_request_is_an_error() {
    for (question, cause) in [
        ("why", "write `explain json`"),
        ("why json nodes", "write `explain json`"),
        ("why json nodes -1", "nodes takes a number"),
        ("why json move e2e5", "illegal move e2e5"),
        ("lines json cp 1 pv e2e4", "write `explain json`"),
        ("lines json cp 1 pv versus cp 0 pv e2e4", "a line needs a move"),
        ("lines json mate 0 pv d2d4 versus cp 0 pv e2e4", "a score is"),
        ("lines json cp 1 pv e2e4 versus cp 0 pv e2e4", "the same move"),
    ] {
        assert_has(&uci("startpos", question), &["info string error: ", cause]);
    }
    assert_has(&Workdir::new().error("explain --why --after 'e4 f6 Qh5'"), &["no choice"]);
}

#[test]
fn the_lines_follow_the_reason_and_all_adds_the_terms_at_their_ends() {
    let options = "--weights classic --depth 4 --after 'e4 e6 Qg4 Nf6 a3'";
    let text = Workdir::new().run(&format!("explain --why {options} h6 --all"));
    assert_has(
        &text,
        &["Why Nxg4 and not h6?\nNxg4 wins a queen", "3... Nxg4", "from Black's side", "material"],
    );
    assert!(why(options)["compared"][1]["search_score"].as_i64().unwrap() < -700);
}

#[test]
fn the_prompt_tells_why_the_last_move_was_played() {
    for question in ["explain", "explain why"] {
        assert_has(
            &prompt(&format!("force e4 e6 Qg4 Nf6\na3\n{question}")),
            &["Why Nxg4 and not ", "wins a queen"],
        );
    }
    assert_has(&prompt("force f3 e5 g4\nexplain why"), &["and not g4?", "g4 allows mate in 1"]);
    assert_has(&prompt("force f3 e5\nexplain why g4"), &["g4 allows mate in 1"]);
    assert_has(&prompt("explain why"), &["Error: no move has been played yet"]);
}
