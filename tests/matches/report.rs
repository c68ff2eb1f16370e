//! `report` on other programs' files.

use serde_json::json;

use crate::{Folder, assert_has};

/// Pairs in which `a` scores 0, ½, 1, 1½ and 2 points so many times. `round` numbers a pair's games.
fn pairs(counts: [usize; 5], round: impl Fn(usize, usize) -> usize) -> Vec<String> {
    let results = [["0-1", "1-0"], ["0-1", "1/2-1/2"], ["1-0", "1-0"], ["1/2-1/2", "0-1"], ["1-0", "0-1"]];
    let pairs = results.into_iter().zip(counts).flat_map(|(pair, count)| vec![pair; count]).enumerate();
    let game = |pair, half, result| {
        let [white, black] = if half == 0 { ["a", "b"] } else { ["b", "a"] };
        format!("[Round \"{}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n{result}\n\n", round(pair, half))
    };
    pairs.flat_map(|(pair, [first, second])| [game(pair, 0, first), game(pair, 1, second)]).collect()
}

#[test]
fn games_pair_by_their_round_or_else_by_their_order() {
    let folder = Folder::new();
    let mut by_round = pairs([4, 9, 18, 11, 8], |pair, _| pair);
    by_round[1..].reverse();
    for games in [by_round, pairs([4, 9, 18, 11, 8], |pair, half| 2 * pair + half)] {
        folder.write("g", games.concat());
        let results = folder.json("report g");
        let first = &results["players"][0];
        assert_eq!(results["pentanomial"], json!([4, 9, 18, 11, 8]));
        assert_eq!(
            ["points", "elo", "elo_error"].map(|key| first[key].as_f64().unwrap()),
            [55.0, 34.9, 56.4]
        );
        assert_eq!(folder.json("report g --first b")["pentanomial"], json!([8, 11, 18, 9, 4]));
    }
}

#[test]
fn the_last_line_is_a_plain_verdict() {
    let folder = Folder::new();
    for (counts, more, verdict) in [
        ([0, 0, 0, 0, 2], "", "Too few games to tell a from b."),
        ([4, 9, 18, 11, 8], "", "Too few games to tell a from b."),
        ([40, 90, 180, 110, 80], "", "a is stronger than b."),
        ([9, 0, 0, 0, 0], "", "a is weaker than b."),
        ([5, 50, 200, 50, 5], "--sprt 0,30", "a is not stronger than b by as much as 30 Elo."),
        ([5, 50, 200, 50, 5], "--sprt -30,0", "a is not weaker than b by as much as 30 Elo."),
    ] {
        folder.write("g", pairs(counts, |pair, _| pair).concat());
        assert_eq!(folder.stdout(&format!("report g {more}")).lines().last(), Some(verdict));
    }
}

#[test]
fn endings_come_from_the_board_and_the_tags_and_bad_games_are_left_out() {
    let folder = Folder::new();
    let text = "1. f3 e5 2. g4 Qh4# 0-1\n[Termination \"Time forfeit\"] 1. e4 1-0\n\
                [Termination \"Normal\"] 1. d4 1-0\n1. c4 1/2-1/2\n1. e4 *\n1. e5 1-0";
    folder.write("g", text);
    let results = folder.json("report g");
    assert_eq!(
        results["terminations"],
        json!({"checkmate": 1, "resignation": 1, "time forfeit": 1, "unknown": 1})
    );
    assert_eq!(
        results["warnings"],
        json!(["g: unfinished games left out: 1", "g: unreadable games left out: 1"])
    );
    folder.write("empty", "");
    assert_has(&folder.stderr("report empty", 2), "empty: it holds no finished game");
}

#[test]
fn style_statistics_match_a_count_from_the_moves() {
    let folder = Folder::new();
    folder.write(
        "g",
        "[White \"w\"][Black \"b\"] 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O f6 6. d4 exd4 7. Nxd4 c5 \
         8. Nb3 Qxd1 9. Rxd1 Bg4 10. f3 Be6 11. Nc3 1-0",
    );
    let results = folder.json("report g --style");
    let figures = |player: usize| {
        let keys = ["castled_percent", "castling_move", "center_at_move_10", "doubled_pawns", "moves"];
        keys.map(|key| results["players"][player]["style"][key]["mean"].as_f64())
    };
    // White: e4 3, f3 2, and 1 each for b2, c2, g2 and Nb3. Black: c5, f6 and Be6 2 each, b7, c7 and g7 1.
    // Black's c-pawns are doubled in 14 of the 22 positions.
    assert_eq!(figures(0), [Some(100.0), Some(5.0), Some(9.0), Some(0.0), Some(11.0)]);
    assert_eq!(figures(1), [Some(0.0), None, Some(9.0), Some(0.64), Some(11.0)]);
}

#[test]
fn the_attack_and_the_pawn_lead_are_taken_after_move_20() {
    let folder = Folder::new();
    let figures = |number: u32| {
        let fen = format!("6k1/5ppp/8/8/8/5N2/6PP/R5K1 w - - 0 {number}");
        folder.write("g", format!("[White \"w\"][Black \"b\"][FEN \"{fen}\"] Ng5 h6 Nxf7 1-0"));
        let results = folder.json("report g --style");
        let keys = ["king_distance_at_move_20", "pawn_lead_at_move_20"];
        [0, 1].map(|player| keys.map(|key| results["players"][player]["style"][key]["mean"].as_f64()))
    };
    // The knight on g5 is 3 steps from g8 and the rook 7. Black has no piece, and f7 falls a move later.
    assert_eq!(figures(20), [[Some(5.0), Some(-1.0)], [None, Some(1.0)]]);
    assert_eq!([figures(19), figures(21)], [[[None; 2]; 2]; 2]);
}

#[test]
fn the_html_is_self_contained_and_a_hostile_name_stays_text() {
    let folder = Folder::new();
    let text = pairs([4, 9, 18, 11, 8], |pair, _| pair).concat();
    folder.write("g", text.replace("\"a\"", "\"=<script>\\\"&\u{1b}[2J\""));
    assert!(!folder.stdout("report g --html page").contains('\u{1b}'));
    let page = folder.read("page");
    assert_has(&page, "=&lt;script&gt;&quot;&amp;");
    assert_eq!(page.matches("<polyline").count(), 2);
    assert!(!["<script", "http", "src=", "NaN"].iter().any(|part| page.contains(part)));
}

/// A double round robin in which `white_points` says how each game ended, in half points.
fn round_robin(names: &str, white_points: impl Fn(char, char) -> usize) -> String {
    let meetings = names.chars().flat_map(|white| names.chars().map(move |black| (white, black)));
    let game = |(white, black)| {
        let result = ["0-1", "1/2-1/2", "1-0"][white_points(white, black)];
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{result}\n\n")
    };
    meetings.filter(|(white, black)| white != black).map(game).collect()
}

#[test]
fn players_whose_ratings_cannot_be_compared_stand_in_order_of_points() {
    let folder = Folder::new();
    let class = |player: char| "fedcab".find(player).unwrap().min(4);
    // a and b share their games and have 9 points of 10. c has 6, d 4, e 2 and f none.
    folder.write("g", round_robin("cfaebd", |white, black| 2 * usize::from(class(white) >= class(black))));
    let results = folder.json("report g");
    assert_eq!(results["ranking"], json!(["a", "b", "c", "d", "e", "f"]));
    assert_eq!(results["verdict"], "Too few games to tell a from b, the next best.");
    assert_eq!([&results["white_wins"], &results["black_wins"]], [16, 14]);
    assert_has(&folder.stdout("report g"), "Wins by colour: White 16, Black 14");
}

#[test]
fn normalised_elo_is_the_lead_in_standard_deviations_and_an_anchor_moves_the_scale() {
    let folder = Folder::new();
    folder.write("g", pairs([4, 9, 18, 11, 8], |pair, _| pair).concat());
    let figures = |flags: &str, key: &str| {
        let results = folder.json(&format!("report g {flags}"));
        [0, 1].map(|player| results["players"][player][key].as_f64())
    };
    // The pairs have a mean of 0.55 and a variance of 0.0825: 0.05 / √0.165 × 347.44 is 42.8.
    assert_eq!(
        [figures("", "nelo"), figures("", "nelo_error")],
        [[Some(42.8), Some(-42.8)], [Some(68.1); 2]]
    );
    assert_eq!(figures("--anchor b=2000", "elo"), [Some(2034.9), Some(2000.0)]);
    assert_eq!(figures("--anchor b", "elo_error"), [Some(56.4), None]);
}
