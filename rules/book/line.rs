//! One line of a text book: `Name: 1. e4 e5 2. Qh5? Nc6 @3  # comment`.

use std::fmt::{self, Display};

use crate::support::excerpt;
use crate::support::text::plain_punctuation;
use crate::{Color, Game, GameResult, Move, Position, color_name};

pub const MAX_WEIGHT: u32 = 1_000_000_000;
/// As many as a PGN tag may hold.
const MAX_NAME_CHARS: usize = 255;
/// The marks `?`, `??` and `?!`, and "worst move".
pub(super) const BAD_MOVE_NAGS: [u8; 4] = [2, 4, 6, 9];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookLine {
    pub name: Option<String>,
    /// The usual start, unless the moves follow a `[FEN]`.
    pub start: Position,
    pub moves: Vec<LineMove>,
    pub weight: u32,
    /// After `@3 black`, the weight goes to that side's moves alone.
    pub side: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineMove {
    pub mv: Move,
    /// Marked `?`: the engine answers it but never plays it.
    pub marked_bad: bool,
}

impl BookLine {
    /// Reads a line; `None` if it is empty or all comment. The error has no file name or line number.
    pub fn parse(text: &str) -> Result<Option<Self>, String> {
        let text = plain_punctuation(text);
        let text = without_braces(text.trim());
        let uncommented = before_comment(&text, 0).trim();
        if uncommented.is_empty() {
            return Ok(None);
        }
        let line = Self::parse_uncommented(uncommented).or_else(|cause| match text.find(':') {
            // What looked like a comment may be part of the name, as in `Trap #2: 1. e4`.
            Some(colon)
                if colon > uncommented.len() && !uncommented.contains(|c: char| c.is_ascii_digit()) =>
            {
                Self::parse_uncommented(before_comment(&text, colon))
            }
            _ => Err(cause),
        });
        line.map(Some)
    }

    fn parse_uncommented(text: &str) -> Result<Self, String> {
        let (name, rest) = text.rsplit_once(':').unwrap_or(("", text));
        let (moves, weight) = rest.split_once('@').unwrap_or((rest, "1"));
        let (start, moves) = split_start(moves)?;
        let moves = parse_line_moves(&start, moves)?;
        if moves.is_empty() {
            return Err(
                "the line has no moves; a name goes before the last colon, a comment after #".to_owned()
            );
        }
        let (weight, side) = parse_weight(weight)?;
        if name.chars().count() > MAX_NAME_CHARS {
            return Err(format!("a name may have {MAX_NAME_CHARS} characters at most"));
        }
        Ok(Self { name: clean_name(name), start, moves, weight, side })
    }

    /// A line of weight 1, for both sides.
    pub fn new(name: &str, start: Position, moves: Vec<LineMove>) -> Self {
        Self { name: clean_name(name), start, moves, weight: 1, side: None }
    }

    pub fn game(&self) -> Game {
        Game::of(&self.start, &self.moves.iter().map(|it| it.mv).collect::<Vec<_>>())
    }

    /// Each move with the position in which it is played.
    pub fn walk(&self) -> impl Iterator<Item = (Position, LineMove)> {
        self.moves.iter().scan(self.start.clone(), |position, &line_move| {
            let next = position.after(line_move.mv);
            Some((std::mem::replace(position, next), line_move))
        })
    }

    /// The moves to which the line gives weight, each with its position.
    pub fn weighted_moves(&self) -> impl Iterator<Item = (Position, Move)> {
        self.walk()
            .filter(|(position, it)| !it.marked_bad && self.weight_for(position.side_to_move()) > 0)
            .map(|(position, it)| (position, it.mv))
    }

    /// Lines with the same key are duplicates, whatever their names and weights.
    pub fn duplicate_key(&self) -> (u64, Vec<Move>, Option<Color>) {
        (self.start.key(), self.moves.iter().map(|it| it.mv).collect(), self.side)
    }

    /// What the line adds to the weight of each move by `mover`.
    pub fn weight_for(&self, mover: Color) -> u32 {
        if self.side == Some(!mover) { 0 } else { self.weight }
    }

    /// The text of the line, with a comment after each move that has one.
    pub fn with_comments(&self, comments: &[String]) -> String {
        fmt::from_fn(|f| self.write(f, comments)).to_string()
    }

    fn write(&self, f: &mut fmt::Formatter, comments: &[String]) -> fmt::Result {
        if let Some(name) = &self.name {
            write!(f, "{name}: ")?;
        }
        if self.start != Position::startpos() {
            write!(f, "[{}] ", self.start.fen())?;
        }
        for (ply, (position, LineMove { mv, marked_bad })) in self.walk().enumerate() {
            match (position.side_to_move(), ply) {
                (Color::White, 0) => write!(f, "{}. ", position.fullmove_number()),
                (Color::Black, 0) => write!(f, "{}... ", position.fullmove_number()),
                (Color::White, _) => write!(f, " {}. ", position.fullmove_number()),
                (Color::Black, _) => f.write_str(" "),
            }?;
            f.write_str(&(position.san(mv) + if marked_bad { "?" } else { "" }))?;
            if let Some(comment) = comments.get(ply).and_then(|comment| clean_name(comment)) {
                write!(f, " {{{}}}", comment.replace('{', "(").replace('}', ")"))?;
            }
        }
        match self.side {
            Some(side) => write!(f, " @{} {}", self.weight, color_name(side).to_lowercase()),
            None if self.weight != 1 => write!(f, " @{}", self.weight),
            None => Ok(()),
        }
    }
}

impl Display for BookLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write(f, &[])
    }
}

/// A name with single spaces between its words; `None` if it has no words.
pub(super) fn clean_name(name: &str) -> Option<String> {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join(" ");
    if name.is_empty() { None } else { Some(name) }
}

/// Drops the `{comments}` that come along with moves pasted from PGN.
pub(super) fn without_braces(mut text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    while let Some((before, rest)) = text.split_once('{')
        && let Some((_, after)) = rest.split_once('}')
    {
        kept.extend([before, " "]);
        text = after;
    }
    kept + text
}

/// The text up to the first comment after byte `from`. A `#` right after a move means mate.
fn before_comment(text: &str, from: usize) -> &str {
    let opens_comment = |&at: &usize| at >= from && (at == 0 || text[..at].ends_with(char::is_whitespace));
    &text[..text.match_indices('#').map(|(at, _)| at).find(opens_comment).unwrap_or(text.len())]
}

fn split_start(text: &str) -> Result<(Position, &str), String> {
    let Some((fen, moves)) = text.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']')) else {
        return Ok((Position::startpos(), text));
    };
    if fen.contains('"') {
        return Err("this is a PGN tag; `lucena book build` makes a book from PGN".to_owned());
    }
    Ok((Position::from_fen(fen).map_err(|error| error.to_string())?, moves))
}

/// Reads a series of moves, numbered or not.
pub fn parse_line_moves(start: &Position, text: &str) -> Result<Vec<LineMove>, String> {
    let mut position = start.clone();
    let mut moves: Vec<LineMove> = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || c == ',').map(without_move_number) {
        let marks = &word[word.trim_end_matches(['!', '?', '+', '#']).len()..];
        let marked_bad = marks.trim_start_matches(['+', '#']).starts_with('?');
        let is_bad_nag = word
            .strip_prefix('$')
            .is_some_and(|nag| nag.parse().is_ok_and(|nag| BAD_MOVE_NAGS.contains(&nag)));
        if marks.len() == word.len() || is_bad_nag {
            if let Some(last) = moves.last_mut() {
                last.marked_bad |= marked_bad || is_bad_nag;
            }
        } else if word.starts_with('(') {
            return Err("a variation in brackets needs a line of its own".to_owned());
        } else if !is_annotation(word) {
            let mv = position.parse_move(word).map_err(|cause| {
                let dots = if position.side_to_move() == Color::White { "." } else { "..." };
                format!("illegal move {}{dots} {}: {cause}", position.fullmove_number(), excerpt(word))
            })?;
            position.play(mv);
            moves.push(LineMove { mv, marked_bad });
        }
    }
    Ok(moves)
}

/// `12.Nf3` is `Nf3`, and `12...` is nothing.
pub fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.is_empty() || rest.starts_with(['.', '…']) {
        rest.trim_start_matches(['.', '…'])
    } else {
        word
    }
}

/// What PGN may have among its moves: a result, a NAG such as `$14`, or `e.p.`.
fn is_annotation(word: &str) -> bool {
    matches!(word, "*" | "e.p." | "ep")
        || word.starts_with('$')
        || (word.starts_with(['0', '1', '½']) && GameResult::parse(word).is_some())
}

fn parse_weight(text: &str) -> Result<(u32, Option<Color>), String> {
    let text = text.trim().to_lowercase();
    let side_named = |side| Some((text.strip_suffix(&color_name(side).to_lowercase())?, Some(side)));
    let (number, side) = Color::ALL.into_iter().find_map(side_named).unwrap_or((&text, None));
    let number = if number.is_empty() && side.is_some() { "1" } else { number };
    let weight = number.trim().parse().ok().filter(|&weight| weight <= MAX_WEIGHT).ok_or_else(|| {
        let text = excerpt(&text);
        format!("bad weight @{text}: it ends the line, and is a whole number from 0 to {MAX_WEIGHT}")
    })?;
    Ok((weight, side))
}
