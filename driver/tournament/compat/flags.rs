//! Splitting a command line into `-flag value key=value …`.

use std::fmt::Display;
use std::str::FromStr;

use lucena::support::excerpt;

#[derive(Clone)]
pub struct Flag {
    /// With its dash.
    pub name: String,
    pub values: Vec<String>,
}

pub fn is_flag(word: &str) -> bool {
    word.strip_prefix('-').is_some_and(|name| name.starts_with(|first: char| first.is_ascii_alphabetic()))
}

pub fn split(words: impl IntoIterator<Item = String>) -> Result<Vec<Flag>, String> {
    let mut flags: Vec<Flag> = Vec::new();
    for word in words {
        match flags.last_mut() {
            _ if is_flag(&word) || word.starts_with("--") => {
                flags.push(Flag { name: word, values: Vec::new() })
            }
            Some(flag) => flag.values.push(word),
            None => return Err(format!("`{}` is not a flag; start with -engine", excerpt(&word))),
        }
    }
    Ok(flags)
}

impl Flag {
    pub fn words(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.values)
    }

    pub fn error(&self, cause: impl Display) -> String {
        format!("{}: {cause}", excerpt(&self.name))
    }

    pub fn unsupported(&self, word: &str) -> String {
        self.error(format!("`{}` is not supported", excerpt(word)))
    }

    /// For a flag that takes no value.
    pub fn is_set(&self) -> Result<bool, String> {
        self.values.first().map_or(Ok(true), |value| Err(self.unsupported(value)))
    }

    pub fn value<T: FromStr>(&self) -> Result<T, String> {
        match &self.values[..] {
            [value] => self.parse(value),
            _ => Err(self.error("it takes one value")),
        }
    }

    pub fn one_of(&self, words: &[&str]) -> Result<String, String> {
        let word: String = self.value()?;
        if words.contains(&word.as_str()) { Ok(word) } else { Err(self.unsupported(&word)) }
    }

    pub fn parse<T: FromStr>(&self, text: &str) -> Result<T, String> {
        text.parse().map_err(|_| self.error(format!("cannot read `{}`", excerpt(text))))
    }

    /// Its `key=value` words. A word without a value has an empty one.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|word| word.split_once('=').unwrap_or((word, "")))
    }

    pub fn unsupported_pair(&self, (key, value): (&str, &str)) -> String {
        self.unsupported(format!("{key}={value}").trim_end_matches('='))
    }
}
