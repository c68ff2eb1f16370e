//! Simultaneous perturbation stochastic approximation, with the step sizes of Fishtest and OpenBench.
//!
//! For each game pair, every parameter is perturbed up or down at random for one player, and the opposite way
//! for the other. All parameters then move toward the winner's values.

use super::decay::Decay;
use super::parameters::Parameter;
use crate::tournament::results::Snapshots;
use crate::tournament::runner::derive_seed;

/// One game pair, out of the `planned` pairs of the run.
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
    history: Snapshots<Vec<f64>>,
    decay: Decay,
    seed: u64,
}

impl<'a> Estimate<'a> {
    pub fn new(parameters: &'a [Parameter], decay: Decay, seed: u64) -> Self {
        let values: Vec<_> = parameters.iter().map(|parameter| parameter.start).collect();
        let mut history = Snapshots::default();
        history.record(0, &values);
        Self { parameters, values, pairs: 0, history, decay, seed }
    }

    /// A parameter's signed perturbation, and a random fraction for rounding an integer stochastically. Both
    /// derive from the seed, so the history file needs only the results.
    fn perturbation(&self, iteration: Iteration, index: usize) -> (f64, f64) {
        let (parameter, bits) =
            (&self.parameters[index], derive_seed(derive_seed(self.seed, iteration.pair), index as u64));
        let size = parameter.c_end * self.decay.perturbation(iteration);
        let size = if parameter.is_int { size.max(0.5) } else { size };
        (if bits & 1 == 1 { size } else { -size }, (bits >> 11) as f64 / (1_u64 << 53) as f64)
    }

    /// The options of the pair's two players.
    pub fn options(&self, iteration: Iteration) -> [Vec<(String, String)>; 2] {
        [1.0, -1.0].map(|side| {
            let option = |(index, parameter): (usize, &Parameter)| {
                let (perturbation, fraction) = self.perturbation(iteration, index);
                let value = self.values[index] + side * perturbation;
                let value = if parameter.is_int { (value + fraction).floor() } else { value };
                (parameter.name.clone(), parameter.quantize(value).to_string())
            };
            self.parameters.iter().enumerate().map(option).collect()
        })
    }

    /// `lead` is the first player's wins minus its losses.
    pub fn update(&mut self, iteration: Iteration, lead: i8) {
        let decay = self.decay.step(iteration);
        for (index, parameter) in self.parameters.iter().enumerate() {
            let step =
                parameter.r_end * parameter.c_end.powi(2) * decay / self.perturbation(iteration, index).0;
            self.values[index] =
                (self.values[index] + step * f64::from(lead)).clamp(parameter.min, parameter.max);
        }
        self.pairs += 1;
        self.history.record(2 * self.pairs, &self.values);
    }

    /// The games played and a parameter's value, from the start until now.
    pub fn trajectory(&self, index: usize) -> impl Iterator<Item = (u64, f64)> {
        let history = self.history.ending_with(2 * self.pairs, &self.values);
        history.map(move |(games, values)| (games, values[index]))
    }

    /// The parameter list, with the current values as the start values.
    pub fn list(&self) -> String {
        let line = |(parameter, &value): (&Parameter, _)| {
            format!("{}\n", Parameter { start: parameter.quantize(value), ..parameter.clone() })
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
        let parameter = |name: &str, is_int, start, max, c_end| Parameter {
            name: name.into(),
            is_int,
            start,
            min: 0.0,
            max,
            c_end,
            r_end: 0.002,
        };
        let parameters = [parameter("a", true, 20.0, 200.0, 20.0), parameter("b", false, 0.9, 1.0, 0.1)];
        // Each start value is 25 Elo worse than the optimum.
        let elo = |options: &Vec<(String, String)>| {
            let [a, b] = [0, 1].map(|index| options[index].1.parse::<f64>().unwrap());
            -((a - 120.0) / 20.0).powi(2) - ((b - 0.4) / 0.1).powi(2)
        };
        let (mut estimate, mut rng, planned) =
            (Estimate::new(&parameters, Decay::SPALL, 1), StdRng::seed_from_u64(1), 30_000);
        for iteration in (1..=planned).map(|pair| Iteration { pair, planned }) {
            let [first, second] = estimate.options(iteration).each_ref().map(elo);
            let lead =
                (0..2).map(|_| if rng.random_bool(expected_score(first - second)) { 1 } else { -1 }).sum();
            estimate.update(iteration, lead);
        }
        let values = &estimate.values;
        assert!((values[0] - 120.0).abs() < 20.0 && (values[1] - 0.4).abs() < 0.1, "{values:?}");
    }
}
