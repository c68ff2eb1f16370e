//! A profile's lines, with placeholders such as `{fen}` that are filled in as they are sent.

use clap::ValueEnum;
use lucena::support::{excerpt, nearest};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Placeholder {
    Move,
    Moves,
    Legal,
    Fen,
    Color,
    Seed,
    Depth,
    Nodes,
    Seconds,
    Ms,
    ClockMs,
    IncrementMs,
}

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Placeholder(Placeholder),
}

#[derive(Clone, Debug)]
pub struct Template(Vec<Part>);

impl Template {
    /// A placeholder is a word in braces. Any other brace is text, so that a line may be JSON.
    pub fn parse(mut text: &str) -> Result<Self, String> {
        if text.contains(['\n', '\r', '\0']) {
            return Err("this is more than one line; write a list of lines".into());
        }
        let mut parts = Vec::new();
        while let Some((before, after)) = text.split_once('{') {
            let length = after.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(after.len());
            let (word, rest) = after.split_at(length);
            parts.push(Part::Text(before.into()));
            let (part, rest) = match rest.strip_prefix('}') {
                Some(rest) if !word.is_empty() => (Part::Placeholder(placeholder_named(word)?), rest),
                _ => (Part::Text("{".into()), after),
            };
            parts.push(part);
            text = rest;
        }
        parts.push(Part::Text(text.into()));
        Ok(Self(parts))
    }

    pub fn uses(&self, placeholder: Placeholder) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Placeholder(used) if *used == placeholder))
    }

    /// `None` if a placeholder has no value.
    pub fn fill(&self, value: impl Fn(Placeholder) -> Option<String>) -> Option<String> {
        let text = |part: &Part| match part {
            Part::Text(text) => Some(text.clone()),
            Part::Placeholder(placeholder) => value(*placeholder),
        };
        self.0.iter().map(text).collect()
    }
}

fn placeholder_named(word: &str) -> Result<Placeholder, String> {
    Placeholder::from_str(word, true).map_err(|_| {
        let known: Vec<_> =
            Placeholder::value_variants().iter().filter_map(ValueEnum::to_possible_value).collect();
        let nearest = nearest(word, known.iter().map(|value| value.get_name())).unwrap_or_default();
        format!("{{{}}} is not a placeholder; did you mean {{{nearest}}}?", excerpt(word))
    })
}
