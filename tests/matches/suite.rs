//! `suite`.

use serde_json::{Value, json};

use crate::{Folder, assert_has};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn column(results: &Value, key: &str) -> Value {
    results["files"][0]["results"].as_array().unwrap().iter().map(|result| result[key].clone()).collect()
}

#[test]
fn best_moves_moves_to_avoid_and_points_are_scored() {
    let folder = Folder::with_mock();
    let tasks = [
        "bm e4 Nf3;",
        "bm e2-e4; id \"wrong\";",
        "am Nf3;",
        "am f3;",
        "bm d4; c0 \"d4=10, Nf3=7\"; id \"Theme.1\";",
        "c8 \"10 3\"; c9 \"g1f3 a2a3\"; id \"Theme.2\";",
        "bm Ke2;",
        "id \"no task\";",
    ];
    folder.write("s.epd", tasks.map(|task| format!("{START} {task}\n")).concat());
    // The mock always plays Nf3.
    let words = "suite s.epd --engine cmd=./uci --concurrency 3";
    let results = folder.json(words);
    assert_eq!(column(&results, "solved"), json!([true, false, false, true, false, true]));
    assert_eq!(["points", "max_points"].map(|key| results[key].as_u64().unwrap()), [17, 20]);
    assert_has(&folder.stdout(words), "wrong: played Nf3 (+0.25); expected e4\n");
    let warnings = folder.stderr(words, 0);
    assert_has(&warnings, "s.epd: line 7: position skipped: cannot play `bm Ke2`");
    assert_has(&warnings, "s.epd: line 8: no best move");
}

#[test]
fn any_mate_as_short_as_the_stored_one_is_right() {
    let folder = Folder::new();
    let tasks = ["bm Kf6-f7; ce +M2;", "bm Kg6; ce 32764;", "dm 2;", "dm 1;"];
    folder.write("s.epd", tasks.map(|task| format!("7k/8/5K2/8/8/8/8/R7 w - - {task}\n")).concat());
    assert_eq!(
        column(&folder.json("suite s.epd --engine 'lucena depth=8'"), "solved"),
        json!([true, true, true, false])
    );
}

#[test]
fn a_crash_fails_one_position_and_the_suite_goes_on() {
    let folder = Folder::with_mock();
    folder.write("s.epd", format!("{START} bm Nf3;\n").repeat(2));
    let results = folder.json("suite s.epd --engine 'cmd=./uci arg=die-once arg=log'");
    assert_eq!(column(&results, "solved"), json!([false, true]));
    assert!(column(&results, "fault")[0].is_string());
}

#[test]
fn an_engine_that_keeps_crashing_fails_the_suite() {
    let folder = Folder::with_mock();
    folder.write("s.epd", format!("{START} bm Nf3;\n").repeat(2));
    assert_has(&folder.stderr("suite s.epd --engine 'cmd=./uci arg=die'", 1), "forfeited 2 of 2 positions");
}

#[test]
fn several_engines_are_shown_where_they_differ() {
    let folder = Folder::with_mock();
    crate::mocks::place("student", &folder.path(""));
    let tasks =
        ["bm Nf3; id \"knight\";", "bm e4 Nf3;", "bm d4;", "c0 \"d4=10, e4=7, Nf3=2\"; id \"Centre.1\";"];
    folder.write("s.epd", tasks.map(|task| format!("{START} {task}\n")).concat());
    // One always plays Nf3, and the other e4.
    let words =
        "suite s.epd --engine cmd=./uci --engine 'cmd=./student arg=e2e4 profile=student' --concurrency 2";
    let text = folder.stdout(words);
    let table = [
        "Position  Expected  uci           student",
        "knight    Nf3       Nf3 ok        e4 miss",
        "Centre.1  d4        Nf3 (2) miss  e4 (7) miss\n\n",
    ];
    assert!(text.starts_with(&table.join("\n")), "{text}");
    assert_has(
        &text,
        "student solved 1 of 4, for 7 of 10 points.\nThey differ in 2 of 4, and both missed 2.",
    );

    let results = folder.json(&format!("{words} --engine cmd=./uci"));
    assert_eq!(column(&results["players"][2], "solved"), json!([true, true, false, false]));
    assert_eq!(results["players"][2]["player"], "uci#2");
    assert_eq!(results["differences"][1]["line"], 4);
    assert_eq!(
        results["differences"][0]["answers"][1],
        json!({"player": "student", "move": "e2e4", "solved": false, "points": null})
    );
    let crashing = format!("{words} --engine 'cmd=./uci arg=die name=weak'");
    assert_has(&folder.stderr(&crashing, 1), "weak forfeited 4 of 4");
}
