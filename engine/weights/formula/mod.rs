//! The language of user-defined terms: sets of squares and conditions on them, parsed into flat lists of steps.
//! Squares are relative to the side, so a formula is symmetric in colour.

mod parser;
mod step;
#[cfg(test)]
mod tests;
mod words;

pub use step::{Expr, Operation, PieceSet};

/// In characters.
pub const MAX_LENGTH: usize = 1000;
pub const MAX_NESTING: usize = 32;

/// A step's operands are earlier steps. The last step gives the result.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Formula {
    text: String,
    steps: Vec<Expr>,
}

impl Formula {
    /// Reads a set of squares.
    pub fn set(text: &str) -> Result<Self, String> {
        Self::parse(text, parser::ValueType::Set)
    }

    /// Reads a condition. Its result is every square where it holds, and none where it does not.
    pub fn condition(text: &str) -> Result<Self, String> {
        Self::parse(text, parser::ValueType::Condition)
    }

    fn parse(text: &str, kind: parser::ValueType) -> Result<Self, String> {
        let text = lucena::support::text::plain_punctuation(text);
        Ok(Self {
            steps: parser::parse(&text, kind)?,
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn steps(&self) -> &[Expr] {
        &self.steps
    }

    /// A bound on the size of the set, in any position.
    pub fn max_squares(&self) -> u32 {
        let mut bounds: Vec<u32> = Vec::new();
        for &step in &self.steps {
            let bound = match step {
                Expr::Constant(squares) => squares.count_ones(),
                Expr::PieceSet(PieceSet { kind, .. }) => PieceSet::MAX_SIZES[kind],
                Expr::Apply(Operation::And, a, b) => bounds[a].min(bounds[b]),
                Expr::Apply(Operation::Or, a, b) => bounds[a] + bounds[b],
                Expr::Apply(Operation::Minus | Operation::Up | Operation::Down, a, _) => bounds[a],
                Expr::Apply(Operation::Beside, a, _) => 2 * bounds[a],
                Expr::Apply(
                    Operation::Ahead | Operation::Behind | Operation::Around | Operation::Files,
                    a,
                    _,
                ) => 8 * bounds[a],
                Expr::Apply(Operation::Attacks, a, _) => 27 * bounds[a],
                Expr::Apply(Operation::Attackers, ..) => 32,
                Expr::Apply(..) => 64,
            };
            bounds.push(bound.min(64));
        }
        bounds.last().copied().unwrap_or(0)
    }
}
