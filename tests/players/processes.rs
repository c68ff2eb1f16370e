//! No process outlives the driver, and children inherit nothing of each other's.

use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::common::{DRIVER, stdout_of};
use crate::*;

fn signal(pid: i32, signal: i32) -> bool {
    // SAFETY: `kill` takes no pointer.
    unsafe { libc::kill(pid, signal) == 0 }
}

fn assert_none_is_left(folder: &Folder) {
    let log = folder.read("log");
    let pids = log.lines().filter_map(|line| line.strip_prefix("start ").or(line.strip_prefix("child ")));
    let pids: Vec<i32> = pids.map(|pid| pid.parse().unwrap()).collect();
    assert!(pids.len() >= 2, "{log}");
    assert_eq!(pids.iter().find(|&&pid| signal(pid, 0)), None);
}

#[test]
fn an_engine_behind_a_wrapper_that_ignores_quit_and_sigterm_is_ended() {
    let folder = Folder::new();
    folder.write("wrapper.sh", format!("'{}' stubborn log\necho done", mock_path("uci.sh")));
    assert_eq!(endings(&folder.pair("cmd=sh arg=wrapper.sh", &partner(), &[])), [DRAWN; 2]);
    assert_none_is_left(&folder);
}

#[test]
fn a_signal_during_a_search_saves_the_game_and_leaves_no_process() {
    for (number, code) in [(libc::SIGINT, 130), (libc::SIGTERM, 143), (libc::SIGQUIT, 131)] {
        let folder = Folder::new();
        folder.write("script.txt", format!("engine {} timeout=9999\nmove e4", mock("uci.sh", "stuck")));
        let mut command = Command::new(DRIVER);
        command.args(["script", "script.txt", "--pgn", "games.pgn"]).current_dir(folder.path(""));
        let mut driver = command.stdout(Stdio::null()).spawn().unwrap();
        while !folder.read("log").contains("\ngo") && driver.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(20));
        }
        signal(driver.id() as i32, number);
        assert_eq!(driver.wait().unwrap().code(), Some(code));
        assert_eq!((moves(&folder.games()[0]), folder.games()[0].result), ("1. e4".into(), None));
        assert_none_is_left(&folder);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_does_not_inherit_another_childs_terminal() {
    let folder = Folder::new();
    let student = mock_path("first-move.sh");
    folder.write("spy.sh", format!("ls -l /proc/$$/fd >>descriptors\nexec '{student}'"));
    let spy = "cmd=sh arg=spy.sh profile=student";
    stdout_of(&mut folder.driver(&["play", "--white", spy, "--black", spy, "--max-moves", "1"]));
    assert_holds(&folder.read("descriptors"), "/dev/pts/");
    assert!(!folder.read("descriptors").contains("ptmx"));
}
