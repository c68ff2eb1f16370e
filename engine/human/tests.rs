use lucena::Position;
use proptest::prelude::*;

use super::fit::{Decision, fit};
use super::*;
use crate::testing::{mutated, seeded};
use crate::weights::{Stage, Weights};

fn index(name: &str) -> usize {
    FEATURES.iter().position(|feature| feature.name == name).unwrap()
}

fn features(game: &Game, limits: &Limits) -> (Looks, Vec<Values>) {
    let evaluator = &Evaluator::new(&Weights::default(), Stage::default());
    Question { game, evaluator, book_moves: &[] }.features(limits, &Signals::default())
}

fn game_of(moves: &str) -> Game {
    Game::of(&Position::startpos(), &crate::analysis::parse_moves(&Position::startpos(), moves).unwrap())
}

#[test]
fn features_hold_for_the_moves_that_they_name() {
    for (moves, name, wanted) in [
        ("e4 d5 exd5", "recaptures", "Qxd5"),
        ("e4 d5 a3 a6", "was_declined", "exd5"),
        ("e4 e5 Nf3 a6", "carries_out_threat", "Nxe5"),
        ("e4 e5 Qh5 Nc6", "takes_guarded_lesser", "Qxe5+ Qxf7+ Qxh7"),
        ("e4 e5 Qh5 Nc6", "threatens_mate", "Bc4"),
        ("e4 e5 Qh5 Nc6 Bc4 Nf6", "mates", "Qxf7#"),
        ("e4 e5 Nf3", "guards", "Bd6 Nc6 Qe7 Qf6 Qg5 d6 f6"),
        ("e4 d5", "pushes_past", "e5"),
        ("d4 Nf6 c4 e6 Nc3", "pins", "Bb4"),
        ("g3 e5", "fianchetto", "Bg2"),
        ("e4 e5", "blocks_center_pawn", "Bd3"),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5", "castles", "O-O"),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5", "loses_castling", "Ke2 Kf1 Rf1 Rg1"),
        ("e4", "frees_bishop", "b5 b6 d5 d6 e5 e6 g5 g6"),
    ] {
        let game = game_of(moves);
        let (looks, values) = features(&game, &Limits { depth: Some(2), ..Limits::default() });
        let holds = looks.moves.iter().zip(&values).filter(|(_, values)| values[index(name)] != 0.0);
        let mut sans: Vec<_> = holds.map(|(it, _)| game.position().san(it.mv())).collect();
        sans.sort();
        assert_eq!(sans.join(" "), wanted, "{name} after {moves}");
    }
}

#[test]
fn under_any_limit_every_move_is_looked_at_and_the_limit_holds() {
    let game = game_of("e4 e5 Nf3 Nc6");
    let glance = features(&game, &Limits { depth: Some(1), ..Limits::default() }).0;
    assert!(glance.moves.iter().all(|it| it.depth == 1));
    for nodes in [1, 500, 3000] {
        let (looks, values) = features(&game, &Limits { nodes: Some(nodes), ..Limits::default() });
        assert_eq!(looks.moves.len(), 27);
        assert!(looks.nodes <= nodes + glance.nodes, "{} for {nodes}", looks.nodes);
        assert!(values.iter().flatten().all(|value| value.is_finite()));
    }
}

#[test]
fn weights_and_consistency_are_lines_between_the_ratings_given() {
    let model =
        HumanModel::shipped().changed_by("m", "consistency = [50, 100, 200]\nchecks = [40, 200]").unwrap();
    let at = |elo| model.weights_at(elo)[index("checks")];
    assert_eq!([200, 500, 800, 1600, 2400, 3200].map(at), [20.0, 30.0, 40.0, 180.0, 400.0, 400.0]);
}

#[test]
fn the_fit_finds_the_odds_at_each_rating() {
    let mut check = [0.0; FEATURES.len()];
    check[index("checks")] = 1.0;
    let moves = [check, [0.0; FEATURES.len()]];
    // At 800 the check is played twice as often as the other move, and at 2400 a quarter as often.
    let counts = [(800, 0, 2000), (800, 1, 1000), (2400, 0, 600), (2400, 1, 2400)];
    let repeated = |(elo, played, count)| (0..count).map(move |_| Decision::new(&moves, played, elo));
    let (model, foretold) = fit(&counts.into_iter().flat_map(repeated).collect::<Vec<_>>());
    let [low, high] = model.weights[index("checks")];
    assert!((low - 100).abs() <= 5 && (high + 200).abs() <= 5, "{low} {high}");
    assert_eq!((model.weights[index("mates")], foretold), ([0, 0], 4400.0 / 6000.0));
}

#[test]
fn the_shipped_model_has_every_feature_and_shuns_every_loss() {
    let model = HumanModel::shipped();
    assert!(SHIPPED[0].1.ends_with(&model.to_string()));
    let mut losses = FEATURES.iter().zip(model.weights).filter(|(feature, _)| feature.is_loss());
    assert!(losses.all(|(_, weights)| weights.iter().all(|&points| points <= 0)));
}

#[test]
fn an_error_names_its_line() {
    for (text, wanted) in [
        ("[attack]\nchekcs = 5", "line 2: unknown key `chekcs`; did you mean `checks`?"),
        ("\n[atack]\nchecks = 5", "line 2: unknown key `atack`"),
        ("checks = 1\n[attack]\nChecks = 2", "line 3: `checks` is given twice"),
        ("\nchecks = [1, 2, 3]", "line 2: give the points at 800 and at 2400"),
        ("\nconsistency = [1, 2]", "line 2: give three percentages"),
        ("checks = [1, 2.5]", "line 1: `checks` must be a whole number"),
    ] {
        let error = HumanModel::shipped().changed_by("m.toml", text).unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn mutated_models_are_rejected_or_make_a_round_trip(bytes in mutated("mates = 5\n[attack]\nchecks = [9, -40]\n".into())) {
        if let Ok(model) = HumanModel::shipped().changed_by("m.toml", &String::from_utf8_lossy(&bytes)) {
            prop_assert_eq!(HumanModel::shipped().changed_by("m.toml", &model.to_string()).unwrap(), model);
        }
    }
}
