//! Ratings and levels, and the model of human play behind them.

use lucena::Position;
use serde_json::Value;

use crate::common::folder::Folder;
use crate::common::{driver, engine, stderr_of, stdout_of};
use crate::mates::moves_chosen;

fn game(white: &str, black: &str, seed: u32) -> String {
    stdout_of(driver().args(["play", "--white", white, "--black", black, "--seed", &seed.to_string()]))
}

const SCHOLARS_THREAT: &str = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";

/// Each move in SAN with its chance, the likeliest first.
fn predicted(folder: &Folder, arguments: &[&str]) -> Vec<(String, f64)> {
    let json = stdout_of(engine().current_dir(folder.path("")).args(["predict", "--json"]).args(arguments));
    let moves: Vec<Value> = serde_json::from_str(&json).unwrap();
    moves.iter().map(|it| (it["san"].as_str().unwrap().into(), it["probability"].as_f64().unwrap())).collect()
}

fn chance(moves: &[(String, f64)], wanted: &[&str]) -> f64 {
    moves.iter().filter(|(san, _)| wanted.contains(&san.as_str())).map(|(_, chance)| chance).sum()
}

#[test]
fn predict_lists_every_legal_move_and_stronger_players_stop_a_mate_more_often() {
    let stops_mate = ["600", "1400", "2200"].map(|elo| {
        let moves = predicted(&Folder::new(), &["--elo", elo, "--fen", SCHOLARS_THREAT]);
        assert_eq!(moves.len(), Position::from_fen(SCHOLARS_THREAT).unwrap().legal_moves().len());
        assert!(moves.is_sorted_by(|a, b| a.1 >= b.1));
        assert!((moves.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-4);
        chance(&moves, &["g6", "Qe7", "Qf6", "Nh6"])
    });
    assert!(stops_mate.is_sorted() && stops_mate[0] < 0.95 && stops_mate[2] > 0.98, "{stops_mate:?}");
    assert_eq!(predicted(&Folder::new(), &["--after", "f3 e5 g4 Qh4"]), []);
}

#[test]
fn a_rating_plays_each_move_as_often_as_predict_says() {
    let fen = "4k3/pp6/8/3p4/4P3/8/PP6/4K3 w";
    let (position, moves) =
        (Position::from_fen(fen).unwrap(), predicted(&Folder::new(), &["--elo=200", "--fen", fen]));
    let chosen = moves_chosen("--elo 200 --seed 1", &vec![position.clone(); 150]);
    let (likeliest, chance) = &moves[0];
    let share = chosen.iter().filter(|&&mv| position.san(mv) == *likeliest).count() as f64 / 150.0;
    assert!(share < 1.0 && (share - chance).abs() < 0.12, "{share} for {chance}");
}

#[test]
fn the_model_follows_the_users_weights_book_and_own_file() {
    let folder = Folder::new();
    folder.write("pacifist.toml", "[themes]\nmaterial = 0\n");
    folder.write("book.txt", "1. a3\n");
    folder.write("wing.toml", "knight_to_rim = 2000\n");
    let takes =
        |weights| chance(&predicted(&folder, &["--after", "e4 e5 Nf3 Qg5 a3 Qg4 h3 a6", weights]), &["hxg4"]);
    assert!(takes("--weights=pacifist.toml") < takes("--weights=default") - 0.1);
    assert!(
        chance(&predicted(&folder, &["--book=book.txt"]), &["a3"])
            > 3.0 * chance(&predicted(&folder, &[]), &["a3"])
    );
    assert!(chance(&predicted(&folder, &["--human=wing.toml"]), &["Na3", "Nh3"]) > 0.99);
    let first_move = |settings: &str| {
        let white = format!("lucena elo=1000 {settings}");
        let words = ["play", "--white", &white, "--black", "random", "--max-moves", "1", "--seed", "1"];
        stdout_of(driver().current_dir(folder.path("")).args(words))
    };
    assert!(first_move("book=book.txt").contains("1. a3"));
    assert!(first_move("human=wing.toml").contains("1. N"));
}

#[test]
fn why_says_that_a_move_was_drawn_by_lot_and_does_not_defend_a_blunder() {
    let folder = Folder::new();
    folder.write("wild.toml", "takes_guarded_lesser = 10000\n");
    let input = "opening\nyes\nh\nh\nnew 4k3/8/2p5/3p4/8/8/8/3QK3 w\ngo\nwhy\n";
    let words = ["--elo=1000", "--human=wild.toml", "--seed=1"];
    let screen = stdout_of(engine().current_dir(folder.path("")).args(words).write_stdin(input));
    assert!(screen.contains("Qxd5 was drawn by lot") && screen.contains("and not Qxd5?"), "{screen}");
}

#[test]
fn more_material_against_a_bare_king_never_makes_the_mate_less_sure() {
    for pieces in ["R3K3", "RN2K3", "RB2K1NQ"] {
        for seed in ["1", "2"] {
            let fen = format!("8/8/8/4k3/8/8/8/{pieces} w");
            let words = ["play", "--white", "lucena elo=1350", "--black", "lucena depth=2", "--fen", &fen];
            let screen = stdout_of(driver().args(words).args(["--seed", seed]));
            assert!(screen.ends_with("1-0 (checkmate)\n"), "{screen}");
        }
    }
}

#[test]
fn imitate_learns_the_habits_of_the_rated_people_in_a_file() {
    let folder = Folder::new();
    let game = |tags: &str| format!("{tags}\n[FEN \"7k/5p2/5P2/8/8/8/8/K7 w\"]\n\n1. Kb1 Kg8 2. Kc1 *\n\n");
    let left_out =
        ["", "[WhiteElo \"900\"]\n[WhiteTitle \"BOT\"]", "[WhiteElo \"900\"]\n[TimeControl \"60+1\"]"];
    folder.write("few.pgn", left_out.map(game).concat().repeat(300));
    let imitate = |file: &str| {
        let mut command = engine();
        command.current_dir(folder.path("")).args(["imitate", file, "--out", "m.toml"]);
        command
    };
    assert!(stderr_of(&mut imitate("few.pgn"), 2).contains("too few moves (0)"));
    folder.write("games.pgn", game("[WhiteElo \"900\"]").repeat(250));
    assert!(stdout_of(&mut imitate("games.pgn")).contains("Fitted to 500 moves of 250 games"));
    let question = ["--elo=900", "--fen", "7k/5p2/5P2/8/8/8/8/K7 w"];
    assert!(chance(&predicted(&folder, &question), &["Kb1"]) < 0.4);
    assert!(chance(&predicted(&folder, &[&question[..], &["--human=m.toml"]].concat()), &["Kb1"]) > 0.8);
}

#[test]
fn a_level_repeats_by_seed_in_the_dialogue_and_in_uci() {
    for protocol in ["prompt", "uci"] {
        let player = format!("lucena level=2 depth=2 book=none proto={protocol}");
        let moves = |seed| {
            let screen = game(&player, "random seed=1", seed);
            screen.lines().map(|line| line.split(" (").next().unwrap().to_owned()).collect::<Vec<_>>()
        };
        assert_eq!(moves(1), moves(1), "{protocol}");
        assert_ne!(moves(1), moves(2), "{protocol}");
    }
}

#[test]
fn a_level_far_above_wins_with_either_colour() {
    let (strong, weak) = ("lucena level=15 depth=4", "lucena level=1 depth=4 proto=uci");
    assert!(game(strong, weak, 1).ends_with("1-0 (checkmate)\n"));
    assert!(game(weak, strong, 1).ends_with("0-1 (checkmate)\n"));
}
