//! What GUIs, bots and testers expect of a UCI engine, beyond playing.

use std::collections::HashSet;
use std::fs;

use lucena::{Position, STARTPOS_FEN};
use serde_json::{Value, json};

use crate::common::{engine, stdout_of};
use crate::gui::{Gui, assert_legal, bestmove, last_field};

#[test]
fn lichess_bots_default_options_are_taken_though_its_syzygy_folder_is_missing() {
    let mut gui = Gui::uci();
    let offered = gui.send("uci").until("uciok");
    let options = [
        ("Move Overhead", "100"),
        ("Threads", "4"),
        ("Hash", "512"),
        ("SyzygyPath", "./syzygy/"),
        ("UCI_ShowWDL", "true"),
    ];
    for (name, value) in options {
        assert!(offered.contains(&format!("option name {name} type")), "{name}");
        let answer = gui.ask(&format!("setoption name {name} value {value}"));
        assert_eq!(answer.starts_with("info string warning: ./syzygy/"), name == "SyzygyPath", "{answer}");
        assert!(!answer.contains("error:"), "{answer}");
    }
    assert_legal(&gui.search("go depth 3"), STARTPOS_FEN);
}

#[test]
fn wdl_adds_up_and_follows_the_score() {
    let mut gui = Gui::uci();
    assert!(!gui.search("go depth 2").contains(" wdl "));
    gui.send("setoption name UCI_ShowWDL value true");
    let mut chances = |fen: &str| -> [u32; 3] {
        let text = gui.search(&format!("position fen {fen}\ngo depth 5"));
        let mut numbers = text.rsplit_once(" wdl ").unwrap().1.split_whitespace();
        let chances = [(); 3].map(|()| numbers.next().unwrap().parse().unwrap());
        assert_eq!(chances.iter().sum::<u32>(), 1000);
        chances
    };
    assert!(chances("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w")[0] > 900);
    assert!(chances("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b")[2] > 900);
    assert_eq!(chances("7k/8/5K2/8/8/8/8/R7 w"), [1000, 0, 0]);
    assert_eq!(chances("7k/5Q2/6K1/8/8/8/8/8 b"), [0, 1000, 0]);
}

#[test]
fn explain_searches_only_when_it_is_given_nodes() {
    let mut gui = Gui::uci();
    let plain = gui.send("position startpos moves e2e4 e7e5 d1h5 b8c6 f1c4").json("explain");
    assert!(plain.get("assessment").is_none() && plain.get("threats").is_none(), "{plain}");
    let searched: Value = serde_json::from_str(&gui.ask("explain json nodes 20000")).unwrap();
    let threat = &searched["threats"][0];
    assert_eq!(json!([threat["side"], threat["move"], threat["mate"]]), json!(["white", "h5f7", 1]));
    assert!(searched["assessment"]["score"]["cp"].is_i64() && searched["assessment"]["result"].is_null());
    assert_eq!(searched["terms"], plain["terms"]);
}

#[test]
fn a_hint_has_the_move_and_the_reason_of_explain_why() {
    let mut gui = Gui::uci();
    let hint = gui.send("position fen r3k3/pp6/8/3N4/8/8/PP6/4K3 w - - 0 1").json("explain hint");
    assert_eq!([&hint["move"], &hint["san"]], ["d5c7", "Nc7+"]);
    assert_eq!([&hint["idea"], &hint["piece"]], ["Look for a fork.", "Move the knight on d5."]);
    assert!(hint["reason"].is_string());
    assert_eq!(hint["reason"], gui.json("explain why")["reasons"][0]["text"]);
    let mated = gui.ask("position startpos moves f2f3 e7e5 g2g4 d8h4\nexplain hint json");
    assert!(mated.contains("error: no move is legal"), "{mated}");
}

#[test]
fn a_bias_stays_in_the_total_and_is_left_out_of_unbiased() {
    let mut gui = Gui::uci();
    let plain = gui.json("explain");
    assert!(plain.get("unbiased").is_none());
    gui.send("setoption name theme.material.own value 150\nsetoption name theme.material.enemy value 50");
    let biased = gui.json("explain");
    assert!(biased["total"].as_i64() > Some(1000), "{biased}");
    assert_eq!(biased["unbiased"]["total"], plain["total"]);
}

#[test]
fn a_long_search_reports_currmove() {
    let text = Gui::uci().send("position startpos moves e2e4\ngo infinite").until_contains(" currmove ");
    let position = Position::startpos();
    assert!(
        position.after(position.parse_move("e4").unwrap()).parse_move(last_field(&text, "currmove")).is_ok()
    );
    assert!((1..=20).contains(&last_field(&text, "currmovenumber").parse().unwrap()));
}

#[test]
fn go_perft_counts_and_does_not_search() {
    let text = stdout_of(engine().arg("uci").write_stdin("go perft 2\ngo perft\ngo perft 99\nquit\n"));
    assert_eq!(text.matches(": 20\n").count(), 20);
    assert!(
        text.contains("e2e4: 20\n")
            && text.contains("\n\nNodes searched: 400\n")
            && !text.contains("bestmove")
    );
    assert_eq!(text.matches("info string error").count(), 2);
}

#[test]
fn d_eval_and_bench_answer_as_is_customary() {
    let mut gui = Gui::uci();
    let fen = "4k3/8/8/8/8/8/3PP3/r3K3 w - - 3 40";
    let shown = gui.ask(&format!("position fen {fen}\nd"));
    assert!(shown.contains(&format!("\nFen: {fen}\nKey: ")) && shown.ends_with("Checkers: a1\n"), "{shown}");
    assert!(gui.ask("eval").to_lowercase().contains("material"));
    let nodes = |text: String| text.lines().last().unwrap().split_once(" nodes ").unwrap().0.to_owned();
    assert_eq!(nodes(gui.ask("bench 3")), nodes(stdout_of(engine().args(["bench", "3"]))));
}

#[test]
fn tabs_separate_words_and_an_unknown_first_word_is_skipped() {
    let mut gui = Gui::uci();
    assert_eq!(gui.ask("setoption\tname\tMove\tOverhead\tvalue\t5"), "");
    let text = gui.search("joho\tposition\tfen\t7k/8/6K1/8/8/8/8/R7\tw\njoho go\tdepth\t2");
    assert_eq!(bestmove(&text), "a1a8");
}

#[test]
fn many_threads_keep_close_to_a_node_limit() {
    let text = Gui::uci().search("setoption name Threads value 64\ngo nodes 200000");
    assert!((190_000..=210_000).contains(&last_field(&text, "nodes").parse().unwrap()), "{text}");
}

#[test]
fn every_mate_score_comes_with_its_whole_line() {
    let mut gui = Gui::uci();
    gui.send("setoption name MultiPV value 2");
    for fen in [
        "8/8/8/4k3/8/8/8/R3K3 w",
        "8/8/8/4k3/8/8/8/R3K3 b",
        "8/8/8/4k3/8/n7/8/R3K3 w",
        "8/8/8/1k6/8/K7/6P1/8 w",
    ] {
        let text = gui.search(&format!("position fen {fen}\ngo depth 6"));
        let mates: Vec<_> = text.lines().filter(|line| line.contains(" mate ")).collect();
        assert!(!mates.is_empty(), "{text}");
        for line in mates {
            let moves: i32 = last_field(line, "mate").parse().unwrap();
            let pv: Vec<_> = line.split_once(" pv ").unwrap().1.split(' ').collect();
            let play = |position: Position, mv: &&str| position.after(position.parse_move(mv).unwrap());
            assert!(pv.iter().fold(Position::from_fen(fen).unwrap(), play).is_checkmate(), "{line}");
            assert_eq!(pv.len() as i32, 2 * moves.abs() - i32::from(moves > 0), "{line}");
        }
    }
}

#[test]
fn the_engine_leaves_a_book_that_would_repeat_a_won_position_a_third_time() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("shuffle.txt");
    fs::write(&book, "Shuffle: 1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 4. Nc3 Nb8 5. Nb1 Nc6\n").unwrap();
    let mut gui = Gui::start(&["uci", "--book", book.to_str().unwrap()]);
    let mut answer = |moves| {
        gui.search(&format!(
            "position startpos moves e2e4 e7e5 g1f3 d8h4 f3h4 b8c6 b1c3 c6b8 {moves}\ngo depth 4"
        ))
    };
    assert!(answer("").contains("book move Nb1"));
    let text = answer("c3b1 b8c6 b1c3 c6b8");
    assert!(!text.contains("book move") && bestmove(&text) != "c3b1", "{text}");
}

#[test]
fn uci_elo_needs_limit_strength_and_then_overrides_the_level() {
    // A search reports each depth, and a person only the move.
    let searches = |arguments: &[&str], options: &str| {
        Gui::start(arguments).search(&format!("{options}\ngo depth 3")).matches("info depth").count() > 1
    };
    let (elo, limit) = ("setoption name UCI_Elo value 200", "setoption name UCI_LimitStrength value");
    assert!(searches(&["uci"], elo));
    assert!(!searches(&["uci"], &format!("{limit} true\n{elo}\nsetoption name Skill Level value 20")));
    assert!(!searches(&["uci", "--elo", "200"], ""));
    assert!(searches(&["uci", "--elo", "200"], &format!("{limit} false")));
    assert!(searches(&["uci", "--elo", "3200"], ""));
}

#[test]
fn at_a_rating_it_keeps_to_searchmoves_and_still_looks_for_a_mate_at_full_strength() {
    let mut gui = Gui::start(&["uci", "--elo", "200", "--seed", "1"]);
    for _ in 0..5 {
        assert_eq!(bestmove(&gui.search("go searchmoves h2h3")), "h2h3");
    }
    // Morphy's mate in two.
    assert_eq!(bestmove(&gui.search("position fen kbK5/pp6/1P6/8/8/8/8/R7 w\ngo mate 2")), "a1a6");
    assert_eq!(bestmove(&gui.search("position fen 7k/5Q2/6K1/8/8/8/8/8 b\ngo")), "0000");
}

#[test]
fn predict_answers_as_the_command_does_and_refuses_a_bad_rating() {
    let mut gui = Gui::start(&["uci"]);
    let command = stdout_of(engine().args(["predict", "--elo", "900", "--after", "e4 e5", "--json"]));
    assert_eq!(gui.ask("position startpos moves e2e4 e7e5\npredict json elo 900").trim(), command.trim());
    for words in ["elo 100", "elo", "900", "elo 900 x"] {
        assert!(gui.ask(&format!("predict json {words}")).contains("from 200 to 3200"), "{words}");
    }
}

#[test]
fn genfens_answers_openbenchs_command_line() {
    let openings = |command: &str| -> Vec<Position> {
        let text = stdout_of(engine().args([command, "quit"]));
        let read =
            |line: &str| Position::from_fen(line.strip_prefix("info string genfens ").unwrap()).unwrap();
        text.lines().map(read).collect()
    };
    let first = openings("genfens 8 seed 18446744073709551615 book None ");
    assert_eq!(first.iter().map(Position::key).collect::<HashSet<_>>().len(), 8);
    assert_eq!(first, openings("genfens 8 seed 18446744073709551615 book None"));
    assert_ne!(first, openings("genfens 8 seed 2 book None"));

    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book.epd");
    fs::write(&book, "4k3/pppp4/8/8/8/8/4PPPP/4K3 w - - id \"pawns\";\n").unwrap();
    let endings = openings(&format!("genfens 3 seed 1 book {}", book.display()));
    assert_eq!(endings.iter().map(|position| position.board().occupied().len()).collect::<Vec<_>>(), [10; 3]);
}

#[test]
fn weights_json_edits_a_text_and_leaves_the_engines_weights_alone() {
    let mut gui = Gui::uci();
    let before = gui.ask("dials json");
    let mut edit = |key: &str, value: &str| {
        gui.ask(&format!("weights json {}", json!({ "text": "# Mine.\n[end]\n", "changes": [[key, value]] })))
    };
    assert_eq!(
        edit("end.fork", "25").trim_end(),
        json!({ "text": "# Mine.\n[end]\nfork = 25\n" }).to_string()
    );
    let error = edit("end.fork", "99999");
    assert!(error.starts_with("info string error: cannot set `end.fork`: a weight is"), "{error}");
    assert!(gui.ask("weights json {").starts_with("info string error: `weights json` takes"));
    assert_eq!(gui.ask("dials json"), before);

    let shipped: Vec<Value> = serde_json::from_str(&gui.ask("weights json")).unwrap();
    assert!(shipped.contains(&json!({ "name": "solid", "text": include_str!("../../weights/solid.toml") })));
}

#[test]
fn squares_json_counts_an_expression_in_the_current_position() {
    let mut gui = Gui::uci();
    let reply = gui.ask("position startpos moves g1h3\nsquares json own.knights & file_h");
    let expected = json!({ "white": 1, "black": 0, "white_squares": ["h3"], "black_squares": [] });
    assert_eq!(serde_json::from_str::<Value>(&reply).unwrap(), expected);
    assert!(gui.ask("squares json own.knights | (own.pawns & file_a)").contains(r#"["b1","a2","h3"]"#));
    assert!(gui.ask("squares json own.nights").starts_with("info string error: in the expression"));
}

#[test]
fn ideas_come_from_the_named_file_and_reload_keeps_them_if_it_goes_bad() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let write =
        |text: &str| std::fs::write(&path, format!("[ideas.mine]\nwhen = 'own'\ntext = '{text}'")).unwrap();
    let mut gui = Gui::uci();
    assert_eq!(gui.json("ideas")["ideas"], serde_json::json!([]));
    write("First.");
    gui.ask(&format!("setoption name IdeasFile value {}", path.display()));
    assert_eq!(gui.json("ideas")["ideas"][0]["text"], "First.");
    write("Second.");
    assert!(gui.ask("reload").contains("Reloaded"));
    write("{third}");
    assert!(gui.ask("reload").contains("mine.toml: line 3:"));
    assert_eq!(gui.json("ideas")["ideas"][0]["text"], "Second.");
}
