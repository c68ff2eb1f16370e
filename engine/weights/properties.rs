//! Property tests of weights files, on random and on damaged input.

use lucena::support::text::TextReader;
use proptest::prelude::*;

use super::{Listing, Weights};
use crate::testing::{any_weights, mutated, seeded};

const SAMPLE: &str = "# mine\nbase = \"none\"\n[opening]\nCentre_Control = +25 # é\n\
piece_value = [1_00, 3, -3, 6, 9]\n[END]\npiece_value = [\n  1, 2, # knight\n  3, 4, -10000,\n]\n\
[themes]\nthreats = { own = 0, enemy = 1000 }\n[terms.rim]\ncount = 'own.knights & (file_a | h4)'\n\
when = 'count(enemy) > 3'\ntheme = 'mobility'\ndirection = 'bad'\n[all]\nrim = -30\nknight_square.a4 = 2\npassed.7.d = 90\n";

proptest! {
    // A complete file is long, so it gets fewer cases.
    #![proptest_config(ProptestConfig { cases: seeded().cases / 16, ..seeded() })]

    #[test]
    fn weights_read_back_as_they_were_written(weights in any_weights(), preface in "\\PC{0,200}") {
        prop_assert_eq!(Weights::parse("w", &weights.to_toml(&preface, Listing::InUse)), Ok(weights));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_mutated_weights_file_parses_or_fails_with_a_line_number(bytes in mutated(SAMPLE.into())) {
        let Ok(text) = TextReader::from_bytes("w", bytes).and_then(|mut reader| reader.read_all()) else {
            return Ok(());
        };
        if let Err(error) = Weights::parse("w", &text) {
            prop_assert!(error.to_string().starts_with("w: line "), "{error}");
        }
    }
}

#[test]
fn the_sample_is_valid_before_it_is_damaged() {
    assert_ne!(Weights::parse("w", SAMPLE).unwrap(), Weights::none());
}
