//! The evaluation's weights: a whole number for each slot of each term, in each stage.

pub mod command;
mod declaration;
#[cfg(test)]
mod properties;
mod read;
mod review;
mod terms;
mod write;

use std::path::Path;

use lucena::support::text::read_text;
use lucena::support::{Error, Result};

pub use declaration::{Axis, Role, SLOT_COUNT, Shape, Slot};
pub use terms::Term;

use crate::eval::Stage;

/// No weight is larger, either way.
pub const MAX_WEIGHT: i32 = 10_000;

/// The files that are compiled in, by name.
pub const SHIPPED: &[(&str, &str)] = &[
    ("default", include_str!("../../weights/default.toml")),
    ("classic", include_str!("../../weights/classic.toml")),
    ("center", include_str!("../../weights/center.toml")),
    ("aggressive", include_str!("../../weights/aggressive.toml")),
    ("solid", include_str!("../../weights/solid.toml")),
    ("gambit", include_str!("../../weights/gambit.toml")),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(Vec<[i32; 3]>);

impl Weights {
    /// Every term off.
    pub fn none() -> Self {
        Self(vec![[0; 3]; SLOT_COUNT])
    }

    pub fn shipped(name: &str) -> Option<Self> {
        let (name, text) = SHIPPED.iter().find(|(shipped, _)| shipped.eq_ignore_ascii_case(name))?;
        Some(Self::parse(name, text).expect("a test reads every shipped file"))
    }

    /// Reads a file or, where there is no such file, the shipped weights of that name.
    pub fn load(path: &Path) -> Result<Self> {
        let shipped = path.to_str().filter(|_| !path.is_file()).and_then(Self::shipped);
        if let Some(shipped) = shipped {
            return Ok(shipped);
        }
        let text = read_text(path).map_err(|error| {
            if path.exists() || path == Path::new("-") {
                return error;
            }
            let names: Vec<&str> = SHIPPED.iter().map(|(name, _)| *name).collect();
            Error::input(format!("{error}; the shipped weights are {}", names.join(", ")))
        })?;
        Self::parse(&path.display().to_string(), &text)
    }

    pub fn get(&self, slot: impl Into<Slot>, stage: Stage) -> i32 {
        self.0[slot.into().offset()][stage as usize]
    }

    /// Sets a weight, held within [`MAX_WEIGHT`].
    pub fn set(&mut self, slot: impl Into<Slot>, stage: Stage, weight: i32) {
        self.0[slot.into().offset()][stage as usize] = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self::shipped("default").expect("the default is shipped")
    }
}
