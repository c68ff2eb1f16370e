//! `tactics rate`, `fit` and `model`.

use std::collections::HashSet;
use std::fs;
use std::process::{Command, Stdio};

use lucena::tactics::motifs;
use lucena::{Game, Position};

use crate::common::{DRIVER, data_path, stderr_of, stdout_of};
use crate::{FORK, Folder, HEADER, MATE_IN_ONE, MATE_IN_TWO, column};

const BREAKTHROUGH: &str = "6k1/ppp5/8/PPP5/8/8/8/7K b - - 0 1,Kh7 b6 axb6 c6 bxc6 a6 Kg6 a7 Kf5 a8=Q";

fn rated(csv: &str, arguments: &str) -> String {
    stdout_of(&mut Folder::with("puzzles.csv", csv).tactics(&format!("rate puzzles.csv {arguments}")))
}

fn ratings(csv: &str) -> Vec<i32> {
    column(csv, "Rating").iter().map(|rating| rating.parse().unwrap()).collect()
}

#[test]
fn only_the_rating_and_the_themes_change_and_no_other_column_is_read() {
    let bare = rated(&format!("{FORK}\n"), "");
    let rating = ratings(&bare)[0];
    let full = rated(&format!("{HEADER},Note\nx,{FORK},2900,75,-3,12,mateIn5 long,url,tags,\"a, b\"\n"), "");
    let row = format!("x,{FORK},{rating},75,-3,12,endgame fork short,url,tags,\"a, b\"");
    assert_eq!(full, format!("{HEADER},Note\n{row}\n"));
}

#[test]
fn a_pawn_breakthrough_is_rated_far_above_a_mate_in_one() {
    let ratings = ratings(&rated(&format!("{MATE_IN_ONE}\n{BREAKTHROUGH}\n"), "--jobs 2"));
    assert!(ratings[0] < 1100 && ratings[1] > ratings[0] + 300, "{ratings:?}");
}

#[test]
fn each_theme_is_named_in_its_textbook_case() {
    for (theme, puzzle) in [
        ("backRankMate", MATE_IN_TWO),
        ("mateIn2", MATE_IN_TWO),
        ("promotion", BREAKTHROUGH),
        ("smotheredMate", "r5rk/6pp/8/6N1/8/8/8/6K1 b - - 0 1,Ra7 Kf1 Ra6 Nf7"),
        ("sacrifice", "r6k/p5pp/7N/8/8/1Q6/8/6K1 b - - 0 1,a6 Qg8 Rxg8 Nf7"),
        ("pin", "4k3/3q3p/8/8/8/8/5K2/3R3R b - - 0 1,Qe7 Rhe1 h6 Rxe7"),
        ("skewer", "q7/8/8/4k3/8/8/8/3BK3 b - - 0 1,Kd5 Bf3 Kd4 Bxa8"),
        ("discoveredAttack", "3q2k1/p4ppp/8/8/8/3B4/8/3R2K1 b - - 0 1,a6 Bxh7 Kxh7 Rxd8"),
        ("doubleCheck", "3qkb2/p4p2/8/8/4N3/8/8/4R1K1 b - - 0 1,a6 Nf6"),
        ("hangingPiece", "4k3/8/2n5/8/8/8/8/3RK3 b - - 0 1,Nd4 Rxd4"),
    ] {
        let csv = rated(&format!("{FORK}\n{puzzle}\n"), "");
        let has_it = |themes: &&str| themes.split(' ').any(|name| name == theme);
        assert_eq!(column(&csv, "Themes").iter().map(has_it).collect::<Vec<_>>(), [false, true], "{theme}");
    }
}

#[test]
fn a_bad_row_is_named_and_kept_and_a_file_of_them_is_refused() {
    let folder = Folder::with("puzzles.csv", format!("{HEADER}\na,no position,e2e4,900\nb,{FORK}\n"));
    assert!(
        stderr_of(&mut folder.tactics("rate puzzles.csv --out rated.csv"), 0).contains("line 2: not rated")
    );
    assert_eq!(folder.read("rated.csv").lines().nth(1), Some("a,no position,e2e4,,,,,,,"));
    folder.write("puzzles.csv", format!("{HEADER}\na,no position,e2e4,900\n"));
    stderr_of(&mut folder.tactics("rate puzzles.csv --out none.csv"), 2);
    assert!(!folder.path("none.csv").exists());
}

#[test]
fn a_file_is_overwritten_only_when_asked() {
    let folder = Folder::with("puzzles.csv", FORK);
    assert!(stderr_of(&mut folder.tactics("rate puzzles.csv --out puzzles.csv"), 2).contains("--overwrite"));
    assert_eq!(folder.read("puzzles.csv"), FORK);
    stdout_of(&mut folder.tactics("rate puzzles.csv --out puzzles.csv --overwrite"));
    assert_eq!(folder.read("puzzles.csv"), rated(FORK, ""));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = Folder::with("puzzles.csv", FORK);
    assert!(stderr_of(&mut folder.tactics("rate puzzles.csv --out /dev/full"), 1).contains("cannot write"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with("puzzles.csv", format!("{MATE_IN_ONE}\n").repeat(100_000));
    let mut command = Command::new(DRIVER);
    command.args(["tactics", "rate"]).arg(folder.path("puzzles.csv"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn an_edited_model_is_used_and_explains_itself() {
    let folder = Folder::with("puzzles.csv", format!("{MATE_IN_TWO}\n"));
    let rating = |model: &str| {
        folder.write("model.toml", model);
        ratings(&stdout_of(&mut folder.tactics("rate puzzles.csv --model model.toml")))[0]
    };
    assert_eq!(rating(&stdout_of(&mut folder.tactics("model"))), ratings(&rated(MATE_IN_TWO, ""))[0]);
    let plain = rating("base = 0");
    assert_eq!(rating("base = 100\n[Puzzle]\nLength = { 1 = 0, 3 = 500 }"), plain + 350);
    let why = stdout_of(&mut folder.tactics("rate puzzles.csv --model model.toml --explain"));
    assert!(why.contains("+250  length = 2 (moves to find)") && why.contains("2. Rd8+"), "{why}");
}

#[test]
fn a_fit_learns_the_ratings_that_it_is_given_and_not_those_held_out() {
    let rows = format!("{MATE_IN_ONE},1500\n{MATE_IN_ONE},1500\n{FORK},1000\n{FORK},1000\n{FORK},2000\n");
    let folder = Folder::with("puzzles.csv", rows.repeat(10));
    let summary = stdout_of(&mut folder.tactics("fit puzzles.csv --out model.toml"));
    assert!(summary.starts_with("Fitted to 40 puzzles") && summary.contains("on 10 others"), "{summary}");
    let ratings = ratings(&stdout_of(&mut folder.tactics("rate puzzles.csv --model model.toml")));
    assert!((ratings[0] - 1500).abs() < 150 && (ratings[2] - 1000).abs() < 150, "{ratings:?}");
    assert!(
        stderr_of(&mut folder.tactics("fit puzzles.csv --out few.toml --limit 5"), 2).contains("at least")
    );
}

#[test]
#[ignore = "needs the public data"]
fn ratings_and_themes_come_near_those_of_lichess() {
    let all = fs::read_to_string(data_path("puzzles/lichess.csv")).unwrap();
    // The header, and 472 of the rows that are not fitted to.
    let theirs: String = all.split_inclusive('\n').step_by(150).collect();
    let ours = rated(&theirs, "");
    let errors: Vec<_> = ratings(&theirs).iter().zip(ratings(&ours)).map(|(a, b)| (a - b).abs()).collect();
    assert!(errors.iter().sum::<i32>() / (errors.len() as i32) < 255);
    let tags = |csv| -> HashSet<_> {
        let rows = column(csv, "Themes").into_iter().enumerate();
        rows.flat_map(|(row, themes)| themes.split(' ').map(move |theme| (row, theme))).collect()
    };
    let (theirs, ours) = (tags(&theirs), tags(&ours));
    let f1_in_percent = |theme| {
        let count = |tags: &HashSet<(usize, &str)>| tags.iter().filter(|tag| tag.1 == theme).count();
        200 * count(&(&theirs & &ours)) / (count(&theirs) + count(&ours))
    };
    for theme in "mate fork pin skewer discoveredAttack hangingPiece sacrifice middlegame long".split(' ') {
        assert!(f1_in_percent(theme) >= 80, "{theme}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_motifs_of_an_easy_puzzle_include_one_that_lichess_names() {
    const NAMES: &str = "hangingPiece fork pin skewer discoveredAttack doubleCheck trappedPiece capturingDefender \
        deflection attraction interference intermezzo sacrifice promotion backRankMate smotheredMate";
    let all = fs::read_to_string(data_path("puzzles/lichess.csv")).unwrap();
    let [fens, moves, themes] = ["FEN", "Moves", "Themes"].map(|name| column(&all, name));
    let is_tagged = |row: usize, name: &str| themes[row].split(' ').any(|theme| theme == name);
    let ratings = ratings(&all);
    // The motifs were developed on the other half.
    let half = (1..ratings.len()).step_by(2);
    let rows: Vec<_> = half
        .filter(|&row| ratings[row] < 1900 && NAMES.split(' ').any(|name| is_tagged(row, name)))
        .collect();
    for plies in [usize::MAX, 6] {
        let agrees = |&&row: &&usize| {
            let mut position = Position::from_fen(fens[row]).unwrap();
            let (mistake, solution) = moves[row].split_once(' ').unwrap();
            position.play(position.parse_move(mistake).unwrap());
            let mut line = Game::new(position);
            solution.split(' ').take(plies).for_each(|mv| line.play(line.position().parse_move(mv).unwrap()));
            motifs(&line).iter().any(|finding| is_tagged(row, finding.motif.name()))
        };
        let agreed = rows.iter().filter(agrees).count();
        println!("{agreed} of {}", rows.len());
        assert!(100 * agreed > 85 * rows.len());
    }
}
