//! Writing PGN. No name or comment, whatever it holds, can break out of its place.

use std::fmt::{self, Display, Formatter, Write};
use std::time::{SystemTime, UNIX_EPOCH};

use super::PgnGame;
use crate::{Color, STARTPOS_FEN};

const LINE_WIDTH: usize = 79;
/// The tags that every game has, before `Result`, and their values when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
const DERIVED_TAGS: [&str; 4] = ["Result", "SetUp", "FEN", "Variant"];

impl Display for PgnGame {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let result = self.result.map_or("*".into(), |result| result.to_string());
        self.write_tags(f, &result)?;
        let mut text = Movetext { out: f, column: 0 };
        text.comment(&self.introduction)?;
        let mut number = String::new();
        for (ply, (position, &mv)) in self.game.positions().iter().zip(self.game.moves()).enumerate() {
            number.clear();
            if position.side_to_move() == Color::White {
                write!(number, "{}. ", position.fullmove_number())?;
            } else if ply == 0 || !self.comment(ply - 1).is_empty() {
                write!(number, "{}... ", position.fullmove_number())?;
            }
            text.word(&[&number, &position.san(mv)])?;
            text.comment(self.comment(ply))?;
        }
        text.word(&[&result])?;
        f.write_str("\n\n")
    }
}

impl PgnGame {
    fn write_tags(&self, f: &mut Formatter, result: &str) -> fmt::Result {
        for (name, unknown) in ROSTER {
            write_tag(f, name, self.tags.get(name).unwrap_or(unknown))?;
        }
        write_tag(f, "Result", result)?;
        let start = self.game.start();
        if start.is_chess960() {
            write_tag(f, "Variant", "Chess960")?;
        }
        let fen = start.fen();
        if fen != STARTPOS_FEN {
            write_tag(f, "SetUp", "1")?;
            write_tag(f, "FEN", &fen)?;
        }
        for (name, value) in self.tags.iter() {
            let mut written = ROSTER.iter().map(|(name, _)| name).chain(&DERIVED_TAGS);
            if !written.any(|written| written.eq_ignore_ascii_case(name)) {
                write_tag(f, name, value)?;
            }
        }
        f.write_char('\n')
    }
}

fn write_tag(f: &mut Formatter, name: &str, value: &str) -> fmt::Result {
    f.write_char('[')?;
    for c in name.chars() {
        f.write_char(if c.is_ascii_alphanumeric() { c } else { '_' })?;
    }
    f.write_str(" \"")?;
    for c in value.chars() {
        if matches!(c, '"' | '\\') {
            f.write_char('\\')?;
        }
        f.write_char(if c.is_control() { ' ' } else { c })?;
    }
    f.write_str("\"]\n")
}

/// Words, wrapped into lines.
struct Movetext<'a, 'b> {
    out: &'a mut Formatter<'b>,
    column: usize,
}

impl Movetext<'_, '_> {
    /// Writes the parts together on one line.
    fn word(&mut self, parts: &[&str]) -> fmt::Result {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        // At the start of a line, these would read as an escape or a tag.
        let may_start_line = !parts[0].starts_with(['%', '[']);
        if self.column > 0 {
            let wraps = may_start_line && self.column + 1 + length > LINE_WIDTH;
            self.out.write_char(if wraps { '\n' } else { ' ' })?;
            self.column = if wraps { 0 } else { self.column + 1 };
        }
        self.column += length;
        parts.iter().try_for_each(|part| self.out.write_str(part))
    }

    fn comment(&mut self, text: &str) -> fmt::Result {
        let harmless = |c: char| match c {
            '{' => '(',
            '}' => ')',
            _ if c.is_control() => ' ',
            _ => c,
        };
        let text: String = text.chars().map(harmless).collect();
        match text.trim() {
            "" => Ok(()),
            short if short.len() + 2 <= LINE_WIDTH => self.word(&["{", short, "}"]),
            long => format!("{{{long}}}").split_whitespace().try_for_each(|word| self.word(&[word])),
        }
    }
}

/// Today's date in UTC, as a `Date` tag has it.
pub fn today() -> String {
    date_of(SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs() / 86_400))
}

fn date_of(mut days_since_1970: u64) -> String {
    let (mut year, mut month) = (1970, 1);
    loop {
        let length = match month {
            2 => 28 + u64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days_since_1970 < length {
            return format!("{year}.{month:02}.{:02}", days_since_1970 + 1);
        }
        days_since_1970 -= length;
        (year, month) = (year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_follow_the_calendar() {
        assert_eq!([0, 11_016, 19_722].map(super::date_of), ["1970.01.01", "2000.02.29", "2023.12.31"]);
    }
}
