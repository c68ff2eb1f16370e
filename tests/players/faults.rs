//! Engines that die, hang, lie and flood.

use crate::common::stderr_of;
use crate::*;

/// The mock loses both its games in this way, and the PGN says why.
fn assert_loses(mode: &str, settings: &str, termination: &str, reason: &str) {
    let folder = Folder::new();
    let games = folder.pair_that_exits_with(1, &format!("{} {settings}", mock("uci", mode)), &partner(), &[]);
    assert_eq!(endings(&games), [format!("0-1 {termination}"), format!("1-0 {termination}")]);
    games.iter().for_each(|game| assert_contains(last_comment(game), reason));
    assert_eq!(folder.starts(), 2);
}

fn assert_plays(mode: &str, settings: &str) {
    let games = Folder::new().pair(&format!("{} {settings}", mock("uci", mode)), &partner(), &[]);
    assert_eq!(endings(&games), [DRAWN; 2]);
}

#[test]
fn an_engine_that_dies_loses_at_once_with_or_without_a_clock() {
    for settings in ["timeout=9999", "tc=9999"] {
        assert_loses("die", settings, "crash", "mock exited with status 3");
    }
}

#[test]
fn the_pgn_has_the_last_output_of_a_crash() {
    assert_loses("die", "", "crash", "out of cheese");
}

#[test]
fn a_crash_is_detected_though_a_child_keeps_the_output_open() {
    assert_loses("orphan", "timeout=9999", "crash", "mock exited with status 3");
}

#[test]
fn an_engine_that_closes_its_input_loses() {
    assert_loses("close-input", "timeout=9999", "crash", "mock closed its input");
}

#[test]
fn an_illegal_move_or_nonsense_loses_and_is_quoted() {
    assert_loses("illegal", "", "illegal move", "mock answered `bestmove a1a1`");
    assert_loses("nonsense", "", "illegal move", "mock answered `bestmove banana`");
}

#[test]
fn silence_loses_and_so_does_endless_output() {
    for mode in ["silent", "babble"] {
        let folder = Folder::new();
        let script = format!("engine {} depth=1\nresult *\ntimeout 0.2\nmove Nf3", mock("uci", mode));
        assert_contains(
            &stderr_of(folder.script(&script).args(["--pgn", "games.pgn"]), 1),
            "mock did not print a move",
        );
        assert_eq!(
            (ending(&folder.games()[0]), moves(&folder.games()[0])),
            ("1-0 timeout".into(), "1. Nf3".into())
        );
    }
}

#[test]
fn output_extends_the_timeout() {
    let script =
        format!("engine {} depth=1\nresult *\ntimeout 1.8\nmove Nf3\nreply Nf6", mock("uci", "chatty"));
    Folder::new().script(&script).assert().success();
}

#[test]
#[cfg_attr(windows, ignore = "a console takes any amount of input")]
fn a_program_that_never_reads_cannot_block_the_driver() {
    let script = format!("spawn '{}' asleep\ntimeout 0.2\nsend {}", mock_path("uci"), "x".repeat(500_000));
    assert_contains(&stderr_of(&mut Folder::new().script(&script), 1), "read nothing for 0.2 s");
}

#[test]
fn a_handshake_that_never_ends_is_an_error_that_names_the_engine() {
    for (engine, expected) in
        [(mock("uci", "mute"), "`uciok`"), (mock("uci", "mute") + " profile=lucena", "its prompt")]
    {
        let message = stderr_of(&mut Folder::new().script(&format!("engine {engine} timeout=0.2")), 1);
        assert_contains(&message, &format!("mock did not print {expected} within 0.2 s"));
    }
}

#[test]
#[cfg(unix)]
fn a_program_that_cannot_run_ends_the_run_before_any_game() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("text", "");
    folder.write("broken", "#!/no/such/interpreter\n");
    fs::set_permissions(folder.path("broken"), fs::Permissions::from_mode(0o755)).unwrap();
    for (program, cause) in
        [("missing", "no such program"), ("text", "not executable"), ("broken", "No such file")]
    {
        for protocol in ["proto=uci", "proto=xboard", "profile=student"] {
            let engine = format!("cmd=./{program} {protocol}");
            let arguments =
                ["match", "--engine", "random", "--engine", &engine, "--games", "2", "--pgn", "games.pgn"];
            let message = stderr_of(&mut folder.driver(&arguments), 1);
            assert_contains(&message, cause);
            assert_eq!((message.matches("cannot run").count(), folder.read("games.pgn")), (1, String::new()));
        }
    }
}

#[test]
fn bestmove_in_an_info_string_or_on_stderr_is_no_move() {
    assert_plays("decoy", "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_on_both_streams_takes_bounded_memory() {
    let folder = Folder::new();
    folder.write("script.txt", format!("engine {} timeout=250\nmove Nf3\nreply Nf6", mock("uci", "flood")));
    let capped = format!("ulimit -d 50000 && exec '{}' script script.txt", common::DRIVER);
    assert_cmd::Command::new("sh").args(["-c", &capped]).current_dir(folder.path("")).assert().success();
}

#[test]
fn a_move_that_comes_after_the_flag_never_reaches_the_next_game() {
    let folder = Folder::new();
    let games = folder.pair(&(mock("uci", "late-once") + " tc=1/1.5"), &partner(), &[]);
    assert_eq!(endings(&games), ["0-1 time forfeit", DRAWN]);
    assert_contains(last_comment(&games[0]), "mock ran out of time");
}

#[test]
fn a_slow_readyok_is_not_on_the_clock() {
    let script = format!("engine {} tc=1.5\nmove Nf3\nreply Nf6", mock("uci", "slow-ready"));
    Folder::new().script(&script).assert().success();
}

#[test]
fn a_flag_loses_unless_the_other_side_cannot_mate() {
    for (fen, result) in [
        ("4k3/7p/8/8/8/8/8/R3K3 w - -", "0-1"),
        ("4k3/8/8/8/8/8/8/R3K3 w - -", "1/2-1/2"),
        ("8/8/8/8/8/7k/8/6rK w - -", "1/2-1/2"),
    ] {
        let folder = Folder::new();
        let white = mock("uci", "silent") + " tc=0.05";
        folder
            .driver(&["play", "--white", &white, "--black", "random", "--fen", fen, "--pgn", "games.pgn"])
            .output()
            .unwrap();
        assert_eq!(endings(&folder.games()), [format!("{result} time forfeit")]);
    }
}

#[test]
fn an_engine_that_exits_between_games_is_restarted_and_loses_nothing() {
    assert_plays("one-game", "");
}

#[test]
fn play_names_the_fault_and_saves_the_game_so_far() {
    for (mode, cause) in [
        ("die", "mock exited with status 3 before it printed a move"),
        ("illegal", "mock answered `bestmove a1a1`, an illegal move"),
    ] {
        let folder = Folder::new();
        let black = mock("uci", mode);
        assert_contains(
            &stderr_of(folder.driver(&["play", "--black", &black]).write_stdin("e4\n"), 1),
            cause,
        );
        assert_contains(&folder.read("unfinished-1.pgn"), "1. e4 ");
    }
}
