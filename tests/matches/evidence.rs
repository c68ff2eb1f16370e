//! What a match may conclude: varied openings, repeated games, and forfeits.

use std::collections::HashSet;

use serde_json::json;

use crate::{Folder, assert_has, tag};

const DEPTHS: &str =
    "match --engine 'lucena name=deep depth=3' --engine 'lucena name=shallow depth=1' --seed 1";
/// The first always wins, and always in the same way.
const SAME_WINS: &str = "-engine cmd=./tunable name=a -engine cmd=./tunable name=b option.Score=-9 -each depth=1 \
                         -resign score=9 -rounds 100 -sprt elo0=0 elo1=100 alpha=0.05 beta=0.05";

fn book_plies(folder: &Folder) -> usize {
    folder.read("g").matches("{book}").count()
}

#[test]
fn a_match_with_no_openings_gets_varied_ones_that_never_run_out() {
    let folder = Folder::new();
    let players = "--engine lucena --engine lucena --each 'book=none depth=1'";
    let results = folder.json(&format!("match {players} --max-moves 7 --games 1000 --seed 1 --pgn g"));
    let games = folder.games(&["g"]);
    let opening = |game: &lucena::pgn::PgnGame| {
        game.game.positions()[(0..).take_while(|&ply| game.comment(ply) == "book").count()].key()
    };
    assert!(games.chunks(2).all(|pair| opening(&pair[0]) == opening(&pair[1])));
    assert!(games.iter().map(opening).collect::<HashSet<_>>().len() > 490);
    assert!(results["repeats"].as_u64().unwrap() < 30, "{results}");
}

#[test]
fn the_start_position_is_kept_when_asked_for_or_when_a_book_is_on_trial() {
    for more in ["--openings none", "--each book=mine.txt"] {
        let folder = Folder::new();
        folder.write("mine.txt", "1. h4 h5\n");
        folder.stdout(&format!("{DEPTHS} --max-moves 2 --games 2 --pgn g {more}"));
        assert_eq!(book_plies(&folder), 0, "{more}");
    }
}

#[test]
fn a_match_that_began_at_the_start_position_is_resumed_there() {
    let folder = Folder::new();
    folder.stdout(&format!("{DEPTHS} --max-moves 2 --games 2 --pgn g --openings none"));
    assert_eq!(folder.json(&format!("{DEPTHS} --max-moves 2 --games 4 --pgn g --resume"))["games"], 4);
    assert_eq!(book_plies(&folder), 0);
    folder.stdout(&format!("{DEPTHS} --max-moves 9 --games 2 --pgn varied"));
    let words = format!("{DEPTHS} --max-moves 9 --games 4 --pgn varied --resume");
    assert_has(&folder.stderr(&format!("{words} --openings none"), 2), "had `openings=varied`");
    assert_eq!(folder.json(&words)["games"], 4);
}

#[test]
fn a_repeated_game_is_no_evidence() {
    let folder = Folder::with_mock();
    let text = folder.stdout(&format!("{SAME_WINS} -pgnout file=g"));
    ["Games: 200, Wins: 200,", "LOS: 84.13 %", "Ptnml(0-2): [0, 0, 0, 0, 1]"]
        .iter()
        .for_each(|part| assert_has(&text, part));
    let llrs: HashSet<_> = text.lines().filter(|line| line.starts_with("LLR: ")).collect();
    assert!(llrs.len() == 1 && !text.contains("accepted"), "{llrs:?}");
    assert_has(&folder.stderr(SAME_WINS, 0), "198 of the 200 games repeat");

    let results = folder.json("report g --sprt 0,100");
    assert_eq!([&results["games"], &results["repeats"], &results["players"][0]["wins"]], [200, 198, 200]);
    assert_eq!(
        (&results["pentanomial"], &results["sprt"]["verdict"]),
        (&json!([0, 0, 0, 0, 1]), &json!("continue"))
    );
    assert_has(&folder.stdout("report g"), "Too few games to tell a from b.");
}

#[test]
fn an_sprt_that_only_repeats_itself_is_given_up() {
    let words = "match --engine cmd=./uci --engine cmd=./uci --openings none --sprt 0,5";
    assert_has(&Folder::with_mock().stderr(words, 1), "the SPRT cannot end");
}

#[test]
fn many_forfeits_fail_a_match_and_prove_nothing() {
    let folder = Folder::with_mock();
    let words = "match --engine random --engine 'cmd=./uci name=bad arg=illegal' --games 20 --pgn g";
    for more in ["", "--resume"] {
        assert_has(&folder.stderr(&format!("{words} {more}"), 1), "error: bad forfeited 20 of its 20 games");
    }
    assert_eq!(
        folder.json("report g")["verdict"],
        "bad forfeited 20 of its 20 games, so they do not show who is stronger."
    );
    let words = "-engine cmd=./uci -engine cmd=./uci name=bad args=die -each depth=1 -recover";
    assert_has(&folder.stderr(words, 1), "error: bad forfeited 4 of its 4 games");
}

#[test]
fn games_are_appended_in_the_form_and_encoding_of_the_file() {
    let folder = Folder::with_mock();
    folder.write("g", b"[White \"M\xfcller\"]\n\n1. e4 1-0");
    folder.write("e", "8/8/8/8/8/8/8/K1k5 w - -");
    folder.stdout(
        "-engine cmd=./uci name=Grün -engine cmd=./uci name=Bo -each depth=1 -pgnout file=g -epdout file=e",
    );
    let reader = lucena::pgn::PgnReader::open(&folder.path("g")).unwrap();
    let whites: Vec<_> = reader.map(|game| tag(&game.unwrap(), "White").to_owned()).take(3).collect();
    assert_eq!(whites, ["Müller", "Grün", "Bo"]);
    assert_has(&folder.read("g"), "1-0\n\n[Event ");
    assert_eq!(folder.read("e").lines().count(), 5);
    let words = "match --engine 'random name=Иван' --engine random --games 2 --pgn g --append";
    assert_has(&folder.stderr(words, 2), "lacks the letter И");
}

#[test]
fn nothing_is_appended_to_a_file_of_another_kind() {
    let folder = Folder::with_mock();
    let files = [("w.toml", "[middle]\nfork = 25\n"), ("g.pgn", "[White \"a\"]\n\n1. e4 *\n")];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    let two = "-engine cmd=./uci -engine cmd=./uci -each depth=1";
    for words in [
        format!("{DEPTHS} --games 2 --pgn w.toml --append"),
        format!("{two} -pgnout file=w.toml"),
        format!("{two} -epdout file=g.pgn"),
        format!("{two} -log file=g.pgn engine=true"),
    ] {
        assert_has(&folder.stderr(&words, 2), "holds something else");
    }
    assert!(files.iter().all(|(name, text)| folder.read(name) == *text));
}
