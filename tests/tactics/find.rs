//! `tactics find`, on games whose tactics any engine sees.

use std::fs;

use lucena::pgn::PgnReader;

use crate::common::{peer, stderr_of, stdout_of};
use crate::{FORK, Folder, HEADER, MATE_IN_ONE, MATE_IN_TWO, MISSED_MATE, QUICK_ENGINE, column};

/// White lacks a knight, so that no other move is any good.
const HUNG_QUEEN: &str = "[White \"Bo\"]\n[Black \"Ann\"]\n\
    [FEN \"rnbqkbnr/pppp1ppp/4p3/8/3P4/P7/1PP1PPPP/R1BQKBNR b KQkq - 0 2\"]\n\n2... Qg5 3. Bxg5 *\n\n";

fn find(folder: &Folder, arguments: &str) -> assert_cmd::Command {
    folder.tactics(&format!("find --engine '{QUICK_ENGINE}' {arguments}"))
}

fn found_in(games: &str, arguments: &str) -> String {
    stdout_of(&mut find(&Folder::with("games.pgn", games), &format!("games.pgn {arguments}")))
}

/// A game that ends with the puzzle's mistake.
fn mistake_of(puzzle: &str) -> String {
    let (fen, moves) = puzzle.split_once(',').unwrap();
    format!("[FEN \"{fen}\"]\n\n{} *\n\n", &moves[..4])
}

fn several_games() -> String {
    [MISSED_MATE, &mistake_of(FORK), MISSED_MATE, HUNG_QUEEN, &mistake_of(MATE_IN_TWO)].concat()
}

#[test]
fn a_line_runs_to_the_mate_or_until_the_gain_is_clear() {
    let csv = found_in(&several_games(), "");
    assert!(csv.starts_with(HEADER));
    let [mate, fork, queen, mate_in_two] = column(&csv, "Moves")[..] else { panic!("{csv}") };
    assert_eq!([mate, queen, mate_in_two], ["g2g4 d8h4", "d8g5 c1g5", "b6b3 d2d8 c8d8 d1d8"]);
    assert!(fork.starts_with("a7a8 d5c7 e8") && fork.ends_with(" c7a8"), "{fork}");
    assert_eq!(column(&csv, "FEN")[0], "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2");
    assert_eq!(column(&csv, "Themes")[0], "mate mateIn1 oneMove opening");
    assert!(column(&csv, "Rating").iter().all(|rating| rating.parse::<u32>().is_ok()));
    assert_eq!(column(&found_in(&several_games(), "--min-moves 2"), "Moves"), [fork, mate_in_two]);
}

#[test]
fn two_ways_to_win_or_a_side_that_was_winning_make_no_puzzle() {
    let two_captures = "1. d4 e6 2. Nf3 Qg5 *\n\n";
    let two_king_moves = "[FEN \"6k1/8/5K2/8/8/8/8/R7 b - - 0 1\"]\n\n1... Kh8 *\n\n";
    assert_eq!(
        found_in(&[two_captures, two_king_moves, &mistake_of(MATE_IN_ONE)].concat(), "").trim(),
        HEADER
    );
}

#[test]
fn a_mate_that_is_played_out_is_one_puzzle() {
    let (fen, moves) = MATE_IN_TWO.split_once(',').unwrap();
    assert_eq!(column(&found_in(&format!("[FEN \"{fen}\"]\n\n{moves} *"), ""), "Moves"), [moves]);
}

#[test]
fn the_output_is_the_same_for_any_number_of_jobs() {
    assert_eq!(found_in(&several_games(), "--jobs 1"), found_in(&several_games(), "--jobs 3"));
}

#[test]
fn a_player_gets_only_the_tactics_that_they_missed() {
    let folder = Folder::with("games.pgn", [MISSED_MATE, HUNG_QUEEN].concat());
    assert_eq!(column(&stdout_of(&mut find(&folder, "games.pgn --player bo")), "Moves"), ["g2g4 d8h4"]);
    assert_eq!(stdout_of(&mut find(&folder, "games.pgn --player Ann")).trim(), HEADER);
    assert!(stderr_of(&mut find(&folder, "games.pgn --player Anne"), 2).contains("did you mean `Ann`?"));
}

#[test]
fn a_player_is_found_by_surname() {
    let games = MISSED_MATE.replace("Bo", "Carlsen, Magnus");
    assert_eq!(column(&found_in(&games, "--player Carlsen"), "Moves"), ["g2g4 d8h4"]);
}

#[test]
fn every_format_names_the_solution_and_the_game() {
    let tags = "[Site \"https://lichess.org/abcd1234\"]\n[Opening \"King's Pawn: Odd Line, Late\"]\n";
    let game = format!("{tags}[White \"=\\\"<b>\"]\n\n1. f3 e5 2. g4 *");
    let links = "https://lichess.org/abcd1234#3,Kings_Pawn Kings_Pawn_Odd_Line\n";
    assert!(found_in(&game, "").ends_with(links));
    let position = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq -";
    assert!(found_in(&game, "--format epd").starts_with(&format!("{position} bm Qh4#; dm 1; id \"")));

    let folder = Folder::with("games.pgn", game);
    stdout_of(&mut find(&folder, "games.pgn --out study.PGN"));
    let chapter = PgnReader::open(&folder.path("study.PGN")).unwrap().next().unwrap().unwrap();
    assert_eq!((chapter.game.start().epd().as_str(), chapter.tags.get("White")), (position, Some("=\"<b>")));
    assert!(chapter.game.position().is_checkmate());
}

#[test]
fn nothing_is_written_or_overwritten_by_a_run_that_cannot_start() {
    let folder = Folder::with("games.pgn", MISSED_MATE);
    folder.write("empty.pgn", "");
    assert!(stderr_of(&mut find(&folder, "games.pgn --out games.pgn"), 2).contains("a file of its own"));
    assert!(
        stderr_of(&mut find(&folder, "games.pgn --out games.pgn --resume"), 2).contains("a file of its own")
    );
    assert!(stderr_of(&mut find(&folder, "games.pgn absent.pgn --out new.csv"), 2).contains("absent.pgn"));
    assert!(stderr_of(&mut find(&folder, "empty.pgn --out new.csv"), 2).contains("no games"));
    stderr_of(&mut folder.tactics("find games.pgn --out new.csv --engine cmd=./absent"), 1);
    stderr_of(&mut folder.tactics("find games.pgn --out new.csv --engine random"), 2);
    assert_eq!((folder.read("games.pgn").as_str(), folder.path("new.csv").exists()), (MISSED_MATE, false));
}

#[test]
fn a_run_that_stopped_even_in_a_write_is_resumed_to_the_same_file() {
    let folder = Folder::with("first.pgn", [MISSED_MATE, HUNG_QUEEN].concat());
    // A folder cannot be read, which stops the run after the first file.
    fs::create_dir(folder.path("second.pgn")).unwrap();
    let run = |more: &str| find(&folder, &format!("first.pgn second.pgn --out found.csv {more}"));
    assert!(stderr_of(&mut run(""), 2).contains("--resume"));
    fs::remove_dir(folder.path("second.pgn")).unwrap();
    folder.write("second.pgn", several_games());
    let begun = folder.read("found.csv");
    assert_eq!(column(&begun, "Moves").len(), 2);

    assert!(stderr_of(&mut run(""), 2).contains("add --resume"));
    assert!(
        stderr_of(&mut run("--resume --scale 1"), 2)
            .contains("had `--scale=3` where they now have `--scale=1`")
    );
    assert!(
        stderr_of(&mut find(&folder, "second.pgn --out found.csv --resume"), 2)
            .contains("cannot resume: game 2, on line ")
    );
    folder.write("found.csv", format!("{begun}a row of my own\n"));
    assert!(stderr_of(&mut run("--resume"), 2).contains("has changed"));

    folder.write("found.csv", &begun[..begun.len() - 9]);
    stdout_of(&mut run("--resume"));
    assert_eq!(folder.read("found.csv"), stdout_of(&mut find(&folder, "first.pgn second.pgn")));
    assert!(!folder.path("found.csv.progress").exists());
}

#[test]
#[cfg(unix)]
fn a_second_run_is_refused_and_ctrl_c_keeps_the_puzzles_found_so_far() {
    use std::io::Write;
    use std::process::{Command, Stdio};
    use std::thread;
    use std::time::{Duration, Instant};

    let folder = Folder::with("found.csv", "");
    let mut child = Command::new(crate::common::DRIVER)
        .args(["tactics", "find", "-", "--jobs", "1", "--engine", QUICK_ENGINE, "--out"])
        .arg(folder.path("found.csv"))
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(format!("{MISSED_MATE}{}", "1. e4 *\n\n".repeat(40)).as_bytes()).unwrap();
    let start = Instant::now();
    while !folder.read("found.csv").contains("d8h4") && start.elapsed() < Duration::from_secs(120) {
        thread::sleep(Duration::from_millis(20));
    }
    folder.write("games.pgn", MISSED_MATE);
    assert!(stderr_of(&mut find(&folder, "games.pgn --out found.csv --resume"), 2).contains("another run"));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(column(&folder.read("found.csv"), "Moves"), ["g2g4 d8h4"]);
}

/// Runs `find` with a shell script as the engine. In the script, `$LUCENA` is Lucena.
#[cfg(unix)]
fn found_by_script(script: &str, games: &str) -> String {
    let folder = Folder::with("games.pgn", games);
    folder.write("engine.sh", format!("#!/bin/sh\n{script}\n"));
    let arguments = "find games.pgn --jobs 1 --engine 'cmd=sh arg=engine.sh nodes=16000'";
    stdout_of(folder.tactics(arguments).env("LUCENA", crate::common::ENGINE))
}

#[test]
#[cfg(unix)]
fn an_engine_that_dies_is_started_again() {
    let dies_once =
        r#"[ -e died ] && exec "$LUCENA" uci; : >died; read -r _; echo uciok; read -r _; echo readyok"#;
    assert_eq!(column(&found_by_script(dies_once, HUNG_QUEEN), "Moves"), ["d8g5 c1g5"]);
}

#[test]
#[cfg(unix)]
fn an_engine_without_multipv_is_asked_for_the_other_moves() {
    let hides_it =
        r#""$LUCENA" uci | while read -r line; do case $line in *MultiPV*) ;; *) echo "$line" ;; esac; done"#;
    let games = format!("1. d4 e6 2. Nf3 Qg5 *\n\n{HUNG_QUEEN}");
    assert_eq!(column(&found_by_script(hides_it, &games), "Moves"), ["d8g5 c1g5"]);
}

#[test]
#[ignore = "needs stockfish, ethereal-chess, toga2 and glaurung"]
fn other_engines_find_the_same_mate() {
    let folder = Folder::with("games.pgn", mistake_of(MATE_IN_TWO));
    for engine in ["stockfish", "ethereal-chess", "toga2", "glaurung"] {
        let arguments = format!("find games.pgn --jobs 1 --engine 'cmd={} nodes=50000'", peer(engine));
        let csv = stdout_of(&mut folder.tactics(&arguments));
        assert_eq!(column(&csv, "Moves"), ["b6b3 d2d8 c8d8 d1d8"], "{engine}");
    }
}
