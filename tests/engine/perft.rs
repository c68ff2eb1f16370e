//! `lucena perft`, against published counts.

use std::{env, fs};

use crate::common::{data_path, engine, stderr_of, stdout_of};

fn total(depth: &str, fen: &str, more: &[&str]) -> u64 {
    stdout_of(engine().args(["perft", depth, "--fen", fen]).args(more))
        .lines()
        .last()
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn the_well_known_counts_match() {
    assert_eq!(total("0", lucena::STARTPOS_FEN, &[]), 1);
    assert_eq!(total("5", lucena::STARTPOS_FEN, &[]), 4_865_609);
    assert_eq!(
        total("4", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", &[]),
        4_085_603
    );
    assert_eq!(total("5", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", &[]), 674_624);
    let shuffled = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w KQkq - 2 9";
    assert_eq!(total("4", shuffled, &["--chess960"]), 326_672);
}

#[test]
fn each_move_has_its_own_count() {
    let text = stdout_of(engine().args(["perft", "3"]));
    assert!(text.starts_with("a2a3: 380\na2a4: 420\n") && text.ends_with("h2h4: 420\n8902\n"), "{text}");
}

#[test]
fn an_impossible_position_is_bad_input() {
    assert!(
        stderr_of(engine().args(["perft", "1", "--fen", "8/8/8/8/8/8/8/K7 w"]), 2)
            .contains("Black has no king")
    );
}

/// Checks each position's deepest count within `PERFT_NODES`. Without that setting the run is short: it
/// takes at most about a hundred positions from the file.
fn check_file(name: &str, more: &[&str]) {
    let asked: Option<u64> = env::var("PERFT_NODES").ok().map(|nodes| nodes.parse().unwrap());
    let text = fs::read_to_string(data_path(name)).unwrap();
    let step = if asked.is_some() { 1 } else { (text.lines().count() / 100).max(1) };
    let mut checked = 0;
    for line in text.lines().step_by(step) {
        let mut fields = line.split(';').map(str::trim);
        let fen = fields.next().unwrap();
        let counts = fields.filter_map(|field| field.strip_prefix('D')?.split_once(' '));
        let counts = counts.map(|(depth, nodes)| (nodes.trim().parse::<u64>().unwrap(), depth));
        if let Some((nodes, depth)) = counts.filter(|&(nodes, _)| nodes <= asked.unwrap_or(1_000_000)).max() {
            assert_eq!(total(depth, fen, more), nodes, "{line}");
            checked += 1;
        }
    }
    assert!(checked >= 20, "only {checked} positions were checked");
}

#[test]
#[ignore = "needs the public data files"]
fn the_standard_suite_matches() {
    check_file("perft/perftsuite_standard.epd", &[]);
}

#[test]
#[ignore = "needs the public data files"]
fn the_chess960_suite_matches() {
    check_file("perft/chess960.epd", &["--chess960"]);
}

#[test]
#[ignore = "needs the public data files"]
fn the_en_passant_suite_matches() {
    check_file("perft/ferdy_perft_enpassant_1.epd", &[]);
}
