//! Programs that spell moves in their own ways, and what the user is told when a profile does not fit.

use crate::common::stderr_of;
use crate::*;

const GAME: &str = "1. e4 d5 2. e5 f5 3. exf6 d4 4. c4 dxc3 5. fxg7 cxb2 6. gxh8=N bxa1=B 7. Nf3 Nc6 8. Be2 Be6 \
    9. O-O Qd6 10. a4 O-O-O 11. a5 h5 12. a6 h4 13. axb7+ Kd7 14. b8=Q h3 15. Ng5 hxg2 16. Bd3 gxf1=Q+ \
    17. Qxf1 Qxd3 18. Kh1 Qxf1#";

const CAPITALS: &str = r#"
promotions = ["=Q", "=R", "=B", "=N"]
question = { expect = 'WANT WHITE\? ', send = "NO", as_black = "YES" }
[expect]
prompt = 'YOUR MOVE\? '
move = 'MY MOVE (\S+)'
[send]
move = "{FROM}-{TO}{PROMOTION}"
"#;

const SPACES: &str = r#"
castling = ["O-O", "O-O-O"]
question = [{ expect = 'black\): ', send = "{color}" }, { expect = 'Promote to .*\? ', send = "{PROMOTION}" }]
[expect]
prompt = '> '
move = 'Computer: (.*)'
[send]
move = "{from} {to}"
"#;

const WORDS: &str = r#"
args = ["{color}"]
castling = ["castle right", "castle left"]
promotions = [" as a queen", " as a rook", " as a bishop", " as a knight"]
[expect]
move = 'I will play (?:(?<from>\w\d) to (?<to>\w\d)(?<promotion>.*)|(?<move>.*))\.'
refusal = 'That is no move'
[send]
move = "play {from} to {to}{promotion}"
"#;

const NUMBERS: &str = r#"
first_index = 0
ranks_from_top = true
castling = "king takes rook"
promotions = ["5", "4", "3", "2", "0"]
question = { expect = 'you start: ', send = "1", as_black = "2" }
[expect]
prompt = 'col piece: '
move = 'AI (?<from_rank>\d) (?<from_file>\d) (?<to_rank>\d) (?<to_file>\d) (?<promotion>\d)'
[send]
move = "{from_rank} {from_file} {to_rank} {to_file} {promotion}"
"#;

const PROMPTS: &str = r#"
promotions = ["queen", "rook", "bishop", "knight"]
[expect]
prompt = '(From|To|Piece): '
move = 'I lift (?<from_file>\d),(?<from_rank>\d)\s+and put (?:it|(?<promotion>\w+)) on (?<to_file>\d),(?<to_rank>\d)'
refusal = 'That is no move'
[send]
new = "restart"
force = ["manual", "{from_file},{from_rank}", "{to_file},{to_rank}", "{promotion}"]
go = "auto"
move = ["{from_file},{from_rank}", "{to_file},{to_rank}", "{promotion}"]
"#;

const GERMAN: &str = r#"
notation = "san"
pieces = ["K", "D", "T", "L", "S"]
castling = ["0-0", "0-0-0"]
question = { expect = 'Weiß\? ', send = "ja", as_black = "nein" }
[expect]
prompt = 'Ihr Zug: '
move = 'Ich ziehe (\S+)'
"#;

/// The mock in one of its dialogues, with this profile.
fn player(folder: &Folder, dialect: &str, profile: &str) -> String {
    folder.write(&format!("{dialect}.toml"), profile);
    format!("'cmd={}' name={dialect} arg={dialect} profile={dialect}.toml", mock_path("dialects"))
}

/// What `play` says when the mock has White and this profile fails it.
fn failure(dialect: &str, profile: &str, more: &str) -> String {
    let folder = Folder::new();
    let [white, black] = [player(&folder, dialect, profile) + more, player(&folder, "german", GERMAN)];
    stderr_of(&mut folder.driver(&["play", "--white", &white, "--black", &black]), 1)
}

#[test]
fn six_dialogues_play_a_whole_game_with_each_colour() {
    for pair in [
        [("capitals", CAPITALS), ("spaces", SPACES)],
        [("words", WORDS), ("numbers", NUMBERS)],
        [("prompts", PROMPTS), ("german", GERMAN)],
    ] {
        let folder = Folder::new();
        let [first, second] = pair.map(|(dialect, profile)| player(&folder, dialect, profile));
        assert_eq!(folder.pair(&first, &second, &[]).iter().map(moves).collect::<Vec<_>>(), [GAME; 2]);
    }
}

#[test]
fn an_opening_is_given_move_by_move_and_part_by_part() {
    let folder = Folder::new();
    folder.write("openings.pgn", format!("{}*", GAME.split_once("11.").unwrap().0));
    let engine = player(&folder, "prompts", PROMPTS);
    let games = folder.pair(&engine, &engine, &["--openings", "openings.pgn"]);
    assert_eq!(games.iter().map(moves).collect::<Vec<_>>(), [GAME; 2]);
    assert_eq!(games[0].comment(19), "book");
}

#[test]
fn a_program_that_always_queens_is_given_the_position_after_another_promotion() {
    let folder = Folder::new();
    let profile = include_str!("../../profiles/lucena.toml");
    folder.write("queens.toml", format!("notation = '{{from}}-{{to}}'\n{profile}"));
    let traffic = |mv| {
        let script = format!(
            "engine cmd=lucena profile=queens.toml depth=1\nfen 8/P6k/8/8/8/8/7P/K7 w - -\nmove {mv}"
        );
        stderr_of(folder.script(&script).arg("--debug"), 0)
    };
    assert_contains(&traffic("a8=Q"), "< force a7-a8\n");
    assert_contains(&traffic("a8=N"), "< new N7/7k/8/8/8/8/7P/K7 b");

    let profile = CAPITALS.replace("{PROMOTION}", "");
    assert_contains(&failure("capitals", &profile, ""), "capitals cannot be told of b2a1b");
}

#[test]
fn a_move_that_the_pattern_misses_is_shown_with_the_place_where_the_match_stops() {
    let message = failure("numbers", &NUMBERS.replace(r"(?<from_file>\d) ", r"(?<from_file>\d)-"), "");
    assert_contains(&message, "numbers answered `AI 6 4 4 4 0");
    let shown = [
        "The nearest pattern is at numbers.toml: line 9: `move`",
        r"  pattern  AI (?<from_rank>\d) (?<from_file>\d)-(?<to_rank>\d) (?<to_file>\d) (?<promotion>\d)",
        r"  printed                                AI 6 4 4 4 0",
        r"                                               ^ the match stops here",
    ];
    assert_contains(&message, &shown.join("\n"));
}

#[cfg(unix)]
#[test]
fn a_prompt_that_never_matches_is_shown_with_the_nearest_pattern() {
    let folder = Folder::new();
    folder.write("ask.sh", "printf 'Do you want White? '");
    folder.write("p.toml", CAPITALS);
    let message = stderr_of(&mut folder.script("engine cmd=sh arg=ask.sh profile=p.toml"), 1);
    assert_contains(&message, "  | Do you want White?\nThe nearest pattern is at ./p.toml: line 3: `expect`");
    assert_contains(&message, "It would match in another letter case.");
}

#[test]
fn a_move_in_another_numbering_is_answered_with_the_keys_that_fit() {
    let message = failure("numbers", &NUMBERS.replace("ranks_from_top = true", ""), "");
    assert_contains(&message, "an illegal move: as e7e5, ");
    assert_contains(
        &message,
        "`first_index = 0` and `ranks_from_top = true` in its profile, it would be e4.",
    );
}
