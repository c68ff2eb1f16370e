//! Programs that are played through their prompts, as profiles describe them.

use crate::common::{stderr_of, stdout_of};
use crate::*;

fn teacher(mode: &str) -> String {
    format!("{} 'profile={}'", mock("teacher", mode), project_path("tests/mocks/teacher.toml").display())
}

fn student() -> String {
    format!("'cmd={}' profile=student name=student", mock_path("student"))
}

#[test]
fn lucena_plays_the_same_games_through_its_prompts_and_through_uci() {
    let folder = Folder::new();
    folder.write("openings.pgn", "1. e4 e5 2. Nf3 *");
    for settings in ["depth=2 weights=classic", "nodes=300 book=none level=5"] {
        let played = |protocol| {
            let more = ["--seed", "3", "--openings", "openings.pgn", "--max-moves", "40"];
            let games = folder.pair(&format!("lucena proto={protocol} {settings}"), "greedy", &more);
            assert!(games.iter().all(|game| game.game.outcome_within(Some(40)).is_some()));
            games.iter().map(moves).collect::<Vec<_>>()
        };
        assert_eq!(played("prompt"), played("uci"));
    }
}

#[test]
fn lucena_keeps_one_process_and_its_scores_reach_the_pgn() {
    let folder = Folder::new();
    let script = "engine lucena depth=3\nside black\nfen 7k/8/5K2/8/8/8/8/R7 w - -\nfen 6k1/5ppp/8/8/8/8/8/R5K1 w - -\n\
                  result 1-0\nfen 8/5P1k/5K2/8/8/8/8/8 w - -\nreply f8=R";
    let traffic = stderr_of(folder.script(script).args(["--debug", "--pgn", "games.pgn"]), 0);
    assert_eq!(traffic.matches("lucena * ").count(), 1);
    assert_contains(&traffic, "lucena = My move is: A1-A8");
    assert!(folder.games()[0].comment(0).starts_with("+M1 "));
}

#[test]
fn chess960_castling_passes_through_the_prompts() {
    // In the second, the pieces stand as they could in standard chess.
    for (fen, castle) in [
        ("rk5r/pp4pp/8/8/8/8/PP4PP/RK5R w HAha -", "O-O"),
        ("r3k2r/pp4pp/8/8/8/8/PP4PP/R3K2R w HAha -", "O-O-O"),
    ] {
        let folder = Folder::new();
        folder.write("openings.pgn", format!("[Variant \"Chess960\"]\n[FEN \"{fen}\"]\n\n1. {castle} *"));
        let more = ["--chess960", "--openings", "openings.pgn", "--max-moves", "8"];
        let games = folder.pair("lucena depth=2", "lucena depth=2 proto=uci", &more);
        assert!(
            games.iter().all(|game| game.game.outcome_within(Some(8)).is_some()),
            "{:?}",
            endings(&games)
        );
    }
}

#[test]
fn a_bad_setting_for_lucena_is_a_bad_input_in_either_protocol() {
    for settings in
        ["weights=missing.toml", "weights=missing.toml proto=uci", "option.WeightsFile=missing.toml"]
    {
        assert_contains(
            &stderr_of(&mut Folder::new().script(&format!("engine lucena {settings}")), 2),
            "missing.toml",
        );
    }
}

#[test]
fn a_program_that_cannot_start_a_new_game_gets_a_fresh_process() {
    let folder = Folder::new();
    let games = folder.pair(&teacher("normal"), &partner(), &[]);
    assert_eq!(endings(&games), [DRAWN; 2]);
    assert!(games[0].comment(0).starts_with("+0.25/3 ") && folder.starts() >= 2);
}

#[test]
fn a_program_that_cannot_be_given_the_opening_is_refused_before_the_first_game() {
    let folder = Folder::new();
    folder.write("openings.pgn", "1. e4 *");
    let engine = teacher("normal");
    let mut command = folder.driver(&["match", "--engine", &engine, "--engine", "random", "--games", "2"]);
    let message = stderr_of(command.args(["--openings", "openings.pgn", "--pgn", "games.pgn"]), 2);
    assert_contains(&message, "mock cannot be given this opening");
    assert_eq!(folder.read("games.pgn"), "");
}

#[test]
fn a_prompt_in_place_of_a_move_loses_at_once() {
    let games =
        Folder::new().pair_that_exits_with(1, &(teacher("nonsense") + " timeout=9999"), &partner(), &[]);
    assert_eq!(endings(&games), ["0-1 illegal move", "1-0 illegal move"]);
    assert_contains(last_comment(&games[1]), "Let me think about that.");
}

#[test]
fn a_profile_can_say_that_the_prompt_comes_before_the_move() {
    let folder = Folder::new();
    folder.write("early.toml", format!("prompts_early = true\n{}", include_str!("../mocks/teacher.toml")));
    let games = folder.pair(&(mock("teacher", "early") + " profile=early.toml"), &partner(), &[]);
    assert_eq!(endings(&games), ["1/2-1/2 threefold repetition"; 2]);
    let games = folder.pair_that_exits_with(1, &teacher("early"), &partner(), &[]);
    assert_eq!(endings(&games), ["0-1 illegal move", "1-0 illegal move"]);
}

#[test]
fn a_students_program_plays_whole_games_and_loses_by_an_illegal_move() {
    let folder = Folder::new();
    assert!(
        folder.pair(&student(), "greedy", &["--seed", "1"]).iter().all(|game| game.game.outcome().is_some())
    );
    let games = folder.pair_that_exits_with(1, &(student() + " arg=e2e5"), "greedy", &[]);
    assert_eq!(endings(&games), ["0-1 illegal move", "1-0 illegal move"]);
    assert_contains(last_comment(&games[0]), "student answered `move e2e5`, an illegal move");
}

#[test]
fn a_shipped_profile_can_be_written_out_and_edited() {
    let folder = Folder::new();
    let text = stdout_of(&mut folder.driver(&["files", "lucena"])).replace(r#""opening""#, r#""end""#);
    folder.write("mine.toml", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let traffic =
        stderr_of(folder.script("engine cmd=lucena profile=mine.toml depth=1\nmove e4").arg("--debug"), 0);
    assert_contains(&traffic, "lucena < end\n");
}

#[test]
#[ignore = "needs Python"]
fn the_shipped_student_program_plays() {
    let folder = Folder::new();
    folder.write("student.py", stdout_of(&mut folder.driver(&["files", "student.py"])));
    assert_eq!(folder.read("student.py").lines().count(), 20);
    let games = folder.pair("cmd=python3 arg=student.py profile=student", "random", &[]);
    assert!(games.iter().all(|game| game.game.outcome().is_some()), "{:?}", endings(&games));
}
