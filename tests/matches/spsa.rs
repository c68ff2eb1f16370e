//! `spsa`, on an engine whose best setting is known.

use crate::{Folder, assert_has};

const TUNE: &str = "spsa --engine cmd=./tunable --parameters list --openings start.epd --max-moves 1";

fn with_list(list: &str) -> Folder {
    let folder = Folder::with_mock();
    folder.write("start.epd", "7k/8/6K1/8/8/8/8/R7 w - -");
    folder.write("list", list);
    folder
}

#[test]
fn it_recovers_the_best_value_and_plots_its_trajectory() {
    let folder = with_list("Nerve, int, 20, 0, 100, 12, 0.04\n");
    assert_has(
        &folder.stdout(&format!("{TUNE} --games 600 --seed 1 --out tuned --html page")),
        "After 600 games",
    );
    let tuned = folder.read("tuned");
    let value = tuned.strip_prefix("Nerve, int, ").and_then(|rest| rest.strip_suffix(", 0, 100, 12, 0.04\n"));
    assert!((60..=80).contains(&value.unwrap().parse().unwrap()), "{tuned}");
    assert_has(&folder.read("page"), "<polyline");
}

#[test]
fn a_resumed_run_ends_like_an_uninterrupted_one() {
    let folder = with_list("Nerve, int, 20, 0, 100, 12, 0.2\n");
    folder.stdout(&format!("{TUNE} --games 40 --seed 3 --out whole"));
    let history = folder.read("whole.history");
    folder.write("cut.history", &history[..history.len() - 200]);
    let words = format!("{TUNE} --games 40 --out cut --resume");
    for (old, new, message) in [
        ("--resume", "", "already exists; add --resume"),
        ("--max-moves 1", "--max-moves 2", "`max-moves=1`"),
        ("--games 40", "--games 40 --gamma 0.2", "`gamma=0.2`"),
        ("--games 40", "--games 40 --alpha nan", "from 0 to 1"),
        ("--games 40", "--games 40 --seed 4", "the seed was 3"),
        ("--games 40", "--games 4", "--games 40"),
    ] {
        assert_has(&folder.stderr(&words.replace(old, new), 2), message);
    }
    folder.stdout(&words);
    assert_eq!([folder.read("cut"), folder.read("cut.history")], [folder.read("whole"), history]);
    assert_ne!(folder.read("cut"), folder.read("list"));
    assert_has(&folder.stdout(&words.replace("40", "50 --concurrency 3")), "After 50 games");
}

#[test]
fn a_bad_list_is_refused_before_any_game() {
    for (list, message) in [
        ("# mine\nNerve, int, 20, 0, 100, 12", "list: line 2: it has 6 values"),
        ("Nerve, int, 200, 0, 100, 12, 0.002", "is not from 0 to 100"),
        ("Nerve, int, 20, 0, 100, nan, 0.002", "`nan` is not a number"),
        ("Nerve, int, 20, 0, 100, 0, 0.002", "above 0"),
        ("Nerve, int, 20, 0, 500, 12, 0.002", "is given `500` for `Nerve`"),
        ("Nerve, float, 20, 0, 100, 12, 0.002", "is given `0.5` for `Nerve`"),
        ("Nreve, int, 20, 0, 100, 12, 0.002", "did you mean `Nerve`"),
        ("name, type, start, min, max, r_end, c_end", "must be in the order"),
        ("Score int 0 0 9 1 0.1\nNerve, int, 20, 0, 100, 12, 0.1", "line 1: it has 1 values"),
        ("", "it lists no parameter"),
    ] {
        let folder = with_list(list);
        assert_has(&folder.stderr(&format!("{TUNE} --games 2 --out tuned"), 2), message);
        assert!(!folder.path("tuned").exists());
    }
}

#[test]
fn lucenas_themes_and_dials_are_options_like_any_others() {
    let folder =
        with_list("theme.king_safety, int, 100, 0, 300, 20, 0.002\nmiddle.mobility;int;0;-9;9;2;0,002\n");
    folder.stdout(
        "spsa --engine 'lucena depth=1' --parameters list --games 2 --max-moves 7 --out tuned --log log",
    );
    assert_has(&folder.read("log"), "game 2 lucena#2 < setoption name theme.king_safety value ");
    assert_eq!(folder.read("tuned").lines().count(), 2);
}

#[test]
fn a_users_own_term_is_tuned_however_lucena_is_named() {
    for player in [
        "lucena weights=own.toml",
        "lucena option.WeightsFile=own.toml",
        "cmd=lucena option.WeightsFile=own.toml",
    ] {
        let folder = with_list("middle.knight_on_rim, int, -30, -90, 0, 10, 0.002\n");
        folder.write("own.toml", include_str!("../formats/version-2/own.toml"));
        let words =
            format!("spsa --engine '{player} depth=1' --parameters list --games 2 --max-moves 7 --out tuned");
        assert!(!folder.stderr(&format!("{words} --log log"), 0).contains("warning"));
        assert_has(&folder.read("log"), "game 2 lucena#2 < setoption name middle.knight_on_rim value -");
        folder.write("list", "middle.knight_on_rum, int, -30, -90, 0, 10, 0.002\n");
        assert_has(&folder.stderr(&format!("{words}2"), 2), "did you mean `middle.knight_on_rim`");
    }
}

#[test]
fn alpha_gamma_and_a_shape_the_steps_by_spalls_formulas() {
    let folder = with_list("Nerve, int, 20, 0, 100, 2, 0.5\n");
    let words = format!("{TUNE} --games 8 --seed 1 --alpha 1 --gamma 0.5 --a-ratio 0.5 --out tuned --resume");
    folder.stdout(&words);
    let history = folder.read("tuned.history");
    let pairs =
        (1..).zip([2, 0, 0, 0]).map(|(pair, lead)| format!("{{\"pair\":{pair},\"of\":4,\"lead\":{lead}}}\n"));
    folder.write(
        "tuned.history",
        format!("{}\n{}", history.lines().next().unwrap(), pairs.collect::<String>()),
    );
    folder.stdout(&words);
    // In the first of four pairs, a = 0.5 × 2² × (2 + 4) / (2 + 1) = 4 and c = 2 × √4 = 4. Two wins move it by 2a/c.
    let tuned = folder.read("tuned");
    assert!(tuned.starts_with("Nerve, int, 18,") || tuned.starts_with("Nerve, int, 22,"), "{tuned}");
}

#[test]
fn forfeits_teach_nothing_and_many_fail_the_run() {
    // From the start position, a bad nerve plays an illegal move.
    let words = format!("{} --seed 1 --out tuned", TUNE.replace("start.epd", "none"));
    let folder = with_list("Nerve, int, 0, 0, 10, 1, 0.5\n");
    let run = folder.driver(&format!("{words} --games 100000")).assert().code(1).stdout("");
    assert_has(&String::from_utf8_lossy(&run.get_output().stderr), "cannot tune: tunable forfeited 20 of ");

    let folder = with_list("Nerve, int, 69, 68, 70, 1, 0.5\n");
    assert_has(&folder.stderr(&format!("{words} --games 400"), 0), "warning: games forfeited: ");
    assert_eq!(folder.read("tuned"), folder.read("list"));
    assert!(folder.read("tuned.history").lines().count() < 201);
}

#[test]
fn a_list_may_have_a_header_and_comments() {
    let line = "Nerve, int, 20, 0, 100, 12, 0.001";
    for list in [
        format!("sep=,\nName,Type,Start,Min,Max,C end,R end\n{line}\n"),
        format!("My tuning\n\nPARAMETER;KIND;VALUE;LOW;HIGH;STEP;RATE\n{line}  # was 25, before; try 30\n"),
    ] {
        let folder = with_list(&list);
        folder.stdout(&format!("{TUNE} --games 2 --out tuned"));
        assert_eq!(folder.read("tuned"), format!("{line}\n"));
    }
    assert_has(
        &with_list(&format!("{line}\nScore, int\n")).stderr(&format!("{TUNE} --games 2 --out t"), 2),
        "line 2: ",
    );
}

#[test]
fn a_run_is_not_resumed_with_another_file() {
    let folder = with_list("theme.king_safety, int, 100, 0, 300, 20, 0.002\n");
    let words = "spsa --engine 'cmd=lucena arg=--weights=w.toml depth=1' --parameters list --games 2 --max-moves 7 \
                 --out tuned --resume";
    folder.write("w.toml", "[middle]\nfork = 1\n");
    folder.stdout(words);
    folder.write("w.toml", "[middle]\nfork = 2\n");
    assert_has(&folder.stderr(words, 2), "cannot resume: the file w.toml has changed");
}
