//! The language of users' terms and of ideas: sets of squares and conditions on them, parsed into flat lists of steps.
//! Squares are relative to the side, so a formula is symmetric in colour.

mod parser;
mod step;
#[cfg(test)]
mod tests;
mod view;
mod words;

use lucena::support::text::plain_punctuation;

pub use parser::ValueType;
pub use step::{Expr, Operation, PieceSet, truth};
pub use view::View;

/// In characters.
pub const MAX_LENGTH: usize = 1000;
pub const MAX_NESTING: usize = 32;
/// Words that are made of words could otherwise double an expression's size with each.
const MAX_STEPS: usize = 1000;

/// What the expressions of one idea may use besides the language.
#[derive(Default)]
pub struct Scope {
    pub has_it: bool,
    words: Vec<(String, ValueType, Vec<Expr>)>,
}

impl Scope {
    /// Makes a lower-case word stand for a set, a number or a condition.
    pub fn define(&mut self, word: String, text: &str) -> Result<(), String> {
        let is_taken = ["it", "and", "or", "not"].into_iter().chain(words::all()).any(|it| it == word)
            || words::set_named(&word).is_some()
            || self.words.iter().any(|it| it.0 == word);
        if is_taken {
            return Err(format!("the word `{word}` has a meaning already"));
        }
        let (kind, steps) = parser::parse(&plain_punctuation(text), None, self)?;
        self.words.push((word, kind, steps));
        Ok(())
    }
}

/// A step's operands are earlier steps. The last step gives the result.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Formula {
    text: String,
    steps: Vec<Expr>,
}

impl Formula {
    /// Reads a set of squares.
    pub fn set(text: &str) -> Result<Self, String> {
        Self::parse(text, ValueType::Set, &Scope::default())
    }

    /// Reads a condition. Its result is every square where it holds, and none where it does not.
    pub fn condition(text: &str) -> Result<Self, String> {
        Self::parse(text, ValueType::Condition, &Scope::default())
    }

    pub fn parse(text: &str, kind: ValueType, scope: &Scope) -> Result<Self, String> {
        let text = plain_punctuation(text);
        Ok(Self {
            steps: parser::parse(&text, Some(kind), scope)?.1,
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
                Expr::It => 1,
                Expr::Apply(Operation::And, a, b) => bounds[a].min(bounds[b]),
                Expr::Apply(Operation::Or, a, b) => bounds[a] + bounds[b],
                Expr::Apply(Operation::Minus | Operation::Up | Operation::Down, a, _) => bounds[a],
                Expr::Apply(Operation::Left | Operation::Right, a, _) => bounds[a],
                Expr::Apply(Operation::Beside, a, _) => 2 * bounds[a],
                Expr::Apply(
                    Operation::Ahead
                    | Operation::Behind
                    | Operation::Around
                    | Operation::Files
                    | Operation::Ranks,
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
