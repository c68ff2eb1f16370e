//! The features that make a puzzle hard. Each is declared once, in a table that drives the model's file, the fit
//! and the explanation.

mod of_move;
mod of_puzzle;
mod of_step;

use super::step::SolutionStep;
use crate::tactics::Puzzle;

/// Feature values are clamped to ± this. A mate has the maximum value.
pub const MAX_VALUE: i8 = 60;

#[derive(Clone, Copy)]
pub struct Feature {
    pub name: &'static str,
    pub meaning: &'static str,
    /// The values at which a fitted curve has its knots.
    pub knots: &'static [i8],
}

impl Feature {
    /// The feature and its value, for `--explain`.
    pub fn describe(&self, value: i8) -> String {
        let text = match value {
            _ if self.knots == YES_OR_NO => if value > 0 { "yes" } else { "no" }.into(),
            MAX_VALUE if self.meaning.contains("pawns") => "mate".into(),
            _ => value.to_string(),
        };
        format!("{} = {text} ({})", self.name, self.meaning)
    }
}

const YES_OR_NO: &[i8] = &[0, 1];
const GAINS: &[i8] = &[-60, -9, -5, -3, -1, 0, 1, 2, 3, 5, 9, 15, 60];
const PIECE_VALUES: &[i8] = &[0, 1, 3, 5, 9];
const FEW: &[i8] = &[0, 1, 2, 3];
const SEVERAL: &[i8] = &[0, 1, 2, 3, 5, 8, 14];
const MANY: &[i8] = &[0, 1, 2, 4, 8, 16, 30, 50];
const DISTANCES: &[i8] = &[1, 2, 3, 4, 7];

/// The sections of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Appeal,
    Move,
    Step,
    Puzzle,
}

impl Section {
    pub const ALL: [Self; 4] = [Self::Appeal, Self::Move, Self::Step, Self::Puzzle];

    pub fn name(self) -> &'static str {
        ["appeal", "move", "step", "puzzle"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Appeal => "For every legal move: how tempting it looks.",
            Self::Move => "For the right move: how hard it is to believe in.",
            Self::Step => "Once for each move that the solver has to find.",
            Self::Puzzle => "Once for the puzzle.",
        }
    }

    pub fn features(self) -> Vec<Feature> {
        match self {
            Self::Appeal | Self::Move => of_move::FEATURES.iter().map(|row| row.0).collect(),
            Self::Step => of_step::FEATURES.iter().map(|row| row.0).collect(),
            Self::Puzzle => of_puzzle::FEATURES.iter().map(|row| row.0).chain(of_puzzle::themes()).collect(),
        }
    }
}

/// The model's input for one puzzle. Each list is in the order of its section's features.
pub struct FeatureValues {
    pub puzzle: Vec<i8>,
    pub steps: Vec<StepValues>,
}

pub struct StepValues {
    pub step: Vec<i8>,
    /// The right move first.
    pub moves: Vec<[i8; of_move::FEATURES.len()]>,
}

impl FeatureValues {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::of_steps(puzzle, &SolutionStep::all(puzzle))
    }

    pub fn of_steps(puzzle: &Puzzle, steps: &[SolutionStep]) -> Self {
        let step_values = |step: &SolutionStep| StepValues {
            step: of_step::FEATURES.iter().map(|row| clamped(row.1(step))).collect(),
            moves: step
                .move_contexts()
                .map(|context| std::array::from_fn(|index| clamped(of_move::FEATURES[index].1(&context))))
                .collect(),
        };
        let of_puzzle = of_puzzle::FEATURES.iter().map(|row| clamped(row.1(puzzle)));
        Self {
            puzzle: of_puzzle.chain(of_puzzle::theme_values(puzzle)).collect(),
            steps: steps.iter().map(step_values).collect(),
        }
    }
}

fn clamped(value: i32) -> i8 {
    value.clamp((-MAX_VALUE).into(), MAX_VALUE.into()) as i8
}

/// Declares a table of features, each as `name, knots, "meaning", how to compute it;`.
macro_rules! features {
    ($subject:ty; $($name:ident, $knots:expr, $meaning:literal, |$it:ident| $read:expr;)*) => {
        type Compute = fn(&$subject) -> i32;
        pub const FEATURES: &[(Feature, Compute)] = &[$((
            Feature { name: stringify!($name), meaning: $meaning, knots: $knots },
            |$it| i32::try_from($read).unwrap_or(i32::MAX),
        )),*];
    };
}
use features;
