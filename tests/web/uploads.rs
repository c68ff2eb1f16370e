//! Files that are dropped on the page.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use lucena::pgn::PgnReader;
use lucena::support::text::TextReader;
use serde_json::{Value, json};

use crate::common::data_path;
use crate::server::Server;

pub const PUZZLE: &str = "x,6k1/p4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 1,a7a6 d1d8,900\n";

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// The PGN of a game that `read-games` gave, requested as the page does.
fn download(server: &Server, mut game: Value) -> String {
    game["plies"] = usize::MAX.into();
    server.ask("write-game", game)["text"].as_str().unwrap().to_owned()
}

#[test]
fn a_file_is_read_alike_however_it_was_saved() {
    let server = Server::start();
    for (route, text) in [
        ("read-games", "[White \"Réti\"]\n\n1. Nf3 {fine} d5 1-0\n"),
        ("read-games", "4k3/8/8/2pP4/8/8/8/4K3 w - c6\n"),
        ("read-book", "Réti: 1. Nf3\n"),
        ("read-weights", "# café\n[end]\nfork = 3\n"),
        ("read-puzzles", PUZZLE),
    ] {
        let clean = server.upload(route, text);
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1 = text.trim_end().chars().map(|c| c as u8).collect();
        for bytes in [windows.into_bytes(), utf16, latin1, gzip(text)] {
            assert_eq!(server.upload(route, bytes), clean, "{route}");
        }
    }
}

#[test]
fn a_bad_file_is_an_error_with_its_line_and_cause() {
    let server = Server::start();
    for (route, text, expected) in [
        ("read-games", "1. e4 e5\n2. Ke3", "line 2"),
        ("read-games", "8/8/8/8/8/8/8/4K3 w - - 0 1", "king"),
        ("read-games", "", "no FEN or game"),
        ("read-book", "1. e4\n1. e5", "file: line 2"),
        ("read-weights", "[end]\nfrok = 3", "file: line 2"),
        ("read-puzzles", "hello", "no puzzles"),
    ] {
        let (status, message) = server.post(route, text);
        assert!(status == 400 && message.contains(expected), "{route}: {message}");
    }
}

#[test]
fn of_a_long_collection_the_start_is_read_and_the_page_is_told() {
    let server = Server::start();
    let games = server.upload("read-games", "1. e4 e5 *\n\n".repeat(2100));
    assert_eq!(games["games"].as_array().unwrap().len(), 2000);
    let limit = "the page reads only the first 2000, up to 300000 plies in all";
    assert_eq!(games["warning"], format!("games read: 2000 of 2100; {limit}"));
    let puzzles = server.upload("read-puzzles", PUZZLE.repeat(5003));
    assert_eq!(puzzles["warning"], "puzzles read: 5000 of 5003; the page reads only the first 5000");
    // It unpacks to more than a request may hold.
    let packed = [gzip(&PUZZLE.repeat(3)), gzip(&format!("#{}\n", " ".repeat(1 << 16))).repeat(200)].concat();
    let puzzles = server.upload("read-puzzles", packed);
    assert_eq!(puzzles["warning"], "puzzles read: 3; the page reads only the first 8 MB");
}

#[test]
fn a_game_or_letter_that_the_size_limit_cuts_is_not_reported_as_broken() {
    let text = format!("1. e4 *\n\n1. d4 *\n\n1. c4\n{{{}", "é".repeat(4 << 20));
    let found = Server::start().upload("read-games", &text.as_bytes()[..8 << 20]);
    assert_eq!(found["warning"], "games read: 2; the page reads only the first 8 MB");
}

#[test]
fn games_that_are_skipped_or_cut_are_counted_and_each_fault_is_named() {
    let text =
        "1. e4 *\n1. e5 *\n1. d4 (1. d5) (1. d6) *\n[Variant \"Atomic\"] 1. e4 *\n1. c4 -- 2. d4 *\n1. Ke2 *";
    let found = Server::start().upload("read-games", text);
    let starts = [
        "3 games skipped:",
        "line 2: cannot play `e5`",
        "line 4: ",
        "line 6: cannot play `Ke2`",
        "2 games read with a warning:",
        "line 3: cannot play `d5`",
        "line 3: cannot play `d6`",
        "line 5: ",
    ];
    let lines: Vec<_> = found["warning"].as_str().unwrap().lines().collect();
    let are_alike =
        lines.len() == starts.len() && lines.iter().zip(starts).all(|(line, start)| line.starts_with(start));
    assert!(are_alike, "{lines:#?}");
}

#[test]
fn every_upload_says_when_its_code_page_is_a_guess() {
    let server = Server::start();
    for (route, text) in [
        ("read-games", "[White \"Hélène\"]\n\n1. e4 *\n".to_owned()),
        ("read-games", "4k3/8/8/8/8/8/P7/4K3 w - - id \"Hélène\";\n".into()),
        ("read-book", "Hélène : 1. e4\n".into()),
        ("read-weights", "# Hélène\n".into()),
        ("read-puzzles", PUZZLE.replace("x,", "Hélène,")),
    ] {
        assert_eq!(server.upload(route, &text)["warning"], "", "{route}");
        // Twice, since the terminal hears of a file only once.
        for _ in 0..2 {
            let found = server.upload(route, encoding_rs::WINDOWS_1252.encode(&text).0);
            let warning = found["warning"].as_str().unwrap();
            assert!(warning.starts_with("line 1: the text is not UTF-8"), "{route}: {warning}");
            assert!(warning.contains("which gives `Hél"), "{route}: {warning}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_archive_of_many_moves_is_cut_at_the_limit_in_little_memory() {
    let server = Server::start();
    let game = "Nf3 Nf6 Ng1 Ng8 ".repeat(1000) + "*\n\n";
    let (status, reply) = server.post("read-games", gzip(&game.repeat(190)));
    assert!(status == 200 && reply.contains("games read: 75 of 190;"), "{reply:.200}");
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    let peak = peak.parse::<usize>().unwrap() << 10;
    assert!(peak < 6 * reply.len(), "{peak} bytes for a reply of {}", reply.len());
}

#[test]
fn a_game_with_too_many_variations_is_refused_on_every_route() {
    let server = Server::start();
    let mut nodes = vec![json!({ "move": "e4", "children": [] }); 100_002];
    nodes[0]["children"] = (1..nodes.len()).collect();
    let game = json!({ "nodes": nodes, "plies": 1, "tags": [] }).to_string();
    for (route, body) in [
        ("read-games", format!("1. e4 {} *", "(d4)".repeat(100_000))),
        ("repertoire", format!(r#"{{"games": [{game}], "book": {{"added": []}}}}"#)),
        ("tree", game.clone()),
        ("write-game", game),
    ] {
        let (status, message) = server.post(route, body);
        assert!(status == 400 && message.contains("100000 plies"), "{route}: {message:.200}");
    }
}

#[test]
fn every_position_of_an_epd_file_is_offered_whatever_its_dialect() {
    let kings = "4k3/8/8/8/8/8/P7/4K3";
    let text = format!("# A suite\n{kings} w - - bm a4; id \"one\";\n8/8/8 w\n{kings} b - - 0 7 ;D1 5\n");
    let found = Server::start().upload("read-games", text);
    let [first, second] = &found["games"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(first["tags"], json!([["Event", "one"]]));
    assert_eq!(second["start"], format!("{kings} b - - 0 7"));
    assert!(found["warning"].as_str().unwrap().starts_with("1 position skipped, at line 3: "), "{found}");
}

#[test]
#[ignore = "needs the public data"]
fn the_public_collections_open() {
    let server = Server::start();
    for folder in ["games", "openings", "perft", "puzzles", "suites"] {
        for path in fs::read_dir(data_path(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            let (route, list) = match path.extension().and_then(|extension| extension.to_str()) {
                Some("pgn" | "epd") => ("read-games", "games"),
                Some("csv") => ("read-puzzles", "puzzles"),
                _ => continue,
            };
            let bytes = fs::read(&path).unwrap();
            let found = server.upload(route, &bytes[..bytes.len().min(20_000)]);
            assert!(found[list].as_array().unwrap().len() > 1, "{}", path.display());
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn public_games_come_back_from_the_page_as_the_library_writes_them() {
    let server = Server::start();
    let paths = fs::read_dir(data_path("games")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "pgn")) {
        let bytes = fs::read(&path).unwrap();
        let start = &bytes[..bytes.len().min(30_000)];
        let found = server.upload("read-games", start);
        let records = PgnReader::new(TextReader::from_bytes("start", start).unwrap()).with_variations();
        for (game, record) in found["games"].as_array().unwrap().iter().zip(records.on_warning(drop)) {
            let mut record = record.unwrap();
            if record.tags.get("PlyCount").is_some() {
                record.tags.set("PlyCount", record.game.moves().len());
            }
            assert_eq!(download(&server, game.clone()), record.to_string(), "{}", path.display());
        }
    }
}

#[test]
fn no_comment_glyph_or_variation_is_lost_from_load_to_download() {
    let server = Server::start();
    for (pgn, movetext) in [
        ("{a} 1. e4! $14 {b} e5 1-0 {c}", "{a} 1. e4 $1 $14 {b} 1... e5 {c} 1-0"),
        ("; a\n{b}\n\n[White \"W\"]\n\n{c} 1. e4 *\n\n{d}\n", "{a b c} 1. e4 {d} *"),
        ("1. e4 ({a} 1. d4 -- {b} 2. c4 (2. e4?)) *", "1. e4 ({a} 1. d4 -- {b} 2. c4 (2. e4 $2)) *"),
        ("1. e4 -- {a} 2. d4 *", "1. e4 (1. e4 -- {a} 2. d4) *"),
        ("[White \"W\"]\n\n{a} 1-0 {b}", "{a b} 1-0"),
    ] {
        let written = download(&server, server.upload("read-games", pgn)["games"][0].clone());
        assert_eq!(written.trim_end().lines().last(), Some(movetext));
    }
}

#[test]
fn a_game_keeps_its_tags_comments_and_result_from_load_to_download() {
    let server = Server::start();
    let pgn = "[Event \"<i>\\\"x\\\"\"]\n[Variant \"Chess960\"]\n[FEN \"k7/8/8/8/8/8/8/5K1R w K - 0 1\"]\n\n{a} 1. O-O {b} 1-0";
    let written = download(&server, server.upload("read-games", pgn)["games"][0].clone());
    assert!(
        written.contains("[Event \"<i>\\\"x\\\"\"]") && written.contains("{a} 1. O-O {b} 1-0"),
        "{written}"
    );
    assert_eq!(server.upload("read-games", written)["games"][0]["nodes"][1]["move"], "f1h1");
}
