//! Other people's files and programs.

use std::process::Command;

use serde_json::json;

use crate::common::{DRIVER, data_path, peer, stdout_of};
use crate::{Folder, QUICK};

/// What GNU parallel prints. It sees nothing of the caller's environment but the PATH.
fn parallel(folder: &Folder, words: &str) -> String {
    let mut parallel = assert_cmd::Command::new("parallel");
    parallel.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", folder.path(""));
    stdout_of(parallel.current_dir(folder.path("")).args(shlex::split(words).unwrap()))
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_runs_the_shards() {
    let folder = Folder::new();
    let words = format!("{QUICK} --games 20 --openings default");
    parallel(&folder, &format!("-q '{DRIVER}' {words} --shard {{}}/3 --pgn shard-{{}}.pgn ::: 1 2 3"));
    assert_eq!(folder.json("report shard-1.pgn shard-2.pgn shard-3.pgn"), folder.json(&words));
}

#[test]
#[ignore = "needs GNU parallel"]
#[cfg(unix)]
fn gnu_parallel_gathers_the_games_of_remote_shards() {
    let folder = Folder::new();
    // In place of ssh, it drops `HOST --` and runs the command here. Like sshd it sets SHELL, without
    // which parallel's remote half runs nothing and says nothing.
    folder.write_program("ssh", "#!/bin/sh\nshift 2\nSHELL=/bin/sh exec sh -c \"$*\"\n");
    let words = format!("{QUICK} --engine 'random name=far' --games 6");
    let shards = format!("'{DRIVER}' {words} --shard {{}}/3 --pgn - ::: 1 2 3");
    folder.write("all.pgn", parallel(&folder, &format!("-q --ssh ./ssh -S 1/north,1/south {shards}")));
    let merged = folder.json("report all.pgn");
    assert_eq!((&merged["players"], &merged["warnings"]), (&folder.json(&words)["players"], &json!([])));
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_public_suite_is_read_whole() {
    for (name, positions) in [
        ("STS1-STS15_LAN_v3", 1500),
        ("bratko-kopec", 24),
        ("mate_in_2", 880),
        ("mate_in_3", 1277),
        ("mate_in_4", 1100),
        ("wacnew", 300),
        ("zugzwang", 30),
    ] {
        let path = data_path(&format!("suites/{name}.epd"));
        let results = Folder::new().json(&format!("suite '{}' --engine greedy", path.display()));
        assert_eq!(
            (&results["positions"], &results["files"][0]["skipped"]),
            (&json!(positions), &json!(0)),
            "{name}"
        );
        assert_eq!(results["max_points"], json!((positions == 1500).then_some(15_000)));
    }
}

#[test]
#[ignore = "needs ../shared/data, stockfish and pgn-extract"]
fn stockfish_plays_from_every_public_book_and_pgn_extract_reads_the_games() {
    for (book, flag) in
        [("8moves_v3.pgn", ""), ("uho_4060_sample.epd", ""), ("FRC_openings.epd", "--chess960")]
    {
        let (folder, path) = (Folder::new(), data_path("openings").join(book));
        let stockfish = format!("--engine \"cmd={} depth=2 'option.Use NNUE=false'\"", peer("stockfish"));
        let words = format!(
            "match {stockfish} --engine random --games 2 --pgn g --openings '{}' {flag}",
            path.display()
        );
        assert_eq!(folder.json(&words)["players"][0]["forfeits"], json!({}));
        let output = Command::new(peer("pgn-extract")).arg("-s").arg(folder.path("g")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert_eq!(String::from_utf8_lossy(&output.stdout).matches("[Event ").count(), 2);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_tablebases_end_a_game_where_its_result_is_certain() {
    let tables = data_path("syzygy");
    for (fen, result, is_at_once) in [
        ("8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "1-0", true),
        ("8/8/8/4k3/8/8/8/R3K3 b - - 20 30", "1-0", true),
        ("k7/8/8/8/8/8/P7/K7 w - - 9 30", "1/2-1/2", true),
        // The mate is too far off for the fifty-move rule.
        ("8/8/8/4k3/8/8/8/R3K3 w - - 96 90", "1/2-1/2", false),
    ] {
        let folder = Folder::new();
        folder.write("book.epd", fen);
        let words = "match --engine random --engine random --seed 1 --games 1 --openings book.epd --pgn g";
        folder.stdout(&format!("{words} --syzygy '{}'", tables.display()));
        let game = &folder.games(&["g"])[0];
        assert_eq!((crate::tag(game, "Result"), game.game.moves().is_empty()), (result, is_at_once), "{fen}");
    }
}
