//! The named tests.

use super::{position, read};

/// For White, on the piece of `square`.
#[track_caller]
fn assert_test(test: &str, square: &str, holds: bool, fen: &str) {
    let ideas = read(&format!("[ideas.a]\neach = '{square}'\ntest = '{test}'\ntext = '{{own}}'")).unwrap();
    let found = ideas.in_position(&position(fen)).iter().any(|it| it.text() == "White");
    assert_eq!(found, holds, "{test} in {fen}");
}

#[test]
fn the_solved_endings_say_who_wins() {
    // The side that is to move has lost the opposition.
    for (fen, is_won) in [("8/4k3/8/4K3/4P3/8/8/8 b", true), ("8/4k3/8/4K3/4P3/8/8/8 w", false)] {
        assert_test("solved_win", "a1", is_won, fen);
        assert_test("solved_draw", "a1", !is_won, fen);
    }
    assert_test("solved_win", "a1", false, "8/8/8/4p3/4k3/8/4K3/8 w");
}

#[test]
fn a_side_is_safe_unless_it_loses_material_or_is_mated_or_stalemate_comes() {
    for (fen, is_safe) in [
        ("1K6/1P2k3/8/8/8/8/r7/3R4 w", true),
        // A skewer, a mate, a pawn that queens, and a rook that gives itself up for stalemate.
        ("8/1r6/8/8/3K3R/8/8/k7 b", false),
        ("r5k1/8/8/8/8/1R6/5PPP/6K1 b", false),
        ("7K/8/8/8/8/p7/8/k7 w", false),
        ("k7/2Q5/8/8/8/8/6PP/6rK w", false),
    ] {
        assert_test("own_is_safe", "a1", is_safe, fen);
    }
    assert_test("enemy_is_safe", "a1", true, "8/1r6/8/8/3K3R/8/8/k7 b");
}

#[test]
fn a_breakthrough_must_beat_every_defence() {
    for (fen, works) in [
        ("7k/ppp5/8/PPP5/8/8/8/7K w", true),
        ("7k/ppp5/1P6/P1P5/8/8/8/7K b", true),
        // A rank further back, it is in time only because the queen gives check.
        ("7k/8/ppp5/8/PPP5/8/8/7K w", true),
        ("8/7k/ppp5/8/PPP5/8/8/7K w", false),
        // Black is to move and plays ...b6; the king is near; Black's own pawn is quicker.
        ("7k/ppp5/8/PPP5/8/8/8/7K b", false),
        ("3k4/ppp5/8/PPP5/8/8/8/7K w", false),
        ("7k/ppp5/8/PPP5/8/4p3/8/K7 w", false),
    ] {
        assert_test("breakthrough", "a1", works, fen);
    }
}

#[test]
fn a_piece_is_trapped_if_nothing_saves_it() {
    for (square, fen, is_trapped) in [
        ("a7", "2k5/B1p5/1p6/8/8/8/5PPP/6K1 w", true),
        ("a7", "2k5/Bpp5/8/8/8/8/5PPP/6K1 w", false),
        // Noah's Ark, and the same with a knight that takes the pawn.
        ("b3", "r2qkbnr/3b1ppp/p2p4/1p1Q4/2p1P3/1B6/PPP2PPP/RNB1K2R w KQkq", true),
        ("b3", "r2qkbnr/3b1ppp/p2p4/8/2p1P3/1B6/PPPN1PPP/R1BQK2R w KQkq", false),
        ("a1", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", false),
    ] {
        assert_test("trapped", square, is_trapped, fen);
    }
}
