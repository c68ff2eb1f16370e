//! User-defined terms, themes and single entries, through the commands that a user types.

use serde_json::Value;

use crate::common::{stderr_of, stdout_of};
use crate::{SAME, Workdir, assert_has, row, with_weights};

const RIM: &str = "[terms.knight_on_rim]\ncount = \"own.knights & (file_a | file_h)\"\ntheme = \"mobility\"\n\
                   about = \"A knight on the rim is \\\"dim\\\".\"\n[all]\nknight_on_rim = -30\n";

#[test]
fn a_term_is_explained_under_its_theme_and_survives_show() {
    let dir = with_weights(RIM);
    let [own, plain] =
        ["w.toml", "default"].map(|file| dir.json(&format!("explain --static --weights {file} --after Nh3")));
    let rim = row(&own, "knight_on_rim");
    assert_eq!(
        (&rim["theme"], &rim["score"], &rim["squares"][0]),
        (&"mobility".into(), &(-30).into(), &"h3".into())
    );
    assert!((own["total"].as_i64().unwrap() - plain["total"].as_i64().unwrap() + 30).abs() <= 1);
    assert_has(&dir.run("weights diff default w.toml"), &["terms.knight_on_rim", "end.knight_on_rim"]);
    let shown = dir.run("weights show w.toml");
    assert_eq!(dir.with("shown.toml", shown).run("weights diff w.toml shown.toml"), SAME);
}

#[test]
fn the_search_plays_by_a_term() {
    let dir = with_weights(RIM.replace("-30", "500"));
    let played = stdout_of(dir.lucena("uci --weights w.toml").write_stdin("position startpos\ngo depth 2\n"));
    assert!(played.contains("bestmove g1h3") || played.contains("bestmove b1a3"), "{played}");
}

#[test]
fn a_users_term_overrides_a_built_in_one_of_that_name() {
    let dir =
        with_weights("[terms.rook_seventh]\ncount = 'own.rooks'\ntheme = 'threats'\n[all]\nrook_seventh = 7");
    let explained = dir.json("explain --static --weights w.toml --fen '6k1/R7/8/8/8/8/8/R3K3 w - -'");
    assert_eq!(row(&explained, "rook_seventh")["score"], 14.0);
    let shown = dir.run("weights show w.toml");
    assert_eq!(dir.with("shown.toml", shown).run("weights diff w.toml shown.toml"), SAME);
}

#[test]
fn a_stage_overrides_all_and_an_entry_leaves_the_rest_of_its_table() {
    let dir = with_weights(
        "base = 'classic'\n[end]\npiece_value.Knight = 290\n[all]\npiece_value.knight = 325\n\
         [middle]\nknight_square.a4 = -20\npassed.7.e = 90\nking_square.g1 = 5\npassed.2 = [0, 0, 0, 1]",
    );
    let diff = dir.run("weights diff classic w.toml");
    let changes: Vec<_> = diff
        .lines()
        .skip(1)
        .map(|line| line.split_whitespace().step_by(2).collect::<Vec<_>>().join(" "))
        .collect();
    let expected = [
        "opening.piece_value.knight 325",
        "middle.piece_value.knight 325",
        "middle.knight_square.a4 -20",
        "middle.king_square.1.b_g 5",
        "middle.passed.2.d_e 1",
        "middle.passed.7.d_e 90",
        "end.piece_value.knight 290",
    ];
    assert_eq!(changes, expected);
}

#[test]
fn an_error_gives_its_line_and_a_fix() {
    for (lines, cause) in [
        (
            "[terms.rim]\ncount = 'own.knihgts'\ntheme = 'mobility'",
            "character 1, `own.knihgts`: unknown word; did you mean `own.knights`",
        ),
        ("\n[terms.rim]\ncount = 'own'", "theme = "),
        ("\n[terms.fork]\ncount = 'own'\ntheme = 'threats'", "`my_fork`"),
        ("[terms.rim]\ntheme = 'mobilty'\ncount = 'own'", "did you mean `mobility`"),
        ("[all]\nknight_on_rim = -30", "[terms.knight_on_rim]"),
        ("[all]\nknight_square.a9 = 1", "not a square"),
        ("[all]\npiece_value.king = 1", "pawn, knight, bishop, rook, queen"),
        ("[all]\npawn_structure = 200", "[themes]"),
        ("[themes]\nking_safty = 200", "did you mean `king_safety`"),
        ("[themes]\nthreats = 1001", "0 to 1000"),
        ("[themes]\nthreats = { mine = 5 }", "own"),
    ] {
        assert_has(
            &with_weights(format!("# mine\n{lines}\n")).error("weights check w.toml"),
            &["w.toml: line 3: ", cause],
        );
    }
}

#[test]
fn a_thousand_terms_load_and_one_more_is_an_error() {
    let terms = |count| {
        (0..count).map(|n| format!("[terms.t{n}]\ncount = 'own'\ntheme = 'tempo'\n")).collect::<String>()
    };
    assert_has(
        &stderr_of(&mut with_weights(terms(1000)).lucena("weights check w.toml"), 0),
        &["`t999` has no weight"],
    );
    assert_has(&with_weights(terms(1001)).error("weights check w.toml"), &["line 3001", "1000 terms"]);
}

#[test]
fn squares_are_marked_for_both_sides() {
    let shown = Workdir::new().run("weights squares 'up(own.pawns & center)' --after '1. e4 d5'");
    assert_has(
        &shown,
        &["5 | . . . p * . . . | 5", "4 | . . . * P . . . | 4", "White counts 1: e5", "Black counts 1: d4"],
    );
    assert_has(&Workdir::new().error("weights squares 'own & d4 | e4'"), &["character 10", "brackets"]);
}

#[test]
fn tune_finds_what_a_term_is_worth_and_warns_of_few_games() {
    let term = "[terms.central]\ncount = 'own & center'\ntheme = 'center_control'\n";
    let dir = with_weights(format!("base = 'classic'\n{term}"))
        .with("teacher.toml", format!("base = 'classic'\n{term}[all]\ncentral = 80"));
    dir.run("samples --games 80 --nodes 1 --seed 1 --weights teacher.toml --out s.epd");
    let mut tune = dir.lucena(
        "weights tune s.epd --weights w.toml --only central --result-share 0 --passes 200 --out f.toml",
    );
    assert_has(&stderr_of(&mut tune, 0), &["too little data for central"]);
    let fitted = dir.json("explain --static --weights f.toml --after e4");
    assert!((40.0..120.0).contains(&row(&fitted, "central")["score"].as_f64().unwrap()), "{fitted}");
}

/// Terms of the largest weight that all count the same squares, under a theme of this percentage.
fn largest_terms(count: &str, percent: u32) -> String {
    let terms: String =
        (0..1000).map(|n| format!("[terms.t{n}]\ncount = '{count}'\ntheme = 'tempo'\n")).collect();
    let weights: String = (0..1000).map(|n| format!("t{n} = 10000\n")).collect();
    format!("[themes]\ntempo = {percent}\n{terms}[all]\n{weights}")
}

/// What `explain` and the search score for White, who is to move, after these lines of UCI.
fn scores(weights: &str, options: &str, fen: &str) -> [i64; 2] {
    let input = format!("{options}\nposition fen {fen}\neval\nexplain json\ngo depth 1\n");
    let dir = with_weights(weights);
    dir.run(&format!("explain --weights w.toml --fen '{fen}'"));
    let said = stdout_of(dir.lucena("uci --weights w.toml").write_stdin(input));
    let explained: Value =
        serde_json::from_str(said.lines().find(|line| line.starts_with('{')).unwrap()).unwrap();
    let total = explained["total"].as_i64().unwrap();
    let rows: f64 =
        explained["terms"].as_array().unwrap().iter().map(|row| row["score"].as_f64().unwrap()).sum();
    assert!((rows - total as f64).abs() < 100.0, "{rows} against {total}");
    let searched = said.rsplit_once("score cp ").unwrap().1.split(' ').next().unwrap();
    [total, searched.parse().unwrap()]
}

#[test]
fn the_largest_terms_keep_their_sign_or_are_refused_if_they_could_overflow() {
    let fen = "7k/7p/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    let wide = "attacks(own) | own";
    let doubled = largest_terms("own", 1000) + "draw_pawns.8 = -10000";
    for (weights, options) in [
        (largest_terms("own", 1000), ""),
        (doubled, ""),
        (largest_terms(wide, 100), ""),
        (largest_terms(wide, 100), "setoption name theme.tempo value 1000"),
    ] {
        assert!(scores(&weights, options, fen).iter().all(|&score| score > 10_000));
    }
    assert_has(
        &with_weights(largest_terms(wide, 1000)).error("weights check w.toml"),
        &["line 3", "could add up"],
    );
}

#[test]
fn large_weights_under_a_large_theme_keep_their_proportions() {
    let terms =
        "[terms.a]\ncount = 'own.rooks'\ntheme = 'tempo'\n[terms.b]\ncount = 'own.pawns'\ntheme = 'tempo'\n";
    // Each makes White's rook worth a little more than Black's three pawns.
    for weights in [
        format!("themes.tempo = 1000\n{terms}[all]\na = 10000\nb = 3000"),
        "themes.material = 1000\n[all]\nmaterial_balance = 10000\npiece_value = [3000, 0, 0, 10000, 0]"
            .into(),
    ] {
        let scores = scores(&format!("base = 'none'\n{weights}"), "", "6k1/1ppp4/8/8/8/8/8/R3K3 w - - 0 1");
        assert!(scores.iter().all(|&score| score > 9_000), "{scores:?}");
    }
}
