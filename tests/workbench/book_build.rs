//! `book build`.

use crate::common::stderr_of;
use crate::{Workdir, assert_has};

const GAMES: &str = r#"
[White "Smith, Ann"] [Black "Bo"] [WhiteElo "2400"] [BlackElo "1500"] 1. e4 c5 2. Nf3 d6 1-0

[White "Bo"] [Black "Smith, Ann"] [WhiteElo "1500"] [BlackElo "2400"] 1. d4 f5 2. g3 Nf6 0-1

[White "Bo"] [Black "Smithson"] 1. e4 c5 2. Nc3 Nc6 1/2-1/2

[White "Bo"] [Black "Smithson"] 1. e4 e5 2. Nf3 Nc6 0-1
"#;

fn built(options: &str) -> Workdir {
    let dir = Workdir::new().with("games.pgn", GAMES);
    dir.run(&format!("book build games.pgn --out b.txt {options}"));
    dir
}

fn moves(dir: &Workdir) -> [String; 3] {
    ["", "e4", "d4"].map(|line| dir.probe("b.txt", line))
}

#[test]
fn a_moves_weight_is_its_number_of_games_and_lines_are_named() {
    let dir = built("");
    assert_eq!(moves(&dir), ["e2e4:3 d2d4:1", "c7c5:2 e7e5:1", "f7f5:1"]);
    assert_has(&dir.read("b.txt"), &["Sicilian Defense", ": 1. e4 c5 2. Nf3 d6\n"]);
    assert_eq!(dir.run("book check b.txt").lines().count(), 1);
}

#[test]
fn depth_and_min_games_cut_lines_short() {
    assert_eq!(moves(&built("--depth 1")), ["e2e4:3 d2d4:1", "", ""]);
    assert_eq!(moves(&built("--min-games 2")), ["e2e4:3", "c7c5:2", ""]);
}

#[test]
fn games_that_transpose_count_together() {
    let dir = Workdir::new()
        .with("games.pgn", "d4 d5 c4 e6 Nc3 * d4 d5 c4 e6 Nf3 * d4 e6 c4 d5 Nc3 * d4 e6 c4 d5 g3 *");
    dir.run("book build games.pgn --min-games 2 --out b.txt");
    assert_eq!(dir.probe("b.txt", "d4 d5 c4 e6"), "b1c3:2");
    assert_eq!(dir.probe("b.txt", ""), "d2d4:4");
}

#[test]
fn player_and_rating_take_only_that_sides_moves() {
    for options in ["--player smith", "--player 'Ann Smith'", "--min-rating 2000"] {
        assert_eq!(moves(&built(options)), ["e2e4:1", "", "f7f5:1"], "{options}");
    }
}

#[test]
fn result_takes_whole_games_or_the_winners_moves() {
    assert_eq!(moves(&built("--result 1-0,draw")), ["e2e4:2", "c7c5:2", ""]);
    assert_eq!(moves(&built("--result won")), ["e2e4:1", "e7e5:1", "f7f5:1"]);
}

#[test]
fn an_empty_book_is_not_written_and_games_are_never_overwritten() {
    let dir = built("");
    let book = dir.read("b.txt");
    assert_has(
        &dir.error("book build games.pgn --out b.txt --force --player nobody"),
        &["of 4 games, 0 fit"],
    );
    dir.error("book build games.pgn --out ./games.pgn --force");
    assert_eq!((dir.read("b.txt"), dir.read("games.pgn")), (book, GAMES.to_owned()));
}

#[test]
fn every_line_of_a_repertoire_is_taken() {
    let dir = Workdir::new().with(
        "r.pgn",
        "1. e4 (1. d4 d5 (1... f5 2. g3) 2. c4) e5 (1... c5 2. Nf3 (2. Ke2?? d5) (2. -- d5)) *",
    );
    dir.run("book build r.pgn --out b.txt");
    assert_eq!(moves(&dir), ["e2e4:3 d2d4:2", "c7c5:2 e7e5:1", "d7d5:1 f7f5:1"]);
    assert_eq!(
        ["d4 f5", "e4 c5", "e4 c5 Ke2"].map(|line| dir.probe("b.txt", line)),
        ["g2g3:1", "g1f3:1", "d7d5:1"]
    );
    assert_has(&dir.error("book build r.pgn --out b.txt --force --min-games 2"), &["no line to write"]);
    dir.run("book build r.pgn --out b.txt --force --main-lines");
    assert_eq!(moves(&dir), ["e2e4:1", "e7e5:1", ""]);
}

#[test]
fn a_book_that_exists_is_replaced_only_with_force() {
    let dir = Workdir::new().with("games.pgn", GAMES).with("b.txt", "Mine: c4\n");
    assert_has(&dir.error("book build games.pgn --out b.txt"), &["b.txt already exists", "--force"]);
    assert_eq!(dir.read("b.txt"), "Mine: c4\n");
    dir.run("book build games.pgn --out b.txt --force");
    assert_eq!(dir.probe("b.txt", ""), "e2e4:3 d2d4:1");
}

#[test]
fn a_name_that_fits_two_players_is_refused() {
    let games = "[White \"Carlsen, Magnus\"] 1. e4 *\n\n[White \"Carlsen, Henrik\"] 1. d4 *\n";
    let dir = Workdir::new().with("games.pgn", games);
    assert_has(
        &dir.error("book build games.pgn --player Carlsen --out b.txt"),
        &["Magnus", "Henrik", "which"],
    );
    assert!(!dir.path("b.txt").exists());
    dir.run("book build games.pgn --player 'Henrik Carlsen' --out b.txt");
    assert_eq!(dir.probe("b.txt", ""), "d2d4:1");
}

#[test]
fn a_move_that_a_game_marks_bad_is_answered_but_never_played() {
    let before = "e4 e5 Nf3 Nc6 Bc4 Nd4";
    for mark in ["??", "?", "?!", " $2", " {greedy} $4", "⁇"] {
        let marked = format!("{before} Nxe5{mark} Qg5 0-1\n\n");
        let dir = Workdir::new().with("g.pgn", format!("{marked}{before} Nxe5 Qg5 0-1\n\n{before} Nxd4! *"));
        for (book, options) in
            [("a.txt", ""), ("b.txt", "--main-lines"), ("c.bin", ""), ("d.txt", "--depth 7")]
        {
            dir.run(&format!("book build g.pgn --out {book} {options}"));
            assert_eq!(dir.probe(book, before), "f3d4:1", "{mark} {book}");
        }
        assert_eq!(dir.probe("b.txt", &format!("{before} Nxe5")), "d8g5:2");
    }
}

#[test]
fn a_mark_counts_wherever_its_game_repeats_the_move() {
    let dir = Workdir::new().with("g.pgn", "1. e4 f6 (1... f6? 2. d4) (1... c5) *");
    dir.run("book build g.pgn --out b.txt");
    assert_eq!(dir.probe("b.txt", "e4"), "c7c5:1");
}

#[test]
fn one_mark_does_not_take_out_a_move_of_very_many_games() {
    for (unmarked, moves, report) in [(19, "", "never played: 1"), (20, "e2e4:21", "mark them bad: 1")] {
        let dir =
            Workdir::new().with("g.pgn", "1. e4?! e5 *\n".to_owned() + &"1. e4 e5 *\n".repeat(unmarked));
        assert_has(&stderr_of(&mut dir.lucena("book build g.pgn --out b.txt"), 0), &[report]);
        assert_eq!(dir.probe("b.txt", ""), moves);
    }
}

#[test]
fn a_built_book_loads_in_silence_until_a_rare_line_is_typed_into_it() {
    let from_fen = "[FEN \"4k3/8/8/8/8/8/8/R3K3 b - - 0 1\"] 1...";
    let common = format!("1. e4 e5 2. Nf3 *\n\n{from_fen} Kd7 *\n\n").repeat(40);
    let dir = Workdir::new()
        .with("g.pgn", format!("{common}1. e4 c5? *\n1. e4 e5 2. f4 *\n1. d4 *\n\n{from_fen} Ke7 *"));
    dir.run("book build g.pgn --out b.txt");
    let book = dir.read("b.txt");
    let warnings = |book: String| {
        stderr_of(&mut Workdir::new().with("b.txt", book).lucena("book probe --book b.txt"), 0)
    };
    assert_eq!(warnings(book.clone()), "");
    for (line, cause) in [
        ("1. e4 e5 2. d4", "2. d4 is seldom played"),
        ("Mine: 1. e4 e5 2. d4 @2", "2. d4 is seldom played"),
        ("French Defense: 1. e4 e6", "1... e6 is seldom played"),
        ("1. e4 c5 @999 black", "1... c5 is never played"),
    ] {
        for edited in
            [format!("{book}{line}"), book.replace("# 1. e4 e5\n", &format!("# 1. e4 e5\n{line}\n"))]
        {
            let warnings = warnings(edited);
            assert!(warnings.contains(cause) && warnings.lines().count() == 1, "{line}: {warnings}");
        }
    }
}
