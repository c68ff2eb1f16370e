//! `tactics solve`, with the answers on standard input.

use std::io::Write;

use flate2::write::GzEncoder;

use crate::common::{stderr_of, stdout_of};
use crate::{FORK, Folder, HEADER, MATE_IN_ONE, MATE_IN_TWO};

fn puzzles() -> Folder {
    let rows =
        format!("one,{MATE_IN_ONE},600\ntwo,{MATE_IN_TWO},1100\nbad,8/8 w,e2e4 e7e5\nfork,{FORK},1400\n");
    Folder::with("puzzles.csv", format!("{HEADER}\n{rows}"))
}

fn solve(arguments: &str, answers: &str) -> String {
    stdout_of(puzzles().tactics(&format!("solve puzzles.csv {arguments}")).write_stdin(answers))
}

fn ids(transcript: &str) -> Vec<&str> {
    let titles = transcript.lines().filter_map(|line| line.strip_prefix("Puzzle ")?.split_once('('));
    titles.map(|(_, id)| id.trim_end_matches(')')).collect()
}

#[test]
fn any_notation_and_another_mate_are_right() {
    let transcript = solve("", "Rc8#\nD2-D8\nR1xd8\n♘c7+\nc7 a8\n");
    assert!(transcript.contains("Rd8+ is right. Black replies Rxd8."), "{transcript}");
    assert!(transcript.ends_with("Final score: 3/3 (streak 3, best 3)\n"), "{transcript}");
}

#[test]
fn a_wrong_move_a_hint_or_the_solution_costs_the_point_and_a_typo_does_not() {
    let transcript = solve("", "Rd9\nQd8\nRd8\nhint\nRd8\nsolution\nh3\nNc7\nNxa8\n");
    assert_eq!(transcript.matches("Illegal move:").count(), 2);
    for told in ["Hint: move the rook on d2.", "Solution: 3. Rxd8#", "h3 is not the move"] {
        assert!(transcript.contains(told), "{transcript}");
    }
    assert!(transcript.ends_with("Final score: 1/3 (streak 0, best 1)\n"), "{transcript}");
}

#[test]
fn the_board_is_seen_from_the_solver_s_side_and_the_end_of_input_quits() {
    let folder = Folder::with("black.csv", "2rr2k1/5ppp/8/8/8/8/P4PPP/6K1 w - - 0 1,a2a3 d8d1");
    let transcript = stdout_of(folder.tactics("solve black.csv").write_stdin(""));
    assert!(transcript.contains("h g f e d c b a") && transcript.contains("Black to play, after 1. a3."));
    assert!(transcript.contains("Final score: 0/0"));
}

#[test]
fn puzzles_are_chosen_by_theme_rating_and_number() {
    let skips = "skip\n".repeat(4);
    assert_eq!(ids(&solve("--theme Mate,short", &skips)), ["two"]);
    assert_eq!(ids(&solve("--min-rating 1100 --max-rating 1400", &skips)), ["two", "fork"]);
    assert_eq!(ids(&solve("--count 2", &skips)), ["one", "two"]);
    assert!(stderr_of(&mut puzzles().tactics("solve puzzles.csv --theme frok"), 2).contains("`fork`?"));
    assert!(stderr_of(&mut puzzles().tactics("solve puzzles.csv"), 0).is_empty());
    assert!(stderr_of(puzzles().tactics("solve puzzles.csv").write_stdin(skips), 0).contains("line 4"));
}

#[test]
fn a_seed_repeats_a_draw_from_the_whole_of_a_compressed_file() {
    let mut file = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..1000).for_each(|id| writeln!(file, "{id},{FORK}").unwrap());
    let folder = Folder::with("many.csv.gz", file.finish().unwrap());
    let draw = |seed: u8| {
        stdout_of(
            folder
                .tactics(&format!("solve many.csv.gz --count 5 --seed {seed}"))
                .write_stdin("skip\n".repeat(9)),
        )
    };
    let first = draw(1);
    assert!(first == draw(1) && first != draw(2));
    assert!(ids(&first).len() == 5 && ids(&first).iter().any(|id| id.len() == 3));
}
