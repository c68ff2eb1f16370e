//! What the server tells the page about games, weights and matches.

use std::fs;

use proptest::prelude::*;
use proptest::strategy::Union;
use proptest::test_runner::{TestRunner, contextualize_config};
use serde_json::{Value, json};

use crate::common::folder::Folder;
use crate::common::{driver, engine, stderr_of, stdout_of};
use crate::mutation::{mutated, seeded};
use crate::repertoire::add_request;
use crate::server::{Server, line, move_request, study_request, weights};
use crate::uploads::PUZZLE;

#[test]
fn castling_names_the_kings_square_and_the_rooks_in_chess960_too() {
    let server = Server::start();
    let castling = |fen: &str, chess960: bool| {
        let facts =
            server.ask("facts", json!({ "line": { "start": fen, "chess960": chess960, "moves": [] } }));
        let ply = facts["legal"].as_array().unwrap().iter().find(|ply| ply["san"] == "O-O").unwrap();
        json!([ply["to"], ply["rook"], ply["fen"]])
    };
    let after = "k7/8/8/8/8/8/8/5RK1 b - - 1 1";
    assert_eq!(castling("k7/8/8/8/8/8/8/4K2R w K - 0 1", false), json!(["g1", "h1", after]));
    assert_eq!(castling("k7/8/8/8/8/8/8/5K1R w K - 0 1", true), json!(["g1", "h1", after]));
}

#[test]
fn a_threefold_repetition_is_an_outcome_and_still_has_legal_moves() {
    let (server, moves) = (Server::start(), "Nf3 Nf6 Ng1 Ng8 ".repeat(2));
    let plies = server.ask("tree", server.upload("read-games", &moves)["games"][0].clone());
    assert_eq!(plies[8]["outcome"], json!({ "result": "1/2-1/2", "reason": "threefold repetition" }));
    let facts = server.ask("facts", json!({ "line": line(&moves) }));
    assert_eq!(facts["legal"].as_array().unwrap().len(), 20);
}

#[test]
fn scores_are_from_whites_side() {
    let request = json!({ "line": line("f3 e5 g4 Qh4"), "plies": [3, 4], "weights": weights("") });
    let scores = Server::start().ask("scores", request);
    assert_eq!(json!([scores[0]["text"], scores[1]["text"]]), json!(["#−1", "0-1"]));
    assert!(scores[0]["cp"].as_i64() < Some(-30_000));
}

#[test]
fn a_bias_for_the_side_to_move_is_told_apart_and_sways_no_score() {
    let server = Server::start();
    let biased = weights("[themes]\nmaterial = { own = 150, enemy = 50 }");
    let scores =
        server.ask("scores", json!({ "line": line("e4 e5"), "plies": [0, 1, 2], "weights": biased }));
    let is_level = |score: &Value| score["cp"].as_i64().unwrap().abs() < 100;
    assert!(scores.as_array().unwrap().iter().all(is_level), "{scores}");
    assert!(is_level(&server.ask("headline", json!({ "line": line(""), "weights": biased }))));
    // The second time, the engine has just searched without the bias.
    for _ in 0..2 {
        let reply = server.ask("study", json!({ "line": line(""), "weights": biased, "search": true }));
        let explanation = &reply["study"]["explanation"];
        assert!(explanation["total"].as_i64() > Some(1000), "{explanation}");
        assert!(explanation["unbiased"]["total"].as_i64().unwrap().abs() < 100, "{explanation}");
        let mut analysis = reply["analysis"].clone();
        while analysis["depth"].as_u64() < Some(4) {
            analysis = server.ask("analysis", json!({}));
        }
        assert!(is_level(&analysis["score"]), "{analysis}");
    }
}

#[test]
fn the_headline_and_the_hint_are_those_of_the_terminal() {
    const MOVES: &str = "e4 e5 Qh5 Nc6 Bc4";
    let server = Server::start();
    let ask = |route, moves: &str| server.ask(route, json!({ "line": line(moves), "weights": weights("") }));
    let explained = |options: &[&str]| -> Value {
        serde_json::from_str(&stdout_of(engine().args(["explain", "--json", "--after", MOVES]).args(options)))
            .unwrap()
    };
    let headline = ask("headline", MOVES);
    assert_eq!(headline["threats"], json!(["White threatens Qxf7#."]));
    assert_eq!(headline["text"], explained(&[])["assessment"]["text"]);
    let (hint, why) = (ask("hint", MOVES), explained(&["--why"]));
    assert_eq!([&hint["move"], &hint["reason"]], [&why["compared"][1]["move"], &why["reasons"][0]["text"]]);

    let mate = ask("headline", &format!("{MOVES} a6"));
    assert!(mate["text"].as_str().unwrap().contains("Qxf7#"), "{mate}");
    assert!(!mate["threats"].to_string().contains("Qxf7#"), "{mate}");
}

#[test]
fn offered_players_move_and_the_referee_judges_them() {
    let cheat = format!("cmd='{}' arg=illegal name=cheat", crate::mocks::program("uci").display());
    let server = Server::with(&["--player", &cheat]);
    assert_eq!(server.ask("offer", json!({}))["players"], json!(["greedy", "random", "cheat"]));
    assert_eq!(server.ask("move", move_request("greedy", "f3 e5 g4"))["ply"]["san"], "Qh4#");
    let forfeit = json!({ "result": "1-0", "reason": "illegal move" });
    assert_eq!(server.ask("move", move_request("cheat", "e4"))["ending"], forfeit);
}

#[test]
fn every_preset_with_a_changed_dial_is_a_small_file_that_the_engine_reads_alike() {
    let server = Server::start();
    let presets = server.ask("offer", json!({}))["presets"].as_array().unwrap().clone();
    assert!(presets.iter().any(|preset| preset["name"] == "classic"));
    for preset in presets {
        let weights = json!({ "text": preset["text"], "dials": { "opening.center_control": 77 } });
        let text = server.ask("weights", json!({ "weights": weights }))["text"].as_str().unwrap().to_owned();
        assert!(
            text.len() < preset["text"].as_str().unwrap().len() + 50 && text.contains("center_control = 77"),
            "{text}"
        );
        let file = server.folder.path().join("mine.toml");
        fs::write(&file, text).unwrap();
        let study =
            &server.ask("study", json!({ "line": line("e4"), "weights": weights, "search": false }))["study"];
        let fen = study["fen"].as_str().unwrap();
        let explained = stdout_of(engine().args(["explain", "--json", "--fen", fen, "--weights"]).arg(file));
        assert_eq!(
            serde_json::from_str::<Value>(&explained).unwrap()["total"],
            study["explanation"]["total"]
        );
    }
}

#[test]
fn moves_after_the_end_of_the_game_are_downloaded_as_analysis() {
    let server = Server::start();
    let mut game = server.upload("read-games", "1. e4 (1. d4) e5 2. Nf3 0-1")["games"][0].clone();
    for (plies, expected) in
        [(2, "1. e4 (1. d4) 1... e5 (1... e5 2. Nf3) 0-1"), (0, "{Analysis: 1. e4 e5 2. Nf3; 1. d4} 0-1")]
    {
        game["plies"] = plies.into();
        let written = server.ask("write-game", game.clone());
        assert_eq!(written["text"].as_str().unwrap().trim().lines().last(), Some(expected));
    }
}

#[test]
fn a_flag_loses_unless_the_other_side_cannot_mate() {
    let server = Server::start();
    let result = |side: &str| {
        let line = json!({ "start": format!("4k3/8/8/8/8/8/8/R3K3 {side} - - 0 1"), "moves": [] });
        server.ask("flag", json!({ "line": line }))["result"].clone()
    };
    assert_eq!([result("b"), result("w")], ["1-0", "1/2-1/2"]);
}

#[test]
fn weights_that_give_material_away_lose_the_quick_match() {
    let suicidal =
        ["opening", "middle", "end"].map(|stage| format!("[{stage}]\nmaterial_balance = -100\n")).concat();
    let request = json!({ "weights": weights(&suicidal), "seed": 1, "pairs": [[2, 1]] });
    let standing = Server::start().ask("pair", request);
    assert_eq!(standing["pairs"], json!([[2, 1], [0, 0]]));
    // 1.5 points of 4.
    assert_eq!(standing["elo"].as_f64().map(f64::round), Some(-89.0));
}

#[test]
fn the_quick_match_has_an_opening_for_each_of_its_pairs_and_repeats_none() {
    let server = Server::start();
    let status_after = |pairs| {
        let request = json!({ "weights": weights(""), "seed": 1, "pairs": vec![[1, 1]; pairs] });
        server.post("pair", request.to_string()).0
    };
    assert_eq!([99, 100_000].map(status_after), [200, 400]);
}

#[test]
fn mutated_requests_succeed_or_are_bad_requests() {
    let server = Server::start();
    let puzzle =
        json!({ "fen": "6k1/p4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 1", "moves": ["a6", "h3", "a5", "Rd8"] });
    let tree = server.upload("read-games", "1. e4 $1 (1. d4 -- 2. c4) e5 {a}")["games"][0].clone();
    let tree = json!({ "nodes": tree["nodes"], "plies": 1, "tags": [["White", "a"]] });
    let book = json!({ "text": "A: 1. e4 {b} e5 # c", "added": ["1. d4 @2 white"] });
    let samples = [
        ("typed", json!({ "line": line("e4 e5"), "text": "Nf6" }).to_string()),
        ("judge", json!({ "puzzle": puzzle, "played": ["a6", "h3", "a5", "Rd8"] }).to_string()),
        ("book-line", add_request("e4", "A name").to_string()),
        (
            "weights",
            json!({ "weights": { "text": "[end]\nfork = 1", "dials": { "end.fork": 2 } } }).to_string(),
        ),
        ("tree", tree.to_string()),
        ("write-game", tree.to_string()),
        ("repertoire", json!({ "games": [tree], "book": book }).to_string()),
        ("book-edit", json!({ "book": book, "text": "A: 1. e4 {b} e5 # c", "name": "B" }).to_string()),
        ("drill", json!({ "book": book, "side": "white", "at": 0 }).to_string()),
        ("decks", json!({ "book": book }).to_string()),
        ("departures", json!({ "book": book, "games": [line("e4 c5")] }).to_string()),
        ("move", move_request("random", "f3 e5 g4").to_string()),
        ("read-games", "[White \"a\"]\n1. e4 {c} e5 1-0".into()),
        ("read-games", "4k3/8/8/2pP4/8/8/8/4K3 w - c6 bm dxc6;".into()),
        ("read-book", "Mine: 1. e4 e5 2. Qh5? @3\n".into()),
        ("read-puzzles", format!("PuzzleId,FEN,Moves,Rating\n{PUZZLE}")),
    ];
    let requests = samples.map(|(route, text)| (Just(route), mutated(text.into_bytes())));
    let checked =
        TestRunner::new(contextualize_config(seeded())).run(&Union::new(requests), |(route, bytes)| {
            let (status, message) = server.post(route, bytes);
            prop_assert!([200, 400].contains(&status), "{status} {message}");
            Ok(())
        });
    checked.unwrap();
    server.ask("study", study_request("", false));
}

#[test]
fn the_page_is_told_the_ideas_of_a_file_and_a_faulty_one_is_refused_at_the_start() {
    let folder = Folder::new();
    let file = folder.path("mine.toml").display().to_string();
    let idea = "[ideas.mine]\nwhen = \"own.pawns & a3\"\ntext = \"{own} is shy.\"\n";
    folder.write("mine.toml", idea);
    let (server, request) = (Server::with(&["--ideas", &file]), study_request("a2a3", false));
    assert_eq!(server.ask("study", request.clone())["study"]["ideas"][0]["text"], "White is shy.");
    assert_eq!(server.ask("headline", request)["ideas"][0]["text"], "White is shy.");

    folder.write("mine.toml", idea.replace("pawns", "pwans"));
    let error = stderr_of(driver().args(["serve", "--port", "0", "--ideas", &file]), 2);
    assert!(["mine.toml", "line 2", "pwans"].iter().all(|part| error.contains(part)), "{error}");
}
