//! Winning chances, from -1 to 1, by Lichess's formula.

/// The slope of Lichess's logistic curve, per centipawn.
const SLOPE: f64 = 0.003_682_08;
const COMPRESSION: f64 = 0.4;

/// Converts an engine's centipawns to Lichess's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    /// Multiplies the score, after the margin and the compression.
    pub scale: f64,
    /// Moves every score this far towards 0, since evaluations overrate small advantages.
    pub margin: u16,
    /// The part of a score above this is compressed: Lucena scores won positions higher than Lichess does.
    pub compress_above: i32,
    /// From this score up, a deeper search usually finds a forced mate.
    pub near_mate: i32,
}

impl Calibration {
    /// Leaves scores unchanged.
    pub const LICHESS: Self = Self { scale: 1.0, margin: 0, compress_above: i32::MAX, near_mate: i32::MAX };

    /// For Lucena's default weights, as `scripts/measure/review.py` fits it.
    pub const LUCENA: Self = Self { scale: 1.05, margin: 0, compress_above: 440, near_mate: 1400 };

    /// An engine's score in Lichess's centipawns.
    pub fn calibrated(self, score: i32) -> f64 {
        let size = (score.abs() - i32::from(self.margin)).max(0);
        let excess = (size - self.compress_above).max(0);
        let compressed = f64::from(size - excess) + COMPRESSION * f64::from(excess);
        self.scale * compressed * f64::from(score.signum())
    }

    pub fn chances(self, score: i32) -> f64 {
        2.0 / (1.0 + (-SLOPE * self.calibrated(score)).exp()) - 1.0
    }

    /// Reads the value of a `--scale` flag.
    pub fn parse_scale(text: &str) -> Result<f64, &'static str> {
        let scale = text.parse().ok().filter(|scale| (0.1..=10.0).contains(scale));
        scale.ok_or("write a number from 0.1 to 10")
    }
}

#[test]
fn the_margin_is_subtracted_and_high_scores_are_compressed() {
    let calibration = Calibration { scale: 2.0, margin: 50, compress_above: 300, ..Calibration::LICHESS };
    assert_eq!(
        [40, -150, 350, -450].map(|score| calibration.calibrated(score)),
        [0.0, -200.0, 600.0, -680.0]
    );
}
