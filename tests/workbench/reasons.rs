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

fn text(reason: &Value) -> &str {
    reason["text"].as_str().unwrap_or_default()
}

/// The main reason for the best move.
fn reason(fen: &str) -> Value {
    why(&format!("--fen '{fen}'"))["reasons"][0].clone()
}

/// The main fault of a move.
fn fault(position: &str, mv: &str) -> Value {
    why(&format!("{position} {mv}"))["faults"][0].clone()
}

#[test]
fn a_tactic_is_named_with_what_it_wins_and_its_line_stops_there() {
    for (fen, name, material, plies, words) in [
        (
            "r3k3/7p/8/3N4/8/6B1/7P/4K3 w",
            "fork",
            5,
            3,
            "Nc7+ forks the king and the rook on a8, and wins a rook.",
        ),
        (
            "8/1q5p/8/3k4/8/8/4B2P/R3K3 w",
            "skewer",
            9,
            3,
            "Bf3+ skewers the king and the queen on b7, and wins a queen",
        ),
        (
            "4k3/p6p/8/4q3/8/8/P4K1P/3R1N2 w",
            "pin",
            4,
            3,
            "Re1 pins the queen on e5 to the king, and wins a queen for a rook.",
        ),
        ("4k3/p6p/8/n7/8/8/P2B3P/4K2N w", "hangingPiece", 3, 1, "Bxa5 wins the undefended knight on a5."),
        ("r5k1/ppR2ppp/4p3/3p4/3P4/4P3/PP3PPP/6K1 w", "material", 1, 1, "Rxb7 wins a pawn on b7."),
    ] {
        let first = reason(fen);
        assert_eq!(
            json!([first["kind"], first["name"], first["material"]]),
            json!(["tactic", name, material]),
            "{first}"
        );
        assert_eq!(first["line"].as_array().unwrap().len(), plies, "{first}");
        assert_has(text(&first), &[words]);
    }
    assert_eq!(reason("r3k3/7p/8/3N4/8/6B1/7P/4K3 w")["squares"], json!(["a8", "e8"]));
}

#[test]
fn each_motif_has_an_entry_and_a_mate_its_whole_line() {
    let reasons = &why("--depth 10 --fen '5r1k/6pp/7N/3Q4/8/8/6PP/7K w'")["reasons"];
    assert_eq!(names(reasons)[..2], ["mate", "smotheredMate"]);
    assert!(names(reasons).contains(&"sacrifice"));
    assert_eq!([&reasons[0]["mate"], &reasons[0]["line"]], [&json!(2), &json!(["d5g8", "f8g8", "h6f7"])]);
    assert_eq!(text(&reason("6k1/5ppp/8/8/8/8/8/R3K3 w")), "Ra8# is checkmate, a back-rank mate.");
}

#[test]
fn a_coachs_reason_is_given_in_instructive_positions() {
    for (fen, [better, worse], gap, words) in [
        ("8/ppp5/8/PPP4k/8/8/8/K7 w", ["b5b6", "a5a6"], 600, "b6 breaks through, and a pawn queens"),
        ("5k2/pp4pp/4pp2/1P6/8/P2KP3/5PPb/2B5 w", ["g2g3", "a3a4"], 120, "g3 traps the bishop on h2"),
        ("8/8/4k3/1p5p/1P5P/8/6K1/8 b", ["e6d5", "e6e7"], 600, "heads for the pawn on b4"),
        (
            "r1bq1rk1/pppnn1bp/3p4/3Pp1p1/2P1Pp2/2N2P2/PP2BBPP/R2QNRK1 w",
            ["b2b4", "g1h1"],
            40,
            "b4 prepares the break c5",
        ),
        (
            "r4rk1/pp2bppp/3p1n2/4pP2/2q1P3/2N1B3/PPP3PP/R3QRK1 w",
            ["e3g5", "e3f2"],
            40,
            "Bg5 goes after the knight that guards d5",
        ),
        (
            "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ",
            ["d3h7", "e1g1"],
            300,
            "Bxh7+ offers the bishop on h7 for an attack on Black's king: 1. Bxh7+ Kxh7 2. Ng5+.",
        ),
    ] {
        let json = of_lines(&format!("fen {fen}"), &format!("cp {gap} pv {better} versus cp 0 pv {worse}"));
        assert_has(text(&json["reasons"][0]), &[words]);
    }
}

#[test]
fn a_fact_of_position_names_the_square_that_the_move_changes() {
    for (position, [better, worse], fact, words) in [
        ("startpos moves e2e4 e7e5", ["f1c4", "a2a3"], "development", "develops the bishop to c4"),
        (
            "startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 f8c5",
            ["e1g1", "a2a3"],
            "castling",
            "castles the king to g1",
        ),
        (
            "fen r5k1/pp3ppp/2p1p3/8/8/2P1P3/PP3PPP/R5K1 w",
            ["a1d1", "h2h3"],
            "open_file",
            "on d1, on the open d-file",
        ),
        ("fen 4r1k1/pp2bppp/3p4/4p3/4P3/2N4P/PPP2PP1/4R1K1 w", ["c3d5", "a2a3"], "outpost", "the outpost d5"),
        ("fen 8/8/4k3/1p5p/1Pp4P/4K3/8/8 b", ["e6e5", "e6d5"], "opposition", "Ke5 takes the opposition"),
        (
            "fen 8/8/3k4/r7/6P1/6K1/8/7R w",
            ["h1e1", "h1h2"],
            "king_cut_off",
            "along the e-file, with the rook on e1",
        ),
    ] {
        let json = of_lines(position, &format!("cp 30 pv {better} versus cp 25 pv {worse}"));
        let reasons = json["reasons"].as_array().unwrap();
        let found =
            reasons.iter().find(|it| it["fact"] == fact).unwrap_or_else(|| panic!("{fact}: {reasons:?}"));
        assert_has(text(found), &[words]);
        assert_eq!([&found["kind"], &found["line"]], [&json!("theme"), &json!([better])]);
        assert!(found["squares"].as_array().unwrap().contains(&json!(better[2..])), "{found}");
    }
}

#[test]
fn two_good_moves_have_what_the_best_one_does_and_no_fault() {
    let json = of_lines("startpos", "cp 30 pv e2e4 versus cp 25 pv d2d4");
    assert_has(text(&json["reasons"][0]), &["e4 takes a share of the centre"]);
    assert_eq!([&json["faults"], &json["verdict"]], [&json!([]), &json!("e4 and d4 are too close to tell.")]);
}

#[test]
fn a_mistake_is_told_by_what_it_did_wrong() {
    for (moves, mv, words) in [
        ("e4 e5 Qh5 Nc6 Bc4", "Nf6", "Ignores the threat of Qxf7#, and allows mate in 1."),
        ("d4 d5 Bf4 Nc6 e3 g5", "a3", "Ignores the threat of ...gxf4, and loses a bishop for a pawn."),
        ("e4 e5 Nf3 Nc6", "Ng5", "Loses a knight: ...Qxg5 takes the knight on g5."),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5 d3", "Na5", "Leaves the pawn on e5 undefended"),
        (
            "e4 c5 Nf3 e5 d4 cxd4",
            "Nxe5",
            "Loses a knight for a pawn: ...Qa5+ forks the king and the knight on e5.",
        ),
        ("d4 d5 Nc3 Nf6 Bg5 c6 Bxf6", "h6", "xf6, which wins back a bishop on f6."),
    ] {
        assert_has(text(&fault(&format!("--after '{moves}'"), mv)), &[words]);
    }
    let hangs_b2 = fault("--fen '1r3rk1/pp2bppp/1q2p3/3p4/3P4/4P3/PP3PPP/R1B1QRK1 w'", "Bd2");
    assert_eq!(text(&hangs_b2), "Leaves the pawn on b2 undefended, and ...Qxb2 wins it.");
}

#[test]
fn a_threat_is_stopped_ignored_or_made() {
    let json = why("--after 'e4 e5 Qh5 Nc6 Bc4' Nf6");
    assert_has(text(&json["reasons"][0]), &["stops the threat of Qxf7#."]);
    assert_eq!(
        [names(&json["faults"])[..2].to_vec(), names(&json["reasons"])[..1].to_vec()],
        [vec!["mate", "threat"], vec!["threat"]]
    );
    assert_eq!(json["faults"][0]["mate"], -1);
    let json = of_lines("startpos moves e2e4 e7e5 f1c4 b8c6", "cp 0 pv d1f3 versus cp -5 pv a2a3");
    assert_eq!(text(&json["reasons"][0]), "Qf3 threatens Qxf7#.");
}

#[test]
fn what_a_given_line_happens_to_win_is_not_claimed() {
    // In each, the loser gives the material away of its own free will.
    for lines in [
        "cp 600 pv g1f3 e7e5 f3e5 versus cp 0 pv a2a3",
        "cp 30 pv e2e4 versus cp -250 pv d2d4 d7d5 c1h6 g8h6",
        "mate 3 pv e2e4 versus cp -900 pv d2d4",
    ] {
        let json = of_lines("startpos", lines);
        assert_eq!([&json["reasons"], &json["faults"]], [&json!([]), &json!([])], "{lines}");
        assert_has(json["verdict"].as_str().unwrap(), &["There is no simple reason."]);
    }
}

#[test]
fn a_draw_is_claimed_only_for_the_side_that_forces_it() {
    let json = of_lines("fen 7k/8/5K2/8/8/8/8/6Q1 w", "mate 1 pv g1g7 versus cp 0 pv g1g6");
    assert_eq!(names(&json["reasons"])[0], "mate");
    assert!(names(&json["faults"]).contains(&"stalemate"), "{}", json["faults"]);
    let saving = reason("6k1/6p1/8/7Q/8/8/qr3PPP/6K1 w");
    assert_eq!([&saving["kind"], &saving["name"]], ["draw", "perpetualCheck"]);
    // Black is far ahead, and the checks that would follow are White's. They save no game for Black.
    let json = of_lines("fen 6k1/6p1/8/7Q/1r6/8/q5PP/7K b", "cp 0 pv b4b2 versus cp -900 pv a2f7");
    assert!(!json["reasons"].to_string().contains("saves the game"), "{}", json["reasons"]);
}

#[test]
fn a_move_gets_the_same_reason_whoever_asks() {
    let (moves, position) = ("e4 c5 Nf3 e5 d4 cxd4", "startpos moves e2e4 c7c5 g1f3 e7e5 d2d4 c5d4");
    let searched = why(&format!("--after '{moves}' Nxe5"));
    let best = searched["compared"][1]["move"].as_str().unwrap();
    let given = of_lines(position, &format!("cp 40 pv {best} versus cp -300 pv f3e5"));
    assert_eq!(given["faults"][0], searched["faults"][0]);

    let fen = "5k2/pp4pp/4pp2/1P6/8/P2KP3/5PPb/2B5 w";
    let hint: Value = serde_json::from_str(&uci(&format!("fen {fen}"), "hint json")).unwrap();
    assert_eq!([&hint["move"], &hint["reason"]], [&reason(fen)["line"][0], &reason(fen)["text"]]);
    assert_eq!(
        [&hint["idea"], &hint["piece"]],
        ["An enemy piece is short of squares.", "Move the pawn on g2."]
    );
}

#[test]
fn a_users_term_is_a_reason_in_its_own_words() {
    let file = "base = 'classic'\n[terms.rim]\ncount = 'own.knights & file_h'\ntheme = 'mobility'\n\
                about = 'I like a knight on the h-file.'\n[all]\nrim = 90\n";
    let json = Workdir::new().with("mine.toml", file).json("explain --why --weights mine.toml --depth 1");
    assert_has(text(&json["reasons"][0]), &["Nh3 ", "on h3", "I like a knight on the h-file."]);
}

#[test]
fn a_malformed_request_is_an_error() {
    for (question, cause) in [
        ("why", "write `explain json"),
        ("why json nodes", "write `explain json"),
        ("why json nodes -1", "nodes takes a number"),
        ("why json move e2e5", "illegal move e2e5"),
        ("lines json cp 1 pv e2e4", "write `explain json"),
        ("json move e2e4", "write `explain json"),
        ("lines json cp 1 pv versus cp 0 pv e2e4", "a line needs a move"),
        ("lines json mate 0 pv d2d4 versus cp 0 pv e2e4", "a score is"),
        ("lines json cp 1 pv e2e4 versus cp 0 pv e2e4", "the same move"),
    ] {
        assert_has(&uci("startpos", question), &["info string error: ", cause]);
    }
    assert_has(
        &Workdir::new().error("explain --why --after 'e4 f6 Qh5'"),
        &["no choice to explain: g6 is the only legal move"],
    );
}

#[test]
fn the_lines_follow_the_reason_and_all_adds_the_terms_at_their_ends() {
    let options = "--weights classic --depth 4 --after 'e4 e6 Qg4 Nf6 a3'";
    let text = Workdir::new().run(&format!("explain --why {options} h6 --all"));
    assert_has(
        &text,
        &[
            "Why Nxg4 and not h6?\nNxg4 wins the undefended queen",
            "3... Nxg4",
            "from Black's side",
            "material",
        ],
    );
    assert!(why(options)["compared"][1]["search_score"].as_i64().unwrap() < -700);
}

#[test]
fn the_prompt_tells_why_the_last_move_was_played() {
    for question in ["explain", "explain why"] {
        assert_has(
            &prompt(&format!("force e4 e6 Qg4 Nf6\na3\n{question}")),
            &["Why Nxg4 and not ", "wins the undefended queen"],
        );
    }
    assert_has(&prompt("force f3 e5 g4\nexplain why"), &["and not g4?", "allows mate in 1"]);
    assert_has(&prompt("force f3 e5\nexplain why g4"), &["allows mate in 1"]);
    assert_has(&prompt("explain why"), &["Error: no move has been played yet"]);
}

#[test]
fn a_weak_searchs_oversight_is_not_told_as_a_plan() {
    // One ply does not show that the knight which takes the pawn is then forked.
    let input = "\n\n\n\nforce e4 c5 Nf3 e5 d4 cxd4\ngo\nwhy\n";
    let text = stdout_of(Workdir::new().lucena("--no-book --weights classic --depth 1").write_stdin(input));
    assert_has(&text, &["Nxe5 was a mistake, as a longer search shows.", "Nxe5 loses a knight for a pawn"]);
}

#[test]
fn the_best_move_is_the_one_that_the_headline_has_found() {
    for (fen, best) in [("R7/P4k2/8/8/8/8/r7/6K1 w", "a8h8"), ("kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6")] {
        assert_eq!(why(&format!("--fen '{fen}'"))["compared"][1]["move"], best);
    }
}

#[test]
fn what_is_at_hand_comes_before_a_mate_that_is_far_off() {
    assert_has(text(&reason("4k3/8/8/8/8/8/4r3/4K2R w K")), &["Kxe2 wins the undefended rook"]);
    let repeats = fault("--after 'e4 Nf6 Nc3 Ng8 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6'", "Ng1");
    assert_eq!(repeats["name"], "repetition", "{repeats}");
    assert_eq!(
        text(&fault("--fen '8/8/8/4k3/8/8/P7/KR6 w - - 99 120'", "Rb2")),
        "Draws at once, by the fifty-move rule."
    );
}

#[test]
fn a_piece_that_trades_itself_off_is_not_called_saved() {
    let json = of_lines("startpos moves e2e4 e7e5 g1f3 b8c6 f1b5 a7a6", "cp 30 pv b5c6 versus cp 25 pv b5a4");
    assert!(!json["reasons"].to_string().contains("saves"), "{}", json["reasons"]);
    assert_has(&json["reasons"].to_string(), &["doubled pawns"]);
}

#[test]
fn the_scores_leave_out_a_players_bias() {
    let text = Workdir::new().run("explain --why --weights aggressive");
    let score =
        text.lines().find(|line| line.starts_with("  ")).and_then(|line| line.split_whitespace().nth(1));
    // With the bias, White would be worse.
    let score: f64 = score.unwrap().parse().unwrap();
    assert!((0.0..0.8).contains(&score) && text.contains("bias of -"), "{text}");
}

#[test]
fn a_fact_that_depends_on_the_defenders_choice_is_not_told() {
    let facts = |position: &str, lines: &str| of_lines(position, lines)["reasons"].to_string();
    // Only a pawn can take back on c6, until the bishop stands on d7.
    let trade = "cp 30 pv b5c6 versus cp 25 pv b5a4";
    assert_has(&facts("startpos moves e2e4 e7e5 g1f3 b8c6 f1b5 g8f6", trade), &["doubled pawns"]);
    assert!(!facts("startpos moves e2e4 e7e5 g1f3 b8c6 f1b5 d7d6 b1c3 c8d7", trade).contains("doubled"));
    // The check can be blocked, so it does not cost the right to castle.
    let check =
        facts("startpos moves e2e4 e7e5 f2f4 e5f4 f1c4 a7a6 d2d3", "cp 30 pv d8h4 versus cp 25 pv b8c6");
    assert!(!check.contains("right to castle"), "{check}");
}
