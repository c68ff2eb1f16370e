//! Each motif in a textbook position, and in one that only looks like it.

use super::Motif::*;
use super::*;
use crate::Position;
use crate::Square::{self, *};

fn findings(fen: &str, moves: &str) -> Vec<Finding> {
    let mut line = Game::new(Position::from_fen(fen).unwrap());
    for text in moves.split_whitespace() {
        line.play(line.position().parse_move(text).unwrap());
    }
    motifs(&line)
}

#[track_caller]
fn assert_main(fen: &str, moves: &str, ply: usize, motif: Motif) {
    assert_eq!(findings(fen, moves).first(), Some(&Finding { motif, ply }));
}

#[track_caller]
fn assert_has(fen: &str, moves: &str, ply: usize, motif: Motif) {
    let found = findings(fen, moves);
    assert!(found.contains(&Finding { motif, ply }), "{found:?}");
}

#[track_caller]
fn assert_no(name: &str, fen: &str, moves: &str) {
    let found = findings(fen, moves);
    assert!(found.iter().all(|finding| finding.motif.name() != name), "{found:?}");
}

fn fork_of(squares: [Square; 2]) -> Motif {
    Fork { targets: squares.into_iter().collect() }
}

#[test]
fn a_line_that_wins_nothing_has_no_motif() {
    assert_eq!(findings(crate::STARTPOS_FEN, ""), []);
    assert_eq!(findings(crate::STARTPOS_FEN, "e4 d5 exd5 Qxd5"), []);
    assert_eq!(findings(crate::STARTPOS_FEN, "f3 e5 g4 Qh4#"), []);
}

#[test]
fn a_hanging_piece_is_undefended_and_not_paid_for() {
    assert_main("4k3/8/8/3n4/8/8/8/3RK3 w", "Rxd5", 0, HangingPiece { target: D5 });
    assert_no("hangingPiece", "4k3/8/2p5/3r4/8/8/6B1/4K3 w", "Bxd5 cxd5");
    assert_no("hangingPiece", "r5k1/8/8/3n4/B7/8/8/3R2K1 b", "Rxa4 Rxd5");
    assert_no("hangingPiece", "4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5");
}

#[test]
fn a_fork_names_its_targets_even_if_the_line_stops_before_one_falls() {
    let fen = "r3k3/7p/8/3N4/8/8/7P/4K3 w";
    for moves in ["Nc7+", "Nc7+ Kd7", "Nc7+ Kd7 Nxa8"] {
        assert_main(fen, moves, 0, fork_of([A8, E8]));
    }
    assert_main("4k3/8/2n1b3/8/3P4/2P5/8/3RK3 w", "d5 Bxd5 Rxd5", 0, fork_of([C6, E6]));
}

#[test]
fn it_is_no_fork_if_the_victim_hung_already_or_the_forker_can_be_taken() {
    assert_no("fork", "r3k3/8/8/3N4/8/8/8/R3K3 w", "Nc7+ Kd7 Nxa8");
    assert_no("fork", "r3k3/8/1b6/3N4/8/8/8/4K3 w", "Nc7+ Kd7 Nxa8");
    assert_no("fork", "2r3k1/5ppp/8/8/8/8/3R4/3R2K1 w", "Rd8+ Rxd8 Rxd8#");
}

#[test]
fn a_fork_may_hit_a_piece_and_its_only_guard() {
    let fen = "rnbqkb1r/ppp2ppp/4pn2/4N3/2B1p3/8/PPPP1PPP/RNBQ1RK1 b kq";
    assert_main(fen, "Qd4 Nxf7 Kxf7", 0, fork_of([C4, E5]));
}

#[test]
fn a_mate_is_not_explained_by_a_fork_or_a_skewer() {
    assert_no("skewer", "r6r/1bpnk3/1p1pB3/pP1P4/P3PQP1/2b2N1q/2P2P2/R3R1K1 w", "Qf7+ Kd8 Qxd7#");
    assert_no("fork", "6r1/p1pqkp2/P2p1p2/2PPp2p/5n2/7P/2PQ1PRK/R7 b", "Qxh3+ Kg1 Qxg2#");
}

#[test]
fn a_skewered_piece_may_give_itself_up() {
    let fen = "8/6pk/1pqr2bp/8/2P2Q2/7P/3R2PK/5R2 b";
    assert_main(fen, "Rf6 Qxf6 gxf6", 0, Skewer { front: F4, behind: F1 });
    // This queen has nowhere to go, whatever stands behind it.
    let fen = "r1bqr3/1pp1pkbQ/1nn3p1/3p2P1/p2PP3/P1N1BP2/1PP5/2KR1BNR b";
    assert_main(fen, "Rh8 Qxh8 Bxh8", 0, TrappedPiece { target: H7 });
}

#[test]
fn a_mate_owes_something_to_a_captured_defender_only_if_that_was_paid_for() {
    assert_no("capturingDefender", "3r3k/4Npp1/p3b2p/Q7/8/6Pq/5P2/4rBK1 w", "Qxd8+ Kh7 Qg8#");
    let fen = "2k1r3/1pp2Q2/p4B2/1b6/8/5q2/PP3P2/3R2K1 w";
    assert_main(fen, "Qxe8+ Bxe8 Rd8#", 0, CapturingDefender { guarded: D8 });
}

#[test]
fn a_trade_that_makes_a_capture_possible_is_no_intermezzo() {
    assert_no("intermezzo", "r3r1k1/2pb1pPp/2p5/8/p3qP2/3Q2P1/PpP4P/1K1R1B1R w", "Qxe4 Rxe4 Rxd7");
}

#[test]
fn a_pinned_piece_falls_because_it_cannot_leave() {
    let pin = Pin { pinner: E1, pinned: E5, behind: E8 };
    assert_main("4k3/8/3p4/4n3/8/8/5P2/4R1K1 w", "f4 Kd7 fxe5 dxe5", 0, pin);
    assert_no("pin", "4k3/8/8/4n3/8/8/5P2/4R1K1 w", "Rxe5+");
}

#[test]
fn a_pinned_piece_fails_as_a_defender() {
    assert_main("4k3/8/4p3/3n4/8/8/4R3/3RK3 w", "Rxd5", 0, Pin { pinner: E2, pinned: E6, behind: E8 });
    let pin = Pin { pinner: G5, pinned: F6, behind: D8 };
    assert_main("3q2k1/6p1/5n2/6B1/4p3/2N5/8/6K1 w", "Nxe4 Nxe4 Bxd8", 0, pin);
    // The pawn on e7 falls because Black has to take the queen back.
    assert_no("pin", "3r2k1/2q1pppp/8/3n2B1/8/8/2Q2PPP/4RK2 w", "Qxc7 Nxc7 Bxe7");
    // The pinned knight does not guard the queen.
    assert_no("pin", "4k3/8/8/4nq2/3N4/8/8/4R1K1 w", "Nxf5");
}

#[test]
fn a_skewer_has_the_greater_piece_in_front() {
    assert_main("8/8/8/3k3q/8/8/8/R3K3 w", "Ra5+ Kd4 Rxh5", 0, Skewer { front: D5, behind: H5 });
    assert_no("skewer", "4k3/8/8/3n3q/8/8/8/R3K3 w", "Ra5 Nf4 Rxh5 Nxh5");
}

#[test]
fn a_discovered_attack_wins_its_target_or_that_of_the_moved_piece() {
    let attack = DiscoveredAttack { attacker: D1, target: D4 };
    assert_main("6k1/5ppp/8/8/3q4/3B4/6PP/3Q3K w", "Bxh7+ Kxh7 Qxd4", 0, attack);
    let check = DiscoveredAttack { attacker: E1, target: E8 };
    assert_main("3qk3/8/8/4N3/8/8/8/4R1K1 w", "Nc6+ Kf7 Nxd8+", 0, check);
    // The uncovered rook looks at a guarded pawn, and the bishop simply takes a knight.
    assert_no("discoveredAttack", "6k1/2p5/3p4/1n6/8/3B4/8/3R2K1 w", "Bxb5");
}

#[test]
fn a_double_check_is_not_told_as_a_discovered_attack_too() {
    let (fen, moves) = ("rnb1kb1r/pp3ppp/2p5/4q3/4n3/3Q4/PPPB1PPP/2KR1BNR w", "Qd8+ Kxd8 Bg5+ Kc7 Bd8#");
    assert_main(fen, moves, 2, DoubleCheck);
    assert_has(fen, moves, 0, Attraction { victim: E8 });
    assert_no("discoveredAttack", fen, moves);
    assert_no("doubleCheck", "3qk3/8/8/4N3/8/8/8/4R1K1 w", "Nc6+ Kf7 Nxd8+");
}

#[test]
fn a_trapped_piece_has_no_safe_square() {
    let moves = "Kg2 Bxg3 Kxg3";
    assert_main("6k1/8/8/8/8/6P1/5P1b/5K2 w", moves, 0, TrappedPiece { target: H2 });
    assert_no("trappedPiece", "6k1/8/8/8/8/8/5P1b/5K2 w", "Kg2 Kg7 Kxh2");
}

#[test]
fn a_captured_defender_guarded_what_falls() {
    let (fen, moves) = ("6k1/6p1/5n2/3b2B1/8/8/8/3R2K1 w", "Bxf6 gxf6 Rxd5");
    assert_main(fen, moves, 0, CapturingDefender { guarded: D5 });
    assert_no("capturingDefender", "6k1/6p1/7n/3b2B1/8/8/8/3R2K1 w", "Bxh6 gxh6 Rxd5");
}

#[test]
fn a_deflected_piece_leaves_what_it_guarded() {
    let fen = "3qk3/5p2/8/8/2B5/8/8/3QK3 w";
    assert_main(fen, "Bxf7+ Kxf7 Qxd8", 0, Deflection { defender: E8, guarded: D8 });
    // Nothing made the king leave.
    assert_no("deflection", fen, "Bb3 Kf8 Qxd8+");
}

#[test]
fn an_attracted_piece_is_hit_where_it_captured() {
    let (fen, moves) = ("6k1/5p2/3q4/4N3/8/8/8/K6R w", "Rh8+ Kxh8 Nxf7+ Kg7 Nxd6");
    assert_has(fen, moves, 0, Attraction { victim: G8 });
    let (fen, moves) = ("3r2k1/5ppp/8/8/8/8/4Q3/4R1K1 w", "Qe8+ Rxe8 Rxe8#");
    assert_no("attraction", fen, moves);
}

#[test]
fn interference_cuts_the_line_of_a_defender() {
    let moves = "Be4+ Kh8 Rxe6";
    assert_main("8/6pk/R3b2p/8/8/3PqB2/8/7K w", moves, 0, Interference { defender: E3, guarded: E6 });
    assert_no("interference", "8/6pk/R3b2p/8/8/3P1B2/3q4/7K w", moves);
}

#[test]
fn an_intermezzo_comes_before_a_capture_that_was_there() {
    let (fen, moves) = ("1R3rk1/5ppp/8/8/q7/2N5/6PP/6K1 w", "Rxf8+ Kxf8 Nxa4");
    assert_main(fen, moves, 0, Intermezzo { delayed: A4 });
    assert_no("intermezzo", "r3k3/7p/8/3N4/8/8/7P/4K3 w", "Nc7+ Kd7 Nxa8");
}

#[test]
fn a_sacrifice_is_more_than_a_trade_and_comes_after_its_point() {
    let found = findings("3r2k1/5ppp/8/8/8/8/4Q3/4R1K1 w", "Qe8+ Rxe8 Rxe8#");
    assert_eq!(found, [Finding { motif: BackRankMate, ply: 2 }, Finding { motif: Sacrifice, ply: 0 }]);
    assert_no("sacrifice", "2r3k1/5ppp/8/8/8/8/3R4/3R2K1 w", "Rd8+ Rxd8 Rxd8#");
}

#[test]
fn a_promotion_counts_if_the_line_wins_by_it() {
    assert_main("8/P7/8/8/8/7k/8/K7 w", "a8=Q", 0, Promotion);
    assert_no("promotion", "7r/P7/8/8/8/7k/8/1K6 w", "a8=Q Rxa8");
}

#[test]
fn the_named_mates_need_the_kings_own_pieces_around_it() {
    assert_main("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", 0, BackRankMate);
    assert_no("backRankMate", "6k1/8/6K1/8/8/8/8/R7 w", "Ra8#");
    assert_main("6rk/6pp/8/6N1/8/8/8/K7 w", "Nf7#", 0, SmotheredMate);
    assert_no("smotheredMate", "6rk/6p1/8/6N1/8/8/8/KB6 w", "Nf7#");
}
