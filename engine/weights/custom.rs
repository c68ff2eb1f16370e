//! The terms that a weights file defines for itself, each under `[terms.NAME]`.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use super::declaration::{Declaration, Role};
use super::direction::{Direction, Sign};
use super::formula::Formula;
use super::shape::Shape;
use super::terms::{Term, YIELDING};
use super::theme::Theme;

pub const MAX_TERMS: usize = 1000;
const MAX_NAME: usize = 60;

/// A term as its file gives it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Definition {
    pub key: String,
    pub count: Formula,
    pub when: Option<Formula>,
    pub theme: Theme,
    pub sign: Sign,
    pub about: String,
}

impl Definition {
    /// One that is only to be counted.
    pub fn trial(count: Formula, when: Option<Formula>) -> Self {
        Self {
            key: "trial".into(),
            count,
            when,
            theme: Theme::Mobility,
            sign: Sign::Either,
            about: String::new(),
        }
    }
}

#[derive(Debug)]
pub struct CustomTerm {
    pub definition: &'static Definition,
    /// Its place among the file's own terms.
    pub number: usize,
    pub(super) declaration: Declaration,
}

impl CustomTerm {
    /// A definition lives as long as the program, so that a [`Term`] can be copied freely. One that is loaded
    /// again takes no more memory.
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

/// Terms of one name are the same term, in whichever file: so two files can be compared.
impl PartialEq for CustomTerm {
    fn eq(&self, other: &Self) -> bool {
        self.definition.key == other.definition.key
    }
}

impl Eq for CustomTerm {}

impl PartialOrd for CustomTerm {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for CustomTerm {
    fn cmp(&self, other: &Self) -> Ordering {
        self.definition.key.cmp(&other.definition.key)
    }
}

impl Hash for CustomTerm {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.definition.key.hash(state);
    }
}

/// The key for a term of this name, if a file may use that name.
pub fn key_for(name: &str) -> Result<String, String> {
    // `explain` and the file's own structure give these a meaning already.
    const RESERVED: [&str; 7] = ["base", "all", "why", "json", "king_danger", "scaling", "clamp"];
    let key = super::plain_key(name);
    let is_word = key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word || key.len() > MAX_NAME {
        return Err(format!(
            "`{name:.60}` cannot name a term: use up to {MAX_NAME} of a to z, digits and `_`, with a letter first"
        ));
    }
    let is_ours = Term::ALL.iter().any(|term| term.key() == key && !YIELDING.contains(term));
    if is_ours || RESERVED.contains(&key.as_str()) {
        return Err(format!(
            "`{key}` is a key of Lucena's own; give the term another name, such as `my_{key}`"
        ));
    }
    Ok(key)
}
