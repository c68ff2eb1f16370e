//! `explain`: a position, a move, one term, and two weights files.

use serde_json::json;

use crate::{Desk, assert_has, row};

const WINAWER: &str = "--after '1. e4 e6 2. d4 d5 3. Nc3 Bb4 4. a3 Bxc3+ 5. bxc3'";

/// The words of the table's line that starts so.
fn line(table: &str, start: &str) -> String {
    let line =
        table.lines().find(|line| line.starts_with(start)).unwrap_or_else(|| panic!("no {start} in {table}"));
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_row_has_plain_words_counts_the_blended_weight_and_squares() {
    let desk = Desk::new();
    // Two minor pieces are gone: ten twelfths of the opening's -15 and two of the middle game's -18.
    let table = desk.run(&format!("explain --weights classic {WINAWER}"));
    assert_eq!(line(&table, "doubled pawns"), "doubled pawns 1 0 -15.5 -15.5 White c2 c3");
    assert_has(&table, &["83% opening and 17% middle game"]);
    let json = desk.json(&format!("explain --weights classic {WINAWER}"));
    let doubled = row(&json, "pawn_doubled");
    assert_eq!([&doubled["score"], &doubled["squares"]], [&json!(-15.5), &json!(["c2", "c3"])]);
}

#[test]
fn the_biggest_terms_come_first() {
    let desk = Desk::new();
    let fen = "--fen 'rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -'";
    assert!(desk.run(&format!("explain {fen}")).lines().nth(3).unwrap().starts_with("material"));
    let json = desk.json(&format!("explain {fen}"));
    let sizes = json["terms"].as_array().unwrap().iter().map(|row| -row["score"].as_f64().unwrap().abs());
    assert!(sizes.is_sorted() && json["total"].as_i64() > Some(500));
}

#[test]
fn a_stage_is_the_earliest_that_is_weighed() {
    let weight = |options: &str| {
        row(&Desk::new().json(&format!("explain --weights classic {options}")), "advance_pawn")["weight"]
            .clone()
    };
    assert_eq!(["", "--stage MID", "--stage end"].map(weight), [1, 3, 9]);
    assert_eq!(weight("--stage opening --fen '4k3/p7/8/8/8/8/P7/4K3 w - -'"), 9);
}

#[test]
fn a_move_shows_what_it_changes() {
    let desk = Desk::new();
    let table = desk.run("explain --weights classic Nf3");
    assert_eq!(line(&table, "men near the centre"), "men near the centre 0.0 +12.0 +12.0 White 6 -> 8 (f3)");
    assert!(!table.contains("material"));
    assert_eq!(desk.run("explain --weights classic --move g1f3"), table);
    let change = desk.json("explain --after e4 e5 Nf3");
    let total = |moves: &str| desk.json(&format!("explain --after '{moves}'"))["total"].as_i64().unwrap();
    assert_eq!(change["total"], total("e4 e5 Nf3") - total("e4"));
    assert_has(&desk.refusal("explain Nf4"), &["illegal move 1. Nf4"]);
    assert_has(&desk.run("explain f3 e5 g4 Qh4"), &["0-1 (checkmate)"]);
}

#[test]
fn a_term_shows_the_entries_behind_its_row() {
    let desk = Desk::new();
    let text = desk.run("explain --weights classic --term material");
    assert_eq!(line(&text, "piece_value[man: rook]"), "piece_value[man: rook] White 2 600 +1200.0 a1 h1");
    assert_has(&desk.refusal("explain --term mobilty"), &["did you mean `mobility`"]);
}

#[test]
fn two_files_show_where_they_disagree_and_what_each_prefers() {
    let desk = Desk::new()
        .with("castle.toml", "base = 'classic'\nopening.has_castled = 900\n")
        .with("stay.toml", "base = 'classic'\nopening.has_castled = -900\n");
    let files =
        "explain --weights castle.toml --weights stay.toml --depth 1 --after 'e4 e5 Nf3 Nf6 Be2 Be7 O-O'";
    let text = desk.run(files);
    assert_eq!(line(&text, "has castled"), "has castled +900.0 -900.0 -1800.0 weight 900 -> -900");
    assert_has(&text, &["castle.toml prefers O-O, and stay.toml prefers "]);
    let json = desk.json(files);
    assert_eq!([&json["total"], &json["compared"][0]["move"]], [&json!(-1800), &json!("e8g8")]);
    assert_eq!(json["terms"].as_array().unwrap().len(), 1);
}

#[test]
fn why_compares_the_ends_of_the_two_lines_from_the_movers_side() {
    let why = "explain --weights classic --why --depth 4 --after 'e4 e6 Qg4 Nf6 a3'";
    let text = Desk::new().run(why);
    assert_has(&text, &["Why Nxg4 and not ", "It gains most on: material (+", "from Black's side"]);
    assert_has(&Desk::new().run(&format!("{why} h6")), &["Why Nxg4 and not h6?"]);
    assert!(Desk::new().json(why)["compared"][1]["search_score"].as_i64().unwrap() < -700);
}

#[test]
fn why_names_a_mate_and_needs_a_choice() {
    let desk = Desk::new();
    assert_has(&desk.run("explain --why --depth 3 --after 'f3 e5 g4'"), &["Qh4# forces mate", "mate in 1"]);
    assert_has(&desk.refusal("explain --why --after 'e4 f6 Qh5'"), &["no choice"]);
}

#[test]
fn the_dialogue_tells_why_it_chose_its_move() {
    let desk = Desk::new();
    let mut dialogue = desk.lucena("--no-book --weights classic --depth 4");
    dialogue.write_stdin("\n\n\n\nforce e4 e6 Qg4 Nf6\na3\nexplain\n");
    let text = crate::common::stdout_of(&mut dialogue);
    assert_has(&text, &["Why Nxg4 and not ", "It gains most on: material (+"]);
}
