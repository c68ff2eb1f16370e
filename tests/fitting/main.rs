//! `samples`, `weights tune` and `bench`, as a user runs them.

#[path = "../common/mod.rs"]
mod common;
#[path = "../mocks/mod.rs"]
mod mocks;
mod sources;

use std::fs;
use std::path::Path;

use common::*;
use lucena::Position;
use tempfile::tempdir;

fn samples(file: &Path, games: u32, threads: u32) -> assert_cmd::Command {
    let mut command = engine();
    command.args(["samples", "--nodes", "20", "--seed", "7", "--games", &games.to_string()]);
    command.args(["--threads", &threads.to_string(), "--out"]).arg(file);
    command
}

fn tune(data: &Path, out: &Path, more: &[&str]) -> assert_cmd::Command {
    let mut command = engine();
    command.args(["weights", "tune"]).arg(data).arg("--out").arg(out).args(more);
    command
}

/// The held-out loss before and after.
fn losses(summary: &str) -> (f64, f64) {
    let words: Vec<&str> = summary.lines().last().unwrap().split(' ').collect();
    (words[2].parse().unwrap(), words[4].parse().unwrap())
}

#[test]
fn a_samples_file_that_was_cut_anywhere_continues_to_the_same_file() {
    let folder = tempdir().unwrap();
    let (whole, cut) = (folder.path().join("whole.epd"), folder.path().join("cut.epd"));
    stdout_of(&mut samples(&whole, 6, 1));
    let text = fs::read_to_string(&whole).unwrap();
    for length in [30, text.len() / 2, text.len() - 1, text.len()] {
        fs::write(&cut, &text[..length]).unwrap();
        stdout_of(&mut samples(&cut, 6, 3));
        assert_eq!(fs::read_to_string(&cut).unwrap(), text, "cut at {length}");
    }
    let fens: Vec<&str> = text.lines().filter_map(|line| Some(line.split_once(" c9 ")?.0)).collect();
    assert!(fens.len() > 60 && fens.iter().all(|fen| !Position::from_fen(fen).unwrap().in_check()));
}

#[test]
fn sidelines_have_no_label_and_leave_the_games_as_they_were() {
    let folder = tempdir().unwrap();
    let [plain, mixed] = ["plain.epd", "rich.epd"].map(|name| folder.path().join(name));
    stdout_of(&mut samples(&plain, 3, 1));
    stdout_of(samples(&mixed, 2, 2).args(["--sidelines", "10"]));
    stdout_of(samples(&mixed, 3, 2).args(["--sidelines", "10"]));
    let [plain, mixed] = [plain, mixed].map(|file| fs::read_to_string(file).unwrap());
    let (played, sidelines): (Vec<_>, Vec<_>) =
        mixed.lines().skip(1).partition(|line| line.starts_with('#') || line.contains(" c9 "));
    assert_eq!(played, plain.lines().skip(1).collect::<Vec<_>>());
    assert!(sidelines.len() > played.len());
    for line in sidelines {
        assert!(!Position::from_fen(line.split_once(" c7 ").unwrap().0).unwrap().in_check(), "{line}");
    }
}

#[test]
fn samples_never_cuts_a_file_that_holds_other_lines() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("mine.epd");
    stdout_of(&mut samples(&file, 1, 1));
    let foreign = "4k3/8/8/8/8/8/4P3/4K3 w - - [1.0]\n";
    for text in [fs::read_to_string(&file).unwrap() + foreign, foreign.into()] {
        fs::write(&file, &text).unwrap();
        assert!(stderr_of(&mut samples(&file, 2, 1), 2).contains("did not write"));
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn fitting_one_term_corrects_it_and_changes_nothing_else() {
    let folder = tempdir().unwrap();
    let [data, start, out] = ["data.epd", "start.toml", "out.toml"].map(|name| folder.path().join(name));
    stdout_of(&mut samples(&data, 60, 2));
    fs::write(&start, "[middle]\nmobility = -20\n").unwrap();
    let more = [
        "--only",
        "Mobility",
        "--passes",
        "100",
        "--result-share",
        "0",
        "--weights",
        start.to_str().unwrap(),
    ];
    let (before, after) = losses(&stdout_of(&mut tune(&data, &out, &more)));
    assert!(after < before, "{before} to {after}");
    let fitted = fs::read_to_string(&out).unwrap();
    let in_middle = fitted.lines().filter_map(|line| line.strip_prefix("mobility = ")).nth(1).unwrap();
    assert!((-5..=7).contains(&in_middle.parse::<i32>().unwrap()), "{in_middle}");

    let but_mobility = |file: &Path| {
        let shown = stdout_of(engine().args(["weights", "show"]).arg(file));
        shown.lines().filter(|line| !line.starts_with("mobility =")).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(but_mobility(&out), but_mobility(&start));
}

#[test]
fn games_in_pgn_can_be_fitted_to() {
    let folder = tempdir().unwrap();
    let [games, out] = ["games.pgn", "out.toml"].map(|name| folder.path().join(name));
    let players =
        ["match", "--engine", "greedy", "--engine", "random", "--games", "100", "--seed", "1", "--pgn"];
    stdout_of(driver().args(players).arg(&games));
    let summary = stdout_of(&mut tune(&games, &out, &["--weights", "classic", "--passes", "2"]));
    assert!(summary.contains("Held-out loss"), "{summary}");
    stdout_of(engine().args(["weights", "check"]).arg(&out));
}

#[test]
fn bad_data_is_named_and_nothing_is_written() {
    let folder = tempdir().unwrap();
    let [data, out] = ["data.epd", "out.toml"].map(|name| folder.path().join(name));
    fs::write(&data, "4k3/8/8/8/8/8/4P3/4K3 w - - [1.0]\n4k3/8/8/8/8/8/4P3/4K3 b - - [2.0]\n").unwrap();
    let stderr = stderr_of(&mut tune(&data, &out, &[]), 2);
    assert!(stderr.contains("line 2") && stderr.contains("`2.0`") && stderr.contains("too few games"));
    assert!(stderr_of(&mut tune(&data, &out, &["--only", "mobilty"]), 2).contains("`mobility`"));
    assert!(stderr_of(&mut tune(&data, &data, &[]), 2).contains("is also the data"));
    assert!(!out.exists());
}

#[test]
#[ignore = "needs the public data"]
fn every_table_fitted_from_classic_cuts_the_loss_on_engine_games_by_a_tenth() {
    let folder = tempdir().unwrap();
    let more = ["--weights", "classic", "--passes", "8"];
    let mut command = tune(&data_path("positions/tcec.epd"), &folder.path().join("out.toml"), &more);
    let (before, after) = losses(&stdout_of(&mut command));
    assert!(after < 0.9 * before, "{before} to {after}");
}

#[test]
fn bench_has_the_node_count_that_the_manual_gives() {
    let output = stdout_of(engine().arg("bench"));
    let words: Vec<&str> = output.lines().last().unwrap().split(' ').collect();
    assert_eq!((words[1], words[3]), ("nodes", "nps"));
    let manual = fs::read_to_string(project_path("docs/strength.md")).unwrap();
    assert!(
        manual.contains(&format!("Bench: {}\n", words[0])),
        "docs/strength.md must say `Bench: {}`",
        words[0]
    );
}
