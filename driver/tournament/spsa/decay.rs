//! How perturbations and steps shrink during a run.

use super::estimate::Iteration;

#[derive(Clone, Copy, clap::Args)]
pub struct Decay {
    /// α, how fast the steps shrink; 0 keeps them the same
    #[arg(long, value_name = "X", default_value_t = Self::SPALL.alpha, value_parser = fraction)]
    alpha: f64,
    /// γ, how fast the perturbations shrink; 0 keeps them at c_end
    #[arg(long, value_name = "X", default_value_t = Self::SPALL.gamma, value_parser = fraction)]
    gamma: f64,
    /// A as a fraction of the run's pairs; more makes the first steps smaller
    #[arg(long, value_name = "X", default_value_t = Self::SPALL.a_ratio, value_parser = fraction)]
    a_ratio: f64,
}

impl Decay {
    /// The constants that Spall recommends.
    pub const SPALL: Self = Self { alpha: 0.602, gamma: 0.101, a_ratio: 0.1 };

    /// How many times larger than at the end of the run the perturbation is.
    pub fn perturbation(self, Iteration { pair, planned }: Iteration) -> f64 {
        (planned as f64 / pair as f64).powf(self.gamma)
    }

    /// The same for the step size.
    pub fn step(self, Iteration { pair, planned }: Iteration) -> f64 {
        let (pair, planned) = (pair as f64, planned as f64);
        ((self.a_ratio + 1.0) * planned / (self.a_ratio * planned + pair)).powf(self.alpha)
    }

    /// What a run records. Like its other settings, a default is left out.
    pub fn words(self) -> impl Iterator<Item = String> {
        let named = |it: Self| [("alpha", it.alpha), ("gamma", it.gamma), ("a-ratio", it.a_ratio)];
        let changed = named(self).into_iter().zip(named(Self::SPALL)).filter(|(own, usual)| own != usual);
        changed.map(|((name, value), _)| format!("{name}={value}"))
    }
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.0..=1.0).contains(number)).ok_or("write a number from 0 to 1")
}
