use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use lucena::{Game, Position};

use super::moves::{Candidate, PackedMove};
use super::see::see_at_least;
use super::time::TimeBudget;
use super::transposition::{TranspositionTable, TtEntry};
use super::*;
use crate::weights::{Stage, Weights};

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen).unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap());
    }
    game
}

fn searcher() -> Searcher {
    Searcher::new(Evaluator::new(&Weights::default(), Stage::Opening))
}

fn search(game: &Game, limits: Limits) -> SearchReport {
    searcher().search(game, &limits)
}

fn to_depth(depth: u32) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn best(game: &Game, report: &SearchReport) -> String {
    game.position().san(report.best_move().unwrap())
}

#[test]
fn finds_the_smothered_mate_and_its_line_ends_in_mate() {
    let mut game = game("r6k/6pp/8/6N1/2Q5/8/6PP/6K1 w - -", "");
    let report = search(&game, Limits { mate: Some(4), ..to_depth(8) });
    assert_eq!(report.score().mate_in(), Some(4));
    report.lines[0].pv.iter().for_each(|&mv| game.play(mv));
    assert!(game.position().is_checkmate());
}

#[test]
fn even_a_shallow_search_expects_a_pinned_queen_to_take_the_rook() {
    let game = game("4k3/p6p/8/4q3/8/8/P4K1P/3R1N2 w - -", "");
    for depth in 5..8 {
        assert!((200..600).contains(&search(&game, to_depth(depth)).score().0), "{depth}");
    }
}

#[test]
fn go_mate_finds_morphys_quiet_key_even_at_depth_one() {
    let game = game("kbK5/pp6/1P6/8/8/8/8/R7 w - -", "");
    let report = search(&game, Limits { mate: Some(2), ..to_depth(1) });
    assert_eq!((best(&game, &report).as_str(), report.score().mate_in()), ("Ra6", Some(2)));
    assert_eq!(report.lines[0].pv.len(), 3);
}

#[test]
fn a_won_game_does_not_hide_a_mate_in_two() {
    let game = game("3N3K/B2bRB2/1Qp4p/1R1pppp1/1P2k3/r3pNP1/2P1P3/b2r3q w - -", "");
    assert_eq!(
        search(&game, Limits { nodes: Some(100_000), ..Limits::default() }).score().mate_in(),
        Some(2)
    );
}

#[test]
fn a_breakthrough_of_two_sacrifices_is_found() {
    let game = game("7k/ppp5/8/PPP5/8/8/8/7K w - -", "");
    assert_eq!(best(&game, &search(&game, Limits { nodes: Some(100_000), ..Limits::default() })), "b6");
}

#[test]
fn a_bishop_that_took_a_rook_pawn_is_shut_in() {
    let game = game("5k2/pp4pp/4pp2/1P6/8/P2KP3/5PPb/2B5 w - -", "");
    assert_eq!(best(&game, &search(&game, Limits { nodes: Some(100_000), ..Limits::default() })), "g3");
}

#[test]
fn go_mate_ends_where_there_is_none() {
    let report = search(&Game::default(), Limits { mate: Some(2), ..to_depth(3) });
    assert_eq!(report.score().mate_in(), None);
}

#[test]
fn a_game_that_is_over_has_a_score_and_no_move() {
    let mated = search(&game("R5k1/5ppp/8/8/8/8/8/6K1 b - -", ""), to_depth(3));
    assert_eq!((mated.best_move(), mated.score().mate_in()), (None, Some(0)));
    let stalemated = search(&game("7k/5Q2/6K1/8/8/8/8/8 b - -", ""), to_depth(3));
    assert_eq!((stalemated.best_move(), stalemated.score()), (None, Score(0)));
}

#[test]
fn the_losing_side_takes_a_third_repetition_but_a_second_is_no_draw() {
    let fen = "6nk/6pp/8/8/8/8/Q5PP/6NK w - -";
    let third = game(fen, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1");
    let report = search(&third, to_depth(6));
    assert_eq!((best(&third, &report).as_str(), report.score()), ("Ng8", Score(0)));
    assert!(search(&game(fen, "Nf3 Nf6 Ng1"), to_depth(6)).score() < Score(-300));
}

#[test]
fn the_fifty_move_rule_draws_unless_that_move_mates() {
    assert_eq!(search(&game("7k/8/8/8/8/8/R7/KR6 w - - 99 80", ""), to_depth(6)).score(), Score(0));
    assert_eq!(search(&game("7k/R7/8/8/8/8/8/KR6 w - - 99 80", ""), to_depth(6)).score().mate_in(), Some(1));
}

#[test]
fn a_tt_mate_counts_only_within_the_fifty_move_limit() {
    let at_ply_4 = |score| TtEntry { score, ..TtEntry::NONE };
    for mate_in_ten_plies in [score::mating_in(14), score::mated_in(14)] {
        assert!(!at_ply_4(mate_in_ten_plies).mates_too_late(90, 4));
        assert!(at_ply_4(mate_in_ten_plies).mates_too_late(91, 4));
    }
    assert!(!at_ply_4(900).mates_too_late(99, 4));
}

#[test]
fn multi_pv_gives_different_moves_in_order_and_keeps_to_the_root_moves() {
    let game = Game::default();
    let root_moves: Vec<_> =
        ["a3", "e4", "Nf3", "h4"].map(|san| game.position().parse_move(san).unwrap()).into();
    let report = search(&game, Limits { multi_pv: 9, root_moves: root_moves.clone(), ..to_depth(7) });
    assert!(report.lines.is_sorted_by_key(|line| -line.score));
    assert_eq!(report.lines.len(), 4);
    assert!(root_moves.iter().all(|&mv| report.lines.iter().any(|line| line.pv[0] == mv)));
}

#[test]
fn a_node_limit_is_kept_and_a_cleared_search_repeats() {
    let (mut searcher, limits) = (searcher(), Limits { nodes: Some(20_000), ..Limits::default() });
    let mut run = || {
        searcher.clear();
        let report = searcher.search(&Game::default(), &limits);
        (report.nodes, report.lines)
    };
    let first = run();
    assert!((20_000..20_050).contains(&first.0), "{}", first.0);
    assert_eq!(first, run());
}

#[test]
fn a_search_that_is_stopped_before_it_starts_still_has_a_move() {
    let signals = Signals::default();
    signals.stop.store(true, Relaxed);
    let mut searcher = searcher();
    searcher.set_threads(3);
    let report =
        searcher.search_with_progress(&Game::default(), &Limits::default(), &signals, &mut |_| {}, &|_| {});
    assert!(report.best_move().is_some());
}

#[test]
fn threads_agree_on_a_forced_win() {
    let game = game("q3k3/8/8/3N4/8/8/7P/4K3 w - -", "");
    let mut searcher = searcher();
    searcher.set_threads(2);
    let report = searcher.search(&game, &to_depth(9));
    assert_eq!(best(&game, &report), "Nc7+");
}

#[test]
fn see_gives_the_result_of_the_exchange() {
    let [pawn, knight, _, rook, queen] = std::array::from_fn(params::see_value);
    for (fen, san, gain) in [
        ("4k3/8/8/3p4/4P3/8/8/4K3 w - -", "exd5", pawn),
        ("4k3/8/2p5/3p4/8/4N3/8/4K3 w - -", "Nxd5", pawn - knight),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", pawn),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", pawn - rook),
        ("4k3/3p4/8/8/8/8/3R4/3QK3 w - -", "Rxd7", pawn),
        ("4k3/3p4/8/8/8/8/3R4/4K3 w - -", "Rxd7", pawn - rook),
        ("4k3/8/8/2pP4/8/8/8/4K3 w - c6", "dxc6", pawn),
        ("7k/P7/8/8/8/8/8/4K3 w - -", "a8=Q", queen - pawn),
        ("1r5k/P7/8/8/8/8/8/4K3 w - -", "a8=Q", -pawn),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "O-O", 0),
    ] {
        let position = Position::from_fen(fen).unwrap();
        let mv = Candidate::new(position.board(), position.parse_move(san).unwrap().into());
        let gains = |threshold| see_at_least(position.board(), mv, threshold);
        assert!(gains(gain) && !gains(gain + 1), "{san} in {fen}");
    }
}

#[test]
fn the_tt_adjusts_a_mate_score_to_the_probing_ply() {
    let tt = TranspositionTable::new(1);
    let entry = TtEntry {
        mv: PackedMove(77),
        score: score::mating_in(9),
        bound: Some(Bound::Lower),
        raw_eval: -5,
        depth: 7,
        was_pv: true,
    };
    tt.store(0xfeed_f00d_1234_5678, 4, entry);
    let found = tt.probe(0xfeed_f00d_1234_5678, 6);
    assert_eq!(
        (found.mv, found.score, found.raw_eval, found.depth),
        (PackedMove(77), score::mating_in(11), -5, 7)
    );
    assert_eq!(tt.probe(0xfeed_f00d_1234_5679, 6).bound, None);
}

#[test]
fn no_move_may_take_the_whole_clock() {
    let overhead = Duration::from_millis(10);
    for (remaining, increment) in [(0, 0), (5, 1000), (30, 10), (1000, 10), (60_000, 0), (u64::MAX, u64::MAX)]
    {
        for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
            let (remaining, increment) = (Duration::from_millis(remaining), Duration::from_millis(increment));
            let limits = Limits {
                clock: Some(Clock { remaining, increment, moves_to_go }),
                overhead,
                ..Limits::default()
            };
            for phase in crate::eval::GamePhase::all() {
                let hard = TimeBudget::new(&limits, phase, false).hard.unwrap();
                assert!(hard <= remaining.saturating_sub(overhead) / 2);
            }
        }
    }
}

#[test]
fn the_picker_gives_every_legal_move_once() {
    let odd = [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "8/8/8/KPp4r/8/8/8/6k1 w - c6",
        "8/8/8/2k5/3Pp3/8/8/4K3 b - d3",
        "1r2k2r/P1P3P1/8/8/8/8/1p4p1/R3K2R w KQk -",
        "r1k4r/8/8/8/8/8/8/qRK4R w HBha -",
    ];
    let odd = odd.iter().map(|fen| lucena::cli::read_fen(fen, fen.contains('H')).unwrap());
    let nearby = odd.flat_map(|start| {
        let later: Vec<_> = start.legal_moves().into_iter().map(|mv| start.after(mv)).collect();
        later.into_iter().chain([start])
    });
    let histories = history::Histories::default();
    for position in nearby.chain(crate::eval::tests::random_positions(9, 6000)) {
        let (board, threats) = (position.board(), &threats::Threats::of(position.board()));
        let mut legal: Vec<u16> =
            position.legal_moves().into_iter().map(|mv| Into::<PackedMove>::into(mv).0).collect();
        let context = || ordering::OrderingContext {
            histories: &histories,
            threats,
            recent: Default::default(),
            killer: PackedMove::NONE,
        };
        let mut picker = move_picker::MovePicker::all(PackedMove(legal.last().copied().unwrap_or_default()));
        let mut lists = move_picker::PickerLists::default();
        let mut picked: Vec<u16> = std::iter::from_fn(|| picker.next(board, context, &mut lists))
            .map(|picked| picked.mv.0)
            .collect();
        picked.sort_unstable();
        legal.sort_unstable();
        assert_eq!(picked, legal, "{}", position.fen());
    }
}

#[test]
fn a_quiet_move_scores_more_if_it_escapes_or_threatens_and_less_if_it_hangs() {
    for (fen, better, worse) in [
        ("7k/8/8/8/1p6/2N5/8/R3K3 w - -", "Nb1", "Rb1"),
        ("6k1/r7/8/8/8/2N5/8/4K3 w - -", "Nb5", "Nb1"),
        ("6k1/r7/8/8/8/2N5/8/4K3 w - -", "Nb1", "Na4"),
        ("6k1/8/8/1P6/8/8/7P/4K3 w - -", "b6", "h3"),
    ] {
        let position = Position::from_fen(fen).unwrap();
        let (board, threats) = (position.board(), threats::Threats::of(position.board()));
        let score = |san| {
            let mv = position.parse_move(san).unwrap();
            quiet_bonuses::QuietBonuses::of(board, &threats)
                .score(board.piece_on(mv.from).unwrap(), mv.into())
        };
        assert!(score(better) > score(worse), "{better} and {worse} in {fen}");
    }
}

#[test]
fn a_move_from_the_hash_table_is_legal_exactly_when_the_rules_say_so() {
    for position in crate::eval::tests::random_positions(11, 300) {
        for mv in (0..2 << 12).map(PackedMove) {
            let board = position.board();
            assert_eq!(
                movegen::is_legal(board, mv),
                board.is_legal(mv.unpack()),
                "{mv:?} in {}",
                position.fen()
            );
        }
    }
}

#[test]
fn the_incremental_placement_key_equals_the_recomputed_one() {
    use zobrist::PlacementKey;
    let mut plain = 0;
    for position in crate::eval::tests::random_positions(10, 400) {
        for mv in position.legal_moves() {
            let (board, next) = (position.board(), position.after(mv));
            if let Some(placement) = PlacementKey::of(board).after(board, Candidate::new(board, mv.into())) {
                assert_eq!(placement, PlacementKey::of(next.board()), "{mv} in {}", position.fen());
                plain += 1;
            }
        }
    }
    assert!(plain > 5000);
}

fn proven_mate(fen: &str, drawn: &[u64]) -> Option<Vec<lucena::Move>> {
    let position = Position::from_fen(fen).unwrap();
    let (mut graph, mut nodes) = (proof_number::ProofGraph::new(position.board(), drawn), 0..100_000);
    graph.search(position.board(), &mut || nodes.next().is_some());
    graph.mate_from(position.board())
}

/// Edward Lasker against Thomas, London 1912: a queen's sacrifice, and a king hunted across the board.
const KING_HUNT: &str = "rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ -";

#[test]
fn the_proof_search_finds_a_king_hunt_and_its_line_ends_in_mate() {
    let (mut game, line) = (game(KING_HUNT, ""), proven_mate(KING_HUNT, &[]).unwrap());
    assert_eq!(game.position().san(line[0]), "Qxh7+");
    assert!(line.len() >= 13, "the shortest mate takes seven moves");
    line.iter().for_each(|&mv| game.play(mv));
    assert!(game.position().is_checkmate());
}

#[test]
fn the_proof_search_does_not_mistake_a_draw_for_a_mate() {
    let after_the_key = game(KING_HUNT, "Qxh7+").position().key();
    assert_eq!(proven_mate(KING_HUNT, &[after_the_key]), None, "a third repetition");
    assert_eq!(proven_mate("7k/5K2/6P1/8/8/8/8/8 w - -", &[]).map(|line| line.len() > 1), Some(true));
    assert_eq!(proven_mate("k7/P7/1K6/8/8/8/8/8 w - -", &[]), None, "only stalemates");
    assert_eq!(proven_mate("7k/8/6K1/8/8/8/8/R7 w - - 99 90", &[]).map(|line| line.len()), Some(1));
    assert_eq!(proven_mate("7k/8/5K2/8/8/8/8/R7 w - - 98 90", &[]), None, "fifty moves");
}

#[test]
fn brute_force_confirms_every_short_mate_of_the_proof_search() {
    let mut confirmed = 0;
    for position in
        crate::eval::tests::random_positions(11, 3000).into_iter().filter(Position::has_legal_move)
    {
        let (mut graph, mut nodes) = (proof_number::ProofGraph::new(position.board(), &[]), 0..300);
        graph.search(position.board(), &mut || nodes.next().is_some());
        if let Some(line) = graph.mate_from(position.board()).filter(|line| line.len() <= 5) {
            assert!(mates_within(&position, line.len()), "{}", position.fen());
            confirmed += 1;
        }
    }
    assert!(confirmed > 20, "{confirmed}");
}

fn mates_within(position: &Position, plies: usize) -> bool {
    position.legal_moves().into_iter().map(|mv| position.after(mv)).any(|next| {
        let loses = |reply| mates_within(&next.after(reply), plies - 2);
        next.is_checkmate()
            || (plies > 1 && next.has_legal_move() && next.legal_moves().into_iter().all(loses))
    })
}

#[test]
fn a_proven_mate_gets_nearer_with_every_move_though_later_searches_are_short() {
    let (mut game, mut searcher) = (game(KING_HUNT, ""), searcher());
    let (board, mut nodes, mut last) = (game.position().board().clone(), 0..100_000, i32::MAX);
    let proofs = &mut searcher.thread_data[0].proofs;
    *proofs = proof_number::ProofGraph::new(&board, &[]);
    proofs.search(&board, &mut || nodes.next().is_some());
    while !game.position().is_checkmate() {
        let report = searcher.search(&game, &to_depth(1));
        let moves = report.score().mate_in().unwrap();
        assert!((1..last).contains(&moves), "{moves} after {last}");
        report.lines[0].pv.iter().take(2).for_each(|&mv| game.play(mv));
        last = moves;
    }
}
