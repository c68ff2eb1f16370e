//! Simultaneous perturbation stochastic approximation, with the step sizes of Fishtest and OpenBench.
//!
//! For each pair of games every parameter is nudged up or down at random for one player, and the other way
//! for the other. All of them then move toward the winner's values.

use super::parameters::Parameter;
use crate::tournament::runner::derive_seed;

/// How fast the steps and the nudges shrink, and the share of the run by which the steps' decay is delayed.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
const A_RATIO: f64 = 0.1;
/// The path is thinned to so many moments.
const MOST_MOMENTS: usize = 400;

/// A pair of games, in a run that was planned to have `planned` pairs.
#[derive(Clone, Copy)]
pub struct Iteration {
    /// From 1.
    pub pair: u64,
    pub planned: u64,
}

pub struct Estimate<'a> {
    pub parameters: &'a [Parameter],
    pub values: Vec<f64>,
    pub pairs: u64,
    /// The number of pairs and the values, at even steps.
    path: Vec<(u64, Vec<f64>)>,
    stride: u64,
    seed: u64,
}

impl<'a> Estimate<'a> {
    pub fn new(parameters: &'a [Parameter], seed: u64) -> Self {
        let values: Vec<_> = parameters.iter().map(|parameter| parameter.start).collect();
        Self { parameters, path: vec![(0, values.clone())], values, pairs: 0, stride: 1, seed }
    }

    /// A parameter's signed nudge, and a fraction by which a whole number is rounded at random. Both follow
    /// from the seed, so that a history needs to hold only the results.
    fn nudge(&self, Iteration { pair, planned }: Iteration, index: usize) -> (f64, f64) {
        let (parameter, bits) =
            (&self.parameters[index], derive_seed(derive_seed(self.seed, pair), index as u64));
        let size = parameter.c_end * (planned as f64 / pair as f64).powf(GAMMA);
        let size = if parameter.is_whole { size.max(0.5) } else { size };
        (if bits & 1 == 1 { size } else { -size }, (bits >> 11) as f64 / (1_u64 << 53) as f64)
    }

    /// The options of the pair's two players.
    pub fn options(&self, iteration: Iteration) -> [Vec<(String, String)>; 2] {
        [1.0, -1.0].map(|side| {
            let option = |(index, parameter): (usize, &Parameter)| {
                let (nudge, fraction) = self.nudge(iteration, index);
                let value = self.values[index] + side * nudge;
                let value = if parameter.is_whole { (value + fraction).floor() } else { value };
                (parameter.name.clone(), parameter.written(value).to_string())
            };
            self.parameters.iter().enumerate().map(option).collect()
        })
    }

    /// `lead` is the first player's wins less its losses.
    pub fn learn(&mut self, iteration: Iteration, lead: i8) {
        let (pair, planned) = (iteration.pair as f64, iteration.planned as f64);
        let decay = ((A_RATIO + 1.0) * planned / (A_RATIO * planned + pair)).powf(ALPHA);
        for (index, parameter) in self.parameters.iter().enumerate() {
            let step = parameter.r_end * parameter.c_end.powi(2) * decay / self.nudge(iteration, index).0;
            self.values[index] =
                (self.values[index] + step * f64::from(lead)).clamp(parameter.least, parameter.most);
        }
        self.pairs += 1;
        if self.pairs.is_multiple_of(self.stride) {
            self.path.push((self.pairs, self.values.clone()));
        }
        if self.path.len() > MOST_MOMENTS {
            self.stride *= 2;
            self.path.retain(|(pairs, _)| pairs.is_multiple_of(self.stride));
        }
    }

    /// The games played and a parameter's value, from the start until now.
    pub fn path_of(&self, index: usize) -> impl Iterator<Item = (u64, f64)> {
        let earlier = self.path.iter().filter(|(pairs, _)| *pairs < self.pairs);
        earlier
            .map(move |(pairs, values)| (2 * pairs, values[index]))
            .chain([(2 * self.pairs, self.values[index])])
    }

    /// The list that was read, with the present values as its starts.
    pub fn list(&self) -> String {
        let line = |(parameter, &value): (&Parameter, _)| {
            format!("{}\n", Parameter { start: parameter.written(value), ..parameter.clone() })
        };
        self.parameters.iter().zip(&self.values).map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::tournament::stats::expected_score;

    #[test]
    fn it_finds_the_best_values_through_the_noise_of_games() {
        let parameter = |name: &str, is_whole, start, most, c_end| Parameter {
            name: name.into(),
            is_whole,
            start,
            least: 0.0,
            most,
            c_end,
            r_end: 0.002,
        };
        let parameters = [parameter("a", true, 20.0, 200.0, 20.0), parameter("b", false, 0.9, 1.0, 0.1)];
        // Each start costs 25 Elo.
        let elo = |options: &Vec<(String, String)>| {
            let [a, b] = [0, 1].map(|index| options[index].1.parse::<f64>().unwrap());
            -((a - 120.0) / 20.0).powi(2) - ((b - 0.4) / 0.1).powi(2)
        };
        let (mut estimate, mut random, planned) =
            (Estimate::new(&parameters, 1), StdRng::seed_from_u64(1), 30_000);
        for iteration in (1..=planned).map(|pair| Iteration { pair, planned }) {
            let [first, second] = estimate.options(iteration).each_ref().map(elo);
            let lead =
                (0..2).map(|_| if random.random_bool(expected_score(first - second)) { 1 } else { -1 }).sum();
            estimate.learn(iteration, lead);
        }
        assert!(
            (estimate.values[0] - 120.0).abs() < 20.0 && (estimate.values[1] - 0.4).abs() < 0.1,
            "{:?}",
            estimate.values
        );
    }
}
