//! `lucena-driver play` on a terminal, with a person who reads before typing.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use crate::common::DRIVER;

const PROMPT: &str = "Please enter move: ";

fn start(folder: &Path, black: &str, no_color: &str) -> PtySession {
    start_with(folder, &["--black", black], no_color)
}

fn start_with(folder: &Path, options: &[&str], no_color: &str) -> PtySession {
    let mut command = Command::new(DRIVER);
    command.current_dir(folder).args(["play", "--pgn", "g.pgn"]).args(options).env_remove("CLICOLOR");
    command.envs([("TERM", "xterm-256color"), ("LC_ALL", "C"), ("NO_COLOR", no_color)]);
    spawn_command(command, Some(120_000)).unwrap()
}

/// Types at the next prompt, and returns what is shown up to `expected`.
fn type_keys(session: &mut PtySession, keys: &str, expected: &str) -> String {
    session.exp_string(PROMPT).unwrap();
    session.send(keys).unwrap();
    session.flush().unwrap();
    session.exp_string(expected).unwrap()
}

#[test]
fn the_board_is_coloured_and_ctrl_c_keeps_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = start(folder.path(), "human", "");
    let picture = type_keys(&mut session, "Nf\t\r", "Black to move");
    assert!(picture.contains("plays 1. Nf3") && picture.contains("\x1b[48;5;"), "{picture:?}");
    type_keys(&mut session, "\x03", "\n");
    assert!(matches!(session.process().wait().unwrap(), WaitStatus::Exited(_, 130)));
    assert!(fs::read_to_string(folder.path().join("g.pgn")).unwrap().contains("1. Nf3 *"));
}

#[test]
fn no_color_marks_the_last_move_with_signs() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = start(folder.path(), "human", "1");
    let picture = type_keys(&mut session, "e4\r", "Black to move");
    assert!(picture.contains("(P)") && !picture.contains("[48;5;"), "{picture:?}");
}

#[test]
fn an_edit_shows_after_reload_and_a_faulty_one_changes_nothing() {
    for protocol in ["prompt", "uci"] {
        let folder = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| fs::write(folder.path().join(file), text).unwrap();
        write("w.toml", "");
        write("b.txt", "1. e4 e5");
        let black = format!("lucena depth=1 weights=w.toml book=b.txt proto={protocol}");
        let mut session = start(folder.path(), &black, "1");
        type_keys(&mut session, "fen\r", "KQkq");

        write("w.toml", "[opening]\ncan_castle = 4321\n");
        write("b.txt", "Edited Defence: 1. e4 a6");
        type_keys(&mut session, "reload\r", "Reloaded");
        write("w.toml", "[opening]\ncan_castel = 1\n");
        type_keys(&mut session, "reload\r", "line 2");
        type_keys(&mut session, "explain can_castle\r", "4321");
        assert!(type_keys(&mut session, "e4\r", "1. e4 a6").contains("Edited Defence"));
    }
}

#[test]
fn reload_reads_the_ideas_again() {
    for protocol in ["prompt", "uci"] {
        let folder = tempfile::tempdir().unwrap();
        let write = |when: &str, text: &str| {
            let idea = format!("[ideas.mine]\nwhen = \"{when}\"\ntext = \"{text}\"\n");
            fs::write(folder.path().join("i.toml"), idea).unwrap();
        };
        write("own.pawns", "As it was.");
        let mut session = start(folder.path(), &format!("lucena depth=1 ideas=i.toml proto={protocol}"), "1");
        type_keys(&mut session, "explain\r", "As it was.");
        write("own.pawns", "As edited.");
        type_keys(&mut session, "reload\r", "Reloaded");
        write("own.pwans", "Faulty.");
        type_keys(&mut session, "reload\r", "line 2");
        type_keys(&mut session, "explain\r", "As edited.");
    }
}

#[test]
fn the_clock_ticks_unasked_and_enter_ends_a_game_that_is_lost_on_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = start(folder.path(), "human tc=0.5", "1");
    type_keys(&mut session, "e4\r", "Time is up");
    session.exp_string("[0:00.0]").unwrap();
    session.send("\r").and_then(|_| session.flush()).unwrap();
    session.exp_string("1-0 (time forfeit)").unwrap();
    session.exp_string("Review the game? [y/N] ").unwrap();
    session.send_line("n").unwrap();
    session.exp_string("lucena-driver review g.pgn").unwrap();
}

#[test]
fn the_review_follows_a_game_if_it_is_wanted() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = start(folder.path(), "human", "1");
    for mv in ["f3", "e5", "g4", "Qh4"] {
        type_keys(&mut session, &format!("{mv}\r"), "plays");
    }
    session.exp_string("Review the game?").unwrap();
    session.send_line("y").unwrap();
    session.exp_string("g4??").unwrap();
}

#[test]
fn the_coach_stops_the_clock_and_ctrl_c_at_its_question_keeps_the_game() {
    let (folder, started, wait) = (tempfile::tempdir().unwrap(), Instant::now(), Duration::from_secs(1));
    let fen = "6k1/2r2ppp/8/8/8/8/5PPP/R5K1 w - - 0 1";
    let options = ["--coach", "--fen", fen, "--white", "human tc=3600", "--black", "human"];
    let mut session = start_with(folder.path(), &options, "1");
    type_keys(&mut session, "Ra2\r", "[y/N/why] ");
    std::thread::sleep(wait);
    session.send("y\r").and_then(|_| session.flush()).unwrap();
    session.exp_string("plays 1. Ra2").unwrap();
    let off_the_question = started.elapsed() - wait;
    type_keys(&mut session, "h6\r", "[y/N/why] ");
    session.send_control('c').unwrap();
    assert!(matches!(session.process().wait().unwrap(), WaitStatus::Exited(_, 130)));

    let pgn = lucena::pgn::PgnReader::open(&folder.path().join("g.pgn")).unwrap().next().unwrap().unwrap();
    assert_eq!(pgn.game.moves().len(), 1);
    let parts = pgn.tags.get("WhiteClock").unwrap().split(':').map(|part| part.parse::<f64>().unwrap());
    // The tag is rounded down to a tenth.
    let used = 3600.0 - 0.1 - parts.fold(0.0, |seconds, part| 60.0 * seconds + part);
    assert!(used <= off_the_question.as_secs_f64(), "{used} s of {off_the_question:?}");
}
