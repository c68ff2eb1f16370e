//! What `explain` says after a search: the threats, and who stands better.

use serde_json::{Value, json};

use crate::common::stdout_of;
use crate::{Workdir, assert_has};

const SCHOLARS: &str = "--after '1. e4 e5 2. Qh5 Nc6 3. Bc4'";

/// The text before the rows, on one line.
fn head(options: &str) -> String {
    let text = Workdir::new().run(&format!("explain {options}"));
    text.lines().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}

fn explained(fen: &str) -> Value {
    Workdir::new().json(&format!("explain --fen '{fen}'"))
}

#[test]
fn a_threat_of_mate_comes_first() {
    assert!(head(SCHOLARS).starts_with("White threatens Qxf7#. The position is about level"));
    let threat = json!({"side": "white", "move": "h5f7", "line": ["h5f7"], "mate": 1, "text": "White threatens Qxf7#."});
    assert_eq!(Workdir::new().json(&format!("explain {SCHOLARS}"))["threats"], json!([threat]));
}

#[test]
fn both_sides_threats_are_told_with_whites_sign() {
    // Each side can take a loose knight.

    let threats = &explained("6k1/5pp1/2r4p/3n4/8/2N4P/5PP1/3R2K1 w")["threats"];
    let summary = |threat: &Value| json!([threat["side"], threat["material"]]);
    let summaries: Vec<Value> = threats.as_array().unwrap().iter().map(summary).collect();
    assert_eq!(summaries, [json!(["black", -3]), json!(["white", 3])], "{threats}");
}

#[test]
fn a_capture_that_loses_is_no_threat() {
    let fen = "2r3k1/r2nqpp1/p3b2p/2pp4/8/Q3PN2/PP2BPPP/2R2RK1 w";
    for options in ["", "--static"] {
        assert!(!Workdir::new().run(&format!("explain {options} --fen '{fen}'")).contains("Bxa6"));
    }
    assert_eq!(Workdir::new().json("explain")["threats"], json!([]));
}

#[test]
fn a_waiting_move_is_no_threat() {
    // Only the king wins the bishop, and it need not hurry.
    let threats = &explained("5k2/pp4pp/4pp2/1P6/8/P3P1P1/4KP2/2B3b1 b")["threats"];
    assert!(threats.as_array().unwrap().iter().all(|threat| threat["move"] == "e2f1"), "{threats}");
}

#[test]
fn the_headline_has_looked_ahead_and_says_where_the_rows_have_not() {
    assert_has(
        &head("--fen 'rn2kb1r/p3qppp/2p2n2/1p2p1B1/2B1P3/1QN5/PPP2PPP/R3K2R w KQkq'"),
        &[
            "White is winning",
            "Black's king is in the centre",
            "undeveloped",
            "The static evaluation below says otherwise",
        ],
    );
    assert_has(
        &head("--fen 'r3k3/7p/8/3N4/8/6B1/7P/4K3 w'"),
        &["White is winning", "Nc7+ forks the king and the rook"],
    );
    assert!(!head("").contains("otherwise"));
}

#[test]
fn a_result_is_given_only_where_it_is_proved() {
    for (fen, score, result, words) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", Some(json!({"mate": 1})), json!("win"), "White mates in 1: 1. Ra8#."),
        ("r3k3/8/8/8/8/8/5PPP/6K1 b", Some(json!({"mate": -1})), json!("loss"), "Black mates in 1"),
        ("4k3/8/4P3/4K3/8/8/8/8 w", Some(json!({"cp": 0})), json!("draw"), "with best play it is a draw"),
        ("7k/5Q2/6K1/8/8/8/8/8 b", Some(json!({"cp": 0})), json!("draw"), "stalemate"),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b", Some(json!({"mate": 0})), json!("win"), "checkmate"),
        ("8/8/8/4k3/8/8/8/KNN5 w", Some(json!({"cp": 0})), json!("draw"), "too little to force mate"),
        // The fifty-move rule comes before the mate.
        ("8/8/8/4k3/8/8/8/KR6 w - - 99 120", None, Value::Null, "a draw by the fifty-move rule"),
        ("4k3/pppp4/8/8/8/8/PPPP4/R3K3 w", None, Value::Null, "White is winning"),
    ] {
        let assessment = &explained(fen)["assessment"];
        assert_eq!(assessment["result"], result, "{fen}");
        assert!(score.is_none_or(|score| assessment["score"] == score), "{assessment}");
        assert_has(assessment["text"].as_str().unwrap(), &[words]);
    }
}

#[test]
fn a_perpetual_check_is_a_draw() {
    assert_has(
        &head("--fen '6k1/6p1/8/7Q/8/8/qr3PPP/6K1 w'"),
        &["It is a draw by perpetual check: 1. Qe8+ Kh7 2. Qh5+"],
    );
}

#[test]
fn a_players_bias_leaves_the_start_level_and_is_told_apart() {
    let dir = Workdir::new();
    for (moves, side) in [("", "White"), ("e4 e5 Nf3", "Black")] {
        let text = dir.run(&format!("explain --weights aggressive --after '{moves}'"));
        assert_has(&text, &[&format!("Playing {side}, these weights add a bias of")]);
        let json = dir.json(&format!("explain --weights aggressive --after '{moves}'"));
        assert!(json["assessment"]["score"]["cp"].as_i64().unwrap().abs() < 60, "{}", json["assessment"]);
        let [own, unbiased] = [&json["total"], &json["unbiased"]["total"]].map(|it| it.as_i64().unwrap());
        assert!(own.abs() > 60 && unbiased.abs() < 60, "{own} and {unbiased}");
    }
    for options in ["", "--static"] {
        assert!(head(&format!("--weights aggressive {options}")).starts_with("The position is about level"));
    }
    assert!(dir.json("explain").get("unbiased").is_none() && !dir.run("explain").contains("bias"));
}

#[test]
fn having_the_move_in_a_symmetrical_position_is_no_edge() {
    let dir = Workdir::new().with("tempo.toml", "base = 'none'\n[all]\ntempo = 50\n");
    let headline = |moves| dir.run(&format!("explain --static --weights tempo.toml --after '{moves}'"));
    assert_has(&headline("e4 e5"), &["The position is about level (+0.50)"]);
    assert_has(&headline("e4 e6"), &["White stands slightly better (+0.50)"]);
}

#[test]
fn only_a_search_adds_the_assessment() {
    let dir = Workdir::new();
    let uci = |question: &str| -> Value {
        serde_json::from_str(&stdout_of(dir.lucena("uci").write_stdin(format!("explain {question}\n"))))
            .unwrap()
    };
    let (plain, searched) = (dir.json("explain --static"), dir.json("explain --nodes 5000"));
    assert!(plain.get("assessment").is_none() && plain.get("threats").is_none());
    assert_eq!([&uci("json"), &uci("json nodes 5000")], [&plain, &searched]);
    for key in ["total", "themes", "terms"] {
        assert_eq!(plain[key], searched[key]);
    }
    assert_has(&head(&format!("--static {SCHOLARS}")), &["Nothing is searched"]);
    assert_has(&dir.error("explain Nf3 --depth 3"), &["without a search"]);
}

#[test]
fn the_headline_credits_a_tactic_to_the_tactic() {
    let discovered_check = head("--after 'e4 e5 Nf3 Nf6 Nxe5 Nxe4 Qe2 Nf6 Nc6+'");
    assert_has(&discovered_check, &["White is winning", "Black loses a queen"]);
    let greek_gift = head("--fen 'rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ'");
    assert_has(&greek_gift, &["Bxh7+ offers the bishop"]);
}

#[test]
fn no_row_doubts_a_win_that_the_headline_has_found() {
    for fen in ["8/8/4k3/8/8/4K3/4P3/8 w", "8/8/4k3/2b5/3PP3/3BK3/8/8 w"] {
        let text = Workdir::new().run(&format!("explain --fen '{fen}'"));
        assert!(!text.contains("lead is"), "{text}");
    }
}
