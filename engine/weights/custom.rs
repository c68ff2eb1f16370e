//! User-defined terms, each under `[terms.NAME]` in a weights file.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use lucena::support::one_line;

use super::declaration::{Declaration, Role};
use super::direction::{Direction, Sign};
use super::formula::Formula;
use super::shape::Shape;
use super::terms::{OVERRIDABLE, Term};
use super::theme::Theme;

pub const MAX_CUSTOM_TERMS: usize = 1000;
/// What a file's own terms may add up to, in centipawns. The rest of an `i32` is left for the built-in terms.
pub const MAX_CUSTOM_SCORE: i64 = 1_600_000_000;
const MAX_NAME: usize = 60;

/// A term as its file defines it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Definition {
    pub key: String,
    pub count: Formula,
    pub when: Option<Formula>,
    pub theme: Theme,
    pub sign: Sign,
    pub about: String,
}

#[derive(Debug)]
pub struct CustomTerm {
    pub definition: &'static Definition,
    /// Its index among the file's own terms.
    pub number: usize,
    pub(super) declaration: Declaration,
}

impl CustomTerm {
    /// Definitions are leaked, so that a [`Term`] is `Copy`, and interned, so that reloading takes no more
    /// memory.
    pub(super) fn intern(definition: Definition, number: usize) -> &'static Self {
        static KNOWN: Mutex<BTreeMap<(usize, Definition), &'static CustomTerm>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry((number, definition)).or_insert_with_key(|(_, definition)| {
            let definition: &'static Definition = Box::leak(Box::new(definition.clone()));
            let declaration = Declaration {
                key: &definition.key,
                title: definition.key.replace('_', " ").leak(),
                theme: definition.theme,
                role: Role::Table,
                shape: Shape::Single,
                direction: Direction::of(definition.sign),
                help: if definition.about.is_empty() { definition.count.text() } else { &definition.about },
            };
            Box::leak(Box::new(Self { definition, number, declaration }))
        })
    }
}

/// Terms are compared by name alone, so that the terms of two files can be matched.
impl PartialEq for CustomTerm {
    fn eq(&self, other: &Self) -> bool {
        self.definition.key == other.definition.key
    }
}

impl Eq for CustomTerm {}

impl Hash for CustomTerm {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.definition.key.hash(state);
    }
}

/// A name that a file gives to `what`, in lower case.
pub fn checked_name(name: &str, what: &str) -> Result<String, String> {
    let key = super::normalize_key(name);
    let is_word = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word || key.len() > MAX_NAME {
        return Err(format!(
            "`{:.60}` cannot name {what}: use up to {MAX_NAME} of a to z, digits and `_`, with a letter first",
            one_line(name)
        ));
    }
    Ok(key)
}

/// The key for a term of this name, if a file may use that name.
pub fn key_for(name: &str) -> Result<String, String> {
    // `explain` and the file's own structure give these a meaning already.
    const RESERVED: [&str; 7] = ["base", "all", "why", "json", "king_danger", "scaling", "clamp"];
    let key = checked_name(name, "a term")?;
    let is_built_in = Term::ALL.iter().any(|term| term.key() == key && !OVERRIDABLE.contains(term));
    if is_built_in || RESERVED.contains(&key.as_str()) {
        return Err(format!(
            "`{key}` is a key of Lucena's own; give the term another name, such as `my_{key}`"
        ));
    }
    Ok(key)
}
