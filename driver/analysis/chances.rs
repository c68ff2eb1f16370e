//! Winning chances, from -1 to 1, on Lichess's curve.

/// Of Lichess's curve, for each centipawn.
const SLOPE: f64 = 0.003_682_08;
const WORTH_BEYOND_KNEE: f64 = 0.4;

/// How an engine's centipawns are put on Lichess's curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    /// How many of Lichess's centipawns one of the engine's is worth, beyond the margin.
    pub scale: f64,
    /// Scores this near to 0 count as level: an evaluation makes more of a small edge than play bears out.
    pub margin: u16,
    /// What a score has beyond this counts for less: Lucena makes more of a won position than Lichess does.
    pub knee: i32,
    /// From this score on, a deeper search most often finds a forced mate.
    pub crushing: i32,
}

impl Curve {
    /// Takes the scores as they are.
    pub const LICHESS: Self = Self { scale: 1.0, margin: 0, knee: i32::MAX, crushing: i32::MAX };

    /// For Lucena's default weights, by the table of scores that `scripts/measure/review.py` prints.
    pub const LUCENA: Self = Self { scale: 1.25, margin: 0, knee: 330, crushing: 1400 };

    /// An engine's score in Lichess's centipawns.
    pub fn calibrated(self, score: i32) -> f64 {
        let size = (score.abs() - i32::from(self.margin)).max(0);
        let beyond_knee = (size - self.knee).max(0);
        let counted = f64::from(size - beyond_knee) + WORTH_BEYOND_KNEE * f64::from(beyond_knee);
        self.scale * counted * f64::from(score.signum())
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
fn a_score_counts_from_the_margin_and_for_less_beyond_the_knee() {
    let curve = Curve { scale: 2.0, margin: 50, knee: 300, ..Curve::LICHESS };
    assert_eq!([40, -150, 350, -450].map(|score| curve.calibrated(score)), [0.0, -200.0, 600.0, -680.0]);
}
