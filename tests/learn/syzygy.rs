//! Syzygy tablebases, in the library and in the engine.

use std::fs;
use std::path::Path;
use std::process::Command;

use lucena::endgame::{BishopAndKnight, Syzygy, Verdict, probe};
use lucena::{Board, Color, Piece, Position};
use rand::prelude::*;

use crate::common::{data_path, driver, engine, project_path, stdout_of};
use crate::tables::positions;

fn board(fen: &str) -> Board {
    Position::from_fen(fen).unwrap().board().clone()
}

/// Positions with python-chess's WDL and DTZ.
fn oracle(positions_each: usize) -> Vec<(Board, i32, i32)> {
    let mut python = Command::new("python3");
    python
        .arg(project_path("tests/learn/syzygy.py"))
        .arg(data_path("syzygy"))
        .arg(positions_each.to_string());
    let output = python.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let row = |line: &str| {
        let fields: Vec<_> = line.split(';').collect();
        (board(fields[0]), fields[1].parse().unwrap(), fields[2].parse().unwrap())
    };
    String::from_utf8(output.stdout).unwrap().lines().map(row).collect()
}

#[test]
#[ignore = "needs python-chess and the public data"]
fn syzygy_results_and_distances_agree_with_python_chess() {
    let (syzygy, expected) = (Syzygy::open(data_path("syzygy")), oracle(200));
    assert_eq!((expected.len(), syzygy.file_counts(), syzygy.max_pieces()), (35 * 200, (35, 35), 4));
    for (board, wdl, dtz) in expected {
        assert_eq!(
            (syzygy.wdl(&board).map(|wdl| wdl as i32), syzygy.dtz(&board)),
            (Some(wdl), Some(dtz)),
            "{board}"
        );
    }
    assert_eq!(syzygy.wdl(&board("4k3/8/8/8/8/8/8/4K2R w K -")), None, "the files know no castling");
    assert_eq!(syzygy.take_warnings(), [""; 0]);
}

#[test]
#[ignore = "needs the public data"]
fn syzygy_agrees_with_our_own_solution_of_king_and_pawn() {
    let syzygy = Syzygy::open(data_path("syzygy"));
    for board in Color::ALL.into_iter().flat_map(|turn| positions(Piece::Pawn, turn).step_by(7)) {
        let expected = probe(&board).unwrap().cmp(&Verdict::Draw) as i32;
        assert_eq!(syzygy.wdl(&board).unwrap().sign(true), expected, "{board}");
    }
}

#[test]
#[ignore = "needs python-chess and the public data"]
fn damaged_syzygy_files_are_named_and_never_crash_a_probe() {
    let (boards, mut rng) = (oracle(20), StdRng::seed_from_u64(1));
    for round in 0..30 {
        let folder = tempfile::tempdir().unwrap();
        for entry in fs::read_dir(data_path("syzygy")).unwrap().map(Result::unwrap) {
            let mut bytes = fs::read(entry.path()).unwrap();
            // Most damage that could mislead a reader is in the header.
            let reach = bytes.len().min([40, 400, 4000, usize::MAX][round % 4]);
            for _ in 0..rng.random_range(0..=reach / 20) {
                bytes[rng.random_range(0..reach)] = rng.random();
            }
            if rng.random_ratio(1, 30) {
                bytes.truncate(rng.random_range(0..reach));
            }
            fs::write(folder.path().join(entry.file_name()), bytes).unwrap();
        }
        let syzygy = Syzygy::open(folder.path());
        let unanswered = boards.iter().filter(|(board, ..)| syzygy.dtz(board).is_none()).count();
        let warnings = syzygy.take_warnings();
        assert!(unanswered > 0 && warnings.iter().all(|warning| warning.contains(".rtb")), "{warnings:?}");
        assert!(!warnings.is_empty());
    }
}

/// A folder with every table, of which one has been changed.
fn tables_with(name: &str, change: impl FnOnce(&mut Vec<u8>)) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(data_path("syzygy")).unwrap().map(Result::unwrap) {
        fs::write(folder.path().join(entry.file_name()), fs::read(entry.path()).unwrap()).unwrap();
    }
    let mut bytes = fs::read(folder.path().join(name)).unwrap();
    change(&mut bytes);
    fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

/// Pads a table until it is too large to be kept in memory, as one of five pieces is.
fn enlarge(bytes: &mut Vec<u8>) {
    let checksum = bytes.split_off(bytes.len() - 16);
    bytes.resize(bytes.len() + (1 << 20), 0);
    bytes.extend(checksum);
}

/// Random positions of a rook against a pawn.
fn rook_against_pawn() -> Vec<Board> {
    let mut rng = StdRng::seed_from_u64(1);
    let mut random = || {
        let mut squares = *b"KRkp111111111111111111111111111111111111111111111111111111111111";
        squares.shuffle(&mut rng);
        let ranks: Vec<_> = squares.chunks(8).map(String::from_utf8_lossy).collect();
        let placement =
            (2..=8).rev().fold(ranks.join("/"), |it, n| it.replace(&"1".repeat(n), &n.to_string()));
        Position::from_fen(&format!("{placement} {} - -", if rng.random() { "w" } else { "b" }))
    };
    (0..5_000).filter_map(|_| Some(random().ok()?.board().clone())).collect()
}

#[test]
#[ignore = "needs the public data"]
fn no_answer_rests_on_a_table_with_zeros_in_it() {
    let (sound, boards) = (Syzygy::open(data_path("syzygy")), rook_against_pawn());
    for name in ["KRvKP.rtbw", "KRvKP.rtbz"] {
        // In hundredths of the file: the first ones hold the header and the indexes.
        for (from, to) in [(50, 100), (99, 100), (40, 60), (70, 71), (3, 4), (8, 9), (12, 13), (15, 16)] {
            for is_large in [false, true] {
                let folder = tables_with(name, |bytes| {
                    let length = bytes.len();
                    bytes[length * from / 100..length * to / 100].fill(0);
                    if is_large {
                        enlarge(bytes);
                    }
                });
                let (syzygy, case) = (Syzygy::open(folder.path()), format!("{name} {from} {is_large}"));
                for board in &boards {
                    let (wdl, dtz) = (syzygy.wdl(board), syzygy.dtz(board));
                    assert!(
                        wdl == sound.wdl(board) || (wdl.is_none() && name.ends_with('w')),
                        "{case}: {board}"
                    );
                    assert!(dtz == sound.dtz(board) || dtz.is_none(), "{case}: {board}");
                }
                let warnings = syzygy.take_warnings();
                assert!(warnings.len() == 1 && warnings[0].contains(name), "{case}: {warnings:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn a_table_that_is_cut_short_while_in_use_gives_the_right_answer_or_none() {
    let (sound, boards) = (Syzygy::open(data_path("syzygy")), rook_against_pawn());
    for is_large in [false, true] {
        let folder = tables_with("KRvKP.rtbw", if is_large { enlarge } else { |_: &mut Vec<u8>| {} });
        let syzygy = Syzygy::open(folder.path());
        assert!(boards.iter().all(|board| syzygy.wdl(board) == sound.wdl(board)));
        let file = fs::File::options().write(true).open(folder.path().join("KRvKP.rtbw")).unwrap();
        file.set_len(50_000).unwrap();
        assert!(boards.iter().all(|board| [None, sound.wdl(board)].contains(&syzygy.wdl(board))));
        assert_eq!(syzygy.take_warnings().len(), usize::from(is_large));
    }
}

#[test]
#[ignore = "needs the public data"]
fn a_match_adjudicates_nothing_by_a_half_downloaded_table() {
    let folder = tables_with("KRvKP.rtbw", |bytes| bytes[90_000..].fill(0));
    fs::write(folder.path().join("book.epd"), "8/8/8/8/8/2k5/1p6/3K3R w - -").unwrap();
    let words =
        "match --engine random --engine random --seed 1 --games 1 --openings book.epd --pgn g --syzygy .";
    let run = driver().current_dir(folder.path()).args(words.split(' ')).assert().success();
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("KRvKP.rtbw: the file is damaged"));
    assert!(fs::read_to_string(folder.path().join("g")).unwrap().contains("\n1. "));
}

#[test]
fn a_folder_or_file_that_is_not_syzygy_gets_one_warning() {
    let folder = tempfile::tempdir().unwrap();
    let warning_of = |syzygy: &Syzygy| <[String; 1]>::try_from(syzygy.take_warnings()).unwrap()[0].clone();
    assert!(warning_of(&Syzygy::open(folder.path().join("absent"))).contains("absent: cannot read"));
    assert!(warning_of(&Syzygy::open(folder.path())).contains("no Syzygy files"));
    fs::write(folder.path().join("KRvK.rtbz"), "").unwrap();
    assert!(warning_of(&Syzygy::open(folder.path())).contains("no use without WDL files"));
    for contents in ["", "<html>Not found</html>"] {
        fs::write(folder.path().join("KRvK.rtbw"), contents).unwrap();
        let (syzygy, board) = (Syzygy::open(folder.path()), board("4k3/8/8/8/8/8/8/4K2R w - -"));
        assert_eq!([syzygy.wdl(&board), syzygy.wdl(&board)], [None, None]);
        assert!(warning_of(&syzygy).contains("KRvK.rtbw: "));
    }
}

/// The engine's output for these commands, each run to completion.
fn engine_output(folder: &Path, commands: &[&str]) -> String {
    stdout_of(engine().arg(format!("setoption name SyzygyPath value {}", folder.display())).args(commands))
}

fn last_info(text: &str) -> &str {
    text.lines().rfind(|line| line.starts_with("info depth")).unwrap()
}

#[test]
#[ignore = "needs the public data"]
fn the_engine_probes_syzygy_in_the_search_and_keeps_to_the_probe_limit() {
    let commands = ["position fen 8/8/8/3k4/8/2r5/1Q4r1/K1R5 w - - 0 1", "go depth 6"];
    let text = engine_output(&data_path("syzygy"), &commands);
    assert!(text.contains("found 35 WDL and 35 DTZ") && !last_info(&text).contains(" tbhits 0 "), "{text}");
    let limited = engine_output(
        &data_path("syzygy"),
        &["setoption name SyzygyProbeLimit value 0", commands[0], commands[1]],
    );
    assert!(last_info(&limited).contains(" tbhits 0 "), "{limited}");
}

#[test]
#[ignore = "needs the public data"]
fn at_the_root_syzygy_gives_the_score_and_respects_the_fifty_move_rule() {
    let score = |options: &str, fen: &str| {
        let text =
            engine_output(&data_path("syzygy"), &[options, &format!("position fen {fen}"), "go depth 2"]);
        last_info(&text).split_once(" score ").unwrap().1.split_once(" nodes").unwrap().0.to_owned()
    };
    let (wdl, no_rule) =
        ("setoption name UCI_ShowWDL value true", "setoption name Syzygy50MoveRule value false");
    assert_eq!(score(wdl, "8/8/8/4k3/8/8/8/2B1KB2 w - - 0 1"), "cp 25000 wdl 1000 0 0");
    assert_eq!(score(wdl, "8/8/8/4k3/8/8/8/2B1KB2 b - - 0 1"), "cp -25000 wdl 0 0 1000");
    assert_eq!(score(wdl, "8/8/8/4k3/8/8/8/2B1KB2 w - - 90 90"), "cp 0 wdl 0 1000 0");
    assert_eq!(score(no_rule, "8/8/8/4k3/8/8/8/2B1KB2 w - - 90 90"), "cp 25000");
    assert_eq!(score(wdl, "8/8/3kb3/8/8/8/8/R3K3 w - - 0 1"), "cp 0 wdl 0 1000 0");
}

#[test]
#[ignore = "needs the public data"]
fn with_syzygy_one_ply_is_enough_to_win_the_hard_endings() {
    for fen in ["8/8/8/4k3/8/8/8/2B1KB2 w", "8/8/2rk4/8/8/8/8/Q3K3 w"] {
        let mut command = engine();
        command.args(["--depth", "1", "--syzygy"]).arg(data_path("syzygy"));
        let screen = stdout_of(command.write_stdin(format!("end\nno\n{fen}\nc\nc\n")));
        assert!(screen.ends_with("Game over: 1-0 (checkmate)\n"), "{fen}: {:?}", screen.lines().last());
    }
}

const TWO_BISHOPS: &str = "8/8/8/4k3/8/8/8/2B1KB2";
const QUEEN_AND_ROOK: &str = "8/8/2rk4/8/8/8/8/Q3K3";

fn best_move(text: &str) -> &str {
    text.split_once("\nbestmove ").unwrap().1.split_whitespace().next().unwrap()
}

/// The engine plays both sides at depth 1, until there is no legal move or `plies` have been played.
fn play_out(fen: &str, fifty_move_rule: bool, plies: usize) -> Position {
    let option = format!("setoption name Syzygy50MoveRule value {fifty_move_rule}");
    let (mut position, mut command) = (Position::from_fen(fen).unwrap(), format!("position fen {fen} moves"));
    for _ in 0..plies {
        if !position.has_legal_move() {
            break;
        }
        let text = engine_output(&data_path("syzygy"), &[&option, &command, "go depth 1"]);
        position.play(position.parse_move(best_move(&text)).unwrap());
        command = format!("{command} {}", best_move(&text));
    }
    position
}

#[test]
#[ignore = "needs the public data"]
fn syzygy_wins_at_a_high_fifty_move_count_though_the_dtz_is_a_ply_short() {
    // The mate takes 33 plies, and the file says 32. From 67 it comes on the hundredth ply.
    for clock in [66, 67] {
        let end = play_out(&format!("{TWO_BISHOPS} w - - {clock} 90"), true, 100 - clock);
        assert!(end.is_checkmate(), "from {clock}: {}", end.board());
    }
    let position = format!("position fen {TWO_BISHOPS} w - - 66 90");
    let text = engine_output(&data_path("syzygy"), &[&position, "go depth 1 searchmoves f1d3 c1a3 e1e2"]);
    assert_eq!(best_move(&text), "e1e2");
}

#[test]
#[ignore = "needs the public data"]
fn a_syzygy_win_that_comes_too_late_is_pressed_and_held_and_is_won_without_the_rule() {
    let output =
        |fen: &str| engine_output(&data_path("syzygy"), &[&format!("position fen {fen}"), "go depth 1"]);
    let pressing = output(&format!("{QUEEN_AND_ROOK} w - - 90 90"));
    assert!(["e1d2", "e1e2", "e1f2"].contains(&best_move(&pressing)), "{pressing}");
    let holding = output(&format!("{TWO_BISHOPS} b - - 68 90"));
    assert!(["e5d4", "e5d5", "e5e4", "e5f5"].contains(&best_move(&holding)), "{holding}");
    assert!(last_info(&holding).contains(" cp 0 "), "{holding}");
    // The draw may go unclaimed, so the hundredth ply does not give the queen away.
    let position = format!("position fen {QUEEN_AND_ROOK} w - - 99 90");
    for (go, sound) in
        [("go depth 1 searchmoves a1a6 a1a8", "a1a8"), ("go depth 1 searchmoves a1c3 a1a2", "a1a2")]
    {
        assert_eq!(best_move(&engine_output(&data_path("syzygy"), &[&position, go])), sound);
    }
    assert!(play_out(&format!("{TWO_BISHOPS} w - - 90 90"), false, 33).is_checkmate());
}

#[test]
#[ignore = "needs the public data"]
fn with_syzygy_the_winner_avoids_a_third_repetition_and_the_loser_takes_it() {
    let output = |moves: &str, go: &str| {
        let position = format!("position fen {QUEEN_AND_ROOK} w - - 0 1 moves e1e2 d6d7 e2e1 d7d6 {moves}");
        engine_output(&data_path("syzygy"), &[&position, go])
    };
    // After one repetition only the shortest wins are played.
    assert_eq!(best_move(&output("", "go depth 1 searchmoves a1a8 a1d4 a1f6 e1f2")), "e1f2");
    // The first move would allow the third repetition, and the second would make it.
    for (moves, mv) in [("e1e2 d6d7", "e2e1"), ("e1e2 d6d7 e2e1 d7d6", "e1e2")] {
        let (free, forced) =
            (output(moves, "go depth 1"), output(moves, &format!("go depth 1 searchmoves {mv}")));
        assert!(best_move(&free) != mv && last_info(&free).contains(" cp 25000 "), "{free}");
        assert!(last_info(&forced).contains(" cp 0 "), "{forced}");
    }
    assert_eq!(best_move(&output("e1e2 d6d7 e2e1", "go depth 1")), "d7d6");
}

#[test]
#[ignore = "needs the public data"]
fn with_syzygy_wdl_files_alone_the_engine_keeps_the_win_and_probes_below_the_root() {
    let wdl_only = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(data_path("syzygy")).unwrap().map(Result::unwrap) {
        if entry.path().extension().is_some_and(|extension| extension == "rtbw") {
            fs::copy(entry.path(), wdl_only.path().join(entry.file_name())).unwrap();
        }
    }
    // Of the twelve moves, only the check wins.
    let commands = ["position fen 8/8/8/8/8/2k5/1p6/3K3R w - - 0 1", "go depth 5"];
    for (folder, probes_below) in [(wdl_only.path(), true), (&data_path("syzygy"), false)] {
        let text = engine_output(folder, &commands);
        assert!(best_move(&text) == "h1h3" && text.contains(" cp 25000 "), "{text}");
        assert_eq!(!last_info(&text).contains(" tbhits 12 "), probes_below, "{text}");
    }
}

#[test]
fn the_engine_names_a_damaged_syzygy_file_and_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KQvKR.rtbw"), [0x71, 0xe8, 0x23, 0x5d].repeat(20)).unwrap();
    let text = engine_output(folder.path(), &["position fen 8/8/2rk4/8/8/8/8/Q3K3 w - - 0 1", "go depth 4"]);
    assert!(text.contains("KQvKR.rtbw: the file is damaged") && text.contains("\nbestmove "), "{text}");
}

#[test]
#[ignore = "needs python-chess and the public data"]
fn our_solution_of_bishop_and_knight_agrees_with_syzygy() {
    let mut compared = 0;
    for (board, _, dtz) in oracle(100) {
        // With nothing to take, the next zeroing move is the mate. The file may round it a ply down.
        let plies = match BishopAndKnight::solved().probe(&board) {
            None => continue,
            Some(Verdict::Draw) => 0,
            Some(Verdict::Win(plies)) => i32::from(plies),
            Some(Verdict::Loss(plies)) => -i32::from(plies.max(1)),
        };
        assert!(plies == dtz || (dtz != 0 && plies == dtz + dtz.signum()), "{board}: {plies}, {dtz}");
        compared += 1;
    }
    assert_eq!(compared, 100);
}
