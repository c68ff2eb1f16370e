//! `lucena moves`.

use crate::common::{engine, stderr_of, stdout_of};

const KNIGHT: &str = "r1b1kb1r/p1p2p2/1p3n2/3q4/1RB1P1Q1/2n2P2/2P3PP/2B1K1NR b - - 0 1";

fn moves(fen: &str, more: &[&str]) -> String {
    stdout_of(engine().args(["moves", "--fen", fen]).args(more))
}

#[test]
fn the_reachable_squares_are_marked_and_listed() {
    let text = moves(KNIGHT, &["--from", "C3"]);
    assert!(text.contains("4 | ** | wR | wB |    |(wP)|    | wQ |    | 4"), "{text}");
    assert_eq!(text.matches("**").count(), 6);
    assert!(text.ends_with("\nc3b5 c3a4 c3e4 c3a2 c3e2 c3b1 c3d1\n"), "{text}");
}

#[test]
fn the_side_not_to_move_is_shown_even_while_it_gives_check() {
    assert!(moves(KNIGHT, &["--from", "g1"]).ends_with("\ng1h3 g1e2\n"));
    assert!(
        moves("4k3/8/3N4/8/8/8/8/4K3 b", &["--from", "d6"])
            .ends_with("\nd6c8 d6b7 d6f7 d6b5 d6f5 d6c4 d6e4\n")
    );
}

#[test]
fn possible_moves_say_why_they_are_not_legal() {
    let pinned = "4k3/8/8/b7/8/8/3P4/4K3 w";
    assert!(moves(pinned, &["--from", "d2"]).ends_with("h\n\n"));
    let text = moves(pinned, &["--from", "d2", "--possible"]);
    assert!(
        text.contains("d2d3 is not legal: the pawn on d2 is pinned to its king by the bishop on a5\n"),
        "{text}"
    );
    assert!(text.ends_with("\nd2d4 d2d3\n"), "{text}");
}

#[test]
fn an_empty_or_unknown_square_is_bad_usage() {
    assert!(stderr_of(engine().args(["moves", "--from", "e4"]), 2).contains("e4 is empty"));
    assert!(stderr_of(engine().args(["moves", "--from", "z9"]), 2).contains("not a square"));
}

#[test]
fn an_option_before_the_command_is_used_or_rejected() {
    assert!(stdout_of(engine().args(["--board", "plain", "moves"])).contains("3 | * * * * * * * * | 3"));
    assert!(stderr_of(engine().args(["--level", "3", "moves"]), 2).contains("--level"));
}
