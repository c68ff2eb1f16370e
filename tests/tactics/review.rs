//! `review`, on games whose mistakes any engine sees.

use std::fs;

use lucena::pgn::{PgnGame, PgnReader};
use lucena::{Color, Position};
use serde_json::{Value, json};

use crate::common::{self, ENGINE, peer, stderr_of, stdout_of};
use crate::{Folder, MISSED_MATE, QUICK_ENGINE, column};

pub const FOOLS_MATE: &str = "[White \"Ann\"]\n[Black \"Bo\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";

/// Bo's queen walks into a fork, with five seconds left.
pub fn forked(pawn_rank: &str) -> String {
    let fen = format!("4k3/q4ppp/8/3N4/8/{pawn_rank}/PP3PPP/4K3 b - - 0 1");
    format!("[White \"Ann\"]\n[Black \"Bo\"]\n[FEN \"{fen}\"]\n\n1... Qa8 {{[%clk 0:00:05]}} 2. Nc7+ *\n\n")
}

impl Folder {
    pub fn review_by(&self, engine: &str, arguments: &str) -> assert_cmd::Command {
        let mut command = common::driver();
        command.current_dir(self.path("")).args(["review", "--engine", engine]);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn review(&self, arguments: &str) -> assert_cmd::Command {
        self.review_by(QUICK_ENGINE, arguments)
    }

    pub fn game(&self, name: &str) -> PgnGame {
        PgnReader::open(&self.path(name)).unwrap().with_variations().next().unwrap().unwrap()
    }
}

pub fn json_of(command: &mut assert_cmd::Command) -> Value {
    serde_json::from_str(&stdout_of(command)).unwrap()
}

pub fn reviewed(games: &str, arguments: &str) -> Value {
    json_of(&mut Folder::with("games.pgn", games).review(&format!("games.pgn --json {arguments}")))
}

fn names(reasons: &Value) -> Vec<&str> {
    reasons.as_array().unwrap().iter().map(|reason| reason["name"].as_str().unwrap()).collect()
}

#[test]
fn the_move_that_allowed_mate_is_a_blunder_with_its_reason_and_its_lines() {
    let game = &reviewed(FOOLS_MATE, "")["games"][0];
    let [blunder, mate] = [&game["moves"][2], &game["moves"][3]];
    assert_eq!([&game["white"], &blunder["san"], &blunder["judgement"]], ["Ann", "g4", "blunder"]);
    assert_eq!([&blunder["ply"], &blunder["score"]], [&json!(3), &json!({ "mate": -1 })]);
    assert_eq!(names(&blunder["reasons"])[0], "mate");
    assert_eq!(blunder["refutation"], json!(["g2g4", "d8h4"]));
    assert!(blunder["best"] != "g2g4" && blunder["line"][0] == blunder["best"]);
    assert_eq!(
        [&mate["judgement"], &mate["best"], &mate["reasons"]],
        [&json!(null), &json!("d8h4"), &json!([])]
    );
    assert!(game["accuracy"]["white"].as_f64().unwrap() < 50.0);
    assert!(game["accuracy"]["black"].as_f64().unwrap() > 80.0);
}

#[test]
fn the_screen_shows_a_missed_win_with_a_board_and_then_the_counts() {
    let screen = stdout_of(&mut Folder::with("games.pgn", MISSED_MATE).review("games.pgn --player bo"));
    let wanted = [
        "Game 1: Ann against Bo",
        "2... Nc6??  Blunder by Black, and a missed win",
        "8 | r n b k q b n r | 8",
    ];
    let places = wanted.into_iter().chain(["Better: 2... Qh4#", "missed wins"]).map(|text| screen.find(text));
    assert!(places.clone().all(|place| place.is_some()) && places.is_sorted(), "{screen}");
    assert!(!screen.contains("by White"), "{screen}");
}

#[test]
fn a_comment_names_the_best_move_once() {
    let moves = &reviewed(MISSED_MATE, "")["games"][0]["moves"];
    let [allowed, missed] = [2, 3].map(|ply| moves[ply]["comment"].as_str().unwrap());
    assert!(allowed.contains("Qh4#") && allowed.ends_with(" was best."), "{allowed}");
    assert!(missed.starts_with("Blunder. Misses Qh4#") && !missed.contains("was best"), "{missed}");
}

#[test]
fn a_repetition_that_throws_away_a_win_is_a_blunder_even_if_the_game_goes_on() {
    let game = "[FEN \"6k1/5ppp/8/8/8/8/Q4PPP/6K1 b - - 0 1\"]\n\n1... h6 2. Qa3 Kh7 3. Qa2 Kg8 4. Qa3 Kh7 5. Qa2 Kg8";
    let last_but_one = |game: &str| reviewed(game, "")["games"][0]["moves"][7].clone();
    let drawn = last_but_one(game);
    assert_eq!((&drawn["judgement"], &drawn["missed_win"]), (&json!("blunder"), &json!(true)));
    let going_on = reviewed(&format!("{game} 6. Qa8+ Kh7"), "");
    assert!(going_on["games"][0]["moves"][9]["score"]["cp"].as_i64().unwrap() > 300);
}

#[test]
fn each_side_leaves_the_book_after_its_last_move_from_it() {
    let folder = Folder::with("games.pgn", "1. e4 e5 2. Nf3 a6 3. Nc3 *\n\n1. e4 e5 *");
    folder.write("book.txt", "Mine: 1. e4 e5 2. Nf3 Nc6 3. Bb5\n");
    let games = json_of(&mut folder.review_by("lucena nodes=1000 book=book.txt", "games.pgn --json"));
    assert_eq!(games["games"][0]["left_book"], json!({ "white": 5, "black": 4 }));
    assert_eq!(games["games"][1]["left_book"], json!({ "white": null, "black": null }));
}

#[test]
fn the_annotated_game_keeps_what_the_player_wrote_and_a_second_review_adds_nothing() {
    let game =
        "{Hello} 1. f3! {my idea [%clk 0:03:00] [%eval 9.99]} (1. d4 {safer} d5 (1... Nf6)) e5 2. g4 Nc6 *";
    let folder = Folder::with("games.pgn", game);
    stdout_of(&mut folder.review("games.pgn --out once.pgn"));
    let (old, new) = (folder.game("games.pgn"), folder.game("once.pgn"));
    assert_eq!((&new.game, &new.introduction, new.nags(0)), (&old.game, &old.introduction, &[1][..]));
    assert_eq!(new.variations(0)[0], old.variations(0)[0]);
    assert!(new.comment(0).contains("my idea [%clk 0:03:00]") && !new.comment(0).contains("9.99"));
    assert!(new.nags(2) == [4] && new.comment(2).starts_with("[%eval #-1] Blunder. "), "{new}");
    assert_eq!(new.variations(2)[1].moves[1].mv, "d8h4".parse().ok());
    assert_eq!(new.variations(3)[0].moves[0].mv, "d8h4".parse().ok());

    stdout_of(&mut folder.review("once.pgn --out twice.pgn"));
    assert_eq!(folder.read("twice.pgn"), folder.read("once.pgn"));
}

#[test]
fn the_page_is_self_contained_and_escapes_names_and_comments() {
    let game = "[White \"<script>a\"]\n[Opening \"<img src=x>\u{1b}[2J\"]\n\n1. f3 {<script>b} e5 2. g4 Qh4# 0-1\n\n";
    let folder = Folder::with("games.pgn", game.repeat(3));
    let screen = stdout_of(&mut folder.review("games.pgn --html page.html --player '<script>a'"));
    let page = folder.read("page.html");
    assert!(
        page.contains("&lt;script&gt;a") && page.contains("&lt;script&gt;b") && page.contains("<polygon")
    );
    assert_eq!(page.matches("<script").count(), 1);
    assert!(!page.contains("<img") && !page.contains("href=\"http"));
    assert!(page.contains("rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w") && !screen.contains('\u{1b}'));
}

#[test]
fn a_habit_takes_three_games() {
    let games = ["8", "7P", "6P1"].map(forked);
    let of = |games: &[String]| reviewed(&(games.concat() + FOOLS_MATE), "--player Bo")["player"].clone();
    assert_eq!(of(&games[..2])["recurring"], json!([]));
    let player = of(&games);
    let habit = |title: &str| player["recurring"].as_array().unwrap().iter().find(|it| it["title"] == title);
    for title in ["Fork allowed", "Endgame", "Under 10 seconds"] {
        let habit = habit(title).unwrap_or_else(|| panic!("no {title} in {player}"));
        assert_eq!([&habit["mistakes"], &habit["games"]], [3, 3]);
        let position = Position::from_fen(habit["examples"][0]["fen"].as_str().unwrap()).unwrap();
        assert_eq!(position.side_to_move(), Color::Black);
    }
    assert_eq!([&player["games"], &player["blunders"]], [4, 3]);
}

#[test]
fn a_puzzle_asks_for_the_better_move_or_else_for_the_refutation() {
    let folder = Folder::with("games.pgn", [MISSED_MATE, MISSED_MATE, &forked("8")].concat());
    stdout_of(&mut folder.review("games.pgn --player Bo --puzzles mine.csv"));
    let csv = folder.read("mine.csv");
    let [mate, fork] = column(&csv, "Moves")[..] else { panic!("{csv}") };
    assert!(mate == "g2g4 d8h4" && fork.starts_with("a7a8 d5c7 e8") && fork.ends_with(" c7a8"), "{csv}");
    assert!(stdout_of(folder.tactics("solve mine.csv").write_stdin("Qh4#\n")).contains("Solved!"));
}

#[test]
fn the_result_is_the_same_for_any_number_of_jobs() {
    let games = [FOOLS_MATE, &forked("8"), MISSED_MATE, "*\n\n", FOOLS_MATE].concat();
    assert_eq!(reviewed(&games, "--jobs 1"), reviewed(&games, "--jobs 3"));
}

#[test]
fn a_run_that_stopped_leaves_valid_outputs_and_is_resumed_to_the_same_ones() {
    let folder = Folder::with("first.pgn", [FOOLS_MATE, &forked("8")].concat());
    // A folder cannot be read, which stops the run after the first file.
    fs::create_dir(folder.path("second.pgn")).unwrap();
    let run = |name: &str, more: &str| {
        let files = format!("--out {name}.pgn --html {name}.html --puzzles {name}.csv");
        folder.review(&format!("first.pgn second.pgn --json --player Bo {files} {more}"))
    };
    let stopped = run("a", "").assert().code(2).get_output().clone();
    assert_eq!(serde_json::from_slice::<Value>(&stopped.stdout).unwrap()["player"]["games"], 2);
    assert!(folder.read("a.pgn").contains("Qa8 $4") && folder.read("a.html").contains("Bo in 2 games"));
    fs::remove_dir(folder.path("second.pgn")).unwrap();
    folder.write("second.pgn", [MISSED_MATE, &forked("7P"), &forked("6P1")].concat());

    assert!(stderr_of(&mut run("a", ""), 2).contains("add --resume"));
    assert!(stderr_of(&mut run("a", "--resume --scale 3"), 2).contains("now have `--scale=3`"));
    let first = folder.read("first.pgn");
    for (old, new) in [("Ann", "Anne"), ("2. g4", "2. g4 {Oops}")] {
        folder.write("first.pgn", first.replace(old, new));
        assert!(
            stderr_of(&mut run("a", "--resume"), 2).contains("game 1, on line 1 of first.pgn, has changed")
        );
    }
    folder.write("first.pgn", first.replace('\n', "\r\n"));
    assert_eq!(stdout_of(&mut run("a", "--resume")).replace("a.csv", "b.csv"), stdout_of(&mut run("b", "")));
    for extension in ["pgn", "html", "csv"] {
        assert_eq!(
            folder.read(&format!("a.{extension}")).replace("a.csv", "b.csv"),
            folder.read(&format!("b.{extension}"))
        );
    }
    assert!(!folder.path("a.pgn.progress").exists());
}

#[test]
fn a_run_is_not_resumed_with_other_weights() {
    let folder = Folder::with("first.pgn", FOOLS_MATE);
    fs::create_dir(folder.path("second.pgn")).unwrap();
    let run =
        || folder.review_by("lucena nodes=999 weights=w.toml", "first.pgn second.pgn --out a.pgn --resume");
    folder.write("w.toml", "[middle]\nfork = 1\n");
    assert!(stderr_of(&mut run(), 2).contains("add --resume"));
    folder.write("w.toml", "[middle]\nfork = 2\n");
    assert!(stderr_of(&mut run(), 2).contains("cannot resume: the file w.toml has changed"));
}

#[test]
fn a_name_that_fits_two_people_is_asked_about() {
    let games = |names: &[&str]| names.iter().map(|name| FOOLS_MATE.replace("Ann", name)).collect::<String>();
    let family = games(&["Carlsen, Magnus", "Carlsen, M.", "Carlsen, Henrik", "Magnus Carlsen"]);
    let folder = Folder::with("games.pgn", &family);
    for input in ["games.pgn", "-"] {
        let error = stderr_of(folder.review(&format!("{input} --player Carlsen")).write_stdin(&*family), 2);
        assert!(error.contains("`Carlsen, Henrik`") && error.contains("which one do you mean?"), "{error}");
    }
    folder.write("li.pgn", games(&["Li, Chao", "Li, Chao b"]));
    assert!(stderr_of(&mut folder.review("li.pgn --player Li"), 2).contains("which one"));
    let count =
        |games: &str, player| reviewed(games, &format!("--player '{player}'"))["player"]["games"].clone();
    assert_eq!(count(&family, "magnus carlsen"), 2);
    assert_eq!(count(&family.replace("Henrik", "M"), "Carlsen"), 4);
    assert_eq!(count(&games(&["Toga", "Toga 2", "Toga 3"]), "toga"), 1);
}

#[test]
fn no_file_is_overwritten() {
    let folder = Folder::with("games.pgn", FOOLS_MATE);
    for outputs in ["--out games.pgn", "--puzzles games.pgn", "--out new.pgn --resume --html games.pgn"] {
        assert!(
            stderr_of(&mut folder.review(&format!("games.pgn {outputs}")), 2).contains("a file of its own")
        );
    }
    assert!(stderr_of(&mut folder.review("games.pgn --json --out -"), 2).contains("--json takes stdout"));
    assert!(stderr_of(&mut folder.review("games.pgn --html no/page.html"), 1).contains("cannot write"));
    assert_eq!(folder.read("games.pgn"), FOOLS_MATE);
}

fn assert_lucena_gives_the_reasons(folder: &Folder, engine: &str) {
    let review = json_of(folder.review_by(engine, "games.pgn --json").env("LUCENA", ENGINE));
    let blunder = &review["games"][0]["moves"][0];
    assert!(
        blunder["judgement"] == "blunder" && names(&blunder["reasons"]).contains(&"fork"),
        "{engine}: {blunder}"
    );
}

#[test]
#[cfg(unix)]
fn lucena_gives_the_reasons_for_an_engine_that_cannot() {
    let folder = Folder::with("games.pgn", forked("8"));
    let only_uci = r#"while read -r line; do case $line in explain*|book*) ;; *) echo "$line" ;; esac; done"#;
    folder.write("engine.sh", format!("{only_uci} | \"$LUCENA\" uci\n"));
    assert_lucena_gives_the_reasons(&folder, "cmd=sh arg=engine.sh nodes=16000");
}

#[test]
#[ignore = "needs stockfish, ethereal-chess, toga2 and glaurung"]
fn other_engines_can_score_the_moves() {
    let folder = Folder::with("games.pgn", forked("8"));
    // Ethereal ignores a node limit and has to be stopped, so under one its lines would depend on the machine.
    for engine in ["stockfish", "ethereal-chess", "toga2", "glaurung"] {
        assert_lucena_gives_the_reasons(&folder, &format!("cmd={} depth=9", peer(engine)));
    }
}

#[test]
#[ignore = "needs python-chess, pgn-extract and the test data"]
fn python_chess_and_pgn_extract_read_the_annotated_games() {
    const READER: &str = "import chess.pgn
file = open('out.pgn', encoding='utf-8')
while game := chess.pgn.read_game(file):
    assert not game.errors
    print(all(node.clock() is not None and (node.eval() or node.board().is_checkmate()) for node in game.mainline()))";
    let export = fs::read_to_string(common::data_path("games/lichess_export.pgn")).unwrap();
    let end = export.match_indices("[Event ").nth(3).unwrap().0;
    let folder = Folder::with("games.pgn", &export[..end]);
    stdout_of(&mut folder.review("games.pgn --out out.pgn"));
    let run = |program: &str, arguments: &[&str]| {
        let mut command = assert_cmd::Command::new(program);
        command.current_dir(folder.path("")).args(arguments);
        command
    };
    assert_eq!(stdout_of(&mut run("python3", &["-c", READER])), "True\n".repeat(3));
    let extracted = stdout_of(run(&peer("pgn-extract"), &["-s", "out.pgn"]).env("LC_ALL", "C"));
    assert_eq!(extracted.matches("[Event ").count(), 3);
}
