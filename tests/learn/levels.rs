//! Levels 1 to 20.

use lucena::Position;

use crate::common::{driver, stdout_of};
use crate::mates::moves_chosen;

fn game(white: &str, black: &str, seed: u32) -> String {
    stdout_of(driver().args(["play", "--white", white, "--black", black, "--seed", &seed.to_string()]))
}

/// In how many of a hundred tries a level plays this move.
fn times_played(level: u8, fen: &str, text: &str) -> usize {
    let position = Position::from_fen(fen).unwrap();
    let wanted = position.parse_move(text).unwrap();
    let chosen = moves_chosen(&format!("--level {level} --depth 3 --seed 1"), &vec![position; 100]);
    chosen.into_iter().filter(|&mv| mv == wanted).count()
}

#[test]
fn a_beginner_misses_a_long_backward_capture_more_often_than_a_plain_one() {
    let plain = "6k1/5ppp/3q4/3R4/8/8/5PPP/6K1 w";
    let backward = "6k1/1B3ppp/8/8/8/5q2/P6P/R5K1 w";
    assert!(times_played(2, backward, "Bxf3") < times_played(2, plain, "Rxd6"));
    assert!((20..80).contains(&times_played(1, plain, "Rxd6")));
    assert_eq!([(plain, "Rxd6"), (backward, "Bxf3")].map(|(fen, mv)| times_played(10, fen, mv)), [100, 100]);
}

#[test]
fn a_level_repeats_by_seed_in_the_dialogue_and_in_uci() {
    for protocol in ["prompt", "uci"] {
        let player = format!("lucena level=2 depth=9 book=none proto={protocol}");
        let moves = |seed| {
            let screen = game(&player, "random seed=1", seed);
            screen.lines().map(|line| line.split(" (").next().unwrap().to_owned()).collect::<Vec<_>>()
        };
        assert_eq!(moves(1), moves(1), "{protocol}");
        assert_ne!(moves(1), moves(2), "{protocol}");
    }
}

#[test]
fn a_level_far_above_wins_with_either_colour() {
    let (strong, weak) = ("lucena level=10 depth=9", "lucena level=1 depth=9 proto=uci");
    assert!(game(strong, weak, 1).ends_with("1-0 (checkmate)\n"));
    assert!(game(weak, strong, 1).ends_with("0-1 (checkmate)\n"));
}
