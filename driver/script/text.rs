//! The text that a script sends: its escapes, and the values that named groups have captured.

use std::collections::HashMap;
use std::sync::LazyLock;

use lucena::support::excerpt;
use regex::bytes::{self, Regex};

use crate::expect::{Match, Pattern};

#[derive(Default)]
pub struct Captures(HashMap<String, String>);

impl Captures {
    /// A group that took no part in the match is empty.
    pub fn keep(&mut self, pattern: &Pattern, found: &Match) {
        let value = |index: usize| found.groups[index].clone().unwrap_or_default();
        self.0.extend(pattern.names().map(|(index, name)| (name.into(), value(index))));
    }

    /// Makes the pattern's names known, before it has matched.
    pub fn declare(&mut self, pattern: &Pattern) {
        self.0.extend(pattern.names().map(|(_, name)| (name.into(), String::new())));
    }

    /// Fills in each `${name}`. One that no group has set is text, as it may be meant for a shell.
    pub fn fill_bytes(&self, text: &[u8]) -> Vec<u8> {
        static NAME: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\$\{([^${}]+)\}").expect("a valid pattern"));
        let value = |found: &bytes::Captures| {
            let value = self.0.get(&*String::from_utf8_lossy(&found[1]));
            value.map_or(&found[0], String::as_bytes).to_vec()
        };
        NAME.replace_all(text, value).into_owned()
    }

    pub fn fill(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.fill_bytes(text.as_bytes())).into_owned()
    }
}

/// The bytes of a text in double quotes, after which only a comment may come.
pub fn unquote(quoted: &str) -> Result<Vec<u8>, String> {
    const USAGE: &str = r#"write the text in double quotes, as in `type "yes\n"`"#;
    let mut characters = quoted.chars();
    let closing = match characters.next() {
        Some('"') => '"',
        Some('“') => '”',
        _ => return Err(USAGE.into()),
    };
    let mut bytes = Vec::new();
    loop {
        match characters.next().ok_or("the quote is never closed")? {
            '\\' => bytes.push(escape(&mut characters)?),
            end if end == closing => break,
            other => bytes.extend(other.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    match characters.as_str().trim_start() {
        rest if rest.is_empty() || rest.starts_with('#') => Ok(bytes),
        rest => Err(format!(r#"`{}` follows the closing quote; a quote in the text is \""#, excerpt(rest))),
    }
}

fn escape(characters: &mut std::str::Chars) -> Result<u8, String> {
    let written: String = characters.clone().take(3).collect();
    let byte = match characters.next() {
        Some('n') => Some(b'\n'),
        Some('r') => Some(b'\r'),
        Some('t') => Some(b'\t'),
        Some(plain @ ('"' | '\\')) => Some(plain as u8),
        Some('x') => {
            let mut digit = || characters.next()?.to_digit(16);
            digit().zip(digit()).map(|(high, low)| (16 * high + low) as u8)
        }
        _ => None,
    };
    byte.ok_or_else(|| {
        format!(r#"`\{}` is not an escape; the escapes are \n \r \t \" \\ and \x1b"#, excerpt(&written))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_give_exactly_their_bytes() {
        assert_eq!(unquote(r#"" a#\n\t\"\\\x1b\xFFé" # why"#).unwrap(), b" a#\n\t\"\\\x1b\xff\xc3\xa9");
        assert_eq!(unquote("“a”").unwrap(), b"a");
    }

    #[test]
    fn a_value_is_filled_in_once_and_an_unknown_name_stays() {
        let captures = Captures([("a".into(), "${b}".into()), ("b".into(), "2".into())].into());
        assert_eq!(captures.fill("${a}${b} ${HOME} $a ${b"), "${b}2 ${HOME} $a ${b");
    }
}
