//! `samples` with a teacher, with openings, and from finished games.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::tempdir;

use crate::common::*;
use crate::mocks;

/// From the fifth move: six quiet moves, a capture and a recapture. Then an unfinished game, and a short one.
const GAMES: &str = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. Nxe5 dxe5 0-1

1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 *

1. c4 c5 2. Nc3 Nc6 3. g3 g6 4. Bg2 Bg7 5. a3 1/2-1/2
";

fn samples(folder: &Path, words: &str) -> Command {
    let mut command = engine();
    command.current_dir(folder).args(["samples", "--nodes", "20", "--seed", "7"]).args(words.split(' '));
    command
}

fn taught_by_mock(folder: &Path, mode: &str, words: &str) -> Command {
    fs::write(folder.join("games.pgn"), GAMES).unwrap();
    let mut command = samples(folder, words);
    command.args(["--from", "games.pgn", "--teacher-arg", mode, "--teacher"]).arg(mocks::program("uci"));
    command
}

fn positions(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.starts_with('#')).collect()
}

#[test]
fn a_teacher_scores_the_quiet_positions_of_finished_games_from_whites_side() {
    let folder = tempdir().unwrap();
    let text = stdout_of(&mut taught_by_mock(folder.path(), "normal", "--teacher-scale 200 --out -"));
    let labels: Vec<&str> = positions(&text).iter().map(|line| line.split_once(" c9 ").unwrap().1).collect();
    let mut expected = [r#""0-1"; c8 "50"; c7 "7-1";"#, r#""0-1"; c8 "-50"; c7 "7-1";"#].repeat(3);
    expected.push(r#""1/2-1/2"; c8 "50"; c7 "7-2";"#);
    assert_eq!(labels, expected);
}

#[test]
fn a_teacher_scores_sidelines_too_but_they_get_no_result() {
    let folder = tempdir().unwrap();
    let text = stdout_of(&mut taught_by_mock(folder.path(), "normal", "--sidelines 5 --out -"));
    let lines = positions(&text);
    assert!(lines.len() > 14 && lines.iter().all(|line| line.contains("25\"; c7 ")), "{text}");
    assert_eq!(lines.iter().filter(|line| line.contains(" c9 ")).count(), 7);
}

#[test]
fn positions_in_which_the_teacher_sees_mate_are_left_out() {
    let folder = tempdir().unwrap();
    let text = stdout_of(&mut taught_by_mock(folder.path(), "say:info score mate 3", "--out -"));
    assert!(positions(&text).is_empty(), "{text}");
}

#[test]
fn a_taught_file_is_the_same_with_any_number_of_threads_and_after_a_stop() {
    let folder = tempdir().unwrap();
    let run = |words: &str| {
        let teacher = ["--openings", "default", "--teacher-nodes", "200", "--teacher", ENGINE];
        stdout_of(samples(folder.path(), words).args(teacher).args(["--teacher-arg", "uci"]))
    };
    let whole = run("--games 4 --threads 1 --out -");
    run("--games 1 --threads 1 --out parts.epd");
    run("--games 4 --threads 3 --out parts.epd");
    assert!(positions(&whole).len() > 40);
    assert_eq!(fs::read_to_string(folder.path().join("parts.epd")).unwrap(), whole);
}

#[test]
fn a_teacher_that_dies_or_hangs_is_an_error_and_is_not_left_running() {
    for (mode, seconds, cause) in [
        ("die", 200, "ended before it answered `position fen"),
        ("mute", 1, "did not answer `uci` in 1 s"),
        ("silent", 1, "did not answer"),
        ("babble", 1, "did not answer"),
    ] {
        let folder = tempdir().unwrap();
        let words = format!("--threads 1 --teacher-timeout {seconds} --out out.epd");
        let mut command = taught_by_mock(folder.path(), mode, &words);
        let stderr = stderr_of(command.args(["--teacher-arg", "log"]), 1);
        assert!(stderr.contains(cause), "{mode}: {stderr}");
        let has_started = folder.path().join("log.alive").exists();
        assert!(!(has_started && mocks::is_running(&folder.path().join("log"))), "{mode}");
    }
}

#[test]
fn what_a_teacher_cannot_do_is_named() {
    let folder = tempdir().unwrap();
    let refusal = |words, code| stderr_of(&mut taught_by_mock(folder.path(), "normal", words), code);
    assert!(refusal("--teacher-option UseNNUE=false --out out.epd", 2).contains("did you mean `Use NNUE`"));
    assert!(refusal("--teacher-static --out -", 1).contains("leave out --teacher-static"));
    let mut missing = samples(folder.path(), "--games 1 --teacher ./missing --out out.epd");
    assert!(stderr_of(&mut missing, 1).contains("no such program"));
    assert!(!folder.path().join("out.epd").exists());
}

#[test]
fn a_file_is_not_resumed_with_another_teacher_or_other_games() {
    let folder = tempdir().unwrap();
    let (folder, out) = (folder.path(), folder.path().join("out.epd"));
    stdout_of(&mut taught_by_mock(folder, "normal", "--games 1 --out out.epd"));
    let begun = fs::read_to_string(&out).unwrap();
    let refused = |command: &mut Command, difference: &str| {
        let stderr = stderr_of(command, 2);
        assert!(stderr.contains("cannot resume") && stderr.contains(difference), "{stderr}");
    };
    refused(&mut samples(folder, "--from games.pgn --out out.epd"), "teacher=");
    refused(&mut taught_by_mock(folder, "normal", "--teacher-nodes 9 --out out.epd"), "teacher-nodes=9");
    let mut with_other_games = taught_by_mock(folder, "normal", "--out out.epd");
    fs::write(folder.join("games.pgn"), GAMES.replace("0-1", "1-0")).unwrap();
    refused(&mut with_other_games, "games.pgn");
    assert_eq!(fs::read_to_string(&out).unwrap(), begun);
    assert!(
        stdout_of(&mut taught_by_mock(folder, "normal", "--out out.epd")).starts_with("1 positions added")
    );

    fs::write(&out, "# Lucena samples, seed 7\n").unwrap();
    refused(&mut taught_by_mock(folder, "normal", "--out out.epd"), "begun with no --teacher");
}

#[test]
fn games_start_from_the_openings_in_any_format() {
    let folder = tempdir().unwrap();
    let fen = "rnbqkbnr/1ppppppp/8/p7/7P/8/PPPPPPP1/RNBQKBNR w KQkq - 0 2";
    for (file, text) in [("a.epd", fen), ("a.pgn", "1. h4 a5 *"), ("a.txt", "Edges: 1. h4 a5")] {
        fs::write(folder.path().join(file), text).unwrap();
        let text = stdout_of(&mut samples(folder.path(), &format!("--games 2 --openings {file} --out -")));
        let games: Vec<_> = text.split("# end of game").collect();
        assert!(positions(games[0])[0].starts_with(fen), "{file}: {text}");
        assert!(!games[1].contains(fen), "a second game from one opening must differ");
    }
    stdout_of(&mut samples(folder.path(), "--games 1 --openings a.epd --out out.epd"));
    let mut other = samples(folder.path(), "--games 2 --openings default --out out.epd");
    assert!(stderr_of(&mut other, 2).contains("openings="));
}

#[test]
fn inputs_that_hold_nothing_usable_or_are_the_output_are_refused() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mate.pgn"), "1. f3 e5 2. g4 Qh4# 0-1").unwrap();
    fs::write(folder.path().join("begun.pgn"), "1. e4 *").unwrap();
    for (words, cause) in [
        ("--games 1 --openings mate.pgn --out out.epd", "holds no opening"),
        ("--from begun.pgn --out out.epd", "no finished game"),
        ("--from mate.pgn --out ./mate.pgn", "also --from"),
        ("--games 1 --openings begun.pgn --out begun.pgn", "also --openings"),
    ] {
        let stderr = stderr_of(&mut samples(folder.path(), words), 2);
        assert!(stderr.contains(cause), "{stderr}");
    }
    assert!(!folder.path().join("out.epd").exists());
}

#[test]
#[ignore = "needs stockfish"]
fn stockfish_sees_that_black_has_won_a_knight_by_search_and_by_evaluation() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("games.pgn"), GAMES.replace("dxe5", "dxe5 9. h3 O-O")).unwrap();
    for question in ["--teacher-static", "--teacher-nodes=2000"] {
        let mut command = samples(folder.path(), "--from games.pgn --games 1 --out -");
        let text = stdout_of(command.args([question, "--teacher", &peer("stockfish")]));
        let scores: Vec<i32> =
            positions(&text).iter().map(|line| line.split('"').nth(3).unwrap().parse().unwrap()).collect();
        let (level, lost) = scores.split_at(6);
        assert!(level.iter().all(|score| score.abs() < 100), "{text}");
        assert!(lost.len() == 2 && lost.iter().all(|&score| score < -120), "{text}");
    }
}
