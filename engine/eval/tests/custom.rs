//! User-defined terms, and themes.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::commands::squares;
use crate::testing::{any_position, seeded};
use crate::weights::{Percents, Theme};

/// What the compiled term counts. The formula read step by step, as ideas do, must give the same.
fn counted(count: &str, when: Option<&str>, position: &Position) -> [String; 2] {
    let condition = when.map_or_else(String::new, |when| format!("when = '{when}'"));
    let text = format!("base = 'none'\n[terms.idea]\ntheme = 'threats'\ncount = '{count}'\n{condition}");
    let weights = Weights::parse("w", &text).unwrap();
    let trace = Evaluator::new(&weights, Stage::Opening).trace(position.board());
    let compiled = Color::ALL.map(|side| {
        let count = trace.0.iter().find(|count| count.slot.term.key() == "idea" && count.side == side);
        count.map_or(lucena::BitBoard::EMPTY, |count| count.squares)
    });
    assert_eq!(compiled, squares::counted(count, when, position).unwrap(), "{count}");
    compiled.map(|squares| squares.iter().map(|at| at.to_string()).collect::<Vec<_>>().join(" "))
}

fn sample() -> Position {
    Position::from_fen("3r2k1/6p1/8/2p5/3P4/8/P3N3/7K w - -").unwrap()
}

#[test]
fn each_word_gives_these_squares_for_white_and_for_black() {
    for (count, white, black) in [
        ("own.pieces", "e2", "d8"),
        ("enemy.king | own.queens", "g8", "h1"),
        ("own - own.pawns - own.king", "e2", "d8"),
        ("rank_2 & !empty", "a2 e2", "g7"),
        ("d4 | (file_h & rank_1)", "h1 d4", "d5 h8"),
        ("Centre & dark", "d4 e5", "e4 d5"),
        ("a1 & light", "", ""),
        ("attacks(own.pawns)", "b3 c5 e5", "b4 d4 f6 h6"),
        ("attacks(enemy.pawns) & own", "d4", "c5"),
        ("attacks(own) & file_d", "d4", "d4 d5 d6 d7"),
        ("attacks(h1)", "g1 g2 h2", ""),
        ("attackers(d4)", "e2 c5 d8", "d8"),
        ("attackers(g2 | g8)", "h1 d8", "h1 e2 g8"),
        ("up(own.king)", "h2", "g7"),
        ("down(own.king | own.pawns)", "a1 d3", "c6 g8"),
        ("ahead(own.pawns & (file_c | file_d))", "d5 d6 d7 d8", "c1 c2 c3 c4"),
        ("behind(own.pawns)", "a1 d1 d2 d3", "c6 c7 c8 g8"),
        ("beside(own.king)", "g1", "f8 h8"),
        ("around(own.king)", "g1 g2 h2", "f7 g7 h7 f8 h8"),
        ("files(own.pawns) & rank_8", "a8 d8", "c1 g1"),
        ("left(own.king | a4)", "g1", "f8"),
        ("right(own.king)", "", "h8"),
        ("ranks(own.king | own.knights) & (file_a | file_h)", "a1 h1 a2 h2", "a8 h8"),
        ("same_colour(own.king) & own", "h1 a2 e2", "g8"),
        ("between(own.king, d5 | h4)", "g2 h2 f3 h3 e4", ""),
        ("within(own.king, count(own.knights)) & rank_2", "g2 h2", ""),
        ("own.passed", "a2", "g7"),
        ("enemy.passed", "g7", "a2"),
    ] {
        assert_eq!(counted(count, None, &sample()), [white, black], "{count}");
    }
}

#[test]
fn a_term_counts_only_while_its_condition_holds() {
    for (when, holds) in [
        ("own.rooks", [false, true]),
        ("not own.rooks", [true, false]),
        ("own.rooks or own.knights and own.queens", [false, true]),
        ("(own.rooks or own.knights) and not own.queens", [true, true]),
        ("count(own.pawns) == 2 and count(own) != 3", [true, true]),
        ("count(own.knights) > count(enemy.knights)", [true, false]),
        ("count(own.knights) >= 1", [true, false]),
        ("count(own.knights) <= 0", [false, true]),
        ("own_move", [true, false]),
        ("enemy_move", [false, true]),
        ("distance(own.king, own.pawns) = 4", [true, false]),
        ("distance(own.king, own.rooks) = 8", [true, false]),
        ("file_distance(own.king, enemy.pawns) = 1", [true, false]),
        ("rank_distance(own.king, enemy.pawns) = 4", [true, true]),
        ("count(own.pawns) + 1 + count(own.rooks) = 4", [false, true]),
        ("2 < count(own.pawns)", [false, false]),
    ] {
        assert_eq!(
            counted("own.king", Some(when), &sample()).map(|squares| !squares.is_empty()),
            holds,
            "{when}"
        );
    }
}

#[test]
fn the_restated_terms_count_like_the_built_in_ones() {
    let weights = Weights::shipped("restated").unwrap();
    let (evaluator, terms) =
        (Evaluator::new(&weights, Stage::Opening), weights.custom_terms().collect::<Vec<_>>());
    assert!(terms.len() >= 12);
    // Each says "Restates KEY." or names one entry.
    let originals = terms.iter().map(|term| {
        let name = term.help().strip_prefix("Restates ").unwrap().trim_end_matches('.');
        weights.slots().filter(|slot| slot.term.key() == name || slot.to_string() == name).collect::<Vec<_>>()
    });
    let mut pairs: Vec<_> =
        terms.iter().zip(originals).map(|(&term, original)| (term, original, 0)).collect();
    for position in random_positions(7, 3000) {
        let trace = evaluator.trace(position.board());
        for ((term, original, occurrences), side) in pairs.iter_mut().zip(Color::ALL.into_iter().cycle()) {
            let total = |slots: &[_]| -> i32 {
                trace
                    .0
                    .iter()
                    .filter(|count| count.side == side && slots.contains(&count.slot))
                    .map(|count| count.count)
                    .sum()
            };
            assert_eq!(total(&[(*term).into()]), total(original), "{} in {}", term.key(), position.fen());
            *occurrences += total(original);
        }
    }
    assert!(pairs.iter().all(|&(.., occurrences)| occurrences > 10));
}

fn any_set() -> impl Strategy<Value = String> {
    let words = "own enemy own.pawns enemy.pawns own.passed own.pieces enemy.rooks own.king empty d4 file_a rank_7 center light";
    select(words.split(' ').collect::<Vec<_>>()).prop_map(String::from).prop_recursive(4, 16, 2, |set| {
        let functions =
            "! attacks attackers up down ahead behind beside around files left right ranks same_color"
                .split(' ')
                .collect::<Vec<_>>();
        prop_oneof![
            (select(functions), set.clone()).prop_map(|(function, set)| format!("{function}({set})")),
            (set.clone(), select(vec!["&", "|", "-"]), set)
                .prop_map(|(a, sign, b)| format!("({a} {sign} {b})")),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: seeded().cases / 4, ..seeded() })]

    #[test]
    fn any_term_is_the_same_for_both_colors_in_the_search_and_in_the_trace(
        count in any_set(), many in any_set(), few in any_set(), position in any_position(),
    ) {
        let text = format!(
            "base = 'none'\n[all]\nidea = 7\n[terms.idea]\ntheme = 'threats'\ncount = '{count}'\n\
             when = 'count({many}) >= count({few})'"
        );
        counted(&count, Some(&format!("own_move or distance({many}, {few}) > 1")), &position);
        let evaluator = Evaluator::new(&Weights::parse("w", &text).unwrap(), Stage::Opening);
        let (mut caches, board) = (Caches::default(), position.board());
        let score = evaluator.evaluate(board, &mut caches);
        prop_assert_eq!(score, evaluator.evaluate(with_colors_swapped(&position).board(), &mut caches));
        let sign = if board.side_to_move() == Color::White { 1 } else { -1 };
        prop_assert_eq!(score, sign * evaluator.score_parts(board, &evaluator.trace(board)).total());
    }
}

#[test]
fn a_theme_scales_the_engines_own_side_or_the_enemys() {
    // White has two doubled pawns and Black one. Each queen alone makes an attack of 32 × 32 / 256.
    let position = Position::from_fen("3qk3/p7/p7/8/8/P6P/P6P/3QK3 w - -").unwrap();
    let score = |theme, own, enemy, side| {
        let mut weights =
            Weights::parse("w", "base = 'none'\n[all]\npawn_doubled = -5\ndanger_base = 32").unwrap();
        weights.set_percents(theme, Percents { own, enemy });
        let mut evaluator = Evaluator::new(&weights, Stage::Opening);
        assert_eq!(evaluator.set_own_side(side), own != enemy && side == Color::Black);
        evaluator.evaluate(position.board(), &mut Caches::default())
    };
    assert_eq!(score(Theme::PawnStructure, 100, 100, Color::Black), -5);
    assert_eq!(score(Theme::PawnStructure, 0, 0, Color::White), 0);
    assert_eq!(score(Theme::PawnStructure, 150, 100, Color::White), -10);
    assert_eq!(score(Theme::PawnStructure, 300, 100, Color::Black), 5);
    // An attack counts under the safety of the king that is attacked.
    assert_eq!(score(Theme::KingSafety, 300, 100, Color::White), -5 - 8);
    assert_eq!(score(Theme::KingSafety, 300, 100, Color::Black), -5 + 8);
}
