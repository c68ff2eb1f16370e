//! Lichess's classification of moves and its accuracy formula, from scores alone.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::analysis::Calibration;
use crate::players::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The smallest loss of winning chances that gets this judgement.
    fn min_loss(self) -> f64 {
        [0.1, 0.2, 0.3][self as usize]
    }

    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    /// The mark as a PGN's numeric annotation glyph.
    pub fn nag(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["Inaccuracy", "Mistake", "Blunder"][*self as usize])
    }
}

/// The mover's score before and after a move, in [`Score::centipawns`].
#[derive(Clone, Copy)]
pub struct EvalSwing {
    pub before: i32,
    pub after: i32,
    pub calibration: Calibration,
}

/// A move misses a win if it lowers the chances from at least this to below `NO_LONGER_WINNING`.
const WINNING: f64 = 0.5;
const NO_LONGER_WINNING: f64 = 0.25;
/// In centipawns. Very large scores drift by less than this even when nobody errs.
const MIN_NEAR_MATE_DROP: i32 = 400;

impl EvalSwing {
    pub fn loss(self) -> f64 {
        (self.calibration.chances(self.before) - self.calibration.chances(self.after)).max(0.0)
    }

    fn allows_mate(self) -> bool {
        mates(-self.after) && !mates(-self.before)
    }

    fn misses_mate(self) -> bool {
        mates(self.before) && !mates(self.after)
    }

    /// Whether the move probably allows or misses a mate beyond the search's horizon. Winning chances barely change
    /// at such scores.
    fn crosses_near_mate(self) -> bool {
        let crosses = |score: i32| (self.after..self.before).contains(&score);
        self.before - self.after >= MIN_NEAR_MATE_DROP
            && (crosses(self.calibration.near_mate) || crosses(-self.calibration.near_mate))
    }

    /// A missed mate is a missed win only if what is left is not clearly winning.
    pub fn misses_win(self) -> bool {
        let left = if self.misses_mate() { WINNING } else { NO_LONGER_WINNING };
        self.calibration.chances(self.before) >= WINNING && self.calibration.chances(self.after) < left
    }

    /// Allowing or missing a mate is always an error, but a smaller one if the game is already decided.
    pub fn judgement(self) -> Option<Judgement> {
        let lead_without_mate = match (self.allows_mate(), self.misses_mate()) {
            (true, _) => -self.before,
            (_, true) => self.after,
            _ => {
                let by_loss = Judgement::ALL.into_iter().rfind(|it| self.loss() >= it.min_loss());
                let floor = if self.crosses_near_mate() { Some(Judgement::Mistake) } else { None };
                return by_loss.max(floor);
            }
        };
        Some(match self.calibration.calibrated(lead_without_mate) {
            1000.0.. => Judgement::Inaccuracy,
            // The mate may only have gone beyond the search's horizon.
            700.0.. if !self.allows_mate() => Judgement::Inaccuracy,
            700.0.. => Judgement::Mistake,
            _ => Judgement::Blunder,
        })
    }
}

fn mates(score: i32) -> bool {
    score > 0 && matches!(Score::from_centipawns(score), Score::Mate(_))
}

/// The accuracy, from 0 to 100, of the side that moves first and of the other, given the first side's chances in
/// each position, and for each move whether it is known to keep the result. It is the average of two means of a
/// side's moves: the harmonic mean, which a single blunder pulls down, and the mean weighted by the volatility
/// around each move.
pub fn accuracies(chances: &[f64], keeps_result: impl Fn(usize) -> bool) -> [Option<f64>; 2] {
    // Lichess caps scores at ten pawns here.
    let cap = Calibration::LICHESS.chances(1000);
    let percents: Vec<_> = chances.iter().map(|chances| 50.0 + 50.0 * chances.clamp(-cap, cap)).collect();
    let plies = percents.len().saturating_sub(1);
    let window = (plies / 10).clamp(2, 8);
    [(0, 1.0), (1, -1.0)].map(|(first, sign)| {
        let (mut count, mut reciprocals, mut weighted, mut weights) = (0.0, 0.0, 0.0, 0.0);
        for ply in (first..plies).step_by(2) {
            let drop = if keeps_result(ply) { 0.0 } else { sign * (percents[ply] - percents[ply + 1]) };
            let accuracy = move_accuracy(drop);
            let weight =
                standard_deviation(&percents[(ply + 2).saturating_sub(window)..][..window]).clamp(0.5, 12.0);
            count += 1.0;
            reciprocals += 1.0 / accuracy.max(1.0);
            weighted += weight * accuracy;
            weights += weight;
        }
        (count > 0.0).then(|| f64::midpoint(count / reciprocals, weighted / weights))
    })
}

/// `drop` is in percentage points. The extra point allows for the engine's imperfect analysis.
fn move_accuracy(drop: f64) -> f64 {
    (103.1668 * (-0.04354 * drop).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

fn standard_deviation(values: &[f64]) -> f64 {
    let mean = |sum: f64| sum / values.len() as f64;
    let centre = mean(values.iter().sum());
    mean(values.iter().map(|value| (value - centre).powi(2)).sum()).sqrt()
}

#[cfg(test)]
mod tests {
    use super::Judgement::*;
    use super::*;

    const MATE: i32 = 31_995;

    fn judged(before: i32, after: i32) -> Option<Judgement> {
        EvalSwing { before, after, calibration: Calibration::LICHESS }.judgement()
    }

    #[test]
    fn thresholds_match_the_published_curve() {
        // The curve is 0.1 at 54.5 centipawns, 0.2 at 110.1 and 0.3 at 168.1.
        let judgements = [-54, -55, -110, -111, -168, -169].map(|after| judged(0, after));
        let [inaccuracy, mistake, blunder] = Judgement::ALL.map(Some);
        assert_eq!(judgements, [None, inaccuracy, inaccuracy, mistake, mistake, blunder]);
        assert_eq!([judged(1500, 1000), judged(-100, 100)], [None, None]);
    }

    #[test]
    fn a_mate_counts_for_less_in_a_decided_game() {
        let judgements = [Blunder, Mistake, Inaccuracy].map(Some);
        assert_eq!([-600, -800, -1100].map(|before| judged(before, -MATE)), judgements);
        assert_eq!(
            [600, 800, 1100].map(|after| judged(MATE, after)),
            [Blunder, Inaccuracy, Inaccuracy].map(Some)
        );
        assert_eq!(judged(MATE, -MATE), Some(Blunder));
        assert_eq!([judged(MATE, MATE - 8), judged(8 - MATE, -MATE)], [None, None]);
    }

    #[test]
    fn a_large_drop_to_or_from_a_near_mate_score_is_a_mistake() {
        let by_lucena =
            |(before, after)| EvalSwing { before, after, calibration: Calibration::LUCENA }.judgement();
        assert_eq!([(-1000, -1900), (2100, 900)].map(by_lucena), [Some(Mistake); 2]);
        assert_eq!([(-1300, -1500), (-1500, -2500), (900, 2100)].map(by_lucena), [None; 3]);
        assert_eq!([by_lucena((0, -1900)), judged(-1000, -1900)], [Some(Blunder), None]);
    }

    #[test]
    fn accuracy_follows_the_published_formula() {
        let accuracies = |chances: &[f64]| accuracies(chances, |_| false);
        assert_eq!(accuracies(&[0.0]), [None, None]);
        assert_eq!(accuracies(&[0.0, 0.0]), [Some(100.0), None]);
        // Black's second move drops 20 points, and is worth 41.0. It weighs 10, and the quiet first one 0.5.
        let [white, black] = accuracies(&[0.0, 0.0, 0.0, 0.0, 0.4]).map(Option::unwrap);
        let (harmonic, weighted) = (2.0 / (1.0 / 100.0 + 1.0 / 41.02), (50.0 + 410.2) / 10.5);
        assert!(white == 100.0 && (black - f64::midpoint(harmonic, weighted)).abs() < 0.01, "{black}");
    }
}
