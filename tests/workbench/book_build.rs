//! `book build`.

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
    assert_has(&dir.error("book build games.pgn --out b.txt --player nobody"), &["of 4 games, 0 fit"]);
    dir.error("book build games.pgn --out ./games.pgn");
    assert_eq!((dir.read("b.txt"), dir.read("games.pgn")), (book, GAMES.to_owned()));
}

#[test]
fn every_line_of_a_repertoire_is_taken() {
    let dir = Workdir::new().with(
        "r.pgn",
        "1. e4 (1. d4 d5 (1... f5 2. g3) 2. c4) e5? (1... c5 2. Nf3 (2. Ke2?? d5) (2. -- d5)) *",
    );
    dir.run("book build r.pgn --out b.txt");
    assert_eq!(moves(&dir), ["e2e4:3 d2d4:2", "c7c5:2 e7e5:1", "d7d5:1 f7f5:1"]);
    assert_eq!(
        ["d4 f5", "e4 c5", "e4 c5 Ke2"].map(|line| dir.probe("b.txt", line)),
        ["g2g3:1", "g1f3:1", "d7d5:1"]
    );
    assert_has(&dir.error("book build r.pgn --out b.txt --min-games 2"), &["no line to write"]);
    dir.run("book build r.pgn --out b.txt --main-lines");
    assert_eq!(moves(&dir), ["e2e4:1", "e7e5:1", ""]);
}
