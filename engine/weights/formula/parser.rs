//! A recursive-descent parser. From the lowest precedence: `or`, `and`, `not`, comparisons, `+`, `& | -`, `!`.

use super::step::{Expr, Operation};
use super::{MAX_LENGTH, MAX_NESTING, MAX_STEPS, Scope, words};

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

/// The steps, and what the last gives. That is `wanted`, if any is.
pub fn parse(text: &str, wanted: Option<ValueType>, scope: &Scope) -> Parsed<(ValueType, Vec<Expr>)> {
    if text.chars().count() > MAX_LENGTH {
        return Err(format!("an expression may have {MAX_LENGTH} characters at most"));
    }
    let mut parser = Parser { tokens: tokens(text), next: 0, depth: 0, steps: Vec::new(), scope };
    let value = parser.disjunction()?;
    match parser.peek() {
        "" => {}
        ")" => return Err(parser.error(parser.next, "this bracket was never opened")),
        _ => return Err(parser.error(parser.next, "expected `&`, `|`, `-` or the end")),
    }
    let kind = wanted.unwrap_or(value.kind);
    let result = parser.as_kind(value, kind)?;
    parser.steps.truncate(result + 1);
    Ok((kind, parser.steps))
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
    for token in &mut tokens {
        token.text = token.text.to_lowercase().replace("centre", "center").replace("colour", "color");
    }
    tokens.push(Token { text: String::new(), column: text.trim_end().chars().count() + 1 });
    tokens
}

struct Parser<'a> {
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
    steps: Vec<Expr>,
    scope: &'a Scope,
}

impl Parser<'_> {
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
                "expected a set of squares, not a number; a term counts the squares itself"
            }
            (_, ValueType::Number) => "only numbers can be compared or added, as in `count(own.pawns) > 2`",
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
        let left = self.sum()?;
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
        let right = self.sum()?;
        let (a, b) = (self.as_kind(left, ValueType::Number)?, self.as_kind(right, ValueType::Number)?);
        let compared = if is_swapped { self.apply(operation, b, a) } else { self.apply(operation, a, b) };
        let step = if is_negated { self.unary(Operation::Not, compared) } else { compared };
        Ok(Operand { kind: ValueType::Condition, step, ..left })
    }

    fn sum(&mut self) -> Parsed {
        let first = self.set_operation()?;
        self.chain("+", Operation::Add, ValueType::Number, first, Self::set_operation)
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
        self.close(opened)?;
        Ok(value)
    }

    fn close(&mut self, opened: usize) -> Parsed<()> {
        if !self.take(")") {
            return Err(self.error(self.next, format!("expected `)` for the bracket at character {opened}")));
        }
        Ok(())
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
        } else if let Some((_, text)) = words::SHORTHANDS.into_iter().find(|(name, _)| *name == word) {
            self.shorthand(text)?
        } else if word == words::OWN_MOVE {
            let unused = self.push(Expr::Constant(0));
            (ValueType::Condition, self.unary(Operation::OwnMove, unused))
        } else if word == "it" {
            if !self.scope.has_it {
                return Err(self.error(token, "this stands for a square only in an idea that has `each`"));
            }
            (ValueType::Set, self.push(Expr::It))
        } else if let Ok(number) = word.parse() {
            (ValueType::Number, self.push(Expr::Constant(number)))
        } else if let Some((_, kind, steps)) = self.scope.words.iter().find(|it| it.0 == word) {
            (*kind, self.splice(steps, token)?)
        } else if let Some(&(_, operation, takes, kind)) = words::FUNCTIONS.iter().find(|it| it.0 == word) {
            let [a, b] = self.arguments(&word, takes)?;
            (kind, self.apply(operation, a, b))
        } else {
            let known = words::all().chain(self.scope.words.iter().map(|it| it.0.as_str()));
            let meant = lucena::support::nearest(&word, known).unwrap_or_default();
            return Err(self.error(token, format!("unknown word; did you mean `{meant}`?")));
        };
        Ok(Operand { kind, step, token })
    }

    fn shorthand(&mut self, text: &str) -> Parsed<(ValueType, usize)> {
        let steps = std::mem::take(&mut self.steps);
        let mut inner = Self { tokens: tokens(text), next: 0, depth: 0, steps, scope: self.scope };
        let value = inner.disjunction()?;
        self.steps = inner.steps;
        Ok((value.kind, value.step))
    }

    /// Appends the steps of one of the scope's words.
    fn splice(&mut self, steps: &[Expr], token: usize) -> Parsed<usize> {
        let first = self.steps.len();
        if first + steps.len() > MAX_STEPS {
            return Err(self.error(
                token,
                format!("with its words spelt out, an expression may have {MAX_STEPS} parts"),
            ));
        }
        self.steps.extend(steps.iter().map(|&step| match step {
            Expr::Apply(operation, a, b) => Expr::Apply(operation, first + a, first + b),
            leaf => leaf,
        }));
        Ok(self.steps.len() - 1)
    }

    /// The one or two arguments after a function's name. One is given twice.
    fn arguments(&mut self, name: &str, takes: &[ValueType]) -> Parsed<[usize; 2]> {
        let usage = match takes {
            [_] => format!("it needs a set in brackets, as in `{name}(own.pawns)`"),
            [_, ValueType::Set] => {
                format!("it needs two sets in brackets, as in `{name}(own.king, enemy.king)`")
            }
            _ => format!("it needs a set and a number in brackets, as in `{name}(own.king, 2)`"),
        };
        let (token, opened) = (self.next - 1, self.tokens[self.next].column);
        let mut steps = Vec::new();
        for (separator, &kind) in ["(", ","].into_iter().zip(takes) {
            if !self.take(separator) {
                return Err(self.error(token, &usage));
            }
            let value = self.nested(Self::disjunction)?;
            steps.push(self.as_kind(value, kind)?);
        }
        self.close(opened)?;
        Ok([steps[0], steps[steps.len() - 1]])
    }
}
