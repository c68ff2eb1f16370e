//! The language of users' terms: sets of squares and conditions on them, read into flat lists of steps.
//! All is seen from one side's own end, so a formula cannot tell the colours apart.

mod parser;
mod step;
#[cfg(test)]
mod tests;
mod words;

pub use step::{Men, Operation, Step};

/// In characters.
pub const MAX_LENGTH: usize = 1000;
pub const MAX_NESTING: usize = 32;

/// Steps that each use only earlier ones. The last gives the result.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Formula {
    text: String,
    steps: Vec<Step>,
}

impl Formula {
    /// Reads a set of squares.
    pub fn set(text: &str) -> Result<Self, String> {
        Self::parse(text, parser::Kind::Set)
    }

    /// Reads a condition. Its result is every square where it holds, and none where it does not.
    pub fn condition(text: &str) -> Result<Self, String> {
        Self::parse(text, parser::Kind::Condition)
    }

    fn parse(text: &str, kind: parser::Kind) -> Result<Self, String> {
        let text = lucena::support::text::plain_punctuation(text);
        Ok(Self { steps: parser::parse(&text, kind)?, text: tidy(&text) })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}

fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
