//! No process outlives the driver, and children inherit nothing of each other's.

use crate::*;

fn assert_none_is_left(folder: &Folder) {
    assert_contains(&folder.read("log"), "child ");
    assert!(!mocks::is_running(&folder.path("log")));
}

#[test]
fn an_engine_that_ignores_quit_and_sigterm_is_ended_with_its_children() {
    let folder = Folder::new();
    assert_eq!(endings(&folder.pair(&mock("uci", "stubborn"), &partner(), &[])), [DRAWN; 2]);
    assert_none_is_left(&folder);
}

#[test]
#[cfg(unix)]
fn a_signal_during_a_search_saves_the_game_and_leaves_no_process() {
    use std::process::{Command, Stdio};

    use nix::sys::signal::Signal::{SIGINT, SIGQUIT, SIGTERM};

    for (number, code) in [(SIGINT, 130), (SIGTERM, 143), (SIGQUIT, 131)] {
        let folder = Folder::new();
        folder.write("script.txt", format!("engine {} timeout=9999\nmove e4", mock("uci", "stuck")));
        let mut command = Command::new(common::DRIVER);
        command.args(["script", "script.txt", "--pgn", "games.pgn"]).current_dir(folder.path(""));
        let mut driver = command.stdout(Stdio::null()).spawn().unwrap();
        while !folder.read("log").contains("\ngo") && driver.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        mocks::signal(driver.id(), number);
        assert_eq!(driver.wait().unwrap().code(), Some(code));
        assert_eq!((moves(&folder.games()[0]), folder.games()[0].result), ("1. e4".into(), None));
        assert_none_is_left(&folder);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_does_not_inherit_another_childs_terminal() {
    let folder = Folder::new();
    let student = mock_path("student");
    folder.write("spy.sh", format!("ls -l /proc/$$/fd >>descriptors\nexec '{student}'"));
    let spy = "cmd=sh arg=spy.sh profile=student";
    common::stdout_of(&mut folder.driver(&["play", "--white", spy, "--black", spy, "--max-moves", "1"]));
    assert_contains(&folder.read("descriptors"), "/dev/pts/");
    assert!(!folder.read("descriptors").contains("ptmx"));
}
