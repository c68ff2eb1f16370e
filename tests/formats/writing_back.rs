//! Forms of PGN that are easy to misread or to lose.

use lucena::pgn::PgnGame;

use crate::common::folder::Folder;
use crate::common::{driver, stderr_of};
use crate::{line, read, read_trees};

const ITALIAN: &str = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";

fn moves(game: &PgnGame) -> String {
    game.to_string().split("\n\n").nth(1).unwrap().replace("\n)", ")").replace('\n', " ")
}

#[track_caller]
fn assert_written(text: &str, wanted: &str) {
    let (games, warnings) = read_trees(format!("{ITALIAN} {text} *"));
    assert_eq!((moves(&games[0]), warnings), (format!("{ITALIAN} {wanted} *"), Vec::new()));
}

#[test]
fn every_spelling_of_a_null_move_passes_the_turn() {
    for null in ["--", "---", "<>", "Z0", "—", "null", "pass"] {
        assert_written(&format!("4. d3 (4. {null} O-O)"), "4. d3 (4. -- O-O)");
    }
    assert_eq!(line(&read("Club games\n*\n---\n1. e4 e5 *").0[0]), "1. e4 e5");
}

#[test]
fn the_move_number_says_whose_move_a_bracket_holds() {
    assert_written("4. d3 (4... O-O 5. O-O)", "4. d3 (4. d3 O-O 5. O-O)");
    assert_written("4. d3 d6 (5. O-O)", "4. d3 d6 (4... d6 5. O-O)");
    assert_written("4. d3 (4. O-O) d6 (4... O-O) (4. O-O)", "4. d3 (4. O-O) 4... d6 (4... O-O) (4... O-O)");
    assert_written("4. d3 (4. Nc3 5. O-O)", "4. d3 (4. Nc3 -- 5. O-O)");
}

#[test]
fn kings_in_the_centre_end_a_game_that_has_a_result() {
    let start = "[FEN \"8/8/4k3/8/8/4K3/8/R7 w - - 0 50\"]\n50. Ra6+";
    for (ending, wanted) in
        [("Ke5 51. Ke4", "50. Ra6+ Ke5 {Ke4} 1-0"), ("Kd4 51. Ke5", "50. Ra6+ {Kd4 Ke5} 1-0")]
    {
        for (games, warnings) in [read, read_trees].map(|read| read(format!("{start} {ending} 1-0"))) {
            assert_eq!(moves(&games[0]), wanted);
            assert!(warnings[0].contains("line 2: the kings go to the centre"), "{warnings:?}");
        }
    }
    for ending in ["Ke5 51. Ke4 *", "Ke5 51. Kh8 1-0", "Ke5 51. Ke4 Kf5 1-0"] {
        assert!(read(format!("{start} {ending}")).0.is_empty(), "{ending}");
    }
}

#[test]
fn a_variant_that_is_chess_from_another_start_is_read() {
    let fen = "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w - - 0 1\"]";
    let count = |variant: &str, fen: &str| read(format!("[Variant \"{variant}\"]\n{fen}\n1. e4 *")).0.len();
    for variant in ["wild/2", "Odds Chess", "Standard Chess", "Freestyle Chess", "Fischer Random Chess"] {
        assert_eq!(count(variant, fen), 1, "{variant}");
    }
    assert_eq!([count("Odds Chess", ""), count("Antichess", fen), count("wild/17", fen)], [0; 3]);
}

#[test]
fn a_comment_after_the_result_belongs_to_that_game() {
    for text in [
        "1. e4 1-0 {closing note}\n\n{next} 1. d4 *",
        "1. e4 1-0 {closing note\n\n[Round \"2\"]\n[Site \"a\"]\n{next} 1. d4 *",
        "1. e4 1-0\n{closing\n\nnote}\n[Round \"2\"]\n{next} 1. d4 *",
    ] {
        let games: Vec<_> = read(text).0.iter().map(moves).collect();
        assert_eq!(games, ["1. e4 {closing note} 1-0", "{next} 1. d4 *"]);
    }
}

#[test]
fn a_forfeit_is_no_glyph() {
    assert_eq!(moves(&read_trees("[Result \"+/-\"]\n1. e4 +/- e5 +/-").0[0]), "1. e4 $16 e5 *");
}

#[test]
fn stray_commands_and_unknown_signs_become_comments() {
    assert_written(
        "4. d3 [%clk 0:01:00] d6 ↯\n%mine\n(4... a6 1-0)",
        "4. d3 {[%clk 0:01:00]} 4... d6 {↯ mine} (4... a6 {1-0})",
    );
}

#[test]
fn a_review_copies_what_it_cannot_read_and_counts_it() {
    let kept = [
        "; Club games, typed in by hand",
        "[Variant \"Atomic\"]\n\n1. e4   d5 2. exd5 *",
        "[White \"Typo\"]\n\n1. e4 e5 2. Nf4 {mine} *",
        "[White \"Odds\"]\n\n1. -- e5 2. d4 *",
        "{The end}",
    ];
    let game = "[White \"Ann\"]\n\n1. f3 e5 2. g4 Qh4# 0-1 {closing note}";
    let folder = Folder::new();
    folder.write("in.pgn", [kept[0], game, kept[1], kept[2], kept[3], game, kept[4]].join("\n\n"));
    let words = ["review", "in.pgn", "--out", "out.pgn", "--engine", "lucena nodes=2000"];
    let warnings = stderr_of(driver().current_dir(folder.path("")).args(words), 0);
    assert!(warnings.contains("games that could not be reviewed: 2; they are copied"), "{warnings}");
    let out = folder.read("out.pgn");
    assert!(kept.map(|text| out.find(text).expect(text)).is_sorted(), "{out}");
    assert_eq!([out.matches("g4 $4").count(), out.matches("closing note").count()], [2, 2], "{out}");
}
