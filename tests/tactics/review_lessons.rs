//! What `review` does not hold against a player, and what it gives them to learn from: praise and homework.

use serde_json::{Value, json};

use crate::common::stdout_of;
use crate::review::{FOOLS_MATE, forked, json_of, reviewed};
use crate::{Folder, MISSED_MATE};

fn first_move(fen: &str, moves: &str, arguments: &str) -> Value {
    reviewed(&format!("[FEN \"{fen}\"]\n\n{moves} *"), arguments)["games"][0]["moves"][0].clone()
}

#[test]
fn a_slower_mate_in_a_known_ending_is_no_error_for_either_side() {
    // The first move gives up a short mate, and the second may walk into one.
    let games = "[FEN \"k7/8/1K6/8/8/2B5/4B3/8 w\"]\n\n1. Kc5 *\n\n[FEN \"8/8/8/8/8/2k5/8/K2n1b1q w\"]\n\n1. Ka2 *\n\n";
    let games = &reviewed(games, "")["games"];
    assert!(games[0]["moves"][0]["best_score"]["mate"].is_number(), "{games}");
    for game in games.as_array().unwrap() {
        let analysis = &game["moves"][0];
        assert_eq!([&analysis["judgement"], &analysis["missed_win"]], [&json!(null), &json!(false)]);
        assert_eq!(game["accuracy"]["white"], 100.0);
    }
    assert_eq!(first_move("1k6/8/8/2K5/8/2B2B2/8/8 w", "1. Bh5", "")["judgement"], json!(null));
    let hangs_a_bishop = first_move("1k6/8/8/2K5/8/2B2B2/8/8 w", "1. Ba8", "");
    assert_eq!(
        [&hangs_a_bishop["judgement"], &hangs_a_bishop["missed_win"]],
        [&json!("blunder"), &json!(true)]
    );
}

#[test]
fn a_missed_mate_is_no_missed_win_while_the_game_is_still_won() {
    let analysis = first_move("6k1/5ppp/8/7n/8/8/5PPP/RN2B1K1 w", "1. h3", "");
    assert!(analysis["judgement"].is_string() && analysis["missed_win"] == false, "{analysis}");
}

#[test]
fn a_move_of_the_book_gets_no_mark_unless_it_is_a_blunder_in_the_users_own() {
    let judgements = |game: &Value| {
        game["moves"].as_array().unwrap().iter().map(|it| it["judgement"].clone()).collect::<Vec<_>>()
    };
    // The book plays the Dutch, which at this scale would be an error, and names the Evans Gambit.
    for (game, flags) in [("1. d4 f5 *", "--scale 10"), ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. b4 *", "")] {
        let game = &reviewed(game, flags)["games"][0];
        assert!(judgements(game).iter().all(Value::is_null), "{game}");
    }
    let folder = Folder::with("games.pgn", FOOLS_MATE);
    folder.write("book.txt", "Mine: 1. f3 e5 2. g4\n");
    let own = json_of(&mut folder.review_by("lucena nodes=4000 book=book.txt", "games.pgn --json"));
    assert_eq!(judgements(&own["games"][0])[..3], [json!(null), json!(null), json!("blunder")]);
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_what_the_user_added() {
    let folder = Folder::with("games.pgn", "1. Nh3 e5 2. f3?? {mine} (2. e4) Nc6 3. g4 Nf6 *");
    stdout_of(&mut folder.review_by("lucena nodes=500", "games.pgn --scale 10 --out old.pgn"));
    stdout_of(&mut folder.review("games.pgn --scale 0.1 --out new.pgn"));
    assert!(folder.game("old.pgn").nags(0) == [4] && folder.game("new.pgn").nags(0).is_empty());
    stdout_of(&mut folder.review("old.pgn --scale 0.1 --out again.pgn"));
    assert_eq!(folder.read("again.pgn"), folder.read("new.pgn"));

    let mut edited = folder.game("old.pgn");
    let mut tree = edited.tree();
    tree.moves[0].comment += " I knew it.";
    tree.moves[0].variations[0].moves[0].comment = "Next time.".into();
    edited.set_tree(tree);
    folder.write("edited.pgn", edited.to_string());
    stdout_of(&mut folder.review("edited.pgn --scale 0.1 --out kept.pgn"));
    let kept = folder.game("kept.pgn");
    assert!(kept.comment(0).contains("I knew it.") && !kept.comment(0).contains("Blunder"), "{kept}");
    assert_eq!((kept.variations(0), kept.nags(2)), (&edited.variations(0)[..1], &[4][..]));
}

#[test]
fn the_clock_of_a_long_game_is_read_in_hours_and_minutes() {
    let game = |rank| format!("[TimeControl \"5400+30\"]\n{}", forked(rank).replace("0:00:05", "1:30"));
    let player = &reviewed(&["8", "7P", "6P1"].map(game).concat(), "--player Bo")["player"];
    let by_clock = player["recurring"].as_array().unwrap().iter().filter(|it| it["aspect"] == "time_left");
    assert_eq!(by_clock.map(|it| &it["title"]).collect::<Vec<_>>(), ["Over 10 minutes"]);
}

/// Bo loses five games on time and one by mate, wins one, and has two habits.
fn bos_games() -> String {
    let on_time = "[White \"Ann\"]\n[Black \"Bo\"]\n[TimeControl \"180+2\"]\n[Termination \"Time forfeit\"]\n\n\
                   1. e4 e5 2. Nf3 1-0\n\n";
    let mated = "[White \"Bo\"]\n[Black \"Ann\"]\n\n1. f4 e6 2. g4 Qh4# 0-1\n\n";
    let forks = ["8", "7P"].map(forked).concat().replace("{[%clk 0:00:05]}", "");
    [&on_time.repeat(5), mated, FOOLS_MATE, &forks, &MISSED_MATE.repeat(2)].concat()
}

#[test]
fn losses_on_time_are_told_first_and_the_summary_ends_in_homework() {
    let screen = stdout_of(&mut Folder::with("games.pgn", bos_games()).review("games.pgn --player Bo"));
    let (_, summary) = screen.split_once("Bo in 11 games\n").unwrap();
    assert!(summary.starts_with("Lost 6: 5 on time, 1 by checkmate. Won 1: 1 by checkmate."), "{summary}");
    assert!(summary.contains("1. Running short of time: 5 times in 5 games"), "{summary}");
    assert!(summary.lines().last().unwrap().starts_with("    lucena-driver play --fen "), "{summary}");
}

#[test]
#[cfg(unix)]
fn each_command_of_the_homework_runs_as_it_is_written() {
    let folder = Folder::with("games.pgn", bos_games());
    for (outputs, greeting) in [("", "Black"), ("\"--puzzles=-Bo's $HOME.csv\"", "Puzzle 1")] {
        let player =
            &json_of(&mut folder.review(&format!("games.pgn --json --player Bo {outputs}")))["player"];
        assert_eq!(player["endings"]["losses"], json!({ "time forfeit": 5, "checkmate": 1 }));
        let homework = player["homework"].as_array().unwrap();
        let titles: Vec<_> = homework.iter().map(|it| it["title"].as_str().unwrap()).collect();
        assert_eq!(titles, ["Running short of time", "Fork allowed", "Mate missed"]);
        for (assignment, expected) in homework.iter().zip(["3:00", greeting, greeting]) {
            let words = shlex::split(assignment["command"].as_str().unwrap()).unwrap();
            assert!(words[0] == "lucena-driver" && assignment["examples"][1]["fen"].is_string());
            let mut command = crate::common::driver();
            let output =
                stdout_of(command.current_dir(folder.path("")).args(&words[1..]).write_stdin("quit\n"));
            assert!(output.contains(expected), "{words:?}: {output}");
        }
    }
}

/// Reviews with a model of human play that the test chooses: the answer to `predict` at each rating, or at any.
#[cfg(unix)]
fn review_with_model(folder: &Folder, answers: &[(&str, Value)], arguments: &str) -> assert_cmd::Command {
    let arms: String =
        answers.iter().map(|(elo, reply)| format!("predict*{elo}) echo '{reply}' >&3 ;; ")).collect();
    let filter = format!(r#"while read -r line; do case $line in {arms} *) echo "$line" ;; esac; done"#);
    folder.write("engine.sh", format!("exec 3>&1\n{filter} | \"$LUCENA\" uci\n"));
    let mut command = folder.review_by("cmd=sh arg=engine.sh nodes=16000", arguments);
    command.env("LUCENA", crate::common::ENGINE);
    command
}

#[test]
#[cfg(unix)]
fn a_move_is_praised_if_people_of_that_rating_seldom_find_it_and_it_is_no_recapture() {
    let games = [
        ("3r3k/p4Qpp/8/1p6/8/8/P1q3PP/5R1K w", "1. Qf8+"),
        ("q3k3/5ppp/8/3N4/8/8/PP3PPP/4K3 w", "1. Nc7+"),
        ("3qk3/5ppp/8/8/8/8/5PPP/3QK3 b", "1... Qxd1+ 2. Kxd1"),
        ("3rk3/5ppp/8/8/8/8/3Q1PPP/1N2K3 b", "1... Rxd2 2. Nxd2"),
    ];
    let games = games.map(|(fen, moves)| format!("[WhiteElo \"900\"]\n[FEN \"{fen}\"]\n\n{moves} *\n\n"));
    let folder = Folder::with("games.pgn", games.concat());
    let each_with = |probability: f64| -> Value {
        ["f7f8", "d5c7", "e1d1", "b1d2"].map(|mv| json!({ "move": mv, "probability": probability })).into()
    };
    let model = [("900", each_with(0.05)), ("", each_with(0.25))];
    let praise = |flags: &str| -> Value {
        let review = json_of(&mut review_with_model(&folder, &model, &format!("games.pgn --json {flags}")));
        let last_move = |game: &Value| game["moves"].as_array().unwrap().last().unwrap()["praise"].clone();
        review["games"].as_array().unwrap().iter().map(last_move).collect()
    };
    assert_eq!(praise(""), json!(["sacrifice", "only_move", null, null]));
    assert_eq!(praise("--elo 2000"), json!([null, null, null, null]));
    let screen = stdout_of(&mut review_with_model(&folder, &model, "games.pgn --out out.pgn"));
    assert!(
        screen.contains("1. Qf8+!!  A sound sacrifice.") && screen.contains("1. Nc7+!  The only"),
        "{screen}"
    );
    let game = folder.game("out.pgn");
    assert!(game.nags(0) == [3] && game.comment(0).contains("A sound sacrifice."), "{game}");
}

#[test]
#[cfg(unix)]
fn a_mistake_that_people_mostly_avoid_comes_first() {
    // White misses a fork, as most people would here, and then gives the knight away.
    let game = "[White \"Ann\"]\n[FEN \"r3k3/5ppp/8/3N4/8/8/PP3PPP/4K3 w\"]\n\n1. a3 Kf8 2. Nf6 *";
    let people = json!([{ "move": "e1e2", "probability": 0.8 }, { "move": "d5c7", "probability": 0.1 }]);
    let folder = Folder::with("games.pgn", game);
    let review = json_of(&mut review_with_model(&folder, &[("", people)], "games.pgn --json --player Ann"));
    let game = &review["games"][0];
    assert!(
        game["moves"][0]["avoided"] == 0.11 && game["moves"][2]["avoided"].as_f64() > Some(0.8),
        "{game}"
    );
    assert_eq!(game["moments"], json!([3, 1]));
}

#[test]
fn lucenas_model_expects_a_strong_player_not_to_give_the_queen_away() {
    let screen = stdout_of(
        &mut Folder::with("games.pgn", "1. e4 e5 2. Qh5 Nc6 3. Qxh7 *").review("games.pgn --elo 2200"),
    );
    assert!(screen.contains("Most players rated 2200 would probably avoid this."), "{screen}");
}
