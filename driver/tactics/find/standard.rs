//! The tests of a sound puzzle, which are written in winning chances. The numbers are Lichess's.

use crate::analysis::Curve;
use crate::players::Score;

/// The mistake moves the chances by more than this. So a side that was already winning has no puzzle.
const LEAST_SWING: f64 = 0.6;
const WINNING_CENTIPAWNS: i32 = 200;
/// Each move of the solver leads the next best by more than this.
const LEAST_LEAD: f64 = 0.7;
/// What a quick search is forgiven, in chances, before a deep one is thought worth its time.
const SLACK: f64 = 0.25;

/// Judges an engine's scores, all from the solver's side.
#[derive(Clone, Copy)]
pub struct Standard {
    curve: Curve,
    slack: f64,
}

impl Standard {
    pub fn new(curve: Curve) -> Self {
        Self { curve, slack: 0.0 }
    }

    /// The same tests, for the scores of a quick search.
    pub fn lenient(self) -> Self {
        Self { slack: SLACK, ..self }
    }

    fn wins(self, score: i32) -> bool {
        self.curve.chances(score) + self.slack >= Curve::LICHESS.chances(WINNING_CENTIPAWNS)
    }

    fn is_mistake(self, before: i32, after: i32) -> bool {
        self.wins(after) && self.curve.chances(after) - self.curve.chances(before) + self.slack > LEAST_SWING
    }

    /// A strong attack scores as winning before there is a mate. So where a mistake allows one, it is
    /// the solver's `lead` in material that tells whether the game was won already.
    pub fn is_chance(self, before: i32, after: i32, lead: i32) -> bool {
        self.is_mistake(before, after) || (is_mate(after) && !is_mate(before) && lead <= 0)
    }

    pub fn is_only_good_move(self, best: i32, second: Option<i32>) -> bool {
        let leads = |second| self.curve.chances(best) - self.curve.chances(second) + self.slack > LEAST_LEAD;
        self.wins(best) && second.is_none_or(leads)
    }
}

fn is_mate(score: i32) -> bool {
    matches!(Score::from_centipawns(score), Score::Mate(1..))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MATE: i32 = 31_997;

    #[test]
    fn the_tests_turn_where_the_published_curve_says() {
        // The curve is 0.6 at 376.5 centipawns, and 0.7 at 471.1.
        let standard = Standard::new(Curve::LICHESS);
        assert!(standard.is_mistake(0, 377) && !standard.is_mistake(0, 376));
        assert!(standard.is_mistake(-900, 200) && !standard.is_mistake(-900, 199));
        assert!(standard.is_only_good_move(472, Some(0)) && !standard.is_only_good_move(471, Some(0)));
        let calibrated = Standard::new(Curve { scale: 2.0, margin: 50, ..Curve::LICHESS });
        assert!(calibrated.is_only_good_move(286, Some(50)) && !calibrated.is_only_good_move(285, Some(-50)));
    }

    #[test]
    fn a_mate_is_no_puzzle_for_a_side_that_wins_anyway() {
        let standard = Standard::new(Curve::LICHESS);
        assert!(standard.is_chance(100, MATE, 3) && !standard.is_chance(300, MATE, 3));
        assert!(standard.is_chance(300, MATE, 0) && !standard.is_chance(MATE - 2, MATE, 0));
        assert!(!standard.is_only_good_move(MATE, Some(MATE - 2)));
    }
}
