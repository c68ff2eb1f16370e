//! How games end.

use lucena::{Color, GameResult, STARTPOS_FEN};

use crate::{game, position};

fn outcome(fen: &str, moves: &str) -> String {
    game(fen, moves).outcome().map_or("*".into(), |outcome| outcome.to_string())
}

#[test]
fn no_legal_move_is_mate_or_stalemate() {
    assert_eq!(outcome(STARTPOS_FEN, "f3 e5 g4 Qh4"), "0-1 (checkmate)");
    assert_eq!(outcome("7k/8/8/6Q1/8/8/8/K7 w", "Qg6"), "1/2-1/2 (stalemate)");
}

#[test]
fn material_is_insufficient_only_if_no_mate_can_be_built() {
    for dead in [
        "4k3/8/8/8/8/8/8/4K3 w",
        "4k3/8/8/8/8/8/8/4KN2 w",
        "4k3/8/8/8/8/4B3/8/2B1K3 w - - 0 1",
        "4kb2/8/8/8/8/8/8/2B1K3 w",
    ] {
        assert_eq!(outcome(dead, ""), "1/2-1/2 (insufficient material)", "{dead}");
    }
    for alive in [
        "4k3/8/8/8/8/8/8/1N2KN2 w",
        "2b1k3/8/8/8/8/8/8/2B1K3 w",
        "4kn2/8/8/8/8/8/8/4KN2 w",
        "4k3/8/8/8/8/8/P7/4K3 w",
    ] {
        assert_eq!(outcome(alive, ""), "*", "{alive}");
    }
}

#[test]
fn a_lone_king_cannot_win_on_time() {
    let position = position("4k3/8/8/8/8/8/8/3QK3 w");
    assert_eq!(Color::ALL.map(|color| position.has_mating_material(color)), [true, false]);
}

#[test]
fn a_repetition_after_a_double_push_counts_unless_the_capture_was_legal() {
    let twice_round = "e4 Kd8 Kd1 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1";
    let drawn = "1/2-1/2 (threefold repetition)";
    assert_eq!(outcome("4k3/8/8/8/8/8/4P3/4K3 w", twice_round), drawn);
    assert_eq!(outcome("4k3/8/8/8/3p4/8/4P3/4K3 w", twice_round), "*");
    // The pawn on d4 is pinned, so it could not have taken.
    assert_eq!(outcome("3k4/8/8/8/3p4/8/4P3/3RK3 w", "e4 Kc8 Kf1 Kd8 Ke1 Kc8 Kf1 Kd8 Ke1"), drawn);
}

#[test]
fn a_lost_castling_right_makes_another_position() {
    assert_eq!(outcome("4k3/8/8/8/8/8/8/4K2R w K -", "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8"), "*");
}

#[test]
fn fifty_moves_draw_unless_the_last_one_mates() {
    let fen = "7k/8/6K1/8/8/8/P7/1R6 w - - 99 80";
    assert_eq!(outcome(fen, "Rb2"), "1/2-1/2 (fifty moves)");
    assert_eq!(outcome(fen, "Rb8"), "1-0 (checkmate)");
    assert_eq!(outcome(fen, "a3"), "*");
}

#[test]
fn the_move_limit_counts_each_sides_moves() {
    assert_eq!(game(STARTPOS_FEN, "e4 e5 d4").outcome_within(Some(2)), None);
    let ended = game(STARTPOS_FEN, "e4 e5 d4 d5").outcome_within(Some(2));
    assert_eq!(ended.unwrap().to_string(), "1/2-1/2 (move limit)");
}

#[test]
fn results_are_read_in_their_common_spellings() {
    assert_eq!(
        ["1-0", "0–1", "½-½", "*"].map(GameResult::parse),
        [Some(GameResult::WhiteWins), Some(GameResult::BlackWins), Some(GameResult::Draw), None]
    );
}
