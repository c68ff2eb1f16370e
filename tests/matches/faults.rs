//! Programs that misbehave, and matches that are stopped, with several games running at once.

use serde_json::json;

use crate::{Folder, QUICK, assert_has, mocks, tag, wait_until};

/// Four games, two at a time, of a misbehaving mock against a well-behaved one.
fn against(mode: &str, more: &str) -> String {
    let players = format!("--engine 'cmd=./uci name=bad arg={mode} arg=log' --engine 'cmd=./uci name=good'");
    format!("match {players} --openings none --games 4 --concurrency 2 --pgn g {more}")
}

#[test]
fn a_faulty_program_loses_each_game_with_its_reason_and_the_match_goes_on() {
    for (mode, more, ending, reason) in [
        ("die", "", "crash", "bad"),
        ("die", "--each tc=600", "crash", "bad"),
        ("close-input", "", "crash", "bad"),
        ("illegal", "", "illegal move", "bestmove a1a1"),
        ("nonsense", "", "illegal move", "bestmove banana"),
    ] {
        let folder = Folder::with_mock();
        let results = folder.json_of_failure(&against(mode, more));
        assert_eq!(results["players"][0]["forfeits"], json!({ending: 4}), "{mode}");
        assert!(results["players"].as_array().unwrap().iter().all(|player| player["elo"].is_null()));
        for game in folder.games(&["g"]) {
            assert_eq!(tag(&game, "Termination"), ending);
            assert_has(
                game.game
                    .moves()
                    .len()
                    .checked_sub(1)
                    .map_or(game.introduction.as_str(), |ply| game.comment(ply)),
                reason,
            );
        }
        let text = folder.stdout("report g --style --html page");
        assert!(
            ![text, folder.read("page")].iter().any(|text| text.contains("NaN") || text.contains("inf "))
        );
    }
}

#[test]
fn a_timeout_and_a_time_forfeit_lose_and_a_late_move_never_reaches_the_next_game() {
    for (player, ending) in [("arg=silent timeout=2 depth=1", "timeout"), ("arg=late tc=0.2", "time forfeit")]
    {
        let players = format!("--engine 'cmd=./uci {player}' --engine random");
        let results =
            Folder::with_mock().json_of_failure(&format!("match {players} --games 4 --concurrency 2"));
        assert_eq!(results["players"][0]["forfeits"], json!({ending: 4}));
    }
}

#[test]
fn a_time_forfeit_draws_if_the_other_side_cannot_mate() {
    let folder = Folder::with_mock();
    folder.write("bare.epd", "4k3/8/8/8/8/8/P7/4K1N1 w - -");
    let players = "--engine 'cmd=./uci arg=silent tc=0.1' --engine random";
    let results = folder.json(&format!("match {players} --games 2 --concurrency 2 --openings bare.epd"));
    assert_eq!(
        (&results["terminations"], &results["players"][0]["points"]),
        (&json!({"time forfeit": 2}), &json!(0.5))
    );
}

#[test]
fn noise_and_slow_preparation_lose_nothing_and_processes_are_reused() {
    for (mode, more) in [("decoy", ""), ("flood", ""), ("slow-ready", "--each tc=1.9+1.9"), ("stubborn", "")]
    {
        let folder = Folder::with_mock();
        assert_eq!(
            folder.json(&against(mode, more))["terminations"],
            json!({"threefold repetition": 4}),
            "{mode}"
        );
        assert_eq!(folder.read("log").matches("start ").count(), 2);
        wait_until(|| !mocks::is_running(&folder.path("log")));
    }
}

#[test]
fn a_program_that_does_not_start_is_named_and_no_result_is_recorded() {
    let folder = Folder::with_mock();
    folder.write("absent.txt", "not a program");
    for player in ["cmd=./absent", "cmd=./absent.txt", "cmd=./uci name=absent arg=mute timeout=0.2"] {
        let words = format!("{QUICK} --engine '{player}' --games 2 --concurrency 2 --pgn g");
        assert_has(&folder.stderr(&words, 1), "absent");
        assert_eq!(folder.read("g"), "");
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_or_sigterm_keeps_the_finished_games_and_leaves_no_process() {
    use nix::sys::signal::Signal::{SIGINT, SIGTERM};
    for number in [SIGINT, SIGTERM] {
        let folder = Folder::with_mock();
        let stuck = "--engine 'cmd=./uci arg=stuck arg=log st=500'";
        let child = folder.spawn(&format!("{QUICK} {stuck} --games 2 --concurrency 2 --pgn g --json"));
        wait_until(|| folder.read("log").matches("\ngo ").count() == 2);
        mocks::signal(child.id(), number);
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(128 + number as i32));
        assert_eq!(folder.games(&["g"]).len(), 2);
        wait_until(|| !mocks::is_running(&folder.path("log")));
    }
}

#[test]
#[cfg(unix)]
fn sigusr1_lets_the_running_games_finish() {
    let folder = Folder::with_mock();
    let child = folder.spawn(&against("chatty", "--json").replace("--games 4", "--games 1000000"));
    wait_until(|| folder.read("log").contains("\ngo "));
    mocks::signal(child.id(), nix::sys::signal::SIGUSR1);
    let output = child.wait_with_output().unwrap();
    let results: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let begun = folder.read("log").matches("ucinewgame").count();
    assert!(output.status.success() && begun > 0);
    assert_eq!(
        (&results["terminations"], folder.games(&["g"]).len()),
        (&json!({"threefold repetition": begun}), begun)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_a_closed_pipe_a_quiet_end() {
    let folder = Folder::new();
    assert_has(&folder.stderr(&format!("{QUICK} --games 4 --pgn /dev/full"), 1), "/dev/full: cannot write");
    let mut child = folder.spawn(&format!("{QUICK} --games 1000000 --pgn -"));
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}
