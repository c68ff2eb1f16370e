//! The files that the dialogue reads and writes.

use std::fs;
use std::path::Path;

use lucena::GameResult;
use lucena::pgn::PgnReader;

use crate::common::{engine, stderr_of};
use crate::dialogue::{AGAINST_THE_ENGINE, TWO_PEOPLE, answers, talk};
use crate::gui::Gui;

/// Each game's length in plies, and its result.
fn games_in(path: &Path) -> Vec<(usize, Option<GameResult>)> {
    PgnReader::open(path)
        .unwrap()
        .map(Result::unwrap)
        .map(|pgn| (pgn.game.moves().len(), pgn.result))
        .collect()
}

#[test]
fn pgn_holds_every_game_as_it_last_stood_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let arguments = ["--stay", "--pgn", path.to_str().unwrap()];
    talk(&arguments, &format!("{TWO_PEOPLE}force f3 e5 g4 Qh4\nnew\nnew\nresign\nnew\ne4\ne5\nNf3\nundo\n"));
    let expected = [(4, Some(GameResult::BlackWins)), (0, Some(GameResult::BlackWins)), (2, None)];
    assert_eq!(games_in(&path), expected);
    assert!(stderr_of(engine().args(arguments), 2).contains("already exists"));
    assert_eq!(games_in(&path), expected);
}

#[test]
fn a_killed_engine_leaves_its_game_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    Gui::start(&["--pgn", path.to_str().unwrap()])
        .send(&format!("{AGAINST_THE_ENGINE}e4"))
        .until("My move is");
    assert_eq!(games_in(&path), [(2, None)]);
}

#[test]
fn save_overwrites_only_its_own_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.pgn");
    let save = format!("save {}\n", path.display());
    let text = talk(
        &[],
        &format!(
            "{TWO_PEOPLE}e4\n{save}e5\n{save}new\n{save}save\nsave {}/no/folder\n",
            folder.path().display()
        ),
    );
    let answers = answers(&text);
    assert!(answers[3].starts_with("Saved ") && answers[5].contains("already exists"), "{text}");
    assert!(answers[6].contains("name a file") && answers[7].contains("cannot write"), "{text}");
    assert_eq!(games_in(&path), [(2, None)]);
}

#[test]
fn reload_plays_the_edited_book() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.txt");
    fs::write(&path, "e4 a5").unwrap();
    let mut gui = Gui::start(&["--book", path.to_str().unwrap()]);
    assert!(gui.send(&format!("{AGAINST_THE_ENGINE}e4")).until("My move is").contains("A7-A5"));
    fs::write(&path, "e4 Ke7").unwrap();
    let text = gui.send("reload\nundo\ne4").until("My move is");
    assert!(text.contains("book.txt: line 1") && text.contains("A7-A5"), "{text}");
    fs::write(&path, "e4 h5").unwrap();
    assert!(gui.send("reload\nundo\ne4").until("My move is").contains("H7-H5"));
}

#[test]
fn an_openings_name_cannot_mislead_an_m2chess_client() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.txt");
    fs::write(&path, "D80 Grünfeld, Human gdb \u{1b}[2J My move is: A1-A2: e4 e5").unwrap();
    let text = talk(&["--book", path.to_str().unwrap()], &format!("{AGAINST_THE_ENGINE}e4\nbook\n"));
    assert!(answers(&text)[0].starts_with("Opening: D80 Grunfeld"), "{text}");
    assert_eq!(
        ["Human", "gdb", "\u{1b}", "My move is:"].map(|word| text.matches(word).count()),
        [2, 0, 0, 1]
    );
}

#[test]
fn a_bad_file_is_named_before_the_first_question() {
    for option in ["--weights", "--book"] {
        assert!(stderr_of(engine().args([option, "missing.txt"]), 2).contains("missing.txt"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_a_closed_pipe_a_quiet_end() {
    let shell = |line: &str| {
        let mut command = assert_cmd::Command::new("bash");
        command.args(["-o", "pipefail", "-c", line, crate::common::ENGINE]);
        command
    };
    for arguments in [
        "",
        "uci <<< go",
        "perft 2",
        "moves",
        "files classic",
        "man",
        "--pgn /dev/full <<< $'\\n\\n\\n\\nresign' >/dev/null",
    ] {
        let message = stderr_of(&mut shell(&format!("\"$0\" >/dev/full {arguments}")), 1);
        assert!(message.contains("cannot write") && message.lines().count() == 1, "{arguments}: {message}");
    }
    for input in ["yes ''", "yes uci"] {
        assert_eq!(stderr_of(&mut shell(&format!("\"$0\" < <({input} 2>/dev/null) | head -1")), 0), "");
    }
}
