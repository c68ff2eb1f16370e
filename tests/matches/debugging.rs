//! What a match tells an engine's author.

use serde_json::json;

use crate::{Folder, assert_has, tag};

const SLOPPY: &str =
    "match --engine 'cmd=./tunable name=bad option.Reply=a1a8' --engine cmd=./uci --games 4 --openings none";

#[test]
fn warnings_are_shown_and_counted_and_report_counts_the_same() {
    let folder = Folder::with_mock();
    let words = SLOPPY.replace("name=bad", "name=bad option.Hash=99");
    assert_has(&folder.stderr(&format!("{words} --pgn g --concurrency 2"), 0), "warning: game 1: bad");
    let results = folder.json("report g");
    assert_eq!(results["players"][0]["warnings"], json!({"illegal_pv": 16, "bad_option": 1}));
    assert_eq!(results["players"][1]["warnings"], json!({}));
    assert_has(&folder.stdout("report g"), "Warnings for bad: illegal PV 16, bad option 1");
}

#[test]
fn a_strict_match_ends_at_its_first_warning_and_keeps_that_game() {
    let folder = Folder::with_mock();
    assert_has(&folder.stderr(&format!("{SLOPPY} --strict --pgn g"), 1), "game 1 gave a warning");
    assert_eq!(tag(&folder.games(&["g"])[0], "WhiteWarnings"), "illegal_pv=4");
    assert_has(
        &folder.stderr(&format!("{} --strict", SLOPPY.replace("Reply=a1a8", "Hash=0")), 1),
        "bad option",
    );
    folder.stdout(&format!("{} --strict", SLOPPY.replace("Reply=a1a8", "Hash=1")));
}

#[test]
fn a_crash_leaves_its_last_output_on_screen_in_the_pgn_and_in_the_log() {
    let folder = Folder::with_mock();
    let words = "match --engine 'cmd=./uci arg=die' --engine random --games 2 --pgn g --log log";
    assert_has(&folder.stderr(words, 1), "out of cheese");
    assert_has(&folder.games(&["g"])[0].introduction, "out of cheese");
    for line in ["game 2 uci < go", "game 1 uci > readyok", "game 2 uci ! out of cheese", "# 0-1 (crash)"] {
        assert_has(&folder.read("log"), line);
    }
}

#[test]
#[cfg(unix)]
fn a_timed_game_in_which_the_driver_was_suspended_is_played_again() {
    use nix::sys::signal::Signal::{SIGCONT, SIGSTOP};

    let folder = Folder::with_mock();
    let players = "--engine 'cmd=./uci arg=chatty arg=log tc=600' --engine cmd=./uci";
    let child = folder.spawn(&format!("match {players} --openings none --games 1 --pgn g"));
    crate::wait_until(|| folder.read("log").contains("\ngo "));
    crate::mocks::signal(child.id(), SIGSTOP);
    std::thread::sleep(std::time::Duration::from_secs(2));
    crate::mocks::signal(child.id(), SIGCONT);
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(folder.read("log").matches("ucinewgame").count(), 2);
    let endings: Vec<_> =
        folder.games(&["g"]).iter().map(|game| tag(game, "Termination").to_owned()).collect();
    assert_eq!(endings, ["threefold repetition"]);
}

#[test]
fn a_weights_file_that_is_edited_stops_the_match_at_the_next_restart() {
    let folder = Folder::new();
    folder.write("w.toml", "[middle]\nmobility = 3\n");
    let players = "--engine 'lucena weights=w.toml depth=1 restart=on' --engine random";
    let child = folder.spawn(&format!("match {players} --games 1000000 --max-moves 1 --pgn g"));
    crate::wait_until(|| folder.read("g").contains("[Event "));
    folder.write("w.new", "[middle]\nmobility = 30\n");
    std::fs::rename(folder.path("w.new"), folder.path("w.toml")).unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
}
