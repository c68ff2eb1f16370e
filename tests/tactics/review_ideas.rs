//! `review` tells where a game enters a structure or an ending.

use std::fs;

use serde_json::{Value, json};

use crate::Folder;
use crate::common::{stderr_of, stdout_of};
use crate::review::json_of;

const ENGINE: &str = "lucena nodes=2000 ideas=ideas.toml";
const IDEAS: &str = r#"
[ideas.test_outpost]
title = "Far <pawn>"
kind = "structure"
when = "own.pawns & d5"
squares = "d5"
text = "{own} has a <b>pawn on {d5}."
own_plan = "Guard it."
enemy_plan = "Go  round it."

[ideas.test_pattern]
when = "own.pawns & d5"
text = "A mere pattern."
"#;
const LASTING: &str = "1. d4 Nf6 2. d5 g6 3. Nc3 Bg7 4. Nf3 O-O *\n\n";

fn folder(games: &str) -> Folder {
    let folder = Folder::with("games.pgn", games);
    folder.write("ideas.toml", IDEAS);
    folder
}

/// The ply and side of each of the test's own ideas.
fn told(game: &str) -> Value {
    let review = json_of(&mut folder(game).review_by(ENGINE, "games.pgn --json"));
    let mut told = Vec::new();
    for analysis in review["games"][0]["moves"].as_array().unwrap() {
        let ideas = analysis["ideas"].as_array().unwrap().iter();
        let own = ideas.filter(|idea| idea["name"].as_str().unwrap().starts_with("test_"));
        told.extend(own.map(|idea| json!([analysis["ply"], idea["side"], idea["at_start"]])));
    }
    told.into()
}

#[test]
fn a_structure_is_told_once_for_each_side_if_it_lasts_or_ends_the_game() {
    assert_eq!(told(LASTING), json!([[3, "white", false]]));
    assert_eq!(told("1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 *"), json!([]));
    assert_eq!(told("1. e4 d5 2. exd5 *"), json!([[3, "white", false]]));
    assert_eq!(
        told("1. d4 e5 2. d5 c5 3. Nf3 Nf6 4. Nd4 cxd4 *"),
        json!([[3, "white", false], [8, "black", false]])
    );
}

#[test]
fn a_game_that_starts_in_a_structure_is_told_so_at_its_first_move() {
    let game = "[FEN \"3qk3/pp6/8/3P4/8/8/PP6/4K3 b - - 0 9\"]\n\n9... Qxd5 10. a3 *";
    assert_eq!(told(game), json!([[1, "white", true]]));
    let folder = folder(game);
    let screen = stdout_of(&mut folder.review_by(ENGINE, "games.pgn --out out.pgn"));
    assert!(screen.contains("Before 9... Qxd5: Far <pawn>\n"), "{screen}");
    assert!(folder.game("out.pgn").comment(0).contains("At the start: White has a <b>pawn on d5."));
}

#[test]
fn every_output_has_the_text_and_the_advice_and_a_second_review_adds_nothing() {
    let folder = folder(LASTING);
    let screen = stdout_of(&mut folder.review_by(ENGINE, "games.pgn --out once.pgn --html page.html"));
    let remark =
        ["White has a <b>pawn on d5.", "General advice for White: Guard it.", "General advice for Black: Go"];
    assert!(screen.contains(&format!(": Far <pawn>\n  {}", remark.join("\n  "))), "{screen}");
    assert!(folder.game("once.pgn").comment(2).contains(&remark.join(" ")), "{}", folder.read("once.pgn"));
    let page = folder.read("page.html");
    assert!(
        page.contains("has a &lt;b&gt;pawn on d5.") && page.contains(remark[1]) && !page.contains("<pawn>")
    );

    stdout_of(&mut folder.review_by(ENGINE, "once.pgn --out twice.pgn"));
    assert_eq!(folder.read("twice.pgn"), folder.read("once.pgn"));
}

#[test]
fn a_run_is_resumed_with_its_ideas_and_not_with_others() {
    let folder = folder(LASTING);
    // A folder cannot be read, which stops the run after the first file.
    fs::create_dir(folder.path("more.pgn")).unwrap();
    let run = |out| folder.review_by(ENGINE, &format!("games.pgn more.pgn --json --out {out} --resume"));
    assert!(stderr_of(&mut run("a.pgn"), 2).contains("add --resume"));
    fs::remove_dir(folder.path("more.pgn")).unwrap();
    folder.write("more.pgn", "1. e4 *");
    folder.write("ideas.toml", IDEAS.replace("Guard", "Push"));
    assert!(stderr_of(&mut run("a.pgn"), 2).contains("cannot resume: the file ideas.toml has changed"));
    folder.write("ideas.toml", IDEAS);
    assert_eq!(stdout_of(&mut run("a.pgn")), stdout_of(&mut run("b.pgn")));
}

#[test]
#[cfg(unix)]
fn lucena_names_the_ending_for_an_engine_that_cannot() {
    let folder = folder("[FEN \"1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1\"]\n\n1. Rd1+ *");
    let only_uci =
        r#"while read -r line; do case $line in explain*|ideas*) ;; *) echo "$line" ;; esac; done"#;
    folder.write("engine.sh", format!("{only_uci} | \"$LUCENA\" uci\n"));
    let mut review = folder.review_by("cmd=sh arg=engine.sh nodes=2000", "games.pgn --json");
    let review = json_of(review.env("LUCENA", crate::common::ENGINE));
    assert_eq!(review["games"][0]["moves"][0]["ideas"][0]["name"], "lucena");
}
