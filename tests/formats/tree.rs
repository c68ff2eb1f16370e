//! Games with variations and marks.

use lucena::pgn::{MAX_NESTING, MAX_PLIES, PgnGame, PgnReader};

use crate::{read, read_all, read_trees};

fn movetext(game: &PgnGame) -> String {
    game.to_string().split("\n\n").nth(1).unwrap().replace("\n)", ")").replace('\n', " ")
}

#[test]
fn variations_comments_and_marks_are_written_back() {
    let clean = "{start} 1. e4 $1 $14 {a} ({or} 1. d4 d5 (1... f5 $6 2. -- e6 {b}) 2. c4) (1. c4) 1... e5 2. Nf3 $16 *";
    let sloppy = "{start}1.e4!+= ({or}1.d4 d5(f5?! Z0 e6;b\n)c4)((1.c4)){a}e5 Nf3±";
    for text in [clean, sloppy] {
        let (games, warnings) = read_trees(text);
        assert_eq!((movetext(&games[0]).as_str(), warnings.len()), (clean, 0));
    }
    assert_eq!(movetext(&read(clean).0[0]), "{start} 1. e4 {a} 1... e5 2. Nf3 *");
}

#[test]
fn what_cannot_be_played_in_a_note_stays_as_words() {
    let (games, warnings) = read_trees("1. e4 (1. d4 d5\n2. Ke3! (2. c4) {why} Nf6) (a draw) e5 *");
    assert_eq!(movetext(&games[0]), "1. e4 {a draw} (1. d4 d5 {Ke3 $1 ( c4 ) why Nf6}) 1... e5 *");
    assert!(warnings[0].starts_with("f.pgn: line 2: cannot play `Ke3` at move 2"), "{warnings:?}");
}

#[test]
fn what_follows_a_null_move_in_the_main_line_is_kept_aside() {
    assert_eq!(movetext(&read_trees("1. e4 e5 2. -- Nc6 *").0[0]), "1. e4 e5 (1... e5 2. -- Nc6) *");
    assert_eq!(movetext(&read_trees("[Round \"1\"] 1. -- {odds} e5 *").0[0]), "{-- odds e5} *");
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| format!("1. e4 {}{} e5 *\n1. c4 *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    let (games, warnings) = read_trees(nested(MAX_NESTING));
    assert_eq!((games[0].to_string().matches('(').count(), warnings.len()), (MAX_NESTING, 0));
    let (games, warnings) = read_trees(nested(100_000));
    assert_eq!(games.len(), 1);
    assert_eq!(warnings, ["f.pgn: line 1: game skipped: its variations are nested more than 200 deep"]);
}

#[test]
fn a_variation_is_never_cut_in_silence() {
    let (games, warnings) = read_trees(format!("1. e4 ({} e4) *", "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_PLIES / 4)));
    assert!(games.is_empty() && warnings[0].contains("past 20000 plies"), "{warnings:?}");
}

#[test]
fn only_the_first_plies_of_each_line_are_replayed() {
    let reader =
        PgnReader::from_text("f", "1. e4 (1. d4 d5 (1... f5 2. g3) 2. Ke3 (2. c4)) e5 2. Nf3 (2. f4)");
    let (games, warnings) = read_all(reader.unwrap().with_variations().first_plies(2));
    assert_eq!((movetext(&games[0]).as_str(), warnings.len()), ("1. e4 (1. d4 d5 (1... f5)) 1... e5 *", 0));
}

#[test]
fn a_game_that_takes_another_course_keeps_the_old_one() {
    for (course, expected) in [
        ("e4 e5 Nf3 Nc6", "1. e4 e5 $1 (1... c5 {x} 2. c3) 2. Nf3 Nc6 *"),
        ("e4 c5 c3", "1. e4 c5 {x} (1... e5 $1 2. Nf3) 2. c3 *"),
        ("e4 e6", "1. e4 e6 (1... e5 $1 2. Nf3) (1... c5 {x} 2. c3) *"),
        ("e4", "1. e4 (1. e4 e5 $1 (1... c5 {x} 2. c3) 2. Nf3) *"),
    ] {
        let mut game = read_trees("1. e4 e5! (1... c5 {x} 2. c3) 2. Nf3").0.remove(0);
        let mut tree = game.tree();
        tree.follow(read(course).0[0].game.moves());
        game.set_tree(tree);
        assert_eq!(movetext(&game), expected);
    }
}
