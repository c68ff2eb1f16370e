//! Debian's chess programs play whole games, in every protocol that they speak.

use crate::common::{peer, stdout_of};
use crate::*;

const OPENINGS: [&str; 3] = [
    "1. a3 h6 2. h3 a6 3. Ra2 *",
    "[FEN \"4k3/p6p/8/8/8/8/P6P/4K3 b - - 0 1\"]\n\n*",
    // Hopeless for Black, so that an engine that resigns does.
    "[FEN \"4k3/7p/8/8/8/8/PPPP4/1RRQK3 w - - 0 1\"]\n\n*",
];

/// With each colour, in each opening.
fn assert_plays_whole_games(program: &str, settings: &str) {
    let folder = Folder::new();
    let engine = format!("cmd={} {settings} depth=2", peer(program));
    for opening in OPENINGS {
        folder.write("openings.pgn", opening);
        let play = || folder.pair(&engine, "greedy", &["--openings", "openings.pgn", "--seed", "1"]);
        let mut games = play();
        // On a busy machine GNU Chess now and then loses a signal between its threads, and sleeps for good.
        if program == "gnuchess" && games.iter().any(|game| ending(game).ends_with("timeout")) {
            games = play();
        }
        for game in games {
            assert!(game.game.outcome().is_some() || ending(&game).ends_with("resignation"), "{game}");
        }
    }
}

macro_rules! peers {
    ($($test:ident: $program:literal $settings:literal,)*) => {$(
        #[test]
        #[ignore = "needs Debian's chess programs"]
        fn $test() {
            assert_plays_whole_games($program, $settings);
        }
    )*};
}

peers! {
    stockfish: "stockfish" "'option.Use NNUE=false'",
    ethereal: "ethereal-chess" "",
    toga: "toga2" "option.OwnBook=false",
    glaurung: "glaurung" "option.OwnBook=false option.Threads=1 option.Ponder=false",
    fairy_max: "fairymax" "proto=xboard",
    phalanx: "phalanx" "proto=xboard",
    hoichess: "hoichess" "proto=xboard",
    phalanx_in_its_console: "phalanx" "profile=phalanx",
    hoichess_in_its_console: "hoichess" "profile=hoichess",
    gnu_chess_by_uci: "gnuchess" "arg=--uci",
    gnu_chess_by_xboard: "gnuchess" "arg=--xboard proto=xboard",
    gnu_chess_by_its_prompts: "gnuchess" "profile=gnuchess",
}

/// `check` has it make and be told of castling, en passant and promotions.
#[test]
#[ignore = "needs Debian's chess programs"]
fn the_console_profiles_pass_the_special_moves() {
    for program in ["phalanx", "hoichess"] {
        let player = format!("cmd={} profile={program} depth=2", peer(program));
        let report = Folder::new().driver(&["check", &player]).output().unwrap().stdout;
        // Not all checks: Phalanx reads no en passant square from a FEN.
        for name in [
            "en_passant",
            "en_passant_told",
            "promotion",
            "underpromotion",
            "castling_short",
            "castling_long",
        ] {
            assert_contains(&String::from_utf8_lossy(&report), &format!("ok       {name} "));
        }
    }
}

#[test]
#[ignore = "needs pgn-extract"]
fn pgn_extract_accepts_a_game_played_through_the_prompts() {
    let folder = Folder::new();
    let players = ["--white", "lucena depth=3", "--black", "lucena depth=3 weights=classic"];
    folder.driver(&["play", "--seed", "1", "--pgn", "games.pgn"]).args(players).assert().success();
    assert!(folder.games()[0].game.outcome().is_some());
    let mut reader = assert_cmd::Command::new(peer("pgn-extract"));
    let rewritten = stdout_of(reader.args(["--nobadresults", "-s"]).arg(folder.path("games.pgn")));
    let played = moves(&folder.games()[0]);
    folder.write("games.pgn", rewritten);
    assert_eq!(moves(&folder.games()[0]), played);
}
