//! The dialogue: its questions, moves, errors, endings and commands.

use regex::Regex;

use crate::common::{engine, stdout_of};

const PROMPT: &str = "Please enter move: ";
pub const TWO_PEOPLE: &str = "\n\nh\nh\n";
pub const AGAINST_THE_ENGINE: &str = "\n\n\n\n";

pub fn talk(arguments: &[&str], input: &str) -> String {
    stdout_of(engine().args(["--depth", "3", "--hash", "1"]).args(arguments).write_stdin(input))
}

/// What follows each move prompt.
pub fn answers(text: &str) -> Vec<&str> {
    text.split(PROMPT).skip(1).map(str::trim).collect()
}

fn from(fen: &str, white: char, black: char) -> String {
    format!("\nno\n{fen}\n{white}\n{black}\n")
}

#[test]
fn the_prompts_are_those_that_m2chess_scripts_wait_for() {
    let text = talk(&["--seed", "1"], "opening\nyes\nh\nc\ne2e4\nq\n");
    let start = "\
Enter Stage Of Game : \nIs the present Board in initial position? \nWhite - Computer or Human (c/h) ? \n\
Black - Computer or Human (c/h) ? \nThe Board :
    a b c d e f g h
  +-----------------+
8 | r n b q k b n r | 8
7 | p p p p p p p p | 7
6 | . . . . . . . . | 6
5 | . . . . . . . . | 5
4 | . . . . . . . . | 4
3 | . . . . . . . . | 3
2 | P P P P P P P P | 2
1 | R N B Q K B N R | 1
  +-----------------+
    a b c d e f g h
Please enter move: \n";
    assert!(text.starts_with(start), "{text}");
    let answer =
        Regex::new(r"^(Opening: .*\n)?My move is: [A-H][78]-[A-H][56]      0\nThe Board :\n").unwrap();
    assert!(answer.is_match(answers(&text)[0]), "{text}");
}

#[test]
fn answers_are_read_loosely_and_a_bad_one_is_asked_again() {
    for stage in ["opening0", "Middle game", "E", ""] {
        assert!(!talk(&[], &format!("{stage}\r\nY\r\nHuman\r\nC\r\n")).contains("Error"), "{stage}");
    }
    let text = talk(&[], "late\n\nperhaps\nno\n8/8/8/8/8/8/8/K7 w\n4k3/8/8/8/8/8/4P3/4K3 w\nx\n\n\nfen\n");
    assert_eq!(text.matches("Error: ").count(), 4, "{text}");
    assert!(text.contains("Black has no king\nEnter position (FEN) : "), "{text}");
    assert_eq!(answers(&text)[0], "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
}

#[test]
fn input_may_end_at_any_question() {
    for input in ["", "\n", "\nno\n", "\n\n", "\n\nh\n", "quit\n"] {
        assert!(!talk(&[], input).contains(PROMPT));
    }
}

#[test]
fn the_named_stage_is_the_earliest_that_the_evaluation_uses() {
    assert!(talk(&[], "\n\n\n\nexplain\n").contains("weighed as opening"));
    assert!(talk(&[], "end\n\n\n\nexplain\n").contains("weighed as end"));
}

#[test]
fn every_move_notation_is_accepted() {
    let text = talk(&[], &format!("{TWO_PEOPLE}e2e4\nE7-E5\ng1 f3\nNf6\nBc4\nBc5\nO-O\n0-0\nfen\n"));
    assert!(text.contains("rnbq1rk1/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 w - - 6 5"), "{text}");
    let text = talk(&[], &(from("8/4P3/8/8/8/8/p7/k3K3 w", 'h', 'h') + "e7e8\nfen\nundo\ne7e8n\nfen\n"));
    assert!(text.contains("\n4Q3/") && text.contains("\n4N3/"), "{text}");
}

#[test]
fn an_illegal_move_is_explained_and_leaves_the_game_untouched() {
    let fen = "4k3/4r3/8/8/8/8/P3B3/RN2KN2 w - - 0 1";
    let text = talk(
        &[],
        &(from(fen, 'h', 'c') + "Bd3\na1a4\nNd2\nh2h3\nhello\nfen\nnew 4k3/4r3/8/8/8/8/P7/4K3 w\na3\n"),
    );
    let answers = answers(&text);
    for (index, reason) in [
        (0, "pinned"),
        (1, "blocked"),
        (2, "ambiguous"),
        (3, "no piece there"),
        (4, "not understood"),
        (7, "in check"),
    ] {
        assert!(answers[index].starts_with("Illegal move: ") && answers[index].contains(reason), "{text}");
    }
    assert_eq!(answers[5], fen);
}

#[test]
fn castling_promotion_and_mates_are_announced_as_m2chess_does() {
    let announced = |fen| {
        talk(&[], &from(fen, 'c', 'h')).lines().find(|line| line.starts_with("My move")).unwrap().to_owned()
    };
    assert_eq!(announced("k7/4P3/1K6/8/8/8/8/8 w").replace("=R", "=Q"), "My move is: E7-E8=Q  31999");
    assert_eq!(announced("7k/8/5K2/8/8/8/8/R7 w")[17..], *"  31997");
    assert_eq!(announced("7K/8/6k1/8/8/8/8/r7 w"), "My move is: H8-G8 -31998");
    // Only castling both checks the king and guards g2.
    assert_eq!(announced("8/8/8/8/4ppp1/4pkp1/8/2N1K2R w K"), "My move is: E1-G1  31999");
}

#[test]
fn each_ending_is_the_last_line() {
    let knights = "Nf3\nNf6\nNg1\nNg8\n".repeat(2);
    for (input, ending) in [
        (format!("{TWO_PEOPLE}f3\ne5\ng4\nQh4\nfen\n"), "0-1 (checkmate)"),
        (from("7k/8/6K1/8/8/8/8/5Q2 w", 'h', 'c') + "Qf7\n", "1/2-1/2 (stalemate)"),
        (format!("{TWO_PEOPLE}{knights}"), "1/2-1/2 (threefold repetition)"),
        (from("7k/8/6K1/8/8/8/8/R7 w - - 99 80", 'h', 'c') + "Ra2\n", "1/2-1/2 (fifty moves)"),
        (from("7k/8/6K1/8/8/8/8/R7 w - - 99 80", 'c', 'c'), "1-0 (checkmate)"),
        (from("4k3/8/8/8/8/4B3/8/2B1K3 w - - 0 1", 'c', 'h'), "1/2-1/2 (insufficient material)"),
        (format!("{AGAINST_THE_ENGINE}resign\n"), "0-1 (resignation)"),
    ] {
        let text = talk(&[], &input);
        assert!(text.ends_with(&format!("\nGame over: {ending}\n")), "{text}");
    }
}

#[test]
fn two_computers_play_to_the_move_limit_and_a_seed_repeats_them() {
    let play = |seed| talk(&["--max-moves", "12", "--seed", seed], "\n\nc\nc\n");
    let text = play("5");
    assert!(text.ends_with("Game over: 1/2-1/2 (move limit)\n") && !text.contains(PROMPT));
    assert_eq!(text.matches("My move is:").count(), 24);
    assert_eq!(text, play("5"));
    assert_ne!(text, play("6"));
}

#[test]
fn undo_goes_back_to_the_users_last_turn() {
    let text = talk(&[], &format!("{AGAINST_THE_ENGINE}e4\nundo\nfen\nundo\n"));
    assert_eq!(answers(&text)[2..4], [lucena::STARTPOS_FEN, "Error: there is no move of yours to take back"]);
    let text = talk(&[], "\n\nc\nh\nfen\nundo\na6\nundo\nfen\n");
    let answers = answers(&text);
    assert!(answers[1].starts_with("Error") && answers[0] == answers[4], "{text}");
}

#[test]
fn a_driver_can_force_moves_and_start_games_in_one_process() {
    let input =
        "force f3 e5 g4 Qh5\nfen\nforce f3 e5 g4\ngo\ne4\nnew\nfen\ne4\nnew 7k/8/6K1/8/8/8/8/R7 w\ngo\n";
    let text = talk(&["--stay", "--no-book"], &format!("{AGAINST_THE_ENGINE}{input}"));
    let answers = answers(&text);
    assert!(
        answers[0].starts_with("Illegal move: ") && answers[0].ends_with("(move 4 of the list)"),
        "{text}"
    );
    assert_eq!([answers[1], answers[6]], [lucena::STARTPOS_FEN; 2]);
    assert!(!answers[2].contains("My move") && !answers[8].contains("My move"), "{text}");
    assert!(answers[3].contains("My move is: D8-H4") && answers[3].ends_with("0-1 (checkmate)"), "{text}");
    assert!(answers[4].starts_with("Illegal move: the game has ended"));
    assert!(answers[7].contains("My move is") && answers[9].ends_with("1-0 (checkmate)"), "{text}");
}

#[test]
fn the_questions_at_the_prompt_are_answered() {
    let input = "help\nmoves g1\nbook\nboard\nreload\nmoves e5\nnew 7k/8/6K1/8/8/8/8/R7 w\nhint\n";
    let text = talk(&["--board", "grid"], &format!("{AGAINST_THE_ENGINE}{input}"));
    let answers = answers(&text);
    let expected = [
        "save FILE",
        "| ** |    | ** | 3",
        "e4 ",
        "| wK |",
        "no file was named",
        "e5 is empty",
        "The Board",
        "Hint: Ra8# (a1a8)",
    ];
    for (answer, expected) in answers.iter().zip(expected) {
        assert!(answer.contains(expected), "{answer}");
    }
    assert!(answers[1].ends_with("\ng1f3 g1h3"));
    assert_eq!((text.matches("Human").count(), text.is_ascii()), (2, true));
}

#[test]
fn threat_and_why_tell_of_a_mate_that_is_threatened() {
    let input = "threat\nwhy\nforce e4 e5 Qh5 Nc6 Bc4\nthreat\nexplain\nwhy Nf6\nexplain why Nf6\nwhy\nexplain why\nwhy Kd7\n";
    let text = talk(&[], &format!("{TWO_PEOPLE}{input}"));
    let answers = answers(&text);
    assert!(answers[0].starts_with("No threat") && answers[1].starts_with("Error: no move"), "{text}");
    assert_eq!(answers[3], "White threatens Qxf7#.");
    assert!(answers[4].starts_with("White threatens Qxf7#."), "{text}");
    assert!(answers[5].contains("Nf6 ignores the threat of Qxf7#") && answers[7].contains("Bc4"), "{text}");
    assert_eq!([answers[5], answers[7]], [answers[6], answers[8]]);
    assert!(answers[9].starts_with("Error: cannot try Kd7"), "{text}");
}

#[test]
fn a_hint_has_three_steps_and_is_the_same_at_any_level() {
    let input =
        from("r3k3/pp6/8/3N4/8/8/PP6/4K3 w", 'h', 'c') + "hint idea\nhint piece\nhint\nwhy a3\nhint more\n";
    for level in ["1", "20"] {
        let text = talk(&["--level", level], &input);
        let answers = answers(&text);
        assert_eq!(answers[..2], ["Hint: Look for a fork.", "Hint: Move the knight on d5."]);
        let (mv, reason) = answers[2].split_once('\n').unwrap();
        assert_eq!(mv, "Hint: Nc7+ (d5c7)");
        assert!(reason.contains("forks") && answers[3].contains(reason), "{text}");
        assert!(answers[4].starts_with("Error: write hint"), "{text}");
    }
}

#[test]
fn explain_after_the_engines_move_says_where_it_came_from() {
    let explained = |input: String| answers(&talk(&[], &(input + "explain\n")))[0].to_owned();
    assert!(explained("\n\nc\nh\n".into()).contains("came from the book"));
    assert!(explained(from("7K/8/6k1/8/8/8/8/r7 w", 'c', 'h')).contains("1. Kg8 was the only move"));
    assert!(explained(from("4k3/p7/8/3q4/4P3/8/P7/4K3 w", 'c', 'h')).contains("exd5"));
}

#[test]
fn verbose_and_questions_never_change_the_game() {
    let moves =
        |text: &str| text.lines().filter(|line| line.starts_with("My move")).collect::<Vec<_>>().join("\n");
    let quiet = talk(&["--no-book"], &format!("{AGAINST_THE_ENGINE}a3\nh3\ngo\n"));
    let input = format!("{AGAINST_THE_ENGINE}hint\na3\nexplain\nhint\nh3\ngo\n");
    let output =
        engine().args(["--depth", "3", "--hash", "1", "--no-book", "-v"]).write_stdin(input).unwrap();
    assert_eq!(moves(&String::from_utf8_lossy(&output.stdout)), moves(&quiet));
    let candidates = String::from_utf8_lossy(&output.stderr);
    let row = Regex::new(r"(?m)^  [a-h][1-8][a-h][1-8] +-?\d+  \d\.").unwrap();
    assert_eq!(row.find_iter(&candidates).count(), 3 * 5, "{candidates}");
}
