//! Reading a weights file.

use std::collections::HashMap;
use std::fmt::Display;

use lucena::support::text::plain_punctuation;
use lucena::support::{Error, Result, nearest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{MAX_WEIGHT, Shape, Term, Weights};
use crate::eval::Stage;

/// Ten times a complete file.
const MAX_BYTES: usize = 1 << 20;

type Value<'a> = Spanned<DeValue<'a>>;

impl Weights {
    /// Reads the text of a file; `name` stands for it in errors.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::input(format!(
                "{name}: a weights file may be {} MB at most",
                MAX_BYTES >> 20
            )));
        }
        let source = Source { name, text: &plain_punctuation(text) };
        let document = DeTable::parse(source.text).map_err(|error| source.bad_syntax(&error))?;
        let (bases, stages): (Vec<_>, Vec<_>) =
            document.get_ref().iter().partition(|(key, _)| key.get_ref().eq_ignore_ascii_case("base"));
        let mut weights = match bases[..] {
            [] => Self::default(),
            [(_, base)] => source.base(base)?,
            [_, (again, _), ..] => return Err(source.error(again.span().start, "`base` is given twice")),
        };
        let mut seen = HashMap::new();
        for (heading, terms) in stages {
            let stage =
                Stage::ALL.into_iter().find(|stage| heading.get_ref().eq_ignore_ascii_case(stage.name()));
            let (Some(stage), DeValue::Table(terms)) = (stage, terms.get_ref()) else {
                return Err(source.error(heading.span().start, why_no_stage(heading.get_ref())));
            };
            for (key, value) in terms {
                if key.get_ref().eq_ignore_ascii_case("base") {
                    return Err(source.error(key.span().start, "`base` goes before the first [stage]"));
                }
                let term =
                    Term::from_key(key.get_ref()).map_err(|cause| source.error(key.span().start, cause))?;
                if let Some(other) = seen.insert((stage, term), key.span().start) {
                    let cause = format!("`{}` is given twice in [{stage}]", term.key());
                    return Err(source.error(key.span().start.max(other), cause));
                }
                for (slot, number) in term.slots().zip(source.numbers(term, value)?) {
                    weights.set(slot, stage, source.weight(term, number)?);
                }
            }
        }
        Ok(weights)
    }
}

fn why_no_stage(key: &str) -> String {
    let nearest = nearest(key, ["opening", "middle", "end", "base"]).unwrap_or_default();
    if Term::from_key(key).is_ok() || nearest.eq_ignore_ascii_case(key) {
        format!("`{key}` is misplaced: weights go under a line [opening], [middle] or [end]")
    } else {
        format!("unknown key `{key}`; did you mean `{nearest}`?")
    }
}

/// The start of a text, fit to quote in a message.
fn excerpt(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default().trim();
    line.chars().take(60).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

struct Source<'a> {
    name: &'a str,
    text: &'a str,
}

impl Source<'_> {
    fn error(&self, offset: usize, cause: impl Display) -> Error {
        Error::at_offset(self.name, self.text, offset, cause)
    }

    fn bad_syntax(&self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start).min(self.text.trim_end().len());
        let start =
            self.text.as_bytes()[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let written = excerpt(&self.text[start..]);
        self.error(offset, format!("{} in `{written}`; a weight is written as `fork = 25`", error.message()))
    }

    fn base(&self, value: &Value) -> Result<Weights> {
        let name = value.get_ref().as_str().unwrap_or_default();
        let base =
            if name.eq_ignore_ascii_case("none") { Some(Weights::none()) } else { Weights::shipped(name) };
        base.ok_or_else(|| self.error(value.span().start, r#"`base` must be "default", "classic" or "none""#))
    }

    /// The term's values row by row, if they have its shape.
    fn numbers<'v, 'a>(&self, term: Term, value: &'v Value<'a>) -> Result<Vec<&'v Value<'a>>> {
        let items = |value: &'v Value<'a>, size: usize, what: &str| match value.get_ref() {
            DeValue::Array(items) if items.len() == size => Ok(items.iter().collect::<Vec<_>>()),
            other => {
                let found = other.as_array().map_or("no list".into(), |items| items.len().to_string());
                let cause = format!("`{}` needs a list of {size} {what} here, and has {found}", term.key());
                Err(self.error(value.span().start, cause))
            }
        };
        match term.shape() {
            Shape::Single => Ok(vec![value]),
            Shape::List(axis) => items(value, axis.size(), "numbers"),
            Shape::Grid(rows, columns) => {
                let rows = items(value, rows.size(), "rows")?.into_iter();
                Ok(rows
                    .map(|row| items(row, columns.size(), "numbers"))
                    .collect::<Result<Vec<_>>>()?
                    .concat())
            }
        }
    }

    fn weight(&self, term: Term, value: &Value) -> Result<i32> {
        let whole =
            value.get_ref().as_integer().and_then(|n| i32::from_str_radix(n.as_str(), n.radix()).ok());
        whole.filter(|weight| (-MAX_WEIGHT..=MAX_WEIGHT).contains(weight)).ok_or_else(|| {
            let written = excerpt(&self.text[value.span()]);
            let range = format!("a whole number from -{MAX_WEIGHT} to {MAX_WEIGHT}");
            self.error(value.span().start, format!("`{}` must be {range}, not {written}", term.key()))
        })
    }
}
