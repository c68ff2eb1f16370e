//! The UCI options, and the commands beyond the protocol.

use std::collections::HashSet;
use std::fs;

use lucena::STARTPOS_FEN;

use crate::gui::{Gui, assert_legal, bestmove, last_field};

const A_PAWN_UP: &str = "position fen 4k3/pp6/8/8/8/8/PPP5/4K3 w";

fn pawn_worth(value: i32) -> String {
    format!("base = \"none\"\n[end]\nadvance_pawn = {value}\n")
}

#[test]
fn every_option_is_advertised_and_takes_its_own_default() {
    let mut gui = Gui::uci();
    let text = gui.send("uci").until("uciok");
    for name in [
        "Hash",
        "Threads",
        "MultiPV",
        "Ponder",
        "Move Overhead",
        "UCI_Chess960",
        "Skill Level",
        "BookFile",
        "WeightsFile",
        "Seed",
        "middle.king_safety",
    ] {
        assert!(text.contains(&format!("\noption name {name} type ")), "{name}");
    }
    assert!(text.contains("option name OwnBook type check default false"));
    assert_eq!(text.matches("min -10000 max 10000").count(), 3 * 13);
    for option in text.lines().filter_map(|line| line.strip_prefix("option name ")) {
        let (name, kind) = option.split_once(" type ").unwrap();
        let default = kind.split(' ').nth(2).unwrap_or_default();
        assert_eq!(gui.ask(&format!("setoption name {name} value {default}")), "");
    }
}

#[test]
fn multipv_gives_as_many_different_lines() {
    let text = Gui::uci().search("setoption name multipv value 3\ngo depth 3");
    let last: Vec<_> = text.lines().rev().skip(1).take(3).collect();
    assert_eq!(last.iter().map(|line| last_field(line, "multipv")).collect::<Vec<_>>(), ["3", "2", "1"]);
    assert_eq!(last.iter().map(|line| last_field(line, "pv")).collect::<HashSet<_>>().len(), 3);
    assert_eq!(last_field(last[2], "pv"), bestmove(&text));
}

#[test]
fn threads_and_hash_may_change_between_searches() {
    let mut gui = Gui::uci();
    for (threads, hash) in [(3, 1), (1, 5), (2, 2)] {
        let lines =
            format!("setoption name Threads value {threads}\nsetoption name Hash value {hash}\ngo depth 4");
        assert_legal(&gui.search(&lines), STARTPOS_FEN);
    }
}

#[test]
fn a_new_game_repeats_the_first_search() {
    let mut gui = Gui::uci();
    let mut nodes = |lines| last_field(&gui.search(lines), "nodes").to_owned();
    let first = nodes("go depth 6");
    assert_ne!(nodes("go depth 6"), first);
    assert_eq!(nodes("ucinewgame\ngo depth 6"), first);
}

#[test]
fn chess960_writes_castling_as_king_takes_rook() {
    let mut gui = Gui::uci();
    let castle = "position fen 4k3/p7/8/8/8/8/8/4K2R w K\ngo depth 1 searchmoves O-O";
    assert_eq!(bestmove(&gui.search(castle)), "e1g1");
    assert_eq!(bestmove(&gui.send("setoption name UCI_Chess960 value true").search(castle)), "e1h1");
}

#[test]
fn the_book_is_used_only_when_asked_for_and_never_in_analysis() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("my  book.txt");
    fs::write(&book, "Odd: 1. h4 a5").unwrap();
    let mut gui = Gui::uci();
    assert_eq!(gui.ask(&format!("setoption name BookFile value {}", book.display())), "");
    assert_eq!(gui.json("book")[0]["move"], "h2h4");
    assert!(gui.search("go depth 1").starts_with("info depth 1"));
    assert_eq!(
        gui.search("setoption name OwnBook value true\ngo depth 1"),
        "info string book move h4\nbestmove h2h4"
    );
    assert_eq!(bestmove(&gui.search("go depth 1 searchmoves e2e4")), "e2e4");
    assert!(!gui.search("go infinite\nstop").contains("book"));
}

#[test]
fn a_seed_makes_the_same_choices_as_in_the_dialogue() {
    let mut gui = Gui::start(&["--book", "default", "uci"]);
    let mut seen = HashSet::new();
    for seed in (0..8).map(|seed| (u64::MAX - seed).to_string()) {
        let text = gui.search(&format!("setoption name Seed value {seed}\nucinewgame\ngo"));
        let (from, to) = bestmove(&text).split_at(2);
        let announced = format!("{from}-{to}").to_uppercase();
        assert!(crate::dialogue::talk(&["--seed", &seed], "\n\nc\nh\n").contains(&announced));
        seen.insert(announced);
    }
    assert!(seen.len() > 1);
}

#[test]
fn a_dial_reaches_the_search_the_explanation_and_the_list() {
    let mut gui = Gui::start(&["uci", "--weights", "classic"]);
    let score = |gui: &mut Gui| last_field(&gui.search("go depth 2"), "cp").parse::<i32>().unwrap();
    let before = (gui.send(A_PAWN_UP).json("explain"), score(&mut gui));
    assert_eq!(gui.ask("setoption name END.Material_Balance value 5000"), "");
    assert!(gui.json("explain")["total"].as_i64().unwrap() > 4000 && score(&mut gui) > 4000);
    let dials = gui.json("dials");
    assert_eq!(dials.as_array().unwrap().len(), 13);
    assert_eq!((dials[0]["name"].as_str(), dials[0]["end"].as_i64()), (Some("material_balance"), Some(5000)));
    assert_eq!((gui.send("setoption name Reset Dials").json("explain"), score(&mut gui)), before);
}

#[test]
fn reload_applies_an_edit_and_changes_nothing_if_any_file_has_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let (weights, book) = (folder.path().join("mine.toml"), folder.path().join("mine.txt"));
    fs::write(&weights, pawn_worth(10)).unwrap();
    fs::write(&book, "h4").unwrap();
    let mut gui = Gui::uci();
    assert!(gui.ask("reload").contains("no file was named"));
    gui.send(&format!(
        "setoption name WeightsFile value {}\nsetoption name BookFile value {}",
        weights.display(),
        book.display()
    ));
    // White's pawns stand on ranks that add up to two more than Black's.
    assert_eq!(gui.send(A_PAWN_UP).json("explain")["total"], 20);

    fs::write(&weights, pawn_worth(30)).unwrap();
    fs::write(&book, "h4\nh5").unwrap();
    assert!(gui.ask("reload").contains("mine.txt: line 2"));
    assert_eq!(gui.json("explain")["total"], 20);

    fs::write(&book, "a4").unwrap();
    assert!(gui.ask("reload").starts_with("info string Reloaded"));
    assert_eq!(gui.json("explain")["total"], 60);
    assert_eq!(gui.send("position startpos").json("book")[0]["move"], "a2a4");
}

#[test]
fn the_command_lines_limit_holds_where_go_gives_none() {
    let mut gui = Gui::start(&["uci", "--depth", "2"]);
    assert_eq!(last_field(&gui.search("go wtime 9999999"), "depth"), "2");
    assert_eq!(last_field(&gui.search("go depth 3"), "depth"), "3");
}

#[test]
fn a_theme_is_scaled_for_the_side_to_move_and_for_the_enemy_apart() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pawns.toml");
    let text = "base = 'none'\n[terms.foot_soldier]\ncount = 'own.pawns'\ntheme = 'threats'\n[all]\nfoot_soldier = 10";
    fs::write(&file, text).unwrap();
    let mut gui = Gui::uci();
    assert_eq!(gui.ask(&format!("setoption name WeightsFile value {}", file.display())), "");
    // White has three pawns and Black two, and none can be taken.
    let mut scores = |option: &str| {
        assert_eq!(gui.ask(&format!("setoption name {option}")), "");
        ["w", "b"].map(|side| {
            let text = gui.search(&format!("position fen 4k3/pp6/8/8/8/8/PPP5/4K3 {side}\ngo depth 1"));
            // A quiet move fades the score by a point.
            (last_field(&text, "cp").parse::<f64>().unwrap() / 10.0).round() as i32 * 10
        })
    };
    assert_eq!(scores("theme.threats value 200"), [20, -20]);
    assert_eq!(scores("theme.threats.enemy value 100"), [40, 10]);
    assert_eq!(scores("end.foot_soldier value 20"), [80, 20]);
    assert_eq!(scores("theme.threats.own value 0"), [-40, -60]);
    assert_eq!(scores("Reset Dials"), [10, -10]);
    assert_eq!(gui.json("terms")[0]["count"], "own.pawns");
    gui.send("setoption name theme.centre_control.own value 150");
    let themes = gui.json("themes");
    let center = themes.as_array().unwrap().iter().find(|theme| theme["name"] == "center_control").unwrap();
    assert_eq!([&center["own"], &center["enemy"]], [150, 100]);
}
