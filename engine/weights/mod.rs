//! The evaluation's weights: a whole number for each slot of each term in each stage, a percentage for each
//! theme, and the terms that a file defines for itself.

mod custom;
mod declaration;
mod direction;
mod document;
mod edit;
pub mod formula;
pub mod inspect;
#[cfg(test)]
mod properties;
mod read;
mod scale;
mod section;
mod shape;
mod slips;
mod stage;
pub mod suggest;
mod terms;
mod theme;
mod write;

use std::path::Path;

use lucena::support::warnings::warn_once;
use lucena::support::{Result, one_line, shipped};

pub use custom::{Definition, MAX_CUSTOM_SCORE, MAX_CUSTOM_TERMS, checked_name};
pub use declaration::{Role, SLOT_COUNT, Slot};
pub use direction::{Centering, Sign};
pub use edit::{Edited, edit};
pub use scale::scale;
pub use shape::{Axis, Shape};
pub use stage::Stage;
pub use terms::Term;
pub use theme::{MAX_PERCENT, Percents, Theme};
pub use write::Listing;

use custom::CustomTerm;

/// The limit of a weight's absolute value.
pub const MAX_WEIGHT: i32 = 10_000;

/// The files that are compiled in, by name.
pub const SHIPPED: &[(&str, &str)] = &[
    ("default", include_str!("../../weights/default.toml")),
    ("classic", include_str!("../../weights/classic.toml")),
    ("center", include_str!("../../weights/center.toml")),
    ("aggressive", include_str!("../../weights/aggressive.toml")),
    ("solid", include_str!("../../weights/solid.toml")),
    ("gambit", include_str!("../../weights/gambit.toml")),
    ("textbook", include_str!("../../weights/textbook.toml")),
    ("restated", include_str!("../../weights/restated.toml")),
];

#[derive(Clone, Debug)]
pub struct Weights {
    /// By each slot's offset.
    values: Vec<[i32; 3]>,
    percents: [Percents; Theme::ALL.len()],
    /// The file's own terms, each at its number.
    custom: Vec<&'static CustomTerm>,
}

impl Weights {
    /// Every term off.
    pub fn none() -> Self {
        Self { values: vec![[0; 3]; SLOT_COUNT], percents: [Percents::NEUTRAL; _], custom: Vec::new() }
    }

    pub fn shipped(name: &str) -> Option<Self> {
        let (name, text) = SHIPPED.iter().find(|(shipped, _)| shipped.eq_ignore_ascii_case(name))?;
        Some(Self::parse(name, text).expect("a test reads every shipped file"))
    }

    /// Reads a file or, where there is no such file, the shipped weights of that name. Warnings go to stderr.
    pub fn load(path: &Path) -> Result<Self> {
        let (weights, warnings) = Self::load_with_warnings(path)?;
        warnings.iter().for_each(|warning| warn_once(warning, warning));
        Ok(weights)
    }

    pub fn load_with_warnings(path: &Path) -> Result<(Self, Vec<String>)> {
        Self::parse_with_warnings(&path.display().to_string(), &shipped::read(path, "weights", SHIPPED)?)
    }

    /// The built-in terms that the file has not overridden, then the file's own.
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        let is_overridden = |term: &Term| {
            terms::OVERRIDABLE.contains(term) && self.custom_terms().any(|own| own.key() == term.key())
        };
        Term::ALL.iter().copied().filter(move |term| !is_overridden(term)).chain(self.custom_terms())
    }

    pub fn custom_terms(&self) -> impl Iterator<Item = Term> {
        self.custom.iter().map(|&custom| Term::Custom(custom))
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.terms().flat_map(Term::slots)
    }

    /// The term with this key; else an error that suggests the nearest.
    pub fn term(&self, key: &str) -> Result<Term, String> {
        Term::find(self.terms(), key).ok_or_else(|| {
            let meant = suggest::term_key(suggest::weight(&self.terms().collect::<Vec<_>>(), key));
            format!("unknown key `{:.60}`; did you mean `{meant}`?", one_line(key))
        })
    }

    /// The definition of a user-defined term, if these weights have one of that name.
    pub fn definition(&self, term: Term) -> Option<&'static Definition> {
        let number = self.offset(term.into())?.checked_sub(SLOT_COUNT)?;
        Some(self.custom[number].definition)
    }

    /// Adds a term with zero weights. It overrides a built-in term of that name; redefining keeps the weights.
    pub fn define(&mut self, definition: Definition) -> Term {
        if let Some(&built_in) = terms::OVERRIDABLE.iter().find(|term| term.key() == definition.key) {
            built_in.slots().for_each(|slot| self.values[slot.offset()] = [0; 3]);
        }
        let known = self.custom.iter().position(|custom| custom.definition.key == definition.key);
        let custom = CustomTerm::intern(definition, known.unwrap_or(self.custom.len()));
        match known {
            Some(number) => self.custom[number] = custom,
            None => {
                self.custom.push(custom);
                self.values.push([0; 3]);
            }
        }
        Term::Custom(custom)
    }

    /// A user's term may come from another file, where it has another number.
    fn offset(&self, slot: Slot) -> Option<usize> {
        match slot.term {
            Term::Custom(custom) if self.custom.get(custom.number) != Some(&custom) => {
                self.custom.iter().position(|&own| own == custom).map(|number| SLOT_COUNT + number)
            }
            _ => Some(slot.offset()),
        }
    }

    /// Zero for a user's term that these weights do not define.
    pub fn get(&self, slot: impl Into<Slot>, stage: Stage) -> i32 {
        self.offset(slot.into()).map_or(0, |offset| self.values[offset][stage as usize])
    }

    /// Sets a weight, clamped to [`MAX_WEIGHT`]. A user's term that these weights do not define is ignored.
    pub fn set(&mut self, slot: impl Into<Slot>, stage: Stage, weight: i32) {
        if let Some(offset) = self.offset(slot.into()) {
            self.values[offset][stage as usize] = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }

    pub fn is_off_in(&self, term: Term, stage: Stage) -> bool {
        term.slots().all(|slot| self.get(slot, stage) == 0)
    }

    pub fn is_off(&self, term: Term) -> bool {
        Stage::ALL.into_iter().all(|stage| self.is_off_in(term, stage))
    }

    /// A bound on what the file's own terms add to any score, in centipawns.
    pub fn largest_custom_score(&self) -> i64 {
        let largest = |term: Term, stage| {
            let Percents { own, enemy } = self.percents(term.theme());
            let squares = self.definition(term).map_or(0, |definition| definition.count.max_squares());
            i64::from(self.get(term, stage).abs() * own.max(enemy)) * i64::from(squares)
        };
        let sums = Stage::ALL.map(|stage| self.custom_terms().map(|term| largest(term, stage)).sum::<i64>());
        sums.into_iter().max().unwrap_or(0) / 100
    }

    /// Whether a theme counts differently for the engine's own side and for the enemy's.
    pub fn is_biased(&self) -> bool {
        self.percents.iter().any(|percents| percents.own != percents.enemy)
    }

    /// The same weights for both sides: each theme at the mean of its two percentages.
    pub fn unbiased(&self) -> Self {
        let mean = |Percents { own, enemy }| Percents { own: (own + enemy) / 2, enemy: (own + enemy) / 2 };
        Self { percents: self.percents.map(mean), ..self.clone() }
    }

    pub fn percents(&self, theme: Theme) -> Percents {
        self.percents[theme as usize]
    }

    /// Each is clamped to 0..=[`MAX_PERCENT`].
    pub fn set_percents(&mut self, theme: Theme, Percents { own, enemy }: Percents) {
        self.percents[theme as usize] =
            Percents { own: own.clamp(0, MAX_PERCENT), enemy: enemy.clamp(0, MAX_PERCENT) };
    }
}

impl Default for Weights {
    fn default() -> Self {
        Self::shipped("default").expect("the default is shipped")
    }
}

/// Equal weights play the same, in whatever order their files define their terms.
impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |term: Term| {
            self.definition(term) == other.definition(term)
                && Stage::ALL.into_iter().all(|stage| self.get(term, stage) == other.get(term, stage))
        };
        self.percents == other.percents
            && self.values[..SLOT_COUNT] == other.values[..SLOT_COUNT]
            && self.custom.len() == other.custom.len()
            && self.custom_terms().all(is_alike)
    }
}

impl Eq for Weights {}

/// Keys match in any letter case, and with either spelling of centre.
pub fn normalize_key(key: &str) -> String {
    key.trim().to_lowercase().replace("centre", "center")
}
