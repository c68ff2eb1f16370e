//! A profile's lines, with placeholders such as `{fen}` that are filled in as they are sent.

use lucena::support::{excerpt, nearest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Milliseconds,
    Clock,
    Increment,
}

const PLACEHOLDERS: [(&str, Placeholder); 12] = [
    ("move", Placeholder::Move),
    ("moves", Placeholder::Moves),
    ("legal", Placeholder::Legal),
    ("fen", Placeholder::Fen),
    ("color", Placeholder::Color),
    ("seed", Placeholder::Seed),
    ("depth", Placeholder::Depth),
    ("nodes", Placeholder::Nodes),
    ("seconds", Placeholder::Seconds),
    ("ms", Placeholder::Milliseconds),
    ("clock_ms", Placeholder::Clock),
    ("increment_ms", Placeholder::Increment),
];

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

    pub fn only(field: Placeholder) -> Self {
        Self(vec![Part::Placeholder(field)])
    }

    pub fn uses(&self, field: Placeholder) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Placeholder(used) if *used == field))
    }

    /// `None` if a placeholder has no value.
    pub fn fill(&self, value: impl Fn(Placeholder) -> Option<String>) -> Option<String> {
        let text = |part: &Part| match part {
            Part::Text(text) => Some(text.clone()),
            Part::Placeholder(field) => value(*field),
        };
        self.0.iter().map(text).collect()
    }
}

fn placeholder_named(word: &str) -> Result<Placeholder, String> {
    let known = PLACEHOLDERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    known.map(|&(_, field)| field).ok_or_else(|| {
        let nearest = nearest(word, PLACEHOLDERS.map(|(name, _)| name)).unwrap_or_default();
        format!("{{{}}} is not a placeholder; did you mean {{{nearest}}}?", excerpt(word))
    })
}
