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

/// A placeholder in a line, and the name of a group in the move's pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum MovePart {
    From,
    To,
    Promotion,
    FromFile,
    FromRank,
    ToFile,
    ToRank,
}

impl MovePart {
    /// The origin and the destination: each as a square, and as its file and its rank.
    pub const SQUARES: [[Self; 3]; 2] =
        [[Self::From, Self::FromFile, Self::FromRank], [Self::To, Self::ToFile, Self::ToRank]];

    /// Whether the parts that are present tell both squares of a move.
    pub fn tell_a_move(has: impl Fn(Self) -> bool) -> bool {
        Self::SQUARES.into_iter().all(|[square, file, rank]| has(square) || (has(file) && has(rank)))
    }
}

#[derive(Clone, Debug)]
enum Token {
    Text(String),
    Placeholder(Placeholder),
    Part { part: MovePart, in_capitals: bool },
}

#[derive(Clone, Debug, Default)]
pub struct Template(Vec<Token>);

impl Template {
    /// A placeholder is a word in braces. Any other brace is text, so that a line may be JSON.
    pub fn parse(mut text: &str) -> Result<Self, String> {
        if text.contains(['\n', '\r', '\0']) {
            return Err("this is more than one line; write a list of lines".into());
        }
        let mut tokens = Vec::new();
        while let Some((before, after)) = text.split_once('{') {
            let length = after.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(after.len());
            let (word, rest) = after.split_at(length);
            tokens.push(Token::Text(before.into()));
            let (token, rest) = match rest.strip_prefix('}') {
                Some(rest) if !word.is_empty() => (placeholder_named(word)?, rest),
                _ => (Token::Text("{".into()), after),
            };
            tokens.push(token);
            text = rest;
        }
        tokens.push(Token::Text(text.into()));
        Ok(Self(tokens))
    }

    pub fn placeholders(&self) -> impl Iterator<Item = Placeholder> {
        self.0.iter().filter_map(|token| if let Token::Placeholder(it) = token { Some(*it) } else { None })
    }

    pub fn parts(&self) -> impl Iterator<Item = MovePart> {
        self.0
            .iter()
            .filter_map(|token| if let Token::Part { part, .. } = token { Some(*part) } else { None })
    }

    pub fn uses(&self, placeholder: Placeholder) -> bool {
        self.placeholders().any(|used| used == placeholder)
    }

    pub fn uses_part(&self, part: MovePart) -> bool {
        self.parts().any(|used| used == part)
    }

    pub fn has_parts(&self) -> bool {
        self.parts().next().is_some()
    }

    /// Fills in all but the parts of a move. `None` if a placeholder has no value.
    pub fn fill(&self, value: impl Fn(Placeholder) -> Option<String>) -> Option<Self> {
        let filled = |token: &Token| match token {
            Token::Placeholder(placeholder) => value(*placeholder).map(Token::Text),
            _ => Some(token.clone()),
        };
        self.0.iter().map(filled).collect::<Option<_>>().map(Self)
    }

    /// The text of a line that has been filled in, without any parts.
    pub fn text(&self) -> String {
        self.with_parts(|_| String::new())
    }

    /// An empty part takes the spaces before it along, so `{to} {promotion}` leaves none at the end.
    pub fn with_parts(&self, value: impl Fn(MovePart) -> String) -> String {
        let mut line = String::new();
        for token in &self.0 {
            match *token {
                Token::Text(ref text) => line += text,
                Token::Placeholder(_) => {}
                Token::Part { part, in_capitals } => match value(part) {
                    text if text.is_empty() => line.truncate(line.trim_end().len()),
                    text if in_capitals => line += &text.to_uppercase(),
                    text => line += &text,
                },
            }
        }
        line
    }

    /// The word takes the place of everything from the first part to the last.
    pub fn with_word_for_parts(&self, word: &str) -> String {
        let is_part = |token: &Token| matches!(token, Token::Part { .. });
        let mut line = self.clone();
        if let Some((first, last)) = self.0.iter().position(is_part).zip(self.0.iter().rposition(is_part)) {
            line.0.splice(first..=last, [Token::Text(word.into())]);
        }
        line.text()
    }
}

fn placeholder_named(word: &str) -> Result<Token, String> {
    if let Ok(part) = MovePart::from_str(word, true) {
        return Ok(Token::Part { part, in_capitals: !word.contains(char::is_lowercase) });
    }
    Placeholder::from_str(word, true).map(Token::Placeholder).map_err(|_| {
        let parts = MovePart::value_variants().iter().filter_map(ValueEnum::to_possible_value);
        let known: Vec<_> = Placeholder::value_variants()
            .iter()
            .filter_map(ValueEnum::to_possible_value)
            .chain(parts)
            .collect();
        let nearest = nearest(word, known.iter().map(|value| value.get_name())).unwrap_or_default();
        format!("{{{}}} is not a placeholder; did you mean {{{nearest}}}?", excerpt(word))
    })
}
