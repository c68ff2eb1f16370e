//! In any position, the rows add up to the score that the search uses, and each claim holds in its line.

use lucena::color_name;
use lucena::measures::lead;
use lucena::support::rounded;
use proptest::prelude::*;
use proptest::sample::select;

use super::breakdown::sign;
use super::*;
use crate::eval::{Caches, Evaluator};
use crate::search::{Bound, PvLine, Score};
use crate::testing::{any_position, any_weights, seeded};

fn searched_score(position: &Position, weights: &Weights, earliest: Stage, own: lucena::Color) -> f64 {
    let mut evaluator = Evaluator::new(weights, earliest);
    evaluator.set_own_side(own);
    sign(position.side_to_move()) * f64::from(evaluator.evaluate(position.board(), &mut Caches::default()))
}

/// The sum of the printed rows under a heading, and the printed total.
fn printed(table: &str, heading: &str) -> (f64, f64) {
    let mut lines =
        table.lines().skip_while(|line| !line.starts_with("term ")).take_while(|line| !line.is_empty());
    let Some(headings) = lines.next() else { return (0.0, 0.0) };
    let end = headings.find(heading).unwrap() + heading.len();
    let rows = lines.filter(|line| !line.starts_with('['));
    let mut scores: Vec<f64> =
        rows.map(|line| line[..end].rsplit(' ').next().unwrap().parse().unwrap()).collect();
    let total = scores.pop().unwrap();
    (rounded(scores.iter().sum(), 1), total)
}

/// The same for the themes, in centipawns.
fn printed_themes(text: &str) -> (f64, f64) {
    let score = |title: &str| {
        let row = text.lines().find_map(|line| line.strip_prefix(title)?.strip_prefix("  "));
        row.map_or(0.0, |row| {
            (100.0 * row.split_whitespace().next().unwrap().parse::<f64>().unwrap()).round()
        })
    };
    (Theme::ALL.iter().map(|theme| score(theme.title())).sum::<f64>() + score("Other"), score("Total"))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rows_add_up(position in any_position(), weights in any_weights(), stage in select(&Stage::ALL[..])) {
        let game = Game::new(position.clone());
        let explainer = Explainer::new(&game, &weights, stage, Ideas::shipped());
        let score_of = |it: &Position| searched_score(it, &weights, stage, position.side_to_move());
        let (score, json) = (score_of(&position), explainer.json("json").unwrap());
        prop_assert_eq!(json["total"].as_f64(), Some(score));
        for rows in ["terms", "themes"] {
            let sum: f64 = json[rows].as_array().unwrap().iter().map(|row| row["score"].as_f64().unwrap()).sum();
            prop_assert!((sum - score).abs() < 1.0, "{sum} is not {score}");
        }
        prop_assert_eq!(printed(&explainer.answer("all").unwrap(), "score"), (score, score));
        let overview = explainer.overview(None);
        let unbiased = searched_score(&position, &weights.unbiased(), stage, position.side_to_move());
        prop_assert_eq!(printed_themes(&overview), (unbiased, unbiased));
        prop_assert!(!overview.contains(['{', '}']), "{overview}");

        if let (Some(&mv), Some(passed)) = (position.legal_moves().first(), position.after_null_move()) {
            let change = score_of(&position.after(mv)) - score_of(&passed);
            prop_assert_eq!(printed(&explainer.moves(&[mv], View::All), "change"), (change, change));
            prop_assert_eq!(printed_themes(&explainer.moves(&[mv], View::Themes)), (change, change));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, ..seeded() })]

    /// Another engine's lines and scores need not make sense.
    #[test]
    fn every_claim_holds_in_its_line(
        position in any_position(),
        choices in any::<[[u8; 6]; 2]>(),
        score in select(&["cp 20", "cp 90", "cp 400", "mate 2"][..]),
    ) {
        let line = |choices: [u8; 6]| {
            let mut game = Game::new(position.clone());
            let play = |choice: u8| {
                let legal = game.position().legal_moves();
                let mv = *legal.get(usize::from(choice) % legal.len().max(1))?;
                let name = game.position().uci(mv);
                game.play(mv);
                Some(name)
            };
            choices.into_iter().map_while(play).collect::<Vec<_>>().join(" ")
        };
        let (game, classic) = (Game::new(position.clone()), Weights::shipped("classic").unwrap());
        let request = format!("lines json {score} pv {} versus cp 0 pv {}", line(choices[0]), line(choices[1]));
        let Ok(json) = Explainer::new(&game, &classic, Stage::Opening, Ideas::shipped()).json(&request) else { return Ok(()) };
        let has_long_line = ["promotion", "combination"].iter().any(|name| json.to_string().contains(name));
        for reason in ["reasons", "faults"].iter().flat_map(|key| json[key].as_array().unwrap()) {
            let mut end = position.clone();
            for mv in reason["line"].as_array().unwrap() {
                end.play(end.parse_move(mv.as_str().unwrap()).unwrap());
            }
            let [before, after] = [&position, &end].map(|it| lead(it.board(), position.side_to_move()));
            let holds = reason["material"] == after - before || (reason["mate"].is_i64() && end.is_checkmate());
            prop_assert!(holds || reason["kind"] != "tactic", "{reason}");
            let plies = reason["line"].as_array().unwrap().len();
            prop_assert!(plies <= 3 || reason["kind"] != "theme", "{reason}");
            prop_assert!(plies <= 6 || !reason["material"].is_i64() || has_long_line, "{reason}");
        }
        let assessed = Explainer::new(&game, &classic, Stage::Opening, Ideas::shipped()).json("json nodes 2000").unwrap();
        for threat in assessed["threats"].as_array().unwrap() {
            let is_movers = threat["side"] == color_name(position.side_to_move()).to_lowercase();
            let start = if is_movers { position.clone() } else { position.after_null_move().unwrap() };
            let moves: Vec<&str> = threat["line"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
            let end = position_after(&start, &parse_moves(&start, &moves.join(" ")).unwrap());
            let gain = lead(end.board(), lucena::Color::White) - lead(start.board(), lucena::Color::White);
            prop_assert!(threat["material"] == gain || (threat["mate"].is_i64() && end.is_checkmate()), "{threat}");
        }
    }
}

#[test]
fn a_given_line_that_stops_within_an_exchange_is_played_out() {
    let (game, classic) = (Game::default(), Weights::shipped("classic").unwrap());
    let line = |score, moves| PvLine {
        score: Score(score),
        bound: Bound::Exact,
        pv: parse_moves(game.start(), moves).unwrap(),
    };
    let explainer = Explainer::new(&game, &classic, Stage::Opening, Ideas::shipped());
    let text = explainer.why([line(300, "d4 Nf6 Bg5 d5 Bxf6"), line(0, "e4 e5")]).text();
    assert!(text.contains("3. Bxf6 ") && !text.contains("wins"), "{text}");
}

#[test]
fn the_hint_for_a_move_that_prepares_a_break_says_so() {
    let fen = "r1bq1rk1/pppnn1bp/3p4/3Pp1p1/2P1Pp2/2N2P2/PP2BBPP/R2QNRK1 w - - 0 1";
    let (game, weights) = (Game::new(Position::from_fen(fen).unwrap()), Weights::shipped("default").unwrap());
    let b4 = parse_moves(game.start(), "b4").unwrap()[0];
    let hint = Explainer::new(&game, &weights, Stage::Opening, Ideas::shipped()).hint(Some(b4)).unwrap();
    assert_eq!([hint.idea, hint.piece], ["Prepare a pawn break.", "Move the pawn on b2."]);
}
