use proptest::prelude::*;

use super::*;
use crate::testing::{mutated, seeded};

#[test]
fn an_error_gives_its_column_and_a_fix() {
    for (text, place, cause) in [
        ("own.knihgts & file_a", "character 1, `own.knihgts`", "did you mean `own.knights`"),
        ("own.pawns & rank_9", "character 13, `rank_9`", "did you mean `rank_"),
        ("atacks(own)", "character 1", "did you mean `attacks`"),
        ("own & file_a | file_h", "character 14, `|`", "`(A & B) | C`"),
        ("own - file_a & file_h", "character 14, `&`", "mixed"),
        ("up(own", "character 7, the end", "bracket at character 3"),
        ("own)", "character 4", "never opened"),
        ("own enemy", "character 5, `enemy`", "expected `&`"),
        ("own &", "character 6, the end", "expected pieces or squares"),
        ("", "character 1, the end", "expected pieces or squares"),
        ("up own", "character 1", "`up(own.pawns)`"),
        ("between(own)", "character 1", "two sets"),
        ("up(own, enemy)", "character 7", "expected `)`"),
        ("own & it", "character 7", "an idea that has `each`"),
        ("own.pased", "character 1", "did you mean `own.passed`"),
        ("count(own)", "character 1", "not a number"),
        ("own and d4", "character 1", "put conditions in `when`"),
    ] {
        let error = Formula::set(text).unwrap_err();
        assert!(error.contains(place) && error.contains(cause), "{text}: {error}");
    }
    assert!(Formula::condition("count(own)").unwrap_err().contains("compare it"));
    assert!(Formula::condition("own > 2").unwrap_err().contains("only numbers"));
}

#[test]
fn input_at_the_limits_parses_and_beyond_them_fails() {
    let nested = |depth| format!("{}own{}", "(".repeat(depth), ")".repeat(depth));
    assert!(Formula::set(&nested(MAX_NESTING)).is_ok());
    for deep in [nested(MAX_NESTING + 1), "!".repeat(900) + "own", "not ".repeat(200) + "own"] {
        assert!(Formula::condition(&deep).unwrap_err().contains("nested 32 deep at most"));
    }
    assert!(Formula::set(&format!("{:>MAX_LENGTH$}", "own")).is_ok());
    assert!(Formula::set(&format!(" {:>MAX_LENGTH$}", "own")).unwrap_err().contains("1000 characters"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_mutated_formula_parses_or_fails_with_a_column(
        bytes in mutated("not own.queens and (count(attacks(own.pawns - !d4) & Centre) >= 2 or up(empty))".into()),
    ) {
        match Formula::condition(&String::from_utf8_lossy(&bytes)) {
            Ok(formula) => for (index, step) in formula.steps().iter().enumerate() {
                prop_assert!(!matches!(*step, Expr::Apply(_, a, b) if a.max(b) >= index), "{formula:?}");
            },
            Err(error) => prop_assert!(error.starts_with("at character ") || error.contains("at most"), "{error}"),
        }
    }
}
