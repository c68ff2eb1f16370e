//! A recursive-descent parser. From the lowest precedence: `or`, `and`, `not`, comparisons, `& | -`, `!`.

use super::step::{Expr, Operation, PieceSet};
use super::{MAX_LENGTH, MAX_NESTING, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Set,
    Number,
    Condition,
}

/// The step that gives a value, and the token at which that value starts.
#[derive(Clone, Copy)]
struct Operand {
    kind: ValueType,
    step: usize,
    token: usize,
}

struct Token {
    text: String,
    /// Counted in characters, from 1.
    column: usize,
}

type Parsed<T = Operand> = Result<T, String>;

pub fn parse(text: &str, wanted: ValueType) -> Parsed<Vec<Expr>> {
    if text.chars().count() > MAX_LENGTH {
        return Err(format!("an expression may have {MAX_LENGTH} characters at most"));
    }
    let mut parser = Parser { tokens: tokens(text), next: 0, depth: 0, steps: Vec::new() };
    let value = parser.disjunction()?;
    match parser.peek() {
        "" => {}
        ")" => return Err(parser.error(parser.next, "this bracket was never opened")),
        _ => return Err(parser.error(parser.next, "expected `&`, `|`, `-` or the end")),
    }
    let result = parser.as_kind(value, wanted)?;
    parser.steps.truncate(result + 1);
    Ok(parser.steps)
}

/// Words, numbers and operators, and last an empty token for the end.
fn tokens(text: &str) -> Vec<Token> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let mut tokens: Vec<Token> = Vec::new();
    let mut last = ' ';
    for (column, c) in (1..).zip(text.chars()) {
        let continues = (is_in_word(last) && is_in_word(c)) || (c == '=' && "<>=!".contains(last));
        match tokens.last_mut() {
            Some(token) if continues => token.text.push(c),
            _ if c.is_whitespace() => {}
            _ => tokens.push(Token { text: c.into(), column }),
        }
        last = c;
    }
    tokens.iter_mut().for_each(|token| token.text = token.text.to_lowercase().replace("centre", "center"));
    tokens.push(Token { text: String::new(), column: text.trim_end().chars().count() + 1 });
    tokens
}

struct Parser {
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
    steps: Vec<Expr>,
}

impl Parser {
    fn peek(&self) -> &str {
        &self.tokens[self.next].text
    }

    fn take(&mut self, text: &str) -> bool {
        let is_next = self.peek() == text;
        self.next += usize::from(is_next);
        is_next
    }

    fn error(&self, token: usize, cause: impl std::fmt::Display) -> String {
        let Token { text, column } = &self.tokens[token];
        let shown = if text.is_empty() {
            "the end".into()
        } else {
            format!("`{:.40}`", text.escape_debug().to_string())
        };
        format!("at character {column}, {shown}: {cause}")
    }

    fn push(&mut self, step: Expr) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    fn apply(&mut self, operation: Operation, a: usize, b: usize) -> usize {
        self.push(Expr::Apply(operation, a, b))
    }

    fn unary(&mut self, operation: Operation, a: usize) -> usize {
        self.apply(operation, a, a)
    }

    /// A set also serves as a condition, which holds if the set is not empty.
    fn as_kind(&mut self, value: Operand, wanted: ValueType) -> Parsed<usize> {
        let cause = match (value.kind, wanted) {
            (found, wanted) if found == wanted => return Ok(value.step),
            (ValueType::Set, ValueType::Condition) => return Ok(self.unary(Operation::Any, value.step)),
            (ValueType::Number, ValueType::Condition) => {
                "a number is not a condition; compare it, as in `count(own.pawns) > 2`"
            }
            (ValueType::Number, _) => {
                "expected a set of squares, not a number; the term counts the squares itself"
            }
            (_, ValueType::Number) => "only numbers can be compared, as in `count(own.pawns) > 2`",
            _ => {
                "expected a set of squares, not a condition; for sets write `&`, `|` and `!`, and put conditions in `when`"
            }
        };
        Err(self.error(value.token, cause))
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == MAX_NESTING {
            return Err(
                self.error(self.next - 1, format!("an expression may be nested {MAX_NESTING} deep at most"))
            );
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    fn chain(
        &mut self,
        symbol: &str,
        operation: Operation,
        kind: ValueType,
        mut left: Operand,
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        while self.take(symbol) {
            let a = self.as_kind(left, kind)?;
            let right = operand(self)?;
            let b = self.as_kind(right, kind)?;
            left = Operand { kind, step: self.apply(operation, a, b), ..left };
        }
        Ok(left)
    }

    fn disjunction(&mut self) -> Parsed {
        let first = self.conjunction()?;
        self.chain("or", Operation::Or, ValueType::Condition, first, Self::conjunction)
    }

    fn conjunction(&mut self) -> Parsed {
        let first = self.negation()?;
        self.chain("and", Operation::And, ValueType::Condition, first, Self::negation)
    }

    fn negation(&mut self) -> Parsed {
        if self.take("not") { self.negated(ValueType::Condition, Self::negation) } else { self.comparison() }
    }

    fn negated(&mut self, kind: ValueType, operand: fn(&mut Self) -> Parsed) -> Parsed {
        let token = self.next - 1;
        let value = self.nested(operand)?;
        let step = self.as_kind(value, kind)?;
        Ok(Operand { kind, step: self.unary(Operation::Not, step), token })
    }

    fn comparison(&mut self) -> Parsed {
        let left = self.set_operation()?;
        let (operation, is_swapped, is_negated) = match self.peek() {
            "<" => (Operation::Less, false, false),
            ">" => (Operation::Less, true, false),
            ">=" => (Operation::Less, false, true),
            "<=" => (Operation::Less, true, true),
            "=" | "==" => (Operation::Equal, false, false),
            "!=" => (Operation::Equal, false, true),
            _ => return Ok(left),
        };
        self.next += 1;
        let right = self.set_operation()?;
        let (a, b) = (self.as_kind(left, ValueType::Number)?, self.as_kind(right, ValueType::Number)?);
        let compared = if is_swapped { self.apply(operation, b, a) } else { self.apply(operation, a, b) };
        let step = if is_negated { self.unary(Operation::Not, compared) } else { compared };
        Ok(Operand { kind: ValueType::Condition, step, ..left })
    }

    /// `&`, `|` and `-` have no agreed precedence, so mixing them needs brackets.
    fn set_operation(&mut self) -> Parsed {
        const OPERATORS: [(&str, Operation); 3] =
            [("&", Operation::And), ("|", Operation::Or), ("-", Operation::Minus)];
        let next_operator =
            |parser: &Self| OPERATORS.into_iter().find(|(symbol, _)| *symbol == parser.peek());
        let first = self.complement()?;
        let Some((symbol, operation)) = next_operator(self) else { return Ok(first) };
        let value = self.chain(symbol, operation, ValueType::Set, first, Self::complement)?;
        match next_operator(self) {
            None => Ok(value),
            Some((other, _)) => Err(self.error(
                self.next,
                format!("`{symbol}` and `{other}` are mixed; say with brackets which comes first, as in `(A {symbol} B) {other} C`"),
            )),
        }
    }

    fn complement(&mut self) -> Parsed {
        if self.take("!") { self.negated(ValueType::Set, Self::complement) } else { self.atom() }
    }

    /// What follows an opening bracket.
    fn bracketed(&mut self) -> Parsed {
        let opened = self.tokens[self.next - 1].column;
        let value = self.nested(Self::disjunction)?;
        if !self.take(")") {
            return Err(self.error(self.next, format!("expected `)` for the bracket at character {opened}")));
        }
        Ok(value)
    }

    fn atom(&mut self) -> Parsed {
        if self.take("(") {
            return self.bracketed();
        }
        let (token, word) = (self.next, self.peek().to_owned());
        if !word.starts_with(char::is_alphanumeric) {
            return Err(self.error(token, "expected pieces or squares, such as `own.pawns` or `rank_7`"));
        }
        self.next += 1;
        let (kind, step) = if let Some(step) = words::set_named(&word) {
            (ValueType::Set, self.push(step))
        } else if word == "empty" {
            let [own, enemy] = [false, true]
                .map(|is_enemy| self.push(Expr::PieceSet(PieceSet { is_enemy, kind: PieceSet::ALL })));
            let occupied = self.apply(Operation::Or, own, enemy);
            (ValueType::Set, self.unary(Operation::Not, occupied))
        } else if let Ok(number) = word.parse() {
            (ValueType::Number, self.push(Expr::Constant(number)))
        } else if let Some((_, operation)) = words::FUNCTIONS.into_iter().find(|(name, _)| *name == word) {
            if !self.take("(") {
                return Err(
                    self.error(token, format!("it needs a set in brackets, as in `{word}(own.pawns)`"))
                );
            }
            let argument = self.bracketed()?;
            let set = self.as_kind(argument, ValueType::Set)?;
            (
                if operation == Operation::Count { ValueType::Number } else { ValueType::Set },
                self.unary(operation, set),
            )
        } else {
            return Err(self.error(token, format!("unknown word; did you mean `{}`?", words::nearest(&word))));
        };
        Ok(Operand { kind, step, token })
    }
}
