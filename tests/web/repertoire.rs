//! The user's own lines: adding, importing, editing and drilling them, and where games leave them.

use serde_json::{Value, json};

use crate::server::{Server, line, move_request};

pub fn add_request(moves: &str, name: &str) -> Value {
    json!({ "line": line(moves), "name": name, "comments": [], "side": "both", "book": { "added": [] } })
}

fn book_of(text: &str) -> Value {
    json!({ "text": text, "added": [] })
}

fn import(server: &Server, pgn: &str, book: &Value) -> Value {
    server.ask("repertoire", json!({ "games": server.upload("read-games", pgn)["games"], "book": book }))
}

#[test]
fn an_added_line_names_the_opening_and_is_played() {
    let server = Server::start();
    let mut request = add_request("a3 h6", "Mine:\n<b>@2");
    request["book"] = book_of("1. e4");
    let book = server.ask("book-line", request)["book"].clone();
    assert_eq!(server.ask("book", json!({ "book": book }))["text"], "1. e4\nMine: <b>@2: 1. a3 h6\n");
    assert_eq!(server.ask("facts", json!({ "line": line("a3 h6"), "book": book }))["opening"], "Mine: <b>@2");
    let mut request = move_request("lucena", "a3");
    (request["book"], request["seat"]["level"]) = (book, json!(20));
    assert_eq!(server.ask("move", request)["ply"]["san"], "h6");
    assert_eq!(server.post("book-line", add_request("a3", "# 1").to_string()).0, 400);
}

#[test]
fn a_line_that_would_never_be_played_is_not_added() {
    let server = Server::start();
    for (moves, cause) in [("e4 f6", "f6 is never played, because line 1 marks it"), ("e4", "no move")] {
        let mut request = add_request(moves, "");
        (request["side"], request["book"]) = (json!("black"), book_of("1. e4 f6? 2. d4"));
        let (status, message) = server.post("book-line", request.to_string());
        assert!(status == 400 && message.contains(cause), "{message}");
    }
}

#[test]
fn a_line_is_added_once_whatever_its_name_and_can_gain_a_comment() {
    let server = Server::start();
    let book = json!({ "text": "Old: 1. d4 @5", "added": ["Mine: 1. e4 {Open.} e5 @1 black"] });
    let added = |moves, side: &str, comments: Value| {
        let request =
            json!({ "line": line(moves), "name": "New", "comments": comments, "side": side, "book": book });
        server.ask("book-line", request)["book"].clone()
    };
    assert_eq!(added("d4", "white", json!([])), book);
    assert_eq!(added("e4 e5", "black", json!([])), book);
    assert_eq!(
        added("e4 e5", "black", json!(["", "Why"]))["added"],
        json!(["Mine: 1. e4 {Open.} e5 {Why} @1 black"])
    );
    assert_eq!(added("e4 e5", "white", json!([]))["added"][1], "New: 1. e4 e5 @5 white");
}

#[test]
fn a_repertoire_gives_its_main_line_and_then_each_variation_once() {
    let server = Server::start();
    let pgn =
        "[Event \"Mine\"] 1. e4 {[%csl Ge4] Best.} e5 (1... c5 2. Nf3 -- 3. d4) 2. Nf3 f6? (2... Nc6) *";
    let imported = import(&server, pgn, &json!({ "added": [] }));
    let lines = ["{Best.} e5 2. Nf3 f6?", "e5 2. Nf3 Nc6", "c5 2. Nf3"]
        .map(|end| format!("Mine: 1. e4 {end} @1 white"));
    assert_eq!(json!([imported["book"]["added"], imported["remark"]]), json!([lines, "White"]));
    let again = import(&server, &pgn.replace("Mine", "Renamed"), &imported["book"]);
    assert_eq!(json!([again["book"], again["added"], again["updated"]]), json!([imported["book"], 0, 0]));
}

#[test]
fn each_chapter_is_for_the_side_of_its_orientation_and_every_conflict_is_named() {
    let pgn = "[Orientation \"black\"] 1. e4 c6 (1... f6) *\n[Orientation \"white\"] 1. d4 d5 2. h4 *";
    let imported = import(&Server::start(), pgn, &book_of("1. e4 f6? 2. d4\n1. d4 d5 2. h4? e5"));
    assert_eq!(
        imported["book"]["added"],
        json!(["1. e4 c6 @1 black", "1. e4 f6 @1 black", "1. d4 d5 2. h4 @1 white"])
    );
    let warning = imported["warning"].as_str().unwrap();
    assert!(warning.contains("1... f6 is never") && warning.contains("2. h4 is never"), "{warning}");
}

#[test]
fn renaming_or_removing_a_line_leaves_the_rest_of_its_file_as_written() {
    let server = Server::start();
    let book = json!({ "text": "# Mine\nOld: e4  e5 # why\n1. d4\n", "added": ["1. c4"] });
    let edited = |text: &str, name: Value| {
        server.ask("book-edit", json!({ "book": book, "text": text, "name": name }))["book"].clone()
    };
    assert_eq!(edited("Old: e4  e5 # why", json!("New"))["text"], "# Mine\nNew: e4  e5 # why\n1. d4\n");
    assert_eq!(edited("1. d4", Value::Null)["text"], "# Mine\nOld: e4  e5 # why\n");
    assert_eq!(edited("1. c4", json!("English"))["added"], json!(["English: 1. c4"]));
}

#[test]
fn a_marked_move_is_asked_only_where_the_lines_have_no_other() {
    let server = Server::start();
    let book = book_of(
        "e4 e5 f4?! exf4 Nf3 @white\ne4 c5 Qh5? {Too early.} Nf6 @white\ne4 c5 Nf3 @white # Develops.",
    );
    let decks = server.ask("decks", json!({ "book": book }));
    assert_eq!(
        decks["white"]["lines"],
        json!([{ "at": 0, "cards": [0, 1, 2] }, { "at": 2, "cards": [0, 3] }])
    );
    assert_eq!(decks["white"]["cards"][0], "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - e2e4");
    assert_eq!(decks["black"]["lines"], json!([]));
    let choices = |at| {
        server.ask("drill", json!({ "book": book, "side": "white", "at": at }))["steps"][2]["choices"].clone()
    };
    assert_eq!(choices(0), json!([{ "move": "f2f4", "isRight": true, "isMarked": true, "comment": "" }]));
    let sicilian = json!([
        { "move": "g1f3", "isRight": true, "isMarked": false, "comment": "Develops." },
        { "move": "d1h5", "isRight": false, "isMarked": true, "comment": "Too early." },
    ]);
    assert_eq!(choices(2), sicilian);
}

#[test]
fn a_game_leaves_the_repertoire_at_the_last_position_that_it_has() {
    let games = ["e4 e5 Bc4", "e4 c5", "Nf3 Nc6 e4 e5 Bb5 a6 Ba4", "e4 e5"].map(line);
    let found = Server::start()
        .ask("departures", json!({ "book": book_of("e4 e5 Nf3 Nc6 Bb5 @white"), "games": games }));
    let expected = json!([
        { "plies": 2, "turn": "white", "played": "2. Bc4", "expected": ["Nf3"] },
        { "plies": 1, "turn": "black", "played": "1... c5", "expected": ["e5"] },
        { "plies": 5, "turn": "black", "played": "3... a6", "expected": [] },
        { "plies": 2, "turn": "white", "played": null, "expected": ["Nf3"] },
    ]);
    assert_eq!(found, json!({ "white": expected, "black": [null, null, null, null] }));
}
