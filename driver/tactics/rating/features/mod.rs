//! The named things that make a puzzle hard. Each is declared once: the model's file, the fit and the
//! explanation all follow from these tables.

mod of_move;
mod of_puzzle;
mod of_step;

use super::scene::Step;
use crate::tactics::Puzzle;

/// A feature's value is a whole number within this distance of 0. A mate reads as the largest.
pub const LARGEST_READING: i8 = 60;

#[derive(Clone, Copy)]
pub struct Feature {
    pub name: &'static str,
    pub meaning: &'static str,
    /// The readings at which a fit bends the feature's curve.
    pub knots: &'static [i8],
}

impl Feature {
    /// A reading in words.
    pub fn describe(&self, reading: i8) -> String {
        let value = match reading {
            _ if self.knots == YES_OR_NO => if reading > 0 { "yes" } else { "no" }.into(),
            LARGEST_READING if self.meaning.contains("pawns") => "mate".into(),
            _ => reading.to_string(),
        };
        format!("{} = {value} ({})", self.name, self.meaning)
    }
}

const YES_OR_NO: &[i8] = &[0, 1];
const GAINS: &[i8] = &[-60, -9, -5, -3, -1, 0, 1, 2, 3, 5, 9, 15, 60];
const WORTHS: &[i8] = &[0, 1, 3, 5, 9];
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
            Self::Appeal => "Read from every legal move: how much it catches the eye.",
            Self::Move => "Read from the right move: how hard it is to trust.",
            Self::Step => "Read once for each move that the solver has to find.",
            Self::Puzzle => "Read once for the puzzle.",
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

/// All that the model is told about a puzzle. Each list is in the order of its section's features.
pub struct Readings {
    pub puzzle: Vec<i8>,
    pub steps: Vec<StepReadings>,
}

pub struct StepReadings {
    pub step: Vec<i8>,
    /// The right move first.
    pub moves: Vec<[i8; of_move::FEATURES.len()]>,
}

impl Readings {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::of_steps(puzzle, &Step::all(puzzle))
    }

    pub fn of_steps(puzzle: &Puzzle, steps: &[Step]) -> Self {
        let read_step = |step: &Step| StepReadings {
            step: of_step::FEATURES.iter().map(|row| reading(row.1(step))).collect(),
            moves: step
                .choices()
                .map(|choice| std::array::from_fn(|index| reading(of_move::FEATURES[index].1(&choice))))
                .collect(),
        };
        let of_puzzle = of_puzzle::FEATURES.iter().map(|row| reading(row.1(puzzle)));
        Self {
            puzzle: of_puzzle.chain(of_puzzle::read_themes(puzzle)).collect(),
            steps: steps.iter().map(read_step).collect(),
        }
    }
}

fn reading(value: i32) -> i8 {
    value.clamp((-LARGEST_READING).into(), LARGEST_READING.into()) as i8
}

/// Declares a table of features, each as `name, knots, "meaning", how to read it;`.
macro_rules! features {
    ($subject:ty; $($name:ident, $knots:expr, $meaning:literal, |$it:ident| $read:expr;)*) => {
        type Read = fn(&$subject) -> i32;
        pub const FEATURES: &[(Feature, Read)] = &[$((
            Feature { name: stringify!($name), meaning: $meaning, knots: $knots },
            |$it| i32::try_from($read).unwrap_or(i32::MAX),
        )),*];
    };
}
use features;
