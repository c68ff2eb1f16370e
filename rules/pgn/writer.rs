//! Writing PGN. Tags and comments are escaped, so no text in them can break the syntax.

use std::fmt::{self, Display, Formatter, Write};

use super::{PgnGame, Variation};
use crate::support::one_line;
use crate::{Color, Move, Position, STARTPOS_FEN};

const LINE_WIDTH: usize = 79;
/// The tags that every game has, before `Result`, and their values when unknown.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// Results that only an arbiter gives, for which the moves can end in nothing but `*`.
const ARBITERS_RESULTS: [&str; 6] = ["0-0", "1/2-0", "0-1/2", "+/-", "-/+", "-/-"];
const DERIVED_TAGS: [&str; 4] = ["Result", "SetUp", "FEN", "Variant"];

/// How [`PgnGame::display`] writes the moves. The default is PGN's export format.
///
/// ```
/// use lucena::pgn::{Layout, Notation, PgnReader};
///
/// let game = PgnReader::from_text("example", "1. Nf3 {+0.2} d5 *")?.next().unwrap()?;
/// let layout = Layout { notation: Notation::Lan, engine_style: true };
/// assert!(game.display(layout).to_string().ends_with("1. Ng1f3 {+0.2} d7d5 *\n\n"));
/// # Ok::<(), lucena::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The notation of the moves.
    pub notation: Notation,
    /// As fastchess and cutechess-cli write, for scripts that read a line at a time: a move and its whole comment
    /// share a line, lines are 80 characters wide, and Black's move is not numbered again after a comment.
    pub engine_style: bool,
}

/// A way to write a move in PGN; see the example at [`Layout`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// Standard algebraic: `Nxf3+`.
    #[default]
    San,
    /// Long algebraic: `Ng1xf3+`.
    Lan,
    /// Coordinates: `g1f3`.
    Uci,
}

impl Notation {
    fn write(self, position: &Position, mv: Move) -> String {
        let san = position.san(mv);
        match self {
            Self::Uci => position.uci(mv),
            Self::Lan if !position.is_castling(mv) => {
                let piece = if san.starts_with(char::is_uppercase) { &san[..1] } else { "" };
                let capture = if san.contains('x') { "x" } else { "" };
                let suffix = san.find(['=', '+', '#']).map_or("", |at| &san[at..]);
                format!("{piece}{}{capture}{}{suffix}", mv.from, mv.to)
            }
            _ => san,
        }
    }
}

impl Display for PgnGame {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.display(Layout::default()).fmt(f)
    }
}

impl PgnGame {
    /// The game as PGN, in another [`Layout`] than the default.
    pub fn display(&self, layout: Layout) -> impl Display {
        fmt::from_fn(move |f| {
            let result = self.result.map_or("*".into(), |result| result.to_string());
            self.write_tags(f, &result)?;
            let mut text =
                Movetext { out: f, layout, column: 0, opens_variation: false, follows_move: false };
            text.comment(&self.introduction)?;
            for (ply, (position, &mv)) in self.game.positions().iter().zip(self.game.moves()).enumerate() {
                text.annotated(position, Some(mv), self.nags(ply), self.comment(ply), self.variations(ply))?;
            }
            text.word(&[&result])?;
            f.write_str("\n\n")
        })
    }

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
            self.tags.known("Variant").filter(|_| self.tags.is_chess960() == Some(false))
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
    layout: Layout,
    column: usize,
    /// The next word comes with an opening bracket.
    opens_variation: bool,
    /// Nothing but NAGs has come since the last move, so that Black's needs no number.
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
        let text = mv.map_or_else(|| "--".into(), |mv| self.layout.notation.write(position, mv));
        self.follows_move = comment.is_empty() || self.layout.engine_style;
        if self.layout.engine_style && !comment.is_empty() && nags.is_empty() {
            self.word(&[&number, &text, " {", &escape_comment(comment), "}"])?;
        } else {
            self.word(&[&number, &text])?;
            nags.iter().try_for_each(|nag| self.word(&[&format!("${nag}")]))?;
            self.comment(comment)?;
        }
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
            let wraps = may_start_line
                && self.column + 1 + length > LINE_WIDTH + usize::from(self.layout.engine_style);
            self.out.write_char(if wraps { '\n' } else { ' ' })?;
            self.column = if wraps { 0 } else { self.column + 1 };
        }
        self.column += length;
        [bracket].iter().chain(parts).try_for_each(|part| self.out.write_str(part))
    }

    fn comment(&mut self, text: &str) -> fmt::Result {
        match escape_comment(text).trim() {
            "" => Ok(()),
            whole if whole.len() + 2 <= LINE_WIDTH || self.layout.engine_style => {
                self.word(&["{", whole, "}"])
            }
            long => format!("{{{long}}}").split_whitespace().try_for_each(|word| self.word(&[word])),
        }
    }
}

fn escape_comment(text: &str) -> String {
    one_line(text).replace('{', "(").replace('}', ")")
}
