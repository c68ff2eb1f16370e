//! The model as a TOML file that a person can read and edit.

use std::fmt::{self, Display};
use std::path::Path;

use lucena::support::toml::{self, Item};
use lucena::support::{Result, shipped};

use super::features::FEATURES;
use super::{HumanModel, RATINGS};

pub const SHIPPED: [(&str, &str); 1] = [("human", include_str!("human.toml"))];
pub const MAX_POINTS: i32 = 10_000;
const MAX_PERCENT: i32 = 1000;
const CONSISTENCY: &str = "consistency";

const HINT: &str = "a weight is written as `checks = [60, 20]`";
const PREFACE: &str = "\
# What a person plays. Each feature has two weights: the points that it gives a move at a rating of 800,
# and at 2400. A move with 100 points more than another is played twice as often. Yes counts as 1.
# A loss of chances counts by its square root, and a loss of pawns by its doublings from half a pawn.
# A feature that is left out keeps its shipped weights.

# The percentage of the points that counts at 200, 800 and 2400. More makes likely moves likelier.
";

impl HumanModel {
    pub fn shipped() -> Self {
        let blank = Self { weights: [[0; 2]; FEATURES.len()], consistency: [0; 3] };
        blank.changed_by(SHIPPED[0].0, SHIPPED[0].1).expect("a test reads the shipped model")
    }

    /// The shipped model, with the weights of a file in place of its own.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::shipped()) };
        Self::shipped().changed_by(&path.display().to_string(), &shipped::read(path, "models", &SHIPPED)?)
    }

    pub(super) fn changed_by(mut self, name: &str, text: &str) -> Result<Self> {
        let names: Vec<_> = FEATURES.iter().map(|feature| feature.name).collect();
        let mut sections: Vec<_> = FEATURES.iter().map(|feature| feature.section).collect();
        sections.dedup();
        let mut is_given = [false; FEATURES.len()];
        toml::read(name, text, HINT, |file| {
            for top in file.entries()? {
                if top.key().eq_ignore_ascii_case(CONSISTENCY) {
                    self.consistency = read_consistency(top)?;
                    continue;
                }
                // The sections only group the lines, so a short file may do without them.
                let entries =
                    if top.is_section() { top.key_index(&sections).and(top.entries())? } else { vec![top] };
                for entry in entries {
                    if entry.key().eq_ignore_ascii_case(CONSISTENCY) {
                        return Err(entry.key_error("`consistency` belongs above the first [section]"));
                    }
                    let feature = entry.key_index(&names)?;
                    if std::mem::replace(&mut is_given[feature], true) {
                        return Err(entry.key_error(format!("`{}` is given twice", names[feature])));
                    }
                    self.weights[feature] = read_weights(entry)?;
                }
            }
            Ok(())
        })?;
        Ok(self)
    }
}

/// One number stands for both.
fn read_weights(entry: Item) -> Result<[i32; 2]> {
    let points = |item: Item| item.integer(-MAX_POINTS..=MAX_POINTS);
    match entry.one_or_many()[..] {
        [both] => Ok([points(both)?; 2]),
        [low, high] => Ok([points(low)?, points(high)?]),
        _ => Err(entry.error(format!("give the points at {} and at {}; {HINT}", RATINGS[0], RATINGS[1]))),
    }
}

fn read_consistency(entry: Item) -> Result<[i32; 3]> {
    let percents = entry.one_or_many().into_iter().map(|item| item.integer(0..=MAX_PERCENT));
    let percents = percents.collect::<Result<Vec<_>>>()?;
    percents
        .try_into()
        .map_err(|_| entry.error("give three percentages, as in `consistency = [40, 80, 130]`"))
}

impl Display for HumanModel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{PREFACE}{CONSISTENCY} = {:?}", self.consistency)?;
        let mut section = "";
        for (feature, [low, high]) in FEATURES.iter().zip(self.weights) {
            if std::mem::replace(&mut section, feature.section) != feature.section {
                writeln!(f, "\n[{section}]")?;
            }
            writeln!(f, "{:<38} # {}", format!("{} = [{low}, {high}]", feature.name), feature.meaning)?;
        }
        Ok(())
    }
}
