//! A profile's lines, with placeholders such as `{fen}` that are filled in as they are sent.

use lucena::support::{excerpt, nearest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Move,
    Moves,
    Legal,
    Fen,
    Color,
    Seed,
    Depth,
    Nodes,
    Seconds,
    Milliseconds,
    Clock,
    Increment,
}

const FIELDS: [(&str, Field); 12] = [
    ("move", Field::Move),
    ("moves", Field::Moves),
    ("legal", Field::Legal),
    ("fen", Field::Fen),
    ("color", Field::Color),
    ("seed", Field::Seed),
    ("depth", Field::Depth),
    ("nodes", Field::Nodes),
    ("seconds", Field::Seconds),
    ("ms", Field::Milliseconds),
    ("clock_ms", Field::Clock),
    ("increment_ms", Field::Increment),
];

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Field(Field),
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
            let (part, rest) = match rest.strip_prefix('}').filter(|_| !word.is_empty()) {
                Some(rest) => (Part::Field(field_named(word)?), rest),
                None => (Part::Text("{".into()), after),
            };
            parts.push(part);
            text = rest;
        }
        parts.push(Part::Text(text.into()));
        Ok(Self(parts))
    }

    pub fn only(field: Field) -> Self {
        Self(vec![Part::Field(field)])
    }

    pub fn uses(&self, field: Field) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Field(used) if *used == field))
    }

    /// `None` if a placeholder has no value.
    pub fn fill(&self, value: impl Fn(Field) -> Option<String>) -> Option<String> {
        let text = |part: &Part| match part {
            Part::Text(text) => Some(text.clone()),
            Part::Field(field) => value(*field),
        };
        self.0.iter().map(text).collect()
    }
}

fn field_named(word: &str) -> Result<Field, String> {
    let known = FIELDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    known.map(|&(_, field)| field).ok_or_else(|| {
        let nearest = nearest(word, FIELDS.map(|(name, _)| name)).unwrap_or_default();
        format!("{{{}}} is no placeholder; did you mean {{{nearest}}}?", excerpt(word))
    })
}
