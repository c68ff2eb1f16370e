//! The options that an engine declares, in either protocol, and the values that they take.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineOption {
    pub name: String,
    pub kind: OptionKind,
    pub default: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Check,
    Spin(RangeInclusive<i64>),
    Combo(Vec<String>),
    Button,
    /// Free text, or a type that we do not know.
    Text,
}

impl OptionKind {
    /// A bound that does not parse is ignored.
    pub fn spin(min: Option<&str>, max: Option<&str>) -> Self {
        let bound = |text: Option<&str>| text?.parse().ok();
        Self::Spin(bound(min).unwrap_or(i64::MIN)..=bound(max).unwrap_or(i64::MAX))
    }

    /// If `value` is not valid for this option, a description of the values that are.
    pub fn value_error(&self, value: &str) -> Option<String> {
        let is = |word: &str| word.eq_ignore_ascii_case(value);
        match self {
            Self::Check if !is("true") && !is("false") => Some("a check option, true or false".into()),
            Self::Spin(range) if !value.parse().is_ok_and(|number| range.contains(&number)) => {
                Some(format!("a spin option, a whole number from {} to {}", range.start(), range.end()))
            }
            Self::Combo(choices) if !choices.iter().any(|choice| is(choice)) => {
                Some(format!("a combo option, one of {}", choices.join(", ")))
            }
            Self::Button if !value.is_empty() && !is("true") && !is("false") => {
                Some("a button, true to press it or false".into())
            }
            _ => None,
        }
    }
}

pub fn find<'a>(options: &'a [EngineOption], name: &str) -> Option<&'a EngineOption> {
    options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
}
