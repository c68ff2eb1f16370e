//! The `script` command.

use crate::common::{stderr_of, stdout_of};
use crate::*;

const SHUFFLE: &str = "Nf3 Ng1 Nf3 Ng1";

#[test]
fn the_example_scripts_pass_from_any_folder() {
    let entries = fs::read_dir(project_path("tests/scripts")).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = entries.filter(|path| path.is_file()).collect();
    let folder = Folder::new();
    let report = stdout_of(folder.driver(&["script", "--pgn", "games.pgn"]).args(&scripts));
    assert_eq!((report.matches(": passed\n").count(), folder.games().len()), (scripts.len(), 4));
}

#[test]
fn a_failure_shows_the_line_what_was_expected_and_the_last_output() {
    for (lines, cause) in [
        ("move Nf3\nreply e5 c5", "line 3: reply e5 c5\nexpected e5 or c5, but partner played Nf6"),
        ("move Nf3\nresult 1-0", "line 3: result 1-0\nexpected 1-0, but the game stands at *"),
        ("move Nf3\nmove Ke2", "line 3: move Ke2\nKe2 is illegal"),
        (&format!("{SHUFFLE}\ne4"), "line 3: e4\nthe game is over: 1/2-1/2"),
    ] {
        let message = stderr_of(&mut Folder::new().script(&format!("engine {}\n{lines}", partner())), 1);
        assert_contains(&message, &format!("script.txt: {cause}"));
        assert_contains(&message, "  | bestmove g8f6");
    }
}

#[test]
#[cfg(unix)]
fn expect_fails_on_silence_and_on_death() {
    for (rest, cause) in [
        ("exec sleep 600", "did not print `bye` within 0.1 s"),
        ("exit 4", "exited with status 4 before it printed `bye`"),
    ] {
        let script = format!(
            "timeout 99\nspawn sh -c 'echo hello; {rest}'\nexpect hello\ntimeout {}\nexpect bye",
            if rest == "exit 4" { "99" } else { "0.1" }
        );
        assert_contains(
            &stderr_of(&mut Folder::new().script(&script), 1),
            &format!("line 5: expect bye\nsh {cause}\nIt last printed:\n  | hello"),
        );
    }
}

#[test]
fn try_plays_only_a_legal_move() {
    let script = format!("engine {}\ntry Qh5\nreply e5\ntry g1 f3\nreply Nf6\nresult *", partner());
    assert_eq!(stdout_of(&mut Folder::new().script(&script)), "1. Nf3 Nf6\nscript.txt: passed\n");
}

#[test]
#[cfg(unix)]
fn spawn_uses_no_shell_and_carries_a_long_line() {
    let long = "x".repeat(50_000);
    let script = format!(
        "timeout 99\nspawn echo $HOME ';' *\nexpect ^\\$HOME ; \\*$\nspawn cat\nsend <{long}>\nexpect <x+>"
    );
    Folder::new().script(&script).assert().success();
}

#[test]
fn send_and_expect_reach_an_engine_and_the_game_goes_on() {
    for (protocol, answer, command, output) in
        [("prompt", "My move is", "fen", " w KQkq"), ("uci", "bestmove", "isready", "readyok")]
    {
        let script = format!(
            "timeout 99\nengine lucena depth=1 proto={protocol}\nmove e4\nexpect {answer}\nsend {command}\nexpect {output}\nmove d3"
        );
        assert_contains(&stdout_of(&mut Folder::new().script(&script)), "2. d3 ");
    }
}

#[test]
#[cfg(unix)]
fn interact_hands_the_program_to_the_keyboard() {
    let script =
        "timeout 99\nspawn sh -c 'printf Name?; read name; echo Hello, $name'\nexpect Name\ninteract";
    assert_contains(&stdout_of(Folder::new().script(script).write_stdin("Vera\n")), "Name?Hello, Vera\n");
}

#[test]
fn interact_on_failure_hands_over_the_engine_at_the_position() {
    let folder = Folder::new();
    let mut command = folder.script("engine lucena depth=1\nmove e4\nresult 1-0");
    let run = command.arg("--interact-on-failure").write_stdin("fen\nquit\n").assert().code(1);
    assert_contains(&String::from_utf8_lossy(&run.get_output().stdout), "/PPPP1PPP/RNBQKBNR w KQkq");
}

#[test]
fn every_script_is_read_before_any_runs_and_all_run_though_one_fails() {
    let folder = Folder::new();
    folder.write("passes", format!("engine {}\n{SHUFFLE}\nresult 1/2-1/2", mock("uci", "normal")));
    folder.write("fails", "engine random\nresult 1-0");
    folder.write("broken", "mvoe e4");
    assert_contains(&stderr_of(&mut folder.driver(&["script", "passes", "broken"]), 2), "broken: line 1");
    assert_eq!(folder.starts(), 0);
    assert_contains(
        &stderr_of(&mut folder.driver(&["script", "fails", "passes"]), 1),
        "1 of 2 scripts failed",
    );
    assert_eq!(folder.starts(), 1);
}

#[test]
fn a_script_from_windows_is_the_same_script() {
    let text = format!("\u{feff}ENGINE\t{}\r\n\r\nMove\tNf3\r\nReply g8–f6\r\nresult *", partner());
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_contains(&stdout_of(Folder::new().driver(&["script", "-"]).write_stdin(utf16)), "1. Nf3 Nf6\n");
}

#[test]
fn a_file_of_games_is_never_overwritten() {
    let folder = Folder::new();
    folder.write("games.pgn", "1. e4 *");
    assert_contains(&stderr_of(folder.script("e4").args(["--pgn", "games.pgn"]), 2), "already exists");
    assert_eq!(folder.read("games.pgn"), "1. e4 *");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_an_endless_script_is_refused() {
    let folder = Folder::new();
    let mut command = folder.script("engine random\ne4");
    assert_contains(&stderr_of(command.args(["--pgn", "/dev/full"]), 1), "/dev/full: cannot write");
    let message = stderr_of(&mut folder.script(&"timeout 1\n".repeat(100_001)), 2);
    assert_contains(&message, "line 100001: a script has at most 100000 lines");
}
