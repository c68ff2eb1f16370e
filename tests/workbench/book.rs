//! Text books: probe, check and add, and what the default one holds.

use crate::common::{stderr_of, stdout_of};
use crate::{Workdir, assert_has};

const DEFAULT: &str = include_str!("../../book/default.txt");
const BOOK: &str = "\
# A name may come before the last colon.
Queen's Gambit Declined: 1. d4 d5 2. c4 e6 3. Nc3 Nf6 @3
d2d4 g8f6 c2c4 e7e6
Scholar's Mate, refuted: 1. e4 e5 2. Qh5? Nc6 3. Bc4 g6
";

fn with_book(book: impl AsRef<[u8]>) -> Workdir {
    Workdir::new().with("b.txt", book)
}

#[test]
fn weights_of_shared_moves_add_up() {
    let dir = with_book(BOOK);
    assert_eq!(dir.probe("b.txt", ""), "d2d4:4 e2e4:1");
    assert_eq!(dir.probe("b.txt", "d4"), "d7d5:3 g8f6:1");
    assert_has(&dir.run("book probe --book b.txt d4"), &["75.0%", "Queen's Gambit Declined"]);
    assert_eq!(dir.probe("b.txt", "a3"), "");
}

#[test]
fn a_transposition_is_found_even_after_a_double_pawn_push() {
    let dir = with_book(BOOK);
    assert_eq!(dir.probe("b.txt", "1. c4 e6 2. d4 d5"), "b1c3:3");
    assert_eq!(
        dir.probe("b.txt", "--fen 'rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq d3'"),
        "d7d5:3 g8f6:1"
    );
}

#[test]
fn a_move_with_a_question_mark_is_answered_but_never_played() {
    let dir = with_book(format!("{BOOK}e4 e5 Qh5 @9\ne4 e5 f4!? d5?!\n"));
    assert_eq!(dir.probe("b.txt", "e4 e5"), "f2f4:1");
    assert_eq!(dir.probe("b.txt", "e4 e5 Qh5"), "b8c6:1");
    assert_eq!(dir.probe("b.txt", "e4 e5 f4"), "");
    assert_has(&dir.run("book check b.txt"), &["line 5: 2. Qh5 is never played, because line 4"]);
}

#[test]
fn a_numeric_glyph_marks_a_move_as_its_sign_does() {
    let dir = with_book("e4 $2 e5\nd4 {dubious} $14 $6\nc4 $4\nNf3 $1 $22\ng3 $5");
    assert_eq!([dir.probe("b.txt", ""), dir.probe("b.txt", "e4")], ["g1f3:1 g2g3:1", "e7e5:1"]);
}

#[test]
fn a_weight_can_be_for_one_side() {
    let dir = with_book("e4 c5 @7 black\nd4\n");
    assert_eq!((dir.probe("b.txt", ""), dir.probe("b.txt", "e4")), ("d2d4:1".into(), "c7c5:7".into()));
}

#[test]
fn lines_are_read_as_people_write_them() {
    for line in [
        "A: B: 1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0 @2",
        "\tA: B :1 e4 1... e5 2 ♘f3! 2…Nc6 Bc4 {plan: d3} Bc5 $14 O–O@2 # why: safety",
        "A:\u{a0}B: E2-E4, E7-E5, G1-F3, B8-C6, F1-C4, F8-C5, E1-G1 1-0 @ 2",
    ] {
        let rows = with_book(line).json("book probe --book b.txt e4 e5 Nf3 Nc6 Bc4 Bc5");
        assert_eq!(
            (&rows[0]["move"], &rows[0]["weight"], &rows[0]["name"]),
            (&"e1g1".into(), &2.into(), &"A: B".into())
        );
    }
    assert_eq!(with_book("Trap #2: f3 e5 g4 Qh4# @5 # quick").probe("b.txt", "f3 e5 g4"), "d8h4:5");
}

#[test]
fn a_line_may_start_from_any_position() {
    let dir = with_book("Opposition: [8/8/8/4k3/8/8/4K3/7R w - -] 1. Ke3 Kd5");
    assert_eq!(dir.probe("b.txt", "--fen '8/8/8/4k3/8/8/4K3/7R w - -'"), "e2e3:1");
}

#[test]
fn an_invalid_line_is_reported_with_its_cause() {
    for (line, cause) in [
        ("1. e4 e5 2. Ke3", "illegal move 2. Ke3"),
        ("1. e4 e5 @-1", "bad weight"),
        ("1. e4 @2 e5", "bad weight"),
        ("1. e4 @1.5", "bad weight"),
        ("Only a name:", "no moves"),
        (&format!("{}: e4", "é".repeat(256)), "255 characters"),
        ("1. e4 e5 (1... c5)", "variation"),
        ("[Event \"x\"]", "book build"),
    ] {
        assert_has(
            &with_book(format!("# fine\nd4\n{line}")).error("book probe --book b.txt"),
            &["b.txt: line 3", cause],
        );
    }
}

#[test]
fn an_empty_book_gets_a_warning() {
    let dir = with_book("# nothing yet\n").with("b.bin", "");
    for name in ["b.txt", "b.bin"] {
        let warning = stderr_of(&mut dir.lucena(&format!("book probe --book {name}")), 0);
        assert_has(&warning, &[name, "the book is empty"]);
    }
}

#[test]
fn check_names_every_illegal_line_and_every_duplicate() {
    assert_has(&with_book("e5\nd4\nd4 d4\n").error("book check b.txt"), &["line 1", "line 3"]);
    assert_has(
        &with_book("e4 e5\nd4\nOpen: e2e4 e7e5 @2\n").run("book check b.txt"),
        &["line 3: duplicate of line 1"],
    );
}

#[test]
fn add_keeps_every_byte_that_was_there() {
    let old = "\u{feff}# mine\r\n\r\ne4   e5 # why";
    let dir = with_book(old);
    dir.run("book add b.txt 'Dutch: 1. d4 f5 @9'");
    dir.run("book add b.txt Dutch: d2d4 f7f5 @9");
    assert_has(&dir.error("book add b.txt '1. d5'"), &["illegal move 1. d5"]);
    assert_eq!(dir.read("b.txt"), format!("{old}\r\nDutch: 1. d4 f5 @9\r\n"));
}

#[test]
fn add_continues_a_book_in_its_own_encoding_and_compression() {
    let forms: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r").into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| zstd::encode_all(text.as_bytes(), 0).unwrap(),
        |text| {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
            std::io::Write::write_all(&mut encoder, text.as_bytes()).and_then(|()| encoder.finish()).unwrap()
        },
    ];
    for stored in forms {
        let dir = with_book(stored("Réti: Nf3\n"));
        dir.run("book add b.txt Grünfeld: d4");
        assert_eq!(
            std::fs::read(dir.path("b.txt")).unwrap(),
            ["Réti: Nf3\n", "Grünfeld: d4\n"].map(stored).concat()
        );
        assert_has(&dir.run("book probe --book b.txt"), &["  Réti\n", "  Grünfeld\n"]);
    }
}

#[test]
fn adds_at_the_same_time_all_take_effect() {
    let dir = &Workdir::new();
    std::thread::scope(|scope| {
        for file in 'a'..='h' {
            scope.spawn(move || dir.run(&format!("book add b.txt {file}3")));
        }
    });
    assert_eq!((dir.read("b.txt").lines().count(), dir.probe("b.txt", "").split(' ').count()), (9, 8));
}

#[test]
fn a_new_book_overrides_the_default_one_where_it_has_a_move_to_play() {
    let dir = Workdir::new();
    let line = "Mine: 1. d4 b5 2. a4 b4 @black";
    assert_eq!(stderr_of(&mut dir.lucena(&format!("book add b.txt '{line}'")), 0), "");
    assert_eq!(dir.read("b.txt"), format!("base: default\n{line}\n"));
    dir.run("book add b.txt e4 c5? @black");
    dir.run("book export b.txt --out b.bin");
    for book in ["b.txt", "b.bin"] {
        assert_eq!(dir.probe(book, "d4"), "b7b5:1");
        assert_eq!(dir.probe(book, ""), dir.probe("default", ""));
        assert_eq!(dir.probe(book, "d4 d5 c4"), dir.probe("default", "d4 d5 c4"));
        assert!(dir.probe(book, "e4").contains("e7e5") && !dir.probe(book, "e4").contains("c7c5"));
    }
    assert_has(&dir.run("book probe --book b.txt d4 b5 a4"), &["Mine"]);
    assert_has(&dir.run("book probe --book b.txt d4 d5 c4"), &["Slav"]);
    assert_eq!(dir.run("book check b.txt"), "b.txt: ok, 2 moves to play\n");
}

#[test]
fn a_book_with_no_line_yet_gets_its_base_as_a_new_one_does() {
    for old in ["", "\n", "# mine", "\u{feff}", "# mine\r\n \r\n", "# mine\nbase: default\n"] {
        let dir = with_book(old);
        let report = dir.run("book add b.txt d4 b5 @black");
        let text = dir.read("b.txt");
        assert!(text.starts_with(old) && text.matches("base: default").count() == 1, "{text:?}");
        assert_has(&report, &[&format!("added as line {}\n", text.lines().count())]);
        assert_eq!(
            [dir.probe("b.txt", "d4"), dir.probe("b.txt", "e4")],
            ["b7b5:1", &dir.probe("default", "e4")]
        );
    }
}

fn load_warnings(book: &str) -> String {
    stderr_of(&mut with_book(book).lucena("book probe --book b.txt"), 0)
}

#[test]
fn loading_says_why_a_line_typed_into_the_default_book_is_not_played() {
    let last = DEFAULT.lines().count() + 1;
    for (line, cause) in [
        ("Mine: 1. e4 a6 @100000", "1... a6 is never played, because lines "),
        ("1. d4 b5 @black", "1... b5 is seldom played, with a weight of 1 in "),
        ("Open Game: 1. e4 e5 2. a3 @2 white", "2. a3 is seldom played"),
        ("1. d4 @black", "the line is never played, because it is for Black alone"),
    ] {
        for (number, book) in [(last, format!("{DEFAULT}{line}")), (1, format!("{line}\n{DEFAULT}"))] {
            let (warnings, warning) = (load_warnings(&book), format!("b.txt: line {number}: {cause}"));
            assert!(warnings.contains(&warning) && warnings.lines().count() == 1, "{warnings}");
            assert_has(&with_book(book).run("book check b.txt"), &[&warning]);
        }
    }
}

#[test]
fn the_engine_warns_of_an_unplayed_line_at_its_start_and_on_reload() {
    let dir = with_book(format!("{DEFAULT}1. d4 b5 @black\n"));
    for input in ["\n\n\n\nreload\nquit\n", "uci\nreload\nquit\n"] {
        let output = dir.lucena("--book b.txt --depth 1").write_stdin(input).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(said.matches("1... b5 is seldom played").count(), 2, "{said}");
    }
}

#[test]
fn the_weight_that_a_warning_suggests_gets_the_line_played() {
    let warning = load_warnings(&format!("{DEFAULT}1. d4 b5 @black"));
    let weight = warning.split("end the line with ").nth(1).unwrap().split(',').next().unwrap();
    let book = format!("{DEFAULT}1. d4 b5 {weight}");
    assert_eq!(load_warnings(&book), "");
    let dir = with_book(book);
    assert!(dir.probe("b.txt", "d4").starts_with("b7b5"));
    assert_eq!(dir.probe("b.txt", ""), dir.probe("default", ""));
}

#[test]
fn a_book_that_plays_what_was_typed_loads_in_silence() {
    for book in [
        DEFAULT,
        &DEFAULT.replace('\n', "\r\n"),
        &DEFAULT.replace("Defense", "Defence").replace("@2\n", "\n"),
        &format!("{DEFAULT}1. e4 c5?\nMine: 1. d4 b5 @1000 black\nOdd: 1. d4 h5 @0"),
        "base: default\n1. e4 a6 @black\n1. e4 c5? @black",
        "e4 @60\nd4 @38\nf4 @2",
    ] {
        assert_eq!(load_warnings(book), "");
    }
}

#[test]
fn loading_warns_of_only_the_last_few_lines() {
    let rare: String = ('a'..='h').map(|file| format!("{file}3\n")).collect();
    let warnings = load_warnings(&format!("e4 @1000\n{rare}"));
    assert_has(&warnings, &["line 9: 1. h3 is seldom played", "book check"]);
    assert!(!warnings.contains("1. a3"), "{warnings}");
}

#[test]
fn no_text_of_a_book_sends_a_control_character_to_the_terminal() {
    for line in [
        "Red\x1b[31m\u{9b}2J\x07: e4 e5 # \x1bc",
        "e4 e\x1b5",
        "e4 @\x1bc",
        "base: \x1bc",
        "[4k3/8/8/8/8/8/8/4K3 \x1bc - -] Ke2",
        "[4k3/8/8/8/8/8/8/4K\x1b w - -] Ke2",
    ] {
        let dir = with_book(line).with("new.txt", "");
        for (arguments, input) in [
            ("book probe --book b.txt", ""),
            ("book probe --book b.txt --json", ""),
            ("book check b.txt", ""),
            ("book add b.txt d4", ""),
            (&format!("book add new.txt '{line}'"), ""),
            ("--book b.txt --depth 1", "\n\n\n\nbook\ne4\n"),
            ("--book b.txt", "uci\nbook json\n"),
        ] {
            let output = dir.lucena(arguments).write_stdin(input).output().unwrap();
            let said =
                String::from_utf8([output.stdout, output.stderr].concat()).unwrap() + &dir.read("new.txt");
            assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{arguments}: {said:?}");
        }
    }
    assert_has(&with_book("Red\x1b[31m: e4").run("book probe --book b.txt"), &["Red [31m"]);
}

#[test]
fn the_base_comes_first_and_must_be_shipped() {
    assert_eq!(
        with_book("# mine\nBase = “Default” # note\n").probe("b.txt", ""),
        Workdir::new().probe("default", "")
    );
    assert_eq!(with_book("base: e4\n").probe("b.txt", ""), "e2e4:1");
    assert_has(&with_book("e4\nbase: default\n").error("book check b.txt"), &["line 2", "goes before"]);
    assert_has(&with_book("base: other.txt\n").error("book check b.txt"), &["line 1", "no shipped book"]);
}

#[test]
fn adding_a_line_that_is_not_played_as_meant_says_why() {
    for (book, line, warning) in [
        ("\nd4 b5?", "d4 b5 e4 Bb7 @9", "line 3: 1... b5 is never played, because line 2 marks it ?"),
        ("e4", "d4 @0", "never played, because its weight is 0"),
        ("e4", "d4 @black", "never played, because it is for Black alone, and has no move of that side"),
        (
            "e4",
            "g4? d5 Bg2 @white",
            "never played, because it is for White alone, and marks that side's own 1. g4",
        ),
        ("d4 d5 @99", "d4 c5", "1... c5 is seldom played, with a weight of 1 in 100"),
        ("base: default", "d4 c5", "as White the engine now always plays 1. d4"),
    ] {
        assert_has(&stderr_of(&mut with_book(book).lucena(&format!("book add b.txt {line}")), 0), &[warning]);
    }
}

#[test]
fn names_in_a_code_page_are_read_right_or_with_a_warning_and_a_fix() {
    for (encoding, name) in [
        (encoding_rs::WINDOWS_1250, "Dvořák, Šťastný a Černý"),
        (encoding_rs::WINDOWS_1251, "Защита Алехина"),
        (encoding_rs::WINDOWS_1252, "Muñoz y Jørgensen"),
    ] {
        let dir = with_book(encoding.encode(&format!("{name}: e4\n")).0);
        assert_has(
            &stderr_of(&mut dir.lucena("book probe --book b.txt"), 0),
            &["b.txt: line 1", "LUCENA_ENCODING"],
        );
        assert_has(&dir.run("book probe --book b.txt"), &[name]);
    }
    let dir = with_book(b"\xf8: e4");
    let mut probe = dir.lucena("book probe --book b.txt");
    let probed = probe.env("LUCENA_ENCODING", "cp1251").assert().stderr("");
    assert!(probed.get_output().stdout.ends_with("  ш\n".as_bytes()));
}

#[test]
fn the_default_book_is_clean_and_can_be_written_out() {
    let dir = Workdir::new();
    let report = dir.run("book check default");
    assert!(report.starts_with("default: ok") && report.lines().count() == 1, "{report}");
    assert_eq!(dir.run("files book/default.txt"), DEFAULT);
}

#[test]
fn the_default_book_plays_the_classical_replies_to_d4() {
    let dir = Workdir::new();
    for (line, reply, name) in [
        ("d4 d5 c4", "e6", "Queen's Gambit Declined"),
        ("d4 d5 c4", "dxc4", "Queen's Gambit Accepted"),
        ("d4 d5 c4", "c6", "Slav"),
        ("d4 Nf6 c4 e6 Nc3", "Bb4", "Nimzo-Indian"),
        ("d4 Nf6 c4 e6 Nf3", "b6", "Queen's Indian"),
        ("d4 Nf6 c4 g6 Nc3", "Bg7", "King's Indian"),
        ("d4 Nf6 c4 g6 Nc3", "d5", "Grünfeld"),
        ("d4", "f5", "Dutch"),
        ("d4 Nf6 c4", "c5", "Benoni"),
        ("e4 e5 Qh5 Nc6 Bc4", "g6", "Scholar's Mate"),
    ] {
        let rows = dir.json(&format!("book probe {line}"));
        let row = rows.as_array().unwrap().iter().find(|row| row["san"] == reply).expect(name);
        assert_has(row["name"].as_str().unwrap(), &[name]);
    }
}

#[test]
fn with_a_search_limit_check_flags_the_moves_that_lose() {
    let dir = with_book("d4 Nf6 Bg5 d5 Bxf6 exf6\ne4 e5 Ba6\nf3 e5 g4\ne4 e5 Qh5 g6 Qxg6? hxg6\n");
    let mut check = dir.lucena("book check b.txt --depth 4 --weights classic");
    let report = String::from_utf8(check.assert().code(1).get_output().stdout.clone()).unwrap();
    assert_has(
        &report,
        &["line 2: 2. Ba6 loses material", "line 3: 2. g4 allows mate", "line 4: 2... g6 loses material"],
    );
    assert!(!report.contains("line 1") && !report.contains("3. Qxg6 "), "{report}");
}

#[test]
fn the_dialogue_names_the_opening_and_plays_from_the_book() {
    let dir = with_book(BOOK);
    let mut dialogue = dir.lucena("--book b.txt --depth 1");
    dialogue.write_stdin("\n\n\n\ne4\nQh5\n");
    assert_has(&stdout_of(&mut dialogue), &["Scholar's Mate, refuted", "B8-C6"]);
}
