//! Each shipped overlay plays as its file says, compared with the default weights. Node limits and seeds make
//! the games repeat, and the default against itself would tie on every figure.

use serde_json::Value;

use crate::Workdir;
use crate::common::{driver, stdout_of};

/// The mean of a `match --style` figure for the overlay, and for the default that it plays.
fn style(overlay: &str, figure: &str, moves: u32) -> [f64; 2] {
    let arguments = format!(
        "match --engine 'lucena name=overlay weights={overlay}' --engine lucena --each 'nodes=200 book=none' \
         --games 40 --openings default --plies 4 --max-moves {moves} --seed 1 --style --json"
    );
    let results: Value =
        serde_json::from_str(&stdout_of(driver().args(shlex::split(&arguments).unwrap()))).unwrap();
    [0, 1].map(|player| results["players"][player]["style"][figure]["mean"].as_f64().unwrap())
}

#[test]
fn center_takes_more_of_the_centre() {
    let [center, default] = style("center", "center_at_move_10", 11);
    assert!(center > default + 0.3, "{center} against {default}");
}

#[test]
fn center_castles_at_the_first_chance_more_often() {
    let openings = [
        "e4 e5 Nf3 Nc6 Bc4 Bc5",
        "e4 c5 Nf3 d6 Be2 Nc6",
        "d4 d5 Nf3 Nf6 g3 e6 Bg2 Be7",
        "d4 d5 Nf3 Nf6 e3 e6 Bd3 Be7",
        "d4 Nf6 c4 g6 Nc3 Bg7 Nf3",
        "Nf3 d5 g3 c5 Bg2 Nc6",
    ];
    let [center, default] = ["center", "default"].map(|weights| {
        let why = |moves| {
            Workdir::new().run(&format!("explain --why --depth 2 --weights {weights} --after '{moves}'"))
        };
        openings.into_iter().filter(|&moves| why(moves).starts_with("Why O-O ")).count()
    });
    assert!(center >= default + 3, "{center} against {default}");
}

#[test]
fn aggressive_brings_its_pieces_closer_to_the_enemy_king() {
    let [aggressive, default] = style("aggressive", "king_distance_at_move_20", 21);
    assert!(aggressive < default - 0.1, "{aggressive} against {default}");
}

#[test]
fn solid_has_fewer_doubled_pawns() {
    let [solid, default] = style("solid", "doubled_pawns", 21);
    assert!(solid < 0.7 * default, "{solid} against {default}");
}

#[test]
fn gambit_gives_up_pawns() {
    let [gambit, _] = style("gambit", "pawn_lead_at_move_20", 21);
    assert!(gambit < -0.5, "{gambit}");
}
