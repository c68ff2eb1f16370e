//! `center` does what it says, against its base with the book off.

use serde_json::Value;

use crate::common::{driver, stdout_of};

#[test]
fn center_holds_more_of_the_centre_and_castles_sooner() {
    let arguments = "match --engine 'lucena weights=center' --engine lucena --each 'nodes=500 book=none' \
                     --games 100 --openings default --plies 4 --max-moves 15 --seed 1 --style --json";
    let results: Value =
        serde_json::from_str(&stdout_of(driver().args(shlex::split(arguments).unwrap()))).unwrap();
    for figure in ["center_at_move_10", "castled_percent"] {
        let [center, base] =
            [0, 1].map(|player| results["players"][player]["style"][figure]["mean"].as_f64().unwrap());
        assert!(center > base, "{figure}: {center} against {base}");
    }
}
