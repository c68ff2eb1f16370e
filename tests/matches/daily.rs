//! An engine author's daily loop: verdicts for scripts, stderr in a file, pinned cores and books.

use crate::{Folder, assert_has, common};

const MOCKS: &str = "match --engine 'cmd=./uci name=a' --engine 'cmd=./uci name=b'";
/// After any of these the mocks can move their knights.
const LINES: &str = "e4 e5 d3 d6\nd4 d5 c3 c6\nc4 c5 b3 b6\na4 a5 h3 h6\n";

fn with_books() -> Folder {
    let folder = Folder::with_mock();
    folder.write("book.txt", LINES);
    common::engine()
        .current_dir(folder.path(""))
        .args(["book", "export", "book.txt", "--out", "book.bin"])
        .assert()
        .success();
    folder
}

/// The moves of each game that are commented `book`.
fn book_moves(folder: &Folder) -> Vec<String> {
    let of_game = |game: &lucena::pgn::PgnGame| {
        let played = game.game.positions().iter().zip(game.game.moves()).enumerate();
        let from_book = played.filter(|(ply, _)| game.comment(*ply) == "book");
        from_book.map(|(_, (position, &mv))| position.san(mv)).collect::<Vec<_>>().join(" ")
    };
    folder.games(&["g"]).iter().map(of_game).collect()
}

#[test]
fn expect_makes_the_sprts_verdict_the_exit_status() {
    let folder = Folder::new();
    let words = "match --engine greedy --engine random --seed 1 --sprt 0,100";
    folder.stdout(&format!("{words} --expect h1 --pgn g"));
    folder.stdout("report g --expect H1");
    assert_has(&folder.stderr("report g --expect h0", 1), "the SPRT accepted H1, not H0");
    assert_has(&folder.stderr(&format!("{words} --expect h1 --games 2"), 1), "the SPRT has not ended");
    let reversed = "match --engine random --engine greedy --seed 1 --sprt 0,100 --expect h1";
    assert_has(&folder.stderr(reversed, 1), "the SPRT accepted H0, not H1");
    assert_has(
        &folder.stderr(&format!("{} --expect h1 --games 2", crate::QUICK), 2),
        "--expect needs --sprt",
    );
}

#[test]
fn stderr_is_added_to_a_file_that_players_may_share_and_no_other_output() {
    let folder = Folder::with_mock();
    folder.write("errors", "earlier\n");
    let words = format!("{MOCKS} --each 'arg=noisy stderr=errors' --games 2 --openings none");
    folder.stdout(&words);
    let steps: String = (0..8).map(|ply| format!("step {ply}\n")).collect();
    assert_eq!(folder.read("errors"), format!("earlier\n{steps}{steps}"));
    assert_has(&folder.stderr(&format!("{words} --log ./errors"), 2), "this is also stderr=");
    folder.stdout(&format!("{words} --pgn g"));
    assert_has(&folder.stderr(&words.replace("=errors", "=g"), 2), "g holds something else");
    folder.stderr("match --engine 'cmd=./uci arg=die stderr=crash' --engine random --games 1", 1);
    assert_eq!(folder.read("crash"), "out of cheese\n");
}

#[test]
#[cfg(target_os = "linux")]
fn affinity_pins_both_programs_of_a_game_to_a_core_of_their_own() {
    let folder = Folder::with_mock();
    folder.write_program(
        "pinned",
        "#!/bin/sh\ngrep Cpus_allowed_list /proc/$$/status | cut -f2 >> cores\nexec ./uci slow\n",
    );
    let games = std::thread::available_parallelism().unwrap().get().min(2);
    let words = "match --engine cmd=./pinned --engine cmd=./pinned --games 2 --openings none --affinity";
    folder.stdout(&format!("{words} --concurrency {games}"));
    let cores = folder.read("cores");
    // The first two starts only make sure that the programs run.
    let mut cores: Vec<usize> = cores.lines().skip(2).map(|core| core.parse().unwrap()).collect();
    cores.sort();
    assert!(
        !cores.is_empty() && cores.chunk_by(|a, b| a == b).all(|sharing| sharing.len() == 2),
        "{cores:?}"
    );
    assert_has(&folder.stderr(&format!("{words} {} --concurrency 2", cores[0]), 2), "2 cores are needed");
    assert_has(&folder.stderr(&format!("{words} 4095"), 2), "no core 4095");
}

#[test]
fn any_engine_plays_from_a_text_or_polyglot_book_and_a_pair_shares_its_line() {
    for book in ["book.txt", "book.bin"] {
        let folder = with_books();
        folder.stdout(&format!("{MOCKS} --each book={book} --games 40 --seed 1 --pgn g"));
        let mut lines = book_moves(&folder);
        assert!(lines.chunks(2).all(|pair| pair[0] == pair[1]), "{lines:?}");
        lines.sort();
        lines.dedup();
        assert_eq!(lines, ["a4 a5 h3 h6", "c4 c5 b3 b6", "d4 d5 c3 c6", "e4 e5 d3 d6"]);
    }
}

#[test]
fn a_book_is_its_players_alone_and_ends_at_its_depth() {
    let folder = Folder::with_mock();
    folder.write("book.txt", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6");
    folder
        .stdout("match --engine 'cmd=./uci book=book.txt bookdepth=2' --engine cmd=./uci --games 2 --pgn g");
    assert_eq!(book_moves(&folder), ["Nf3 Ng1", "Nf6 Ng8"]);
    let words =
        "match --engine 'lucena depth=1 book=book.txt bookdepth=1' --engine random --games 1 --max-moves 3";
    folder.stdout(&format!("{words} --pgn g --force"));
    assert_eq!(book_moves(&folder), ["Nf3"]);
    assert_has(&folder.stderr(&format!("{MOCKS} --each book=bok.txt --games 2"), 2), "bok.txt: cannot read");
    assert_has(
        &folder.stderr(&format!("{MOCKS} --each book=book.txt --games 2 --pgn book.txt"), 2),
        "this is also",
    );
}

#[test]
fn a_polyglot_book_gives_the_openings() {
    let folder = with_books();
    folder.stdout(&format!("{MOCKS} --openings book.bin --games 8 --pgn g"));
    let mut lines = book_moves(&folder);
    lines.dedup();
    lines.sort();
    assert_eq!(lines, ["a4 a5 h3 h6", "c4 c5 b3 b6", "d4 d5 c3 c6", "e4 e5 d3 d6"]);
}
