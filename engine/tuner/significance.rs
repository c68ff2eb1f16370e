//! Whether a change in the held-out loss is more than chance.

/// With fewer chunks, their variance is itself a guess.
const MIN_CHUNKS: usize = 5;

/// How far the summed loss fell, and the margin of two standard errors on that.
pub struct Gain {
    pub total: f64,
    pub margin: f64,
}

impl Gain {
    /// Each loss is of a chunk of a few games, and so nearly independent of the others.
    pub fn between(before: &[f64], after: &[f64]) -> Self {
        let gains: Vec<f64> = before.iter().zip(after).map(|(before, after)| before - after).collect();
        let (chunks, total) = (gains.len() as f64, gains.iter().sum::<f64>());
        if gains.len() < MIN_CHUNKS {
            return Self { total, margin: f64::INFINITY };
        }
        let variance = gains.iter().map(|gain| (gain - total / chunks).powi(2)).sum::<f64>() / (chunks - 1.0);
        Self { total, margin: 2.0 * (variance * chunks).sqrt() }
    }
}
