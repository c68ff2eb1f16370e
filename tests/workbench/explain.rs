//! `explain`: a position, a move, one term, and two weights files.

use serde_json::{Value, json};

use crate::{Workdir, assert_has, row};

const WINAWER: &str = "--after '1. e4 e6 2. d4 d5 3. Nc3 Bb4 4. a3 Bxc3+ 5. bxc3'";

/// The words of the table's line that starts so.
fn line(table: &str, start: &str) -> String {
    let line =
        table.lines().find(|line| line.starts_with(start)).unwrap_or_else(|| panic!("no {start} in {table}"));
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_row_has_plain_words_counts_the_blended_weight_and_squares() {
    let dir = Workdir::new();
    // Two minor pieces are gone: ten twelfths of the opening's -15 and two of the middle game's -18.
    let table = dir.run(&format!("explain --all --weights classic {WINAWER}"));
    assert_eq!(line(&table, "doubled pawns"), "doubled pawns (pawn_doubled) 1 0 -15.5 -15.5 White c2 c3");
    assert_has(&table, &["83% opening and 17% middle game"]);
    let json = dir.json(&format!("explain --weights classic {WINAWER}"));
    let doubled = row(&json, "pawn_doubled");
    assert_eq!([&doubled["score"], &doubled["squares"]], [&json!(-15.5), &json!(["c2", "c3"])]);
}

#[test]
fn the_biggest_terms_come_first() {
    let dir = Workdir::new();
    let fen = "--fen 'rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -'";
    assert!(
        dir.run(&format!("explain --static {fen}")).split("\n\n").nth(1).unwrap().starts_with("Material")
    );
    let json = dir.json(&format!("explain --static {fen}"));
    let sizes = json["terms"].as_array().unwrap().iter().map(|row| -row["score"].as_f64().unwrap().abs());
    assert!(sizes.is_sorted() && json["total"].as_i64() > Some(500));
}

#[test]
fn the_stage_option_sets_the_earliest_stage() {
    let weight = |options: &str| {
        row(&Workdir::new().json(&format!("explain --static --weights classic {options}")), "advance_pawn")["weight"]
            .clone()
    };
    assert_eq!(["", "--stage MID", "--stage end"].map(weight), [1, 3, 9]);
    assert_eq!(weight("--stage opening --fen '4k3/p7/8/8/8/8/P7/4K3 w - -'"), 9);
}

#[test]
fn a_move_shows_what_it_changes() {
    let dir = Workdir::new();
    let terms = dir.run("explain --weights classic Nf3 --theme center_control");
    assert_eq!(
        line(&terms, "pieces near the centre"),
        "pieces near the centre (center_control) 0.0 +12.0 +12.0 White 6 -> 8 (f3)"
    );
    let table = dir.run("explain --weights classic Nf3");
    assert!(line(&table, "Centre control").starts_with("Centre control +0.12 White "));
    assert!(!table.contains("Material"));
    assert_eq!(dir.run("explain --weights classic --move g1f3"), table);
    let change = dir.json("explain --after e4 e5 Nf3");
    let total =
        |moves: &str| dir.json(&format!("explain --static --after '{moves}'"))["total"].as_i64().unwrap();
    assert_eq!(change["total"], total("e4 e5 Nf3") - total("e4"));
    assert_has(&dir.error("explain Nf4"), &["illegal move 1. Nf4"]);
    assert_has(&dir.run("explain f3 e5 g4 Qh4"), &["0-1 (checkmate)"]);
}

#[test]
fn a_term_shows_the_entries_behind_its_row() {
    let dir = Workdir::new();
    let text = dir.run("explain --weights classic --term material");
    assert_eq!(line(&text, "piece_value.rook"), "piece_value.rook White 2 600 +1200.0 a1 h1");
    assert_has(&dir.error("explain --term mobilty"), &["did you mean `mobility`"]);
}

#[test]
fn two_files_show_where_they_disagree_and_what_each_prefers() {
    let dir = Workdir::new()
        .with("castle.toml", "base = 'classic'\nopening.has_castled = 900\n")
        .with("stay.toml", "base = 'classic'\nopening.has_castled = -900\n");
    let files =
        "explain --weights castle.toml --weights stay.toml --depth 1 --after 'e4 e5 Nf3 Nf6 Be2 Be7 O-O'";
    let text = dir.run(files);
    assert_eq!(line(&text, "has castled"), "has castled +900.0 -900.0 -1800.0 weight 900 -> -900");
    assert_has(&text, &["castle.toml prefers O-O, and stay.toml prefers "]);
    let json = dir.json(files);
    assert_eq!([&json["total"], &json["compared"][0]["move"]], [&json!(-1800), &json!("e8g8")]);
    assert_eq!(json["terms"].as_array().unwrap().len(), 1);
}

/// The overview on one line.
fn overview(options: &str) -> String {
    Workdir::new()
        .run(&format!("explain --static {options}"))
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

fn explained(fen: &str) -> Value {
    Workdir::new().json(&format!("explain --static --fen '{fen}'"))
}

fn theme<'a>(explained: &'a Value, name: &str) -> &'a Value {
    explained["themes"].as_array().unwrap().iter().find(|theme| theme["name"] == name).expect(name)
}

fn score(row: &Value) -> f64 {
    row["score"].as_f64().unwrap()
}

#[test]
fn themes_come_first_each_with_its_facts() {
    assert_has(
        &overview(&format!("--weights classic {WINAWER}")),
        &["The position is about level (+0.30).", "White's c2 and c3 pawns are doubled."],
    );
    let pawn_up = overview("--weights classic --fen '4k3/pp6/8/8/8/8/PPP5/4K3 w'");
    assert_has(&pawn_up, &["White stands ", "mainly through material."]);
    let screen = Workdir::new().run(&format!("explain {WINAWER}"));
    assert!(screen.lines().count() <= 24 && screen.lines().all(|line| line.len() <= 80), "{screen}");
    assert!(!screen.contains(" 0.00  "), "{screen}");
    let json = Workdir::new().json(&format!("explain --static --weights classic {WINAWER}"));
    assert_eq!(json["themes"].as_array().unwrap().len(), 9);
    assert_eq!(theme(&json, "pawn_structure")["white_squares"], json!(["c2", "c3"]));
    assert_eq!(row(&json, "pawn_doubled")["theme"], "pawn_structure");
}

#[test]
fn facts_are_those_of_the_board() {
    for (weight, fen, fact) in [
        (
            "pawn_isolated.open.d_e = -20",
            "4k3/pp3ppp/4p3/8/3P4/8/PP3PPP/4K3 w",
            "White's d4 pawn is isolated",
        ),
        (
            "pawn_backward = [[-20, -20, -20, -20], [-20, -20, -20, -20]]",
            "4k3/pp3ppp/3p4/4p3/4P3/8/PPP2PPP/3RK3 w",
            "Black's d6 pawn is backward",
        ),
        (
            "outpost.knight.yes = 20",
            "4k3/pp3ppp/3p4/3Np3/4P3/8/PPP2PPP/4K3 w",
            "White's knight on d5 holds an outpost",
        ),
        ("rook_file.open = 20", "2r1k3/pp4pp/8/8/8/8/PP4PP/R3K3 w", "Black's rook on c8 has an open file"),
        ("pinned.no.knight = -20", "4k3/8/2n5/1B6/8/8/8/4K3 w", "Black's knight on c6 is pinned to the king"),
        ("passed.5.a_h = 20", "4k3/7p/8/P7/8/8/7P/4K3 w", "White's a5 pawn is passed"),
        ("tempo = 1", "3bk3/8/8/8/8/8/8/3RK3 w", "White is the exchange up"),
        ("tempo = 1", "3qk3/8/8/8/8/8/P7/3RK3 w", "Black has a queen for a rook and a pawn"),
    ] {
        let dir = Workdir::new().with("one.toml", format!("base = 'classic'\n[all]\n{weight}\n"));
        assert_has(
            &dir.json(&format!("explain --static --weights one.toml --fen '{fen}'"))["themes"].to_string(),
            &[fact],
        );
    }
}

#[test]
fn a_fact_is_not_given_for_a_position_that_only_looks_similar() {
    for (weight, fact, with, without) in [
        ("back_rank = -50", "back rank is weak", "6k1/5ppp/8/8/8/8/8/R3K3 b", "4k3/7R/r7/3KP3/8/8/8/8 b"),
        ("back_rank = -50", "confined to", "4k3/7R/r7/3KP3/8/8/8/8 b", "6k1/5ppp/8/8/8/8/8/R3K3 b"),
        (
            "pawn_candidate.5 = 50",
            "become passed",
            "4k3/2p5/8/3P4/2P5/8/8/4K3 w",
            "4k3/2p5/3n4/3P4/2P5/8/8/4K3 w",
        ),
        (
            "bishop_pawns = [[-30, -30], [0, 0], [0, 0], [0, 0], [0, 0]]",
            "hemmed in",
            "2b1k3/5p2/4p3/3pP3/3P4/8/8/4K3 w",
            "8/5k2/4b3/3p1p2/8/4K3/8/8 w",
        ),
    ] {
        let dir = Workdir::new().with("one.toml", format!("base = 'classic'\n[all]\n{weight}\n"));
        let mentions = |fen| {
            dir.json(&format!("explain --static --weights one.toml --fen '{fen}'")).to_string().contains(fact)
        };
        assert_eq!([with, without].map(mentions), [true, false], "{fact}");
    }
}

/// The sentences of all the themes.
fn sentences(explained: &Value) -> String {
    let texts = explained["themes"].as_array().unwrap().iter().map(|theme| theme["text"].as_str().unwrap());
    texts.collect::<Vec<_>>().join(" ")
}

#[test]
fn themes_with_nothing_to_say_share_one_row() {
    let dir = Workdir::new();
    let (table, json) = (dir.run("explain"), dir.json("explain"));
    assert_eq!(line(&table, "Other"), line(&table, "Total").replace("Total", "Other"));
    assert!(!table.contains("Tempo") && !table.contains("mainly"), "{table}");
    assert!(score(theme(&json, "tempo")) > 0.0);
    // The start is the same for both sides, even for a player that cares more for its own attack.
    for weights in ["default", "aggressive", "textbook"] {
        assert_eq!(sentences(&dir.json(&format!("explain --static --weights {weights}"))).trim(), "");
    }
    let dir = dir.with("table.toml", "base = 'none'\n[all]\npawn_square.3.a = 30\n");
    let change = dir.run("explain --weights table.toml a3");
    assert_eq!([line(&change, "Other"), line(&change, "Total")], ["Other +0.30", "Total +0.30"]);
}

#[test]
fn an_ending_is_told_in_an_endings_words() {
    for fen in [
        "R7/6k1/P4r2/1K6/8/8/8/8 b",
        "1K6/1P2k3/8/8/8/8/r7/3R4 w",
        "8/8/4k3/1p5p/1Pp4P/4K3/8/8 b",
        "7k/ppp5/8/PPP5/8/8/8/7K w",
    ] {
        let json = explained(fen);
        for name in ["mobility", "king_safety", "center_control"] {
            assert_eq!(theme(&json, name)["text"], "", "{fen}");
        }
        let text = sentences(&json);
        for words in ["hole", "pawn is isolated", "clear path"] {
            assert!(!text.contains(words), "{fen}: {text}");
        }
    }
}

#[test]
fn a_king_left_in_the_centre_and_undeveloped_pieces_are_named() {
    let text = sentences(&explained("rnb1kb1r/pp3ppp/1qp1pn2/6B1/2B5/2N2N2/PPP1QPPP/2KRR3 w kq"));
    assert_has(
        &text,
        &["Black's king is in the centre", "Black's bishops on c8 and f8 and knight on b8 are undeveloped"],
    );
}

#[test]
fn a_fact_is_told_only_where_it_matters() {
    for (weight, fact, with, without) in [
        // Only a knight can use the hole.
        (
            "pawn_hole = -30",
            "Black has a hole on d5",
            "4k3/pp3ppp/3p4/4p3/4P3/2N5/PPP2PPP/4K3 w",
            "4k3/pp3ppp/3p4/4p3/4P3/8/PPP2PPP/4K3 w",
        ),
        (
            "can_castle = 50",
            "right to castle",
            "r2qk2r/pppppppp/8/8/8/8/PPPPPPPP/R2QK2R w KQ",
            "r2q1rk1/pppppppp/8/8/8/8/PPPPPPPP/R2QK2R w KQ",
        ),
        // The knight that could take the pawn would lose its queen.
        (
            "hanging = [[50, 50], [50, 50]]",
            "e4 pawn is in danger",
            "3q2k1/5ppp/5n2/8/4P3/8/5PPP/2B3K1 b",
            "3q2k1/5ppp/5n2/8/4P2B/8/5PPP/5RK1 b",
        ),
    ] {
        let dir = Workdir::new().with("one.toml", format!("base = 'none'\n[all]\n{weight}\n"));
        let told = |fen| sentences(&dir.json(&format!("explain --static --weights one.toml --fen '{fen}'")));
        assert_eq!([with, without].map(|fen| told(fen).contains(fact)), [true, false], "{fact}");
    }
}

#[test]
fn a_check_does_not_save_a_piece_from_danger() {
    let dir = Workdir::new().with("one.toml", "base = 'none'\n[all]\nhanging = [[9, 9], [90, 90]]\n");
    let text = dir.run("explain --weights one.toml --fen '4k3/8/8/3n4/8/8/8/3RKB2 w' Bb5+");
    assert!(text.contains("Bb5+") && !text.contains("no longer"), "{text}");
}

#[test]
fn a_users_term_is_told_by_its_about() {
    let file = "base = 'none'\n[terms.dim]\ncount = 'own.knights & file_a'\ntheme = 'mobility'\n\
                about = 'A {side} knight on the rim is dim.'\n[all]\ndim = -30\n";
    let dir = Workdir::new().with("mine.toml", file);
    let told = |words| sentences(&dir.json(&format!("explain --static --weights {words}"))).trim().to_owned();
    assert_eq!(told("mine.toml --after Na3"), "A {side} knight on the rim is dim (against White: a3).");
    assert_eq!(
        told("mine.toml --after 'Na3 e5' Nc4"),
        "A {side} knight on the rim is dim (no longer against White: a3)."
    );
    assert_eq!(
        told("textbook --fen '4k3/p7/8/8/8/8/PP6/4K3 w'").split('.').next(),
        Some("White is a pawn up")
    );
}

#[test]
fn the_limit_of_the_score_is_not_told_as_material() {
    let file = "base = 'classic'\n[all]\ncenter_control = 10000\n";
    let dir = Workdir::new().with("huge.toml", file);
    let json = dir.json("explain --static --weights huge.toml --after 'e4 a6 d4'");
    let material = theme(&json, "material");
    assert!(score(material) < 0.0 && score(material) == score(row(&json, "clamp")));
    assert!(material["text"].as_str().unwrap().starts_with("Of this row, -"), "{material}");
}

#[test]
fn a_mate_in_one_comes_before_the_terms() {
    let explain =
        |side| Workdir::new().run(&format!("explain --static --fen '6k1/5ppp/8/7r/8/7P/5PP1/R5K1 {side}'"));
    assert!(explain("w").starts_with("White mates at once with Ra8#, whatever the terms say."));
    assert!(!explain("b").contains("mates"));
}

#[test]
fn a_piece_given_away_late_for_a_draw_is_not_lost_by_force() {
    let text = Workdir::new().run("explain --why --fen 'r3k3/7p/8/3N4/8/6B1/7P/4K3 w'");
    assert!(text.contains("wins a rook") && !text.contains("loses"), "{text}");
}

#[test]
fn a_users_term_is_shown_under_its_theme() {
    let file = "base = 'classic'\n[terms.dim]\ncount = 'own.knights & file_a'\ntheme = 'threats'\n[all]\ndim = -30\n";
    let dir = Workdir::new().with("mine.toml", file);
    let json = dir.json("explain --static --weights mine.toml --after Na3");
    assert_eq!(
        [&row(&json, "dim")["theme"], &theme(&json, "threats")["squares"]],
        [&json!("threats"), &json!(["a3"])]
    );
    assert_has(&dir.run("explain --weights mine.toml Na3"), &["Threats", "-0.30", "White has \"dim\" (a3)"]);
    assert_has(
        &dir.run("explain --weights classic --weights mine.toml --after Na3 --depth 1"),
        &["dim", "-30.0"],
    );
    assert_has(&dir.run("explain --weights mine.toml --after Na3 --term dim"), &["-30.0  a3"]);
}

#[test]
fn naming_a_theme_opens_its_terms() {
    let dir = Workdir::new();
    let text = dir.run(&format!("explain --weights classic {WINAWER} pawn structure"));
    assert_has(&text, &["Pawn structure -0.16: White's c2 and c3 pawns are doubled.", "(pawn_doubled)"]);
    assert!(!text.contains("mobility"), "{text}");
    for same in ["--theme pawn_structure", "--term pawn_structure"] {
        assert_eq!(dir.run(&format!("explain --weights classic {WINAWER} {same}")), text);
    }
    assert_has(&dir.error("explain pawn_structur"), &["did you mean `pawn_structure`"]);
}

#[test]
fn a_moves_effect_leaves_out_the_turn() {
    let dir = Workdir::new().with("tempo.toml", "base = 'classic'\n[all]\ntempo = 500\n");
    // The last answers a check with a check, so that neither side could have passed.
    for moves in ["e4", "--fen '4r2k/8/8/8/8/8/3B4/4K2B w' Be3", "--fen '4r3/8/8/2k5/8/8/3B4/4K3 w' Be3+"] {
        let change = dir.json(&format!("explain --weights tempo.toml {moves}"));
        assert!(
            score(theme(&change, "tempo")) == 0.0 && change["total"].as_i64().unwrap().abs() < 100,
            "{moves}"
        );
    }
    assert!(dir.json("explain e4")["total"].as_i64() > Some(0));
}

#[test]
fn a_drawish_ending_is_named_by_its_cause() {
    let fen = "8/5k2/3b4/3P1P2/4K3/8/4B3/8 w";
    assert_has(
        &overview(&format!("--fen '{fen}'")),
        &["hard to turn into a win (opposite-coloured bishops)"],
    );
    assert_eq!(row(&explained(fen), "scaling")["title"], "opposite-coloured bishops");
    assert_has(&overview("--fen '7k/8/6KP/8/8/8/4B3/8 w'"), &["the enemy king holds its corner"]);
    assert_has(&overview("--fen '4k3/8/4P3/4K3/8/8/8/8 w'"), &["with best play it is a draw"]);
    let race = overview("--fen '7k/2p5/Ppp5/8/8/8/8/7K b'");
    assert!(race.contains("wins the race") && !race.contains("hard to turn"), "{race}");
}

#[test]
fn a_won_ending_is_not_called_hard_to_win() {
    for (fen, summary) in [
        ("1K1k4/1P6/8/8/8/8/r7/2R5 w", "White wins with best play"),
        ("8/5pp1/3k3p/8/P2K4/7P/5PP1/8 w", "White stands much better"),
    ] {
        let text = overview(&format!("--fen '{fen}'"));
        assert_has(&text, &[summary]);
        assert!(!text.contains("hard to") && !text.contains("only one pawn"), "{text}");
    }
}

#[test]
fn two_far_pawns_are_an_advantage_though_the_bishops_are_opposite() {
    assert!(explained("3k4/8/3PP3/3K4/1b6/1B6/8/8 w")["total"].as_i64() > Some(30));
}

#[test]
fn drawishness_is_for_endings() {
    assert_eq!(
        score(row(&explained("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"), "scaling")),
        0.0
    );
}

#[test]
fn an_extra_pawn_and_the_rook_behind_it_count_for_their_side() {
    let json = explained("r5k1/P4ppp/8/8/8/8/5PPP/R5K1 w");
    for row in [theme(&json, "material"), theme(&json, "passed_pawns"), row(&json, "passed_rook_behind")] {
        assert!(score(row) > 0.0, "{row}");
    }
}
