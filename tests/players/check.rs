//! `lucena-driver check`.

use serde_json::Value;

use crate::common::{peer, stderr_of};
use crate::*;

/// The report, after a run that exits with `code`.
fn check(player: &str, code: i32) -> Value {
    let run = Folder::new().driver(&["check", player, "--json"]).assert().code(code);
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

fn row<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["checks"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn lucena_passes_every_check_that_does_not_time_it() {
    let output = Folder::new().driver(&["check", "lucena depth=2 timeout=100", "--json"]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let timed = ["info", "movetime", "clock", "own_clock", "no_time", "multipv", "mate_score", "spacing"];
    for row in report["checks"].as_array().unwrap() {
        assert!(row["status"] == "ok" || timed.iter().any(|name| row["name"] == *name), "{row}");
    }
    assert_eq!(row(&report, "perft")["status"], "ok");
}

#[test]
fn an_engine_that_knows_no_chess_fails_with_the_lines_that_show_it() {
    let report = check(&mock("uci", "say:info depth 8 score cp 0 pv {} a1a8"), 1);
    assert_contains(row(&report, "move")["detail"].as_str().unwrap(), "illegal move a1a8");
    assert_eq!([&row(&report, "stop")["status"], &row(&report, "ponder")["status"]], ["failed", "skipped"]);
    let en_passant = row(&report, "en_passant");
    assert_contains(en_passant["detail"].as_str().unwrap(), "an illegal move");
    assert_eq!(en_passant["repeat"][0], "position fen 8/8/p7/k1K5/p7/8/1P6/8 w - - 0 1 moves b2b4");
}

#[test]
fn an_engine_that_cannot_move_is_asked_no_more() {
    let report = check(&mock("uci", "die"), 1);
    assert_eq!(report["checks"].as_array().unwrap().len(), 2);
    assert_contains(row(&report, "move")["detail"].as_str().unwrap(), "out of cheese");
}

#[test]
#[cfg(unix)]
fn to_die_is_a_failure_even_in_a_check_that_would_only_warn() {
    let folder = Folder::new();
    // It hands each line on to Lucena, until one has these words.
    for (words, death, name) in
        [("searchmoves", "exit 101", "searchmoves"), ("quit", "kill -SEGV $$", "exit")]
    {
        let relay =
            format!("while read -r line; do case $line in *{words}*) break; esac; echo \"$line\"; done");
        folder.write("engine.sh", format!("{relay} | '{}'; {death}", common::ENGINE));
        let run = folder.driver(&["check", "cmd=sh arg=engine.sh depth=1", "--json"]).assert().code(1);
        let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
        assert_eq!(row(&report, name)["status"], "failed", "{report}");
    }
}

#[test]
fn a_program_needs_no_cmd_and_is_warned_of_what_fastchess_warns_of() {
    let report = check(&mock("uci", "say:info depth 8 score cp 0 pv e2e4").replace("cmd=", ""), 1);
    assert_eq!(row(&report, "move")["status"], "warning");
    assert_contains(row(&report, "move")["detail"].as_str().unwrap(), "its last PV begins with e2e4");
}

#[test]
fn only_a_program_can_be_checked() {
    assert_contains(&stderr_of(&mut Folder::new().driver(&["check", "random"]), 2), "not a program");
    assert_contains(&stderr_of(&mut Folder::new().driver(&["check", "cmd=./missing"]), 1), "no such program");
}

#[test]
#[ignore = "needs Debian's chess programs"]
fn strong_engines_fail_nothing_and_their_perft_is_read_in_either_dialect() {
    for engine in [peer("stockfish") + " 'option.Use NNUE=false'", peer("ethereal-chess")] {
        assert_eq!(row(&check(&format!("cmd={engine}"), 0), "perft")["status"], "ok");
    }
}
