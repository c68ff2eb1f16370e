//! Ideas: the `ideas` command, and what `explain` makes of them.

use serde_json::{Value, json};

use crate::common::{ENGINE, data_path, peer, project_path, stdout_of};
use crate::{Workdir, assert_has};

const CARLSBAD: &str = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. cxd5 exd5 5. Bg5 c6 6. e3 Be7 7. Bd3 O-O 8. a3 a6";
const LUCENA: &str = "1K6/1P2k3/8/8/8/8/r7/3R4 w";
const VANCURA: &str = "R7/6k1/P4r2/1K6/8/8/8/8 b";
/// Every move is a textbook move, so that no test rests on which the search likes.
const MINE: &str = r#"
[ideas.lone_queen]
when = ["own.queens", "not enemy.queens"]
squares = "own.queens"
text = "Only {own} has a queen, on {own.queens}."
own_plan = "Attack {enemy.king}."
enemy_plan = "Hide."
own_moves = [{ text = "presses on" }]
"#;
const LONE_QUEEN: &str = "r3r1k1/ppp2ppp/8/8/8/8/PPP2PPP/3Q1NK1 w";

fn with_mine() -> Workdir {
    Workdir::new().with("mine.toml", MINE)
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn idea<'a>(explained: &'a Value, name: &str) -> &'a Value {
    let found = explained["ideas"].as_array().unwrap().iter().find(|idea| idea["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {}", explained["ideas"]))
}

#[test]
fn a_known_ending_gives_the_headline() {
    for (fen, name, result, words) in [
        (LUCENA, "lucena", "win", "White wins with best play"),
        ("3r4/R7/8/8/8/8/1p2K3/1k6 b", "lucena", "loss", "Black wins with best play"),
        (VANCURA, "vancura", "draw", "It is a draw with best play"),
    ] {
        let explained = Workdir::new().json(&format!("explain --fen '{fen}'"));
        assert_eq!([&explained["assessment"]["result"], &idea(&explained, name)["result"]], [result; 2]);
        assert_eq!(explained["assessment"]["score"] == json!({"cp": 0}), result == "draw");
        for options in ["", "--static", "--why"] {
            assert_has(
                &on_one_line(&Workdir::new().run(&format!("explain {options} --fen '{fen}'"))),
                &[words],
            );
        }
    }
}

#[test]
fn a_line_in_a_known_ending_stops_where_its_result_is_no_longer_known() {
    let fen = "8/6k1/8/8/8/2R4p/1K6/7r w";
    let line = Workdir::new().json(&format!("explain --why --fen '{fen}'"))["compared"][1]["line"].take();
    let moves: Vec<&str> = line.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
    let end = Workdir::new().json(&format!("ideas show --fen '{fen}' --after '{}'", moves.join(" ")));
    assert_eq!(end["ideas"][0]["result"], "draw", "{line}");
}

#[test]
fn a_mate_that_the_search_finds_overrules_an_ideas_result() {
    let folder = Workdir::new()
        .with("d.toml", "[ideas.all_draw]\nwhen = 'own.rooks'\ntext = 'Drawn.'\nresult = 'draw'");
    let explained = folder.json("explain --ideas d.toml --fen '6k1/5ppp/8/8/8/8/8/R3K3 w'");
    assert_eq!(explained["assessment"]["result"], "win");
    assert!(!explained["ideas"].to_string().contains("all_draw"), "{}", explained["ideas"]);
}

#[test]
fn a_users_idea_is_told_with_its_advice_and_names_the_best_move() {
    let run =
        |options: &str| with_mine().run(&format!("explain --ideas mine.toml --fen '{LONE_QUEEN}' {options}"));
    let lines = [
        "\nLone queen: Only White has a queen, on d1.\n  General advice for White: Attack g8.\n",
        "  General advice for Black: Hide.\n  The search agrees: ",
    ];
    assert_has(&run(""), &[&lines.concat()]);
    let explained: Value = serde_json::from_str(&run("--json")).unwrap();
    let mine = idea(&explained, "lone_queen");
    assert_eq!([&mine["side"], &mine["squares"]], [&json!("white"), &json!(["d1"])]);
    assert_has(mine["move_text"].as_str().unwrap(), &["presses on.", &mine["move"].as_str().unwrap()[2..]]);
    assert_has(&run("--why --json"), &["\"fact\":\"lone_queen\"", "presses on"]);
}

#[test]
fn a_textbook_plan_is_only_advice_where_the_search_has_better() {
    // The b-pawn could advance, but a queen hangs.
    let explained =
        Workdir::new().json("explain --fen 'r1b1rnk1/pp2bppp/2p2n2/3p2B1/3P2q1/2NBPN1P/PPQ2PP1/R4RK1 w'");
    assert!(idea(&explained, "carlsbad").get("move").is_none());
}

#[test]
fn reasons_use_the_endings_words() {
    for (fen, words) in [
        ("8/8/4k3/8/8/3K4/4P3/8 w", "key square"),
        ("8/8/8/6k1/1P6/8/8/7K b", "steps into the square of the pawn"),
        ("1K6/1P3k2/8/8/8/8/r7/4R3 w", "Re4 builds the bridge"),
    ] {
        assert_has(&on_one_line(&Workdir::new().run(&format!("explain --why --fen '{fen}'"))), &[words]);
    }
}

#[test]
fn in_the_opening_why_gives_its_name_and_idea() {
    let why = Workdir::new().json("explain --why --after '1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6'");
    assert_has(why["opening"]["name"].as_str().unwrap(), &["Ruy Lopez: Exchange"]);
    let asked = Workdir::new().run("explain --why --after '1. e4 e5' f4");
    assert_has(&asked, &["\nOpening after f4: King's Gambit"]);
    let mut dialogue = Workdir::new().with("b.txt", "Sicilian Defense: 1. e4 c5\n");
    dialogue = dialogue.with("i.toml", "[openings]\nSicilian = 'It unbalances the game.'");
    let text = stdout_of(dialogue.lucena("--book b.txt --ideas i.toml").write_stdin("\n\nh\nc\ne4\nwhy\n"));
    assert_has(&text, &["1... c5 came from the book.\nOpening: Sicilian Defense. "]);
    assert!(!text.contains("share"), "{text}");
}

#[test]
fn explain_fits_one_screen_with_two_ideas_at_most() {
    let many: String = (0..5).map(|n| MINE.replace("lone_queen", &format!("queen_{n}"))).collect();
    let (folder, options) =
        (Workdir::new().with("m.toml", many), format!("--ideas m.toml --fen '{LONE_QUEEN}'"));
    let text = folder.run(&format!("explain {options}"));
    assert_eq!([text.matches("Only White").count(), text.matches("advice for White").count()], [2, 1]);
    assert_eq!(folder.run(&format!("explain ideas {options}")).matches("advice for White").count(), 5);
    for position in [
        format!("--after '{CARLSBAD}'"),
        "--after '1. e4 e6 2. d4 d5 3. Nc3 Bb4 4. e5 c5 5. a3 Bxc3+ 6. bxc3'".to_owned(),
        "--fen '2rq1rk1/pp1bppb1/3p1np1/4n2p/3NP2P/1BN1BP2/PPPQ2P1/2KR3R w'".to_owned(),
    ] {
        let text = Workdir::new().run(&format!("explain {position}"));
        assert!(text.contains("General advice") && text.lines().count() < 24, "{text}");
        assert!(text.lines().all(|line| line.chars().count() < 80), "{text}");
    }
}

#[test]
fn show_tries_one_idea_and_says_where_it_fails() {
    let show = |fen| with_mine().run(&format!("ideas show lone_queen --ideas mine.toml --fen '{fen}'"));
    assert_has(&show(LONE_QUEEN), &["(Q)", "lone_queen, for White\n  Only White has a queen, on d1.\n"]);
    let failures =
        ["Not for White: `not enemy.queens` is false.", "Not for Black: `not enemy.queens` is false."];
    assert_has(&show("3qk3/8/8/8/8/8/8/3QK3 w"), &failures);
    assert_has(&Workdir::new().run("ideas show lucena"), &["Not for White: the material is not KRP v KR."]);
    assert_eq!(Workdir::new().run("ideas show 'Lucena position'"), Workdir::new().run("ideas show lucena"));
    assert_eq!(Workdir::new().run("ideas show"), "No idea holds here.\n");
    assert_has(&Workdir::new().error("ideas show carlsbda"), &["did you mean `carlsbad`"]);
}

#[test]
fn find_lists_where_a_game_enters_an_idea_as_epd_that_it_reads_again() {
    let games = format!("[White \"A \\\"B\\\"\"]\n\n1. e4 e5 *\n\n[Black \"C\"]\n\n{CARLSBAD} *\n");
    let folder = Workdir::new().with("games", games);
    let found = folder.run("ideas find carlsbad games");
    assert_eq!(found.lines().count(), 1);
    assert_has(&found, &["id \"game 2, ? - C, move 5\"; c0 \"carlsbad, for White\";"]);
    let all = folder.run("ideas find carlsbad games --all");
    assert_eq!(all.lines().count(), 9);
    let again = stdout_of(folder.lucena("ideas find carlsbad - --json").write_stdin(all));
    let last: Value = serde_json::from_str(again.lines().last().unwrap()).unwrap();
    assert_eq!([&last["line"], &last["idea"]["side"]], [&json!(9), &json!("white")]);
}

#[test]
fn a_faulty_file_is_refused_by_every_command_that_takes_one() {
    let folder = Workdir::new().with("bad.toml", MINE.replace("enemy.queens", "enemy.quens"));
    for command in ["ideas list", "explain", "uci", ""] {
        let error = folder.error(&format!("{command} --ideas bad.toml"));
        assert_has(&error, &["bad.toml: line 3:", "at character 5", "did you mean `enemy.queens`"]);
    }
}

#[test]
fn the_shipped_file_prints_and_loads_as_a_users_own() {
    let folder = Workdir::new().with("copy.toml", Workdir::new().run("files ideas"));
    assert_eq!(folder.run("ideas list --ideas copy.toml"), folder.run("ideas list"));
    assert!(folder.run("ideas list").lines().count() >= 40);
}

#[test]
#[ignore = "needs the data's Syzygy tables, Stockfish and python-chess"]
fn no_stated_result_is_wrong() {
    let mut check = assert_cmd::Command::new("python3");
    check.arg(project_path("scripts/measure/endings.py")).arg(ENGINE).arg(data_path("syzygy"));
    check.args(["--stockfish", &peer("stockfish"), "--count", "20", "--searches", "2"]);
    assert_has(&stdout_of(&mut check), &["lucena", "vancura"]);
}
