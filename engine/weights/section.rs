//! The weights in a document's sections, read and changed by slot, in whichever way the file writes them.

use std::fmt;
use std::ops::Range;

use toml_edit::{Item, Value};

use super::document::{Document, replace};
use super::write::assignment;
use super::{Shape, Slot, Stage, Term, normalize_key};

/// A section that holds weights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    All,
    Stage(Stage),
}

/// A whole term, a row of its grid, or one entry.
pub struct Part {
    pub term: Term,
    /// The words that follow the term's key.
    words: Vec<String>,
    pub shape: Shape,
    pub indices: Range<usize>,
}

impl Part {
    pub fn named(term: Term, words: &[String]) -> Result<Self, String> {
        let (mut first, mut shape) = (0, term.shape());
        for word in words {
            let (start, smaller) = shape.part(word).map_err(|cause| format!("`{}`: {cause}", term.key()))?;
            (first, shape) = (first + start, smaller);
        }
        Ok(Self { term, words: words.to_vec(), shape, indices: first..first + shape.size() })
    }

    pub fn whole(term: Term) -> Self {
        Self { term, words: Vec::new(), shape: term.shape(), indices: 0..term.shape().size() }
    }

    pub fn entry(Slot { term, index }: Slot) -> Self {
        Self { term, words: term.shape().entry_name(index), shape: Shape::Single, indices: index..index + 1 }
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.indices.clone().map(|index| Slot { term: self.term, index })
    }
}

/// A weight as the file writes it.
struct Number<'a> {
    index: usize,
    value: &'a mut Value,
    /// Whether it stands in a list of several lines, whose columns should stay in line.
    is_aligned: bool,
}

impl Section {
    /// In the order in which they are applied.
    pub const ALL: [Self; 4] =
        [Self::All, Self::Stage(Stage::Opening), Self::Stage(Stage::Middle), Self::Stage(Stage::End)];

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.key() == key)
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::Stage(stage) => stage.name(),
        }
    }

    pub fn stages(self) -> impl Iterator<Item = Stage> {
        Stage::ALL.into_iter().filter(move |&stage| self == Self::All || self == Self::Stage(stage))
    }

    /// For each slot of the part, its weight if this section gives one.
    pub fn given(self, document: &mut Document, part: &Part) -> Vec<Option<i32>> {
        let mut given = vec![None; part.indices.len()];
        for Number { index, value, .. } in self.numbers(document, part) {
            given[index - part.indices.start] = value.as_integer().and_then(|weight| weight.try_into().ok());
        }
        given
    }

    /// Changes those of the part's weights that this section gives, and adds none.
    pub fn overwrite(self, document: &mut Document, part: &Part, weights: &[i32]) {
        for number in self.numbers(document, part) {
            let weight = weights[number.index - part.indices.start];
            number.set(weight);
        }
    }

    /// Gives the part these weights, on a new line if the section lacks any of them.
    pub fn write(self, document: &mut Document, part: &Part, weights: &[i32]) -> Result<(), String> {
        if !self.given(document, part).contains(&None) {
            self.overwrite(document, part, weights);
            return Ok(());
        }
        self.remove(document, part)?;
        let value = match part.shape {
            Shape::Single => i64::from(weights[0]).into(),
            Shape::List(_) => weights.iter().copied().map(i64::from).collect(),
            Shape::Grid(..) => {
                let grid = Document::parse(&assignment(part.term, weights))?;
                grid.get(&[part.term.key()]).and_then(Item::as_value).cloned().ok_or("it is no table")?
            }
        };
        let path = [&[self.key().to_owned(), part.term.key().to_owned()], &part.words[..]].concat();
        document.put(&path, 1, value)
    }

    /// Removes the keys that lie within the part. A list that holds more than the part stays.
    pub fn remove(self, document: &mut Document, part: &Part) -> Result<(), String> {
        let entries = document.get(&[self.key()]).and_then(Item::as_table_like).map(|table| table.iter());
        let mut paths = Vec::new();
        for (key, item) in entries.into_iter().flatten().filter(|(key, _)| is_key_of(part, key)) {
            let path = vec![self.key().to_owned(), key.to_owned()];
            collect_paths(item, path, (0, part.term.shape()), &part.indices, &mut paths);
        }
        paths.iter().try_for_each(|path| document.remove(path).map(drop))
    }

    fn numbers<'a>(self, document: &'a mut Document, part: &Part) -> Vec<Number<'a>> {
        let table = document.get_mut(&[self.key()]).and_then(Item::as_table_like_mut);
        let mut numbers = Vec::new();
        for (key, item) in table.into_iter().flat_map(|table| table.iter_mut()) {
            if is_key_of(part, &key) {
                collect_from_item(item, (0, part.term.shape()), &mut numbers);
            }
        }
        numbers.retain(|number| part.indices.contains(&number.index));
        numbers
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}]", self.key())
    }
}

impl Number<'_> {
    fn set(self, weight: i32) {
        let Some(old) = self.value.as_integer().filter(|&old| old != i64::from(weight)) else { return };
        replace(self.value, i64::from(weight).into());
        let prefix = self.value.decor().prefix().and_then(|prefix| prefix.as_str());
        if let Some(prefix) = prefix.filter(|_| self.is_aligned) {
            let before = prefix.trim_end_matches(' ');
            let spaces = prefix.len() - before.len();
            let left = (spaces + old.to_string().len()).saturating_sub(weight.to_string().len());
            let prefix = before.to_owned() + &" ".repeat(left.max(spaces.min(1)));
            self.value.decor_mut().set_prefix(prefix);
        }
    }
}

fn is_key_of(part: &Part, key: &str) -> bool {
    normalize_key(key) == part.term.key()
}

/// What a key covers of its term: the first index, and the shape.
type Extent = (usize, Shape);

fn narrow((first, shape): Extent, word: &str) -> Option<Extent> {
    shape.part(word).ok().map(|(start, smaller)| (first + start, smaller))
}

fn collect_paths(
    item: &Item,
    path: Vec<String>,
    extent @ (first, shape): Extent,
    within: &Range<usize>,
    paths: &mut Vec<Vec<String>>,
) {
    if within.start <= first && first + shape.size() <= within.end {
        return paths.push(path);
    }
    for (key, item) in item.as_table_like().into_iter().flat_map(|table| table.iter()) {
        if let Some(extent) = narrow(extent, key) {
            collect_paths(item, [&path[..], &[key.to_owned()]].concat(), extent, within, paths);
        }
    }
}

fn collect_from_item<'a>(item: &'a mut Item, extent: Extent, numbers: &mut Vec<Number<'a>>) {
    match item {
        Item::Value(value) => {
            let is_aligned = value.is_array() && value.to_string().contains('\n');
            collect_from_value(value, extent, is_aligned, numbers);
        }
        Item::Table(table) => {
            for (key, item) in table.iter_mut() {
                if let Some(extent) = narrow(extent, &key) {
                    collect_from_item(item, extent, numbers);
                }
            }
        }
        _ => {}
    }
}

fn collect_from_value<'a>(
    value: &'a mut Value,
    extent: Extent,
    is_aligned: bool,
    numbers: &mut Vec<Number<'a>>,
) {
    let (first, shape) = extent;
    match value {
        Value::InlineTable(table) => {
            for (key, value) in table.iter_mut() {
                if let Some(extent) = narrow(extent, &key) {
                    collect_from_value(value, extent, is_aligned, numbers);
                }
            }
        }
        Value::Array(list) => {
            let element = shape.element();
            for (position, value) in list.iter_mut().enumerate() {
                collect_from_value(value, (first + position * element.size(), element), is_aligned, numbers);
            }
        }
        _ => numbers.push(Number { index: first, value, is_aligned }),
    }
}
