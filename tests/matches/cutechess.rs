//! What only cutechess-cli's command lines do. The expected values are what version 1.5.1 gives with these mocks.

use crate::fastchess::{TWO, games, schedule, with_book};
use crate::{Folder, assert_has, tag};

#[test]
fn cutechess_arranges_the_games_its_way() {
    for (flags, expected) in [
        ("BOOK", "ab1:1"),
        ("BOOK -games 2 -rounds 2", "ab1:1 ba1:2 ab2:3 ba2:4"),
        ("BOOK -rounds 4 -repeat -concurrency 3", "ab1:1 ba2:1 ab3:2 ba4:2"),
        ("BOOK -engine cmd=./tunable name=c -games 2 -repeat", "bc1:1 cb1:1 ac2:2 ca2:2 ab3:3 ba3:3"),
        (
            "BOOK -engine cmd=./tunable name=c -tournament pyramid -rounds 2",
            "ba1:1 ca2:2 cb2:3 ab3:4 ac4:5 bc4:6",
        ),
        ("-srand 7 BOOK order=random -rounds 5 -noswap", "ab1:5 ab2:8 ab3:3 ab4:4 ab5:2"),
        (
            "BOOK policy=round -engine cmd=./tunable name=c -tournament gauntlet -rounds 2",
            "ab1:1 ac1:1 ba2:2 ca2:2",
        ),
    ] {
        assert_eq!(schedule(&format!("{TWO} proto=uci -pgnout g.pgn {flags}")), expected, "{flags}");
    }
}

#[test]
fn the_clock_starts_with_its_increment_and_counts_the_openings_moves() {
    let folder = Folder::with_mock();
    folder.write("book.pgn", "1. a3 a6 2. b3 b6 3. c3 c6 4. d3 d6 5. a4 a5 6. b4 b5 7. h3 h6 8. e3 e6 *");
    let words =
        "-engine cmd=./uci name=a arg=normal arg=log -engine cmd=./uci -openings file=book.pgn -debug all";
    folder.stdout(&format!("{words} -each proto=uci tc=40/60+1"));
    assert_has(&folder.read("log"), "go wtime 61000 btime 61000 winc 1000 binc 1000 movestogo 32\n");
    assert_has(&folder.read("log"), "\ndebug on\n");
}

#[test]
fn a_score_needs_a_depth_and_may_be_a_bound_and_a_trusted_mate_wins() {
    for (mode, more, ending) in [
        ("only:info score cp -900", "", "1/2-1/2 {Draw by 3-fold repetition}"),
        ("only:info depth 1 score cp -900", "", "0-1 {Black wins by adjudication}"),
        ("say:info depth 8 score cp -900 upperbound", "", "0-1 {Black wins by adjudication}"),
        ("say:info depth 8 score mate 9", "trust", "1-0 {White wins by adjudication: trusted mate score}"),
    ] {
        let engines =
            format!("-engine cmd=./uci 'arg={mode}' {more} -engine cmd=./uci -each proto=uci tc=600");
        assert_has(&Folder::with_mock().stdout(&format!("{engines} -resign movecount=2 score=500")), ending);
    }
}

#[test]
fn a_fens_move_counters_are_dropped_and_those_of_epd_are_kept() {
    let folder = with_book(1);
    let board = lucena::STARTPOS_FEN.replace(" 0 1", "");
    folder.write("book.epd", format!("{board} 3 9\n{board} hmvc 3; fmvn 9;\n"));
    folder.stdout(&format!("{TWO} proto=uci -openings file=book.epd format=epd -rounds 2 -pgnout g.pgn"));
    let fens: Vec<_> = games(&folder).iter().map(|game| tag(game, "FEN").to_owned()).collect();
    assert_eq!(fens, ["".to_owned(), format!("{board} 3 9")]);
}

#[test]
fn conf_takes_an_engine_from_engines_json() {
    let folder = Folder::with_mock();
    let options = r#"[{"name": "Score", "type": "spin", "value": -700}, {"name": "Reply", "type": "text", "value": ""}]"#;
    let engine =
        format!(r#"{{"name": "Gloomy", "command": "./tunable", "protocol": "uci", "options": {options}}}"#);
    folder.write("engines.json", format!("\u{feff}[\r\n{engine}]"));
    let words = "-engine conf=Gloomy -engine conf=Gloomy name=b option.Score=0 -each tc=600 -resign movecount=1 score=500";
    assert_has(&folder.stdout(words), "Finished game 1 (Gloomy vs b): 0-1 {Black wins by adjudication}");
    assert_eq!(folder.stdout("-engines"), "Gloomy\n");
    assert_has(
        &folder.stderr(&words.replace("Gloomy", "Glomy"), 2),
        "no engine `Glomy`; did you mean `Gloomy`?",
    );
    folder.write("engines.json", format!("[\n{engine}\n{engine}]"));
    assert_has(&folder.stderr(words, 2), "engines.json: line 3: expected `,` or `]`");
}
