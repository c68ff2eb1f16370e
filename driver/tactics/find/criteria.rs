//! The criteria for a sound puzzle, in winning chances. The thresholds are Lichess's.

use crate::analysis::Calibration;
use crate::players::Score;

/// The mistake must change the chances by more than this, so a side that was already winning gets no puzzle.
const MIN_SWING: f64 = 0.6;
const WINNING_CENTIPAWNS: i32 = 200;
/// Each move of the solver must beat the second best by more than this.
const MIN_GAP: f64 = 0.7;
/// How far a quick search may fall short of a threshold and still be followed by a deep one.
const TOLERANCE: f64 = 0.25;

/// All scores are from the solver's side.
#[derive(Clone, Copy)]
pub struct Criteria {
    calibration: Calibration,
    tolerance: f64,
}

impl Criteria {
    pub fn new(calibration: Calibration) -> Self {
        Self { calibration, tolerance: 0.0 }
    }

    /// Relaxed criteria, for the scores of a quick search.
    pub fn lenient(self) -> Self {
        Self { tolerance: TOLERANCE, ..self }
    }

    fn wins(self, score: i32) -> bool {
        self.calibration.chances(score) + self.tolerance >= Calibration::LICHESS.chances(WINNING_CENTIPAWNS)
    }

    fn is_mistake(self, before: i32, after: i32) -> bool {
        self.wins(after)
            && self.calibration.chances(after) - self.calibration.chances(before) + self.tolerance > MIN_SWING
    }

    /// Whether a move gave the solver a tactic. A strong attack scores as winning before there is a mate, so for a
    /// move that allows mate, the solver's `lead` in material decides whether the game was already won.
    pub fn allows_tactic(self, before: i32, after: i32, lead: i32) -> bool {
        self.is_mistake(before, after) || (is_mate(after) && !is_mate(before) && lead <= 0)
    }

    pub fn is_only_good_move(self, best: i32, second: Option<i32>) -> bool {
        let leads = |second| {
            self.calibration.chances(best) - self.calibration.chances(second) + self.tolerance > MIN_GAP
        };
        self.wins(best) && second.is_none_or(leads)
    }
}

/// A mate that the game went on to play is scored from its last position, as a mate in 0.
fn is_mate(score: i32) -> bool {
    score > 0 && matches!(Score::from_centipawns(score), Score::Mate(_))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MATE: i32 = 31_997;

    #[test]
    fn thresholds_match_the_published_curve() {
        // The curve is 0.6 at 376.5 centipawns, and 0.7 at 471.1.
        let criteria = Criteria::new(Calibration::LICHESS);
        assert!(criteria.is_mistake(0, 377) && !criteria.is_mistake(0, 376));
        assert!(criteria.is_mistake(-900, 200) && !criteria.is_mistake(-900, 199));
        assert!(criteria.is_only_good_move(472, Some(0)) && !criteria.is_only_good_move(471, Some(0)));
        let calibrated = Criteria::new(Calibration { scale: 2.0, margin: 50, ..Calibration::LICHESS });
        assert!(calibrated.is_only_good_move(286, Some(50)) && !calibrated.is_only_good_move(285, Some(-50)));
    }

    #[test]
    fn a_mate_that_was_played_counts_like_one_that_was_missed() {
        let (criteria, played) = (Criteria::new(Calibration::LICHESS), -Score::Mate(0).centipawns());
        assert!(criteria.allows_tactic(900, played, 0));
        assert!(!criteria.allows_tactic(played, played, 0) && !criteria.allows_tactic(900, -played, 0));
    }

    #[test]
    fn a_mate_is_no_puzzle_for_a_side_that_wins_anyway() {
        let criteria = Criteria::new(Calibration::LICHESS);
        assert!(criteria.allows_tactic(100, MATE, 3) && !criteria.allows_tactic(300, MATE, 3));
        assert!(criteria.allows_tactic(300, MATE, 0) && !criteria.allows_tactic(MATE - 2, MATE, 0));
        assert!(!criteria.is_only_good_move(MATE, Some(MATE - 2)));
    }
}
