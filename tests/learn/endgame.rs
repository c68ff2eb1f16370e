//! `lucena-driver endgame`.

use std::fs;

use crate::common::{driver, stderr_of, stdout_of};

const MATE_IN_2: &str = "w(5,6), r(8,5), b(6,8)";
const MATE_IN_8: &str = "w(6,5), r(5,6), b(4,7)";

fn report(position: &str, options: &str, typed: &str) -> String {
    stdout_of(driver().args(["endgame", position]).args(options.split_whitespace()).write_stdin(typed))
}

fn ending(moves: u32, result: &str) -> String {
    format!("Number of moves made: {moves}\nGame result: {result}\n")
}

#[test]
fn exact_against_exact_takes_the_known_number_of_moves() {
    for (position, moves) in [(MATE_IN_2, 2), (MATE_IN_8, 8), ("w(7,6), r(8,5), b(7,8)", 2)] {
        let report = report(position, "", "");
        assert!(report.ends_with(&ending(moves, "checkmate")), "{report}");
        assert_eq!(report.matches("\n8 | ").count(), 2 * moves as usize, "a board for every position");
    }
}

#[test]
fn the_report_and_the_game_go_to_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        let mut command = driver();
        command.current_dir(&folder).args(["endgame", MATE_IN_8, "--out", "out.txt", "--pgn", "game.pgn"]);
        command.args(["--attacker", "heuristic", "--defender", "heuristic"]);
        command
    };
    let screen = stdout_of(&mut run());
    assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), screen);
    for expected in ["drives the king to the edge", "stays in the centre", "Game result: checkmate"] {
        assert!(screen.contains(expected), "{screen}");
    }
    let pgn = lucena::pgn::PgnReader::open(&folder.path().join("game.pgn")).unwrap().next().unwrap().unwrap();
    assert!(pgn.game.position().is_checkmate());
    assert!(stderr_of(&mut run(), 2).contains("game.pgn already exists"));
}

#[test]
fn every_kind_of_ending_is_named() {
    for (position, options, moves, result) in [
        (MATE_IN_8, "--max-moves 3", 3, "move limit"),
        ("7k/5Q2/6K1/8/8/8/8/8 b", "", 0, "stalemate"),
        ("7k/6R1/8/8/8/8/8/K7 b", "", 0, "insufficient material"),
        ("r7/8/8/8/8/5k2/8/7K b", "", 1, "checkmate"),
    ] {
        let report = report(position, options, "");
        assert!(report.ends_with(&ending(moves, result)), "{report}");
    }
}

#[test]
fn a_seed_repeats_the_random_defence() {
    let game = |seed: u32| report("w(1,1), r(2,2), b(5,5)", &format!("--defender random --seed {seed}"), "");
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn a_person_is_told_what_a_move_gave_away() {
    let report = report("7k/8/5K2/8/8/8/8/R7 w", "--attacker human", "explain\nKe5\nundo\nKg6\nRa8\n");
    assert!(report.contains("White mates in 2: Kf7 Kg6\n"), "{report}");
    assert!(report.contains("Ke5 made the mate longer"), "{report}");
    assert_eq!(report.matches("Best was").count(), 1, "the best moves draw no remark");
    assert!(report.ends_with(&ending(2, "checkmate")), "{report}");

    assert!(self::report("7k/8/5K2/8/8/8/8/6R1 w", "--attacker human", "Rg8\n").contains("gave up the win"));
    assert!(self::report("7k/6R1/8/8/8/8/8/K7 b", "--defender human", "Kxg7\n").contains("insufficient"));
    assert!(
        self::report("8/4k3/8/8/4K3/4P3/8/8 b", "--defender human", "Kd7\n").contains("gave up the draw")
    );
}

#[test]
fn any_player_may_take_a_side_and_a_faulty_one_fails_the_run() {
    let arguments = ["endgame", MATE_IN_8, "--attacker", "lucena depth=2 name=Mine", "--defender", "exact"];
    let report = stdout_of(driver().args(arguments));
    assert!(
        report.contains("Attacker: White, Mine\n") && report.ends_with(&ending(8, "checkmate")),
        "{report}"
    );

    let faulty = format!("'cmd={}' arg=illegal", crate::mocks::program("uci").display());
    let run = driver().args(["endgame", MATE_IN_8, "--defender", &faulty]).assert().code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stdout).ends_with(&ending(1, "illegal move")));
}

#[test]
fn the_endgame_players_refuse_a_position_with_more_pieces() {
    assert!(
        stderr_of(driver().args(["play", "--white", "exact", "--black", "random"]), 2)
            .contains("three pieces")
    );
}

#[test]
fn an_impossible_position_is_bad_usage() {
    assert!(stderr_of(driver().args(["endgame", "w(5,6), r(1,1), b(6,7)"]), 2).contains("kings touch"));
}
