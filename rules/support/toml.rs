//! Reading a TOML file that a person wrote, so that every error names its line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use ::toml::Spanned;
use ::toml::de::{DeTable, DeValue};

use super::text::plain_punctuation;
use super::{Error, Result, excerpt, nearest};

/// Ten times the largest shipped file.
pub const MAX_BYTES: usize = 1 << 20;

/// Parses a text and gives its top level to `walk`. `name` stands for the file in errors, and `hint`, unless it is
/// empty, follows an error of syntax: "a weight is written as `fork = 25`".
pub fn read<T>(name: &str, text: &str, hint: &str, walk: impl FnOnce(Item) -> Result<T>) -> Result<T> {
    if text.len() > MAX_BYTES {
        return Err(Error::input(format!("{name}: this kind of file may be {} MB at most", MAX_BYTES >> 20)));
    }
    let straightened;
    // A string may mean its curly quotes, so they are straightened only if the file does not parse with them.
    let (source, parsed) = match DeTable::parse(text) {
        Ok(document) => (Source { name, text }, Ok(document)),
        Err(_) => {
            straightened = plain_punctuation(text);
            (Source { name, text: &straightened }, DeTable::parse(&straightened))
        }
    };
    let document = parsed.map_err(|error| source.bad_syntax(&error, hint))?;
    let value = Spanned::new(0..0, DeValue::Table(document.into_inner()));
    walk(Item { source: &source, key: "", key_offset: 0, value: &value })
}

struct Source<'a> {
    name: &'a str,
    text: &'a str,
}

impl Source<'_> {
    fn error(&self, offset: usize, cause: impl Display) -> Error {
        Error::at_offset(self.name, self.text, offset, cause)
    }

    fn bad_syntax(&self, error: &::toml::de::Error, hint: &str) -> Error {
        let offset = error.span().map_or(0, |span| span.start).min(self.text.trim_end().len());
        let start = memchr::memrchr(b'\n', &self.text.as_bytes()[..offset]).map_or(0, |end| end + 1);
        let (cause, line) = (error.message(), first_line(&self.text[start..]));
        let separator = if hint.is_empty() { "" } else { "; " };
        self.error(offset, format!("{cause} in `{line}`{separator}{hint}"))
    }
}

fn first_line(text: &str) -> String {
    excerpt(text.lines().next().unwrap_or_default().trim())
}

/// A value, its key, and their place in the file. The elements of a list have the list's key.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    source: &'a Source<'a>,
    key: &'a str,
    key_offset: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    pub fn key(self) -> &'a str {
        self.key
    }

    /// The start of the value as written in the file, for an error to quote.
    pub fn written(self) -> String {
        first_line(&self.source.text[self.value.span()])
    }

    /// An error on the line of the value.
    pub fn error(self, cause: impl Display) -> Error {
        self.source.error(self.value.span().start, cause)
    }

    /// An error on the line of the key.
    pub fn key_error(self, cause: impl Display) -> Error {
        self.source.error(self.key_offset, cause)
    }

    /// Which of `names` the key is, in any letter case.
    pub fn key_index(self, names: &[&str]) -> Result<usize> {
        names.iter().position(|name| name.eq_ignore_ascii_case(self.key)).ok_or_else(|| {
            let nearest = nearest(self.key, names.iter().copied()).unwrap_or_default();
            let all = if names.len() > 10 {
                String::new()
            } else {
                format!(" The keys here are {}", names.join(", "))
            };
            self.key_error(format!("unknown key `{}`; did you mean `{nearest}`?{all}", excerpt(self.key)))
        })
    }

    /// Whether it has entries: `[name]`, `name = { … }` or `name.key = …`.
    pub fn is_section(self) -> bool {
        self.value.get_ref().is_table()
    }

    /// The entries of a section, in the file's order.
    pub fn entries(self) -> Result<Vec<Self>> {
        let section =
            self.value.get_ref().as_table().ok_or_else(|| self.error("this must be a [section]"))?;
        let entry = |(key, value): (&'a Spanned<::toml::de::DeString>, _)| Self {
            key: key.get_ref(),
            key_offset: key.span().start,
            value,
            ..self
        };
        let mut entries: Vec<_> = section.iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.key_offset);
        Ok(entries)
    }

    /// The entries with these keys, in any letter case. Any other key is an error, and so is one given twice.
    pub fn fields<const N: usize>(self, keys: [&str; N]) -> Result<[Option<Self>; N]> {
        let mut fields = [None; N];
        for entry in self.entries()? {
            if fields[entry.key_index(&keys)?].replace(entry).is_some() {
                return Err(entry.key_error(format!("`{}` is given twice", entry.key)));
            }
        }
        Ok(fields)
    }

    /// The elements, if it is a list.
    pub fn list(self) -> Option<Vec<Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(|value| Self { value, ..self }).collect())
    }

    /// The elements of a list, where one value stands for a list of one.
    pub fn one_or_many(self) -> Vec<Self> {
        self.list().unwrap_or_else(|| vec![self])
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.error("this must be text in quotes"))
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.error("this must be true or false"))
    }

    pub fn integer(self, range: RangeInclusive<i32>) -> Result<i32> {
        let whole =
            self.value.get_ref().as_integer().and_then(|n| i32::from_str_radix(n.as_str(), n.radix()).ok());
        whole.filter(|number| range.contains(number)).ok_or_else(|| {
            let (key, min, max) = (excerpt(self.key), range.start(), range.end());
            self.error(format!("`{key}` must be a whole number from {min} to {max}, not {}", self.written()))
        })
    }
}
