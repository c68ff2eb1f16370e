//! One player's results against another: Elo, its interval, and the likelihood of superiority.

use super::{ELO_PER_LOGIT, Elo, MIN_GAMES_FOR_INTERVAL, NELO_PER_DEVIATION, Z_95, elo_of};

/// The two games of a pair share an opening, so they are one observation, not two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// The pentanomial counts: game pairs, by the half points scored in them.
    pub pairs: [u32; 5],
    /// The trinomial counts of unpaired games: losses, draws and wins.
    pub singles: [u32; 3],
}

impl Sample {
    /// Each kind of observation: how often it was made, its games and its points.
    fn observations(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let of = |games| move |(index, count): (usize, u32)| (f64::from(count), games, index as f64 / 2.0);
        let pairs = self.pairs.into_iter().enumerate().map(of(2.0));
        pairs.chain(self.singles.into_iter().enumerate().map(of(1.0)))
    }

    pub fn games(&self) -> f64 {
        self.observations().map(|(count, games, _)| count * games).sum()
    }

    pub fn points(&self) -> f64 {
        self.observations().map(|(count, _, points)| count * points).sum()
    }

    /// The variance of the total points, if each game's expected score is `score`.
    pub fn variance(&self, score: f64) -> f64 {
        self.observations().map(|(count, games, points)| count * (points - games * score).powi(2)).sum()
    }

    /// The same games from the other side.
    pub fn reversed(mut self) -> Self {
        self.pairs.reverse();
        self.singles.reverse();
        self
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.pairs.iter_mut().zip(other.pairs).for_each(|(count, more)| *count += more);
        self.singles.iter_mut().zip(other.singles).for_each(|(count, more)| *count += more);
        self
    }

    pub fn elo(&self) -> Option<Elo> {
        let score = self.points() / self.games();
        let margin = Z_95 * self.variance(score).sqrt() / self.games();
        let error = match elo_of(score - margin).zip(elo_of(score + margin)) {
            Some((low, high)) => (high - low) / 2.0,
            // One end of the interval has infinite Elo, so use the slope of the Elo curve instead.
            None => margin * ELO_PER_LOGIT / (score * (1.0 - score)),
        };
        // Results with no variance give no estimate of the error.
        let has_interval = margin > 1e-12 && self.games() >= MIN_GAMES_FOR_INTERVAL;
        Some(Elo { value: elo_of(score)?, error: has_interval.then_some(error) })
    }

    /// The lead in standard deviations, which determines how many games it takes to detect.
    pub fn normalized_elo(&self) -> Option<Elo> {
        let (games, score) = (self.games(), self.points() / self.games());
        let deviation = (self.variance(score) / games).sqrt();
        (deviation > 1e-9).then(|| Elo {
            value: NELO_PER_DEVIATION * (score - 0.5) / deviation,
            error: (games >= MIN_GAMES_FOR_INTERVAL).then_some(NELO_PER_DEVIATION * Z_95 / games.sqrt()),
        })
    }

    /// The likelihood of superiority. The variance is that of equal players, so that a short run of
    /// wins proves little; without pairs this is the familiar Φ((wins − losses) / √(wins + losses)).
    pub fn los(&self) -> f64 {
        let (lead, variance) = (self.points() - self.games() / 2.0, self.variance(0.5));
        if lead == 0.0 { 0.5 } else { normal_cdf(lead / variance.sqrt()) }
    }
}

/// Abramowitz and Stegun's formula 26.2.17, good to seven places.
pub fn normal_cdf(z: f64) -> f64 {
    let t = 1.0 / (1.0 + 0.231_641_9 * z.abs());
    let coefficients = [1.330_274_429, -1.821_255_978, 1.781_477_937, -0.356_563_782, 0.319_381_530];
    let density = (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt();
    let tail = density * coefficients.into_iter().fold(0.0, |sum, coefficient| (sum + coefficient) * t);
    if z > 0.0 { 1.0 - tail } else { tail }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elo_and_its_interval_come_from_the_pairs() {
        let elo = Sample { pairs: [4, 9, 18, 11, 8], singles: [0; 3] }.elo().unwrap();
        assert_eq!(format!("{:.1} {:.1}", elo.value, elo.error.unwrap()), "34.9 56.4");
    }

    #[test]
    fn results_that_are_few_or_never_vary_give_no_interval() {
        let elo = |pairs| Sample { pairs, singles: [0; 3] }.elo();
        assert_eq!([elo([0; 5]), elo([9, 0, 0, 0, 0]), elo([0, 0, 0, 0, 9])], [None; 3]);
        assert_eq!([elo([0, 0, 99, 0, 0]), elo([1, 2, 3, 2, 1])], [Some(Elo { value: 0.0, error: None }); 2]);
    }

    #[test]
    fn superiority_ignores_draws() {
        // Twenty more wins than losses in a hundred are two standard deviations.
        let sample = Sample { pairs: [0; 5], singles: [40, 500, 60] };
        assert!((sample.los() - 0.977_250).abs() < 1e-6);
        assert!((sample.reversed().los() - 0.022_750).abs() < 1e-6);
    }
}
