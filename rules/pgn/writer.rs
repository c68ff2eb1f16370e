//! Writing PGN. No name or comment, whatever it holds, can break out of its place.

use std::fmt::{self, Display, Formatter, Write};

use super::tags::names_chess960;
use super::{PgnGame, Variation};
use crate::{Color, Move, Position, STARTPOS_FEN};

const LINE_WIDTH: usize = 79;
/// The tags that every game has, before `Result`, and their values when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// Results that only an arbiter gives, for which the moves can end in nothing but `*`.
const ARBITERS_RESULTS: [&str; 6] = ["0-0", "1/2-0", "0-1/2", "+/-", "-/+", "-/-"];
const DERIVED_TAGS: [&str; 4] = ["Result", "SetUp", "FEN", "Variant"];

impl Display for PgnGame {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let result = self.result.map_or("*".into(), |result| result.to_string());
        self.write_tags(f, &result)?;
        let mut text = Movetext { out: f, column: 0, opens_variation: false, follows_move: false };
        text.comment(&self.introduction)?;
        for (ply, (position, &mv)) in self.game.positions().iter().zip(self.game.moves()).enumerate() {
            text.annotated(position, Some(mv), self.nags(ply), self.comment(ply), self.variations(ply))?;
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
        let ruling =
            self.tags.get("Result").filter(|tag| self.result.is_none() && ARBITERS_RESULTS.contains(tag));
        write_tag(f, "Result", ruling.unwrap_or(result))?;
        let start = self.game.start();
        if start.is_chess960() {
            write_tag(f, "Variant", "Chess960")?;
        } else if let Some(variant) =
            self.tags.known("Variant").filter(|tag| names_chess960(tag) == Some(false))
        {
            write_tag(f, "Variant", variant)?;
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
    /// The next word comes with an opening bracket.
    opens_variation: bool,
    /// Nothing but marks has come since the last move, so that Black's needs no number.
    follows_move: bool,
}

impl Movetext<'_, '_> {
    fn annotated(
        &mut self,
        position: &Position,
        mv: Option<Move>,
        nags: &[u8],
        comment: &str,
        variations: &[Variation],
    ) -> fmt::Result {
        let number = match position.side_to_move() {
            Color::White => format!("{}. ", position.fullmove_number()),
            Color::Black if self.follows_move => String::new(),
            Color::Black => format!("{}... ", position.fullmove_number()),
        };
        self.word(&[&number, &mv.map_or_else(|| "--".into(), |mv| position.san(mv))])?;
        self.follows_move = comment.is_empty();
        nags.iter().try_for_each(|nag| self.word(&[&format!("${nag}")]))?;
        self.comment(comment)?;
        variations.iter().try_for_each(|variation| self.variation(position, variation))
    }

    fn variation(&mut self, start: &Position, variation: &Variation) -> fmt::Result {
        let mut moves = variation.walk(start).peekable();
        if moves.peek().is_none() {
            return Ok(());
        }
        (self.opens_variation, self.follows_move) = (true, false);
        self.comment(&variation.introduction)?;
        moves.try_for_each(|(position, it)| {
            self.annotated(&position, it.mv, &it.nags, &it.comment, &it.variations)
        })?;
        let wraps = self.column >= LINE_WIDTH;
        (self.column, self.follows_move) = (if wraps { 1 } else { self.column + 1 }, false);
        self.out.write_str(if wraps { "\n)" } else { ")" })
    }

    /// Writes the parts together on one line.
    fn word(&mut self, parts: &[&str]) -> fmt::Result {
        let bracket = if std::mem::take(&mut self.opens_variation) { "(" } else { "" };
        let length = bracket.len() + parts.iter().map(|part| part.len()).sum::<usize>();
        // At the start of a line, these would read as an escape or a tag.
        let may_start_line = !parts[0].starts_with(['%', '[']);
        if self.column > 0 {
            let wraps = may_start_line && self.column + 1 + length > LINE_WIDTH;
            self.out.write_char(if wraps { '\n' } else { ' ' })?;
            self.column = if wraps { 0 } else { self.column + 1 };
        }
        self.column += length;
        [bracket].iter().chain(parts).try_for_each(|part| self.out.write_str(part))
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
    jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()
}
