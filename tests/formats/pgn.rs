//! PGN as people write it.

use std::io::Write;

use lucena::GameResult;
use lucena::pgn::{MAX_PLIES, MAX_TAGS, PgnGame};

use crate::{line, read};

fn lines(text: &str) -> Vec<String> {
    let (games, warnings) = read(text);
    assert_eq!(warnings, [""; 0], "{text}");
    games.iter().map(line).collect()
}

#[test]
fn every_spelling_of_moves_and_numbers_is_read() {
    let clean = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O";
    for text in [
        "1.e4 e5 2.♘f3 ♞c6 3.Bc4 Bc5 4.0-0",
        "1 e4 1. ... e5 2 Nf3!? $14 2...Nc6?! 3. Bc4 += Bc5 4. O-O!! ½-½",
        "1. e2-e4 e7-e5\t2. Ng1-f3 b8c6 3. Bf1c4, Bc5$1 4.o-o *",
        "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O",
    ] {
        assert_eq!(lines(text), [clean]);
    }
    let set_up = "[FEN \"7k/4P3/8/3pP3/8/8/8/4K3 w - d6\"]\n1. exd6 e.p. Kg7 2. e8Q";
    assert_eq!(lines(set_up), ["1. exd6 Kg7 2. e8=Q"]);
}

#[test]
fn comments_and_variations_may_hold_anything() {
    let text = "% 1. d4\n1. e4 {a ( 1-0 ; \n\n[Event \"x\"]\n% } e5 ; { ( 0-1\n\
                2. Nf3 (2. Ke9 {)} -- (1-0 * ??) Z0) Nc6 *";
    assert_eq!(lines(text), ["1. e4 e5 2. Nf3 Nc6"]);
    let deep = format!("1. e4 {}{} e5", "(1. d4 ".repeat(100_000), ")".repeat(100_000));
    assert_eq!(lines(&deep), ["1. e4 e5"]);
}

#[test]
fn a_null_move_ends_the_main_line_with_a_warning() {
    for null in ["--", "Z0"] {
        let (games, warnings) = read(format!("1. e4 e5\n2. {null} Nc6 3. d4 1-0"));
        assert_eq!((line(&games[0]), games[0].result), ("1. e4 e5".into(), Some(GameResult::WhiteWins)));
        assert_eq!(warnings, ["f.pgn: line 2: a null move; the game is read up to it"]);
    }
}

#[test]
fn games_need_no_tags_results_or_empty_lines() {
    let all = ["1. e4 e5", "1. d4", "1. c4 c5"];
    assert_eq!(lines("1. e4 e5\n1. d4\n1. c4 c5"), all);
    assert_eq!(lines("1. e4 e5 1-0 1. d4 * 1. c4 c5 0-1"), all);
    assert_eq!(lines("[White \"a\"]\n1. e4 e5\n[White \"b\"] 1. d4 [White \"c\"]\n1. c4 c5"), all);
    assert_eq!(lines("[Event \"a\"]\n\n[Event \"b\"]\n\n1. d4"), ["", "1. d4"]);
}

#[test]
fn a_broken_game_is_named_by_line_and_the_rest_is_read() {
    for (broken, warning) in [
        ("\n1. e4 Ke7 1-0", "line 4: game skipped: cannot play `Ke7` at move 1"),
        ("[Variant \"Atomic\"]\n1. e4 1-0", "line 2: game skipped: its variant is Atomic"),
        ("[FEN \"8/8 w\"]\n1. e4 1-0", "line 2: game skipped: its FEN is bad"),
        ("1. e4 {open\n", "line 3: game skipped: the comment that opens here is never closed"),
        ("1. e4 (1. d4\n", "line 3: game skipped: the variation that opens here is never closed"),
        ("[White \"cut\n1. e4 1-0", "line 3: game skipped: a tag is not closed"),
    ] {
        let text = format!("1. d4 *\n[Event \"b\"]\n{broken}\n[Event \"c\"]\n[Site \"c\"]\n1. c4 {{fine}} *");
        let (games, warnings) = read(text);
        assert_eq!(games.iter().map(line).collect::<Vec<_>>(), ["1. d4", "1. c4"], "{broken}");
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{warnings:?}");
    }
}

#[test]
fn a_game_past_a_limit_is_skipped() {
    let long = "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_PLIES / 4);
    assert_eq!(read(long.as_str()).0[0].game.moves().len(), MAX_PLIES);
    assert!(read(long + "e4").1[0].contains("longer than 20000 plies"));
    let tags: String = (0..=MAX_TAGS).map(|number| format!("[T{number} \"\"]\n")).collect();
    assert!(read(tags).1[0].contains("more than 1000 tags"));
}

#[test]
fn tags_are_read_as_people_type_them() {
    for (tag, value) in [
        (r#"[White "a \"b\" \\ [c]"]"#, r#"a "b" \ [c]"#),
        (r#"[White "a "b" c"]"#, r#"a "b" c"#),
        (r#"[White "C:\games\"]"#, r"C:\games\"),
        ("[ white\t“Réti” ]", "Réti"),
        ("[White Tal]", "Tal"),
    ] {
        assert_eq!(read(format!("{tag}\n1. e4 *")).0[0].tags.get("White"), Some(value));
    }
}

#[test]
fn encodings_and_compression_change_nothing() {
    let text = "[White \"Réti\"]\n\n1. Nf3 d5 1-0\n";
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    for bytes in [
        gzip.finish().unwrap(),
        zstd::encode_all(text.as_bytes(), 0).unwrap(),
        text.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('\n', "\r").into(),
    ] {
        assert_eq!(read(bytes), read(text));
    }
}

#[test]
fn the_writer_follows_the_export_format() {
    let mut game: PgnGame = read("[FEN \"7k/8/8/8/8/8/8/R3K3 b Q - 0 9\"] Kg7 0-0-0 1/2").0.remove(0);
    game.add_comment("a } b");
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n\
        [White \"=\\\"<a> \\\\\"]\n[Black \"?\"]\n[Result \"1/2-1/2\"]\n[SetUp \"1\"]\n\
        [FEN \"7k/8/8/8/8/8/8/R3K3 b Q - 0 9\"]\n\n9... Kg7 10. O-O-O {a ) b} 1/2-1/2\n\n";
    assert_eq!(game.with_tag("White", "=\"<a>\n\\").to_string(), expected);
}

#[test]
fn every_short_name_made_of_tag_syntax_is_read_back_as_written() {
    let signs = ['"', ']', '[', '\\', 'B', ' '];
    for number in 0..signs.len().pow(5) {
        let name: String = (0..5).map(|place| signs[number / signs.len().pow(place) % signs.len()]).collect();
        let (games, warnings) = read(PgnGame::default().with_tag("White", &name).to_string());
        assert_eq!(warnings, [""; 0], "{name}");
        assert_eq!(games[0].tags.get("White"), Some(name.as_str()));
    }
}

#[test]
fn a_tag_may_run_over_several_lines() {
    for tag in [
        "[White\n\"Mikhail Tal\"]",
        "[\nWhite\n\n  \"Mikhail Tal\"\n]",
        "[Site\n\"Riga\"] [White\n\"Mikhail Tal\"]",
        "[White \"Mikhail\nTal\"]",
    ] {
        let (games, warnings) = read(format!("[Event \"a\"]\n{tag}\n[Black \"b\"]\n\n1. e4 1-0\n\n1. d4 *"));
        assert_eq!((games.len(), warnings.len()), (2, 0), "{tag}");
        assert_eq!(
            (games[0].tags.get("White"), games[0].tags.get("Black")),
            (Some("Mikhail Tal"), Some("b"))
        );
        assert_eq!(games[1].line, 6 + tag.lines().count());
    }
}

#[test]
fn both_sides_moves_may_be_numbered_alike() {
    assert_eq!(
        lines("1. e4\n1. e5\n2. Nf3\n2. Nc6\n1. d4\n1.Nf6!\n1. c4\n1. Nf3"),
        ["1. e4 e5 2. Nf3 Nc6", "1. d4 Nf6", "1. c4", "1. Nf3"]
    );
}

#[test]
fn a_check_sign_may_come_before_the_promotion() {
    for promotion in ["gxh1+=R", "gxh1#=R", "gxh1+R", "g2h1+r"] {
        assert_eq!(lines(&format!("[FEN \"k7/8/8/8/8/8/6p1/K6N b - -\"]\n{promotion}")), ["1... gxh1=R+"]);
    }
}

#[test]
fn a_double_forfeit_is_no_castling_and_no_win() {
    let italian = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (result, moves, plies) in [
        ("0-0", "0-0".to_owned(), 0),
        ("*", "{absent} 0-0".to_owned(), 0),
        ("0-0", format!("{italian} 0-0"), 6),
        ("0-0", format!("{italian} 4. 0-0 0-0 0-0"), 8),
        ("0-0", format!("{italian} 4. 0-0 *"), 7),
        ("*", format!("{italian} 4. 0-0"), 7),
        ("1/2-0", format!("{italian} 1/2-0"), 6),
    ] {
        let (games, warnings) = read(format!("[Result \"{result}\"]\n\n{moves}\n\n").repeat(2));
        assert_eq!((games.len(), warnings.len()), (2, 0), "{moves}");
        assert!(
            games.iter().all(|game| game.game.moves().len() == plies && game.result.is_none()),
            "{moves}"
        );
    }
}

#[test]
fn chess960_needs_no_variant_tag() {
    for (fen, moves) in [
        ("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq -", "1. Nf3"),
        ("rk5r/8/8/8/8/8/8/RK5R w KQkq -", "1. O-O"),
        ("6k1/8/8/8/8/8/8/RK6 w Q -", "1. O-O-O"),
    ] {
        let (games, warnings) = read(format!("[FEN \"{fen}\"]\n{moves} *"));
        assert!(games[0].game.start().is_chess960() && warnings.is_empty(), "{fen}");
    }
    let (games, warnings) = read("[FEN \"1r2k2r/8/8/8/8/8/8/R3K2R w KQkq -\"]\n1. O-O *");
    assert!(!games[0].game.start().is_chess960() && warnings[0].contains("castling right q"));
}

#[test]
fn piece_letters_of_other_languages_are_named_as_the_cause() {
    for word in ["Sf3", "Cf3", "Dxh5+", "Tad1", "Крe2", "sf3", "e8=D"] {
        assert!(read(format!("1. {word}")).1[0].contains("piece letters must be English"), "{word}");
    }
    for word in ["Nf4", "E5", "C2c5", "Exd5", "hello"] {
        assert!(!read(format!("1. {word}")).1[0].contains("English"), "{word}");
    }
}

#[test]
fn a_variant_and_an_arbiters_result_are_written_back_while_they_fit() {
    let mut game = read("[Result \"0-0\"]\n[Variant \"Standard\"]\n1. e4 0-0").0.remove(0);
    assert!(game.to_string().ends_with("[Result \"0-0\"]\n[Variant \"Standard\"]\n\n1. e4 *\n\n"));
    game.result = Some(GameResult::Draw);
    assert!(
        game.with_tag("Variant", "Atomic").to_string().ends_with("[Result \"1/2-1/2\"]\n\n1. e4 1/2-1/2\n\n")
    );
}
