//! Each term on a position where White's count was worked out from its definition. The dials have theirs
//! in `tests/workbench/dials.rs`.

use super::*;
use crate::weights::Role;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

/// A position, with White to move; and entries of the weights file, each with White's count.
#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    (START, "piece_value.knight 2, undeveloped.bishop 2, minor_behind_pawn.bishop 2, tempo 1"),
    ("4k3/8/8/8/8/8/8/2B1KB2", "bishop_pair 1, second_piece.bishop 1, second_piece.rook 0"),
    ("4k3/8/8/8/8/4B3/8/2B1K3", "bishop_pair 0, second_piece.bishop 1"),
    ("1n2k3/p7/8/8/8/8/PPP5/2B1K3", "pawn_lead.some.2 1, pawn_count.3 1"),
    ("1n2k3/p7/8/8/8/8/PPP5/2B1K3", "piece_with_pawns.bishop.3 1, piece_against_pawns.bishop.1 1"),
    ("1n2k3/8/8/8/8/8/8/R3K3", "imbalance.1.-1 1"),
    ("4k3/ppp5/8/8/8/8/P7/1N2K3", "piece_for_pawns.2 1, danger_compensation.1 1, draw_small_lead.1.1 1"),
    ("1n2k3/ppp5/8/8/8/8/P7/R3K3", "piece_for_pawns.2 0, danger_compensation.0 1, draw_no_extra_piece.1 0"),
    ("r3k2r/8/8/8/8/8/8/3QK3", "queen_imbalance.-2.0 1"),
    ("4k3/8/4p3/3pP3/3P4/8/8/1N2K3", "piece_when_closed.knight.2 1, pawn_wedge.5.d_e 1, draw_locked_pawns.2 1"),

    ("4k3/8/8/N7/8/8/8/4K2N", "knight_edge 3"),
    ("4k3/B1p5/1p6/8/8/8/8/4K3", "minor_cut_off.bishop 1, bishop_trapped 1"),
    ("4k3/Bpp5/8/8/8/8/8/4K3", "minor_cut_off.bishop 0, bishop_trapped 0"),
    ("k5B1/5p2/6p1/8/8/8/8/4K3", "bishop_trapped 1"),
    ("k7/7B/6p1/8/8/8/8/4K3", "bishop_trapped 0"),
    ("4k3/pp3p2/3p4/3N4/4P3/8/8/4K3", "outpost.knight.yes 1"),
    ("4k3/ppp2p2/3p4/3N4/4P3/8/8/4K3", "outpost.knight.yes 0"),
    ("4k3/pp3p2/3p4/8/4P3/2N5/8/4K3", "outpost_in_reach.knight 1"),
    ("4k3/8/4p3/3pP3/3P4/8/P4P2/2B1K3", "bishop_pawns.own.no 3, bishop_pawns.own_blocked_central.no 2"),
    ("4k3/8/8/8/8/5N2/6B1/4K3", "bishop_long_diagonal 1, center_attack.pieces 2"),
    ("4k3/8/8/8/8/5P2/6B1/4K3", "bishop_long_diagonal 0"),
    ("4k3/8/2p5/3p4/8/8/6B1/4K3", "bishop_on_granite 1"),
    ("4k3/1p6/8/8/8/8/6B1/4K3", "bishop_scope 3, bishop_on_granite 0"),
    ("4k3/p1p5/8/8/8/8/P7/1RR1K3", "rook_file.open 1, rook_file.half_open 1"),
    ("6k1/R7/8/8/8/8/8/4K3", "rook_seventh 1"),
    ("8/R7/6k1/8/8/8/8/4K3", "rook_seventh 0"),
    ("4k3/8/8/8/8/8/5PPP/5K1R", "rook_shut_in.no 1"),
    ("k7/8/8/8/8/2N5/8/4K3", "reach.knight 2, knight_mobility.8 1, territory 2"),
    ("4k3/8/2p5/8/8/2N5/8/4K3", "reach.knight 0, knight_mobility.6 1"),
    ("6k1/8/8/8/8/8/1Q6/B3K3", "bishop_mobility.7 1"),
    ("4k3/8/8/8/8/8/8/R3K3", "rook_mobility.10 1"),
    ("4k3/8/8/8/8/8/8/Q3K3", "queen_mobility.17 1"),
    ("4k3/8/8/8/2p5/8/8/N3K3", "safe_moves.knight.1 1"),
    ("4k3/8/8/8/2B5/5N2/8/R2QK3", "knight_square.f3 1, bishop_square.c4 1, rook_square.a1 1, queen_square.d1 1"),
    ("4k3/8/8/8/2B5/5N2/8/R2QK3", "knight_aim.5.1 1, bishop_aim.4.2 1, rook_aim.7.4 1, queen_aim.7.1 1"),
    ("4k3/8/8/8/8/5N2/8/1K6", "knight_square.c3 1, king_square.1.b_g 1"),

    ("4k3/8/8/8/8/2P5/2P5/4K3", "pawn_stacked.none.c_f 1"),
    ("4k3/pp6/8/8/3P4/8/PP6/4K3", "pawn_isolated.open.d_e 1, pawn_isolated.has_an_enemy_pawn.a_h 0"),
    ("4k3/8/8/4p3/2P1P3/3P4/8/4K3", "pawn_backward.open.3 1"),
    ("4k3/8/8/4p3/2P1P3/3P4/8/4K3", "pawn_supported.open.4 1, pawn_supported.has_an_enemy_pawn.4 1"),
    ("4k3/8/8/8/2P1P3/8/6P1/4K3", "pawn_hole 4"),
    ("4k3/8/8/8/1P6/8/P6P/4K3", "pawn_unconnected.open 2"),
    ("4k3/8/8/8/3PP3/8/8/4K3", "pawn_phalanx.open.4 2, center_pawn.4.d_e 2, center_attack.pawns 2, space.2 14"),
    ("4k3/8/8/4p3/8/2PP4/8/4K3", "pawn_break 1"),
    ("4k3/8/8/4p3/3P4/2P5/8/4K3", "pawn_lever.yes.4 1"),
    ("1k6/8/8/8/4P3/8/8/6K1", "pawn_square.e4 1, pawn_square_opposite.e4 1"),
    ("6k1/8/8/8/4P3/8/8/6K1", "pawn_square.e4 1, pawn_square_opposite.e4 0"),
    ("4k3/8/5n2/8/8/2N5/8/K7", "restriction 2"),

    ("4k3/8/8/8/8/8/8/RN2K2R w KQ", "castling_ready 1"),
    ("4k3/8/8/8/8/8/8/RN2K2R w Q", "castling_ready 0"),
    ("6k1/8/8/8/7p/6P1/5P1P/6K1", "shelter.b_g_kings.3 1, shelter.c_f.2 1, storm.a_h.4 1"),
    ("6k1/8/8/8/7p/6P1/5P1P/6K1", "pawn_cover.1.1 2, pawn_cover.2.0 1"),
    ("6k1/8/8/8/8/7p/5PPP/6K1", "storm_blocked.a_h.3 1, king_flight.2 1, danger_no_queen 1"),
    ("6k1/8/8/8/8/8/8/K3Q3", "wing_pressure 6, danger_wing_attack 6, danger_wing_defense 5, danger_base 1"),
    ("6k1/8/8/8/8/8/8/K3Q3", "danger_no_defending_queen 1, danger_extra_pieces.1 1, danger_tempo 1"),
    ("6k1/5ppp/8/6N1/8/3Q4/8/K7", "danger_attacker.knight.2 1, danger_attacker.queen.2 1, danger_flight.2 1"),
    ("6k1/5ppp/8/6N1/8/3Q4/8/K7", "danger_weak_square 2, danger_double_attack 1, danger_safe_check.queen.2 1"),
    ("3r2k1/5ppp/8/8/8/8/8/KN2R3", "danger_unsafe_check.rook 1, danger_safe_check.rook.0 1"),
    ("6k1/8/8/6P1/8/8/8/KQ6", "danger_pawn_attack 2"),
    ("6k1/5p1p/6p1/8/7P/8/8/KQ6", "danger_pawn_break 1, pawn_aim.4.1 1"),
    ("6k1/5ppp/8/8/8/3N4/2B5/K7", "danger_masked_bishop 2"),
    ("6k1/5ppp/8/8/8/3P4/2B5/K7", "danger_masked_bishop 0"),
    ("6k1/6n1/8/8/8/8/8/K5Q1", "danger_pin 1"),
    ("5nk1/8/8/8/8/8/8/KQ6", "danger_defender.knight 2"),
    ("6k1/5p1p/6p1/8/7P/8/8/K7", "danger_shelter.b_g.3 1, danger_storm.5 1, danger_king_square.1.b_g 1"),

    ("7k/8/8/3P4/2P5/8/8/3RK3", "passed.5.d_e 1, passed_connected.5 1, passed_connected.4 0"),
    ("7k/8/8/3P4/2P5/8/8/3RK3", "passed_own_king.5.5 1, passed_enemy_king.5.4 1, passed_runaway.no_piece 2"),
    ("7k/8/8/3P4/2P5/8/8/3RK3", "passed_path.all_safe.5 1, passed_escorted.5 1, passed_to_move.5 1"),
    ("7k/8/8/3P4/2P5/8/8/3RK3", "passed_rook_behind.own.5 1"),
    ("7k/8/3n4/3P4/8/8/8/4K3", "passed_path.enemy_blocks.5 1, passed_runaway.one_minor_piece 0"),
    ("7k/8/8/3P4/8/3r4/8/4K3", "passed_rook_behind.enemy.5 1, passed_path.next_square_lost.5 1"),
    ("7k/8/8/3P4/8/3r4/8/4K3", "passed_weak.undefended.5 1, passed_weak.attacked.5 1"),
    ("4k3/p7/8/8/PP6/8/8/4K3", "pawn_candidate.4 1, passed.4.b_g 0"),
    ("7k/8/3n4/3P4/8/8/8/4K3", "passed_blockader.knight 1, passed_outside.4 1, passed_supported_path.own.5 0"),
    ("7k/r7/8/3P4/8/8/8/3RK3", "passed_supported_path.own.5 0"),
    ("7k/r7/8/3P4/B7/8/8/4K3", "passed_supported_path.own.5 1, passed_bishop.own.5 0"),
    ("7k/8/8/3P4/8/8/8/2B1K3", "passed_bishop.own.5 1"),
    ("5b1k/8/8/3P4/8/8/8/4K3", "passed_bishop.enemy.5 1"),
    ("7k/8/8/P6p/8/8/8/K7", "passed_wins_race 1"),
    ("7k/8/8/P7/8/7p/8/K7", "passed_wins_race 0"),
    ("3k4/1K6/8/2P5/8/8/8/8", "passed_wins_race 1"),

    ("4k3/8/8/b7/8/2N5/8/4K3", "pinned.no.knight 1"),
    ("4k3/8/8/8/4N3/8/8/K3R3", "discovery.other 1"),
    ("3rk3/8/8/8/3N4/8/8/3QK3", "queen_exposed 1, pinned_to_queen.knight 1"),
    ("4k3/8/8/b7/8/2N5/2Q5/7K", "queen_tied 1, pinned_to_queen.knight 0"),
    ("3rk3/8/8/8/8/8/5PPP/6K1", "back_rank 1"),
    ("3rk3/8/8/8/8/7P/5PP1/6K1", "back_rank 0"),
    ("r3k3/8/8/3N4/8/8/8/4K3", "safe_check.own.2 1, forking_check.own 1"),
    ("4k2r/8/8/3N4/8/8/8/4K3", "safe_check.own.2 1, forking_check.own 0"),
    ("6k1/5ppp/8/6N1/8/3Q4/8/K7", "contact_check.own 1"),
    ("6k1/5ppp/5n2/6N1/8/3Q4/8/K7", "contact_check.own 0"),
    ("4k3/8/8/n7/8/8/8/R3K3", "hanging.own.piece 1, threat_on_weak.rook_to_move.knight 1"),
    ("4k3/8/8/3n4/4P3/8/8/4K3", "threat_by_pawn.safe_to_move.knight 1"),
    ("4k3/8/2p5/3r4/8/2N5/8/4K3", "threat_on_defended.knight.rook 1, hanging.own.piece 0"),
    ("4k3/8/8/3n4/8/8/4P3/4K3", "pawn_push_threat.own 1"),
    ("3qk3/8/8/8/3N4/8/8/4K3", "queen_harassed.own.knight 2"),
    ("4k3/8/8/P7/8/2N5/1P6/4K3", "pawn_loose 2, piece_support.knight.a_pawn 1"),

    ("8/8/4k3/8/4K3/2P5/8/8", "king_activity.4.d_e 1, pawn_own_king.-1.2 1, pawn_enemy_king.no.3 1"),
    ("8/8/4k3/8/4K3/2P5/8/8", "draw_pawns.1 1, draw_last_pawn.0 1, draw_pawn_ending 1, draw_king_rank.4 1"),
    ("4k3/5p2/8/8/8/8/2P2P2/4K3", "draw_pawn_span.4 1, draw_symmetry.1 1, draw_passed_pawns.1 1"),
    ("4k3/5p2/8/8/8/8/2P2P2/4K3", "draw_no_extra_piece.2 1, draw_free_pawns.2 1, draw_no_distant_pawn 1"),
    ("6k1/5p2/8/6P1/8/8/P7/6K1", "draw_free_pawns.1 1, draw_no_distant_pawn 0, king_far_from_pawns.4 1"),
    ("3q2k1/8/8/8/8/8/1Q3PPP/6K1", "draw_queen_checks 1"),
    ("3q2k1/8/8/8/8/8/2Q2PPP/6K1", "draw_queen_checks 0"),
    ("8/8/3kb3/8/8/2R5/3K4/8", "draw_no_pawns.2 1, draw_cannot_mate 0"),
    ("8/3k4/8/8/8/3NN3/3K4/8", "draw_cannot_mate 1, mate_bare_king 0"),
    ("2b1k3/8/8/8/8/8/PP6/2B1K3", "draw_opposite_bishops.none.2 1, danger_opposite_bishops 1"),
    ("r3k3/8/8/8/8/8/P7/R3K3", "draw_like_pieces.rook.1 1"),
    ("4k3/8/8/4P3/8/8/8/4K3", "draw_king_in_front 1, draw_pawn_rank.1.5 1"),
    ("k7/8/P7/2K5/8/4B3/8/8", "draw_wrong_corner 1"),
    ("k7/8/P7/2K5/8/3B4/8/8", "draw_wrong_corner 0"),
    ("7k/8/8/8/8/8/8/R3K3", "mate_bare_king 1, mate_edge 6, mate_kings_apart 10"),
    ("7k/8/8/8/8/8/8/1NB1K3", "mate_corner 7"),
];

fn cases() -> impl Iterator<Item = (&'static str, &'static str, i32)> {
    CASES.iter().flat_map(|&(placement, entries)| {
        let entries = entries.split(", ").map(|entry| entry.split_once(' ').unwrap());
        entries.map(move |(entry, count)| (placement, entry, count.parse().unwrap()))
    })
}

#[test]
fn each_term_counts_what_its_definition_says() {
    let weights = Weights::none();
    let evaluator = Evaluator::new(&weights, Stage::Opening);
    let wrong = cases().filter_map(|(placement, entry, expected)| {
        let slot = weights.slots().find(|slot| slot.to_string() == entry).expect(entry);
        let fen =
            if placement.contains(' ') { format!("{placement} -") } else { format!("{placement} w - -") };
        let trace = evaluator.trace(Position::from_fen(&fen).expect(placement).board());
        let counts = trace.0.iter().filter(|count| count.slot == slot && count.side == Color::White);
        let found: i32 = counts.map(|count| count.count).sum();
        (found != expected).then(|| format!("{entry} in {placement}: {found} for {expected}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_term_has_a_case_in_which_it_counts() {
    for term in Term::ALL.iter().filter(|term| term.role() != Role::Dial) {
        let is_its_case =
            |(_, entry, count): (_, &str, _)| count > 0 && entry.split('.').next() == Some(term.key());
        assert!(cases().any(is_its_case), "{}", term.key());
    }
}
