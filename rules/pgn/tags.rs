//! A game's tag pairs, and how one is read.

use crate::Color;

/// Tag pairs in their order. Names match in any letter case.
///
/// ```
/// let mut tags = lucena::pgn::Tags::default();
/// tags.set("Round", "?");
/// assert_eq!((tags.get("round"), tags.known("round"), tags.iter().len()), (Some("?"), None, 1));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// [`Tags::get`], but `None` also for the placeholders `?`, `-` and the empty value.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"))
    }

    /// The number in `WhiteElo` or `BlackElo`.
    pub fn rating(&self, side: Color) -> Option<u32> {
        self.known(["WhiteElo", "BlackElo"][side as usize])?.parse().ok()
    }

    /// Adds a tag, or replaces its value.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.insert(name, value.to_string());
    }

    /// Each name and its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub(super) fn insert(&mut self, name: &str, value: String) {
        match self.0.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(pair) => pair.1 = value,
            None => self.0.push((name.to_owned(), value)),
        }
    }
}

impl Tags {
    /// Whether the `Variant` is Chess960 or else standard chess; `None` if it is neither.
    pub(super) fn is_chess960(&self) -> Option<bool> {
        let variant = self.get("Variant").unwrap_or("").to_lowercase();
        match variant.replace("chess", "").replace(|c: char| !c.is_alphanumeric(), "").as_str() {
            "" | "standard" | "normal" | "classical" | "classic" | "orthodox" | "fide" | "fromposition"
            | "wild0" => Some(false),
            "960"
            | "fischerandom"
            | "fischerrandom"
            | "frc"
            | "dfrc"
            | "freestyle"
            | "wildfr"
            | "9lx"
            | "doublefischerrandom" => Some(true),
            // The usual rules from another start, which only a FEN can give.
            "odds" | "handicap" | "setup" | "thematic" | "shuffle" | "nocastle" | "nocastling" | "wild2"
            | "wild3" | "wild4" | "wild5" | "wild8" | "wild8a"
                if self.known("FEN").is_some() =>
            {
                Some(false)
            }
            _ => None,
        }
    }
}

const QUOTES: [char; 5] = ['"', '“', '”', '„', '\''];

/// If the text opens a tag, its name and what follows the opening quote, which is given too.
pub(super) fn tag_opening(text: &str) -> Option<(&str, char, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let length =
        text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-+".contains(byte)).count();
    let mut rest = text[length..].trim_start().chars();
    let quote = rest.next().filter(|quote| length > 0 && QUOTES.contains(quote))?;
    Some((&text[..length], quote, rest.as_str()))
}

/// The value that follows an opening quote, and the rest of the line. People leave quotes and
/// backslashes unescaped, so a value ends only at a quote before the closing bracket.
pub(super) fn tag_value(quote: char, text: &str) -> Option<(String, &str)> {
    let closes = |c| c == quote || (!quote.is_ascii() && QUOTES[..4].contains(&c));
    let mut escaped = false;
    for (at, c) in text.char_indices() {
        if closes(c) {
            let after = text[at + c.len_utf8()..].trim_start();
            let rest = after.strip_prefix(']').or(after.is_empty().then_some("")).map(str::trim_start);
            if let Some(rest) = rest.filter(|rest| !escaped || rest.is_empty() || starts_whole_tag(rest)) {
                return Some((unescape(&text[..at]), rest));
            }
        }
        escaped = c == '\\' && !escaped;
    }
    None
}

/// Both quotes are needed: in `[White "a\"][B"]`, the one after `B` ends White's value and opens nothing.
fn starts_whole_tag(text: &str) -> bool {
    tag_opening(text).is_some_and(|(_, quote, rest)| quote == '"' && rest.contains('"'))
}

/// Whether a line of tags stops before its last closing bracket.
pub(super) fn is_unfinished_tag(line: &str) -> bool {
    line.trim_start().starts_with('[') && !line.trim_end().ends_with(']')
}

/// Whether the next line has the rest of such a tag.
pub(super) fn continues_tag(line: &str, next: &str) -> bool {
    let (name, next) = (line.rsplit('[').next().unwrap_or_default().trim(), next.trim());
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        next.is_empty()
            || next.starts_with(QUOTES)
            || (name.is_empty() && next.starts_with(char::is_alphabetic))
    } else {
        line.matches('"').count() % 2 == 1 && next.ends_with("\"]") && !next.contains('[')
    }
}

/// A tag written without quotes, as `[Round 3]`, alone on its line.
pub(super) fn unquoted_tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.trim_end().strip_suffix(']')?.split_once([' ', '\t'])?;
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric()))
        .then_some((name, value.trim()))
}

pub(crate) fn unescape(value: &str) -> String {
    if !value.contains('\\') {
        return value.to_owned();
    }
    let mut plain = String::with_capacity(value.len());
    let mut characters = value.chars().peekable();
    while let Some(c) = characters.next() {
        plain.push(characters.next_if(|next| c == '\\' && matches!(next, '\\' | '"')).unwrap_or(c));
    }
    plain
}
