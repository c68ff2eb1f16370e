//! A text book's moves by position.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::{BookLine, LineMove, OpeningNames, default_lines, read_lines, read_typed_lines};
use crate::support::Result;
use crate::support::text::TextReader;
use crate::{Move, Position};

#[derive(Clone, Default)]
pub struct TextBook {
    moves: HashMap<u64, Vec<BookMove>>,
    /// The numbers of the lines that mark a move `?`.
    marked_bad_by: HashMap<(u64, Move), Vec<usize>>,
    names: OpeningNames,
    base: Option<&'static Self>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub mv: Move,
    /// 0 for a move that the book knows but never plays.
    pub weight: u64,
    /// Some line marks it `?`, which overrides every line that does not.
    pub marked_bad: bool,
}

impl TextBook {
    /// The compiled-in book.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<TextBook> = LazyLock::new(|| default_lines().collect());
        &SHIPPED
    }

    pub fn read(mut reader: TextReader) -> Result<Self> {
        Self::read_with(&mut reader, |_, _| {})
    }

    /// Also gives warnings about the lines that a person typed, but that the book never or seldom plays.
    pub fn read_with_warnings(reader: TextReader) -> Result<(Self, Vec<String>)> {
        let mut book = Self::default();
        let (has_base, typed) =
            read_typed_lines(reader, |number, line| line.map(|line| book.add(number, &line)))?;
        if has_base {
            book.use_default_base();
        }
        let warnings = typed.warnings(&book);
        Ok((book, warnings))
    }

    /// Also calls `visit` with each line and its number.
    pub fn read_with(reader: &mut TextReader, mut visit: impl FnMut(usize, &BookLine)) -> Result<Self> {
        let mut book = Self::default();
        let has_base = read_lines(reader, |number, line| {
            line.inspect(|line| visit(number, line)).map(|line| book.add(number, &line))
        })?;
        if has_base {
            book.use_default_base();
        }
        Ok(book)
    }

    /// Makes the book fall back on the compiled-in one.
    pub fn use_default_base(&mut self) {
        self.base = Some(Self::shipped());
        self.names.add_base(Self::shipped().names());
    }

    pub fn has_base(&self) -> bool {
        self.base.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && !self.has_base()
    }

    pub fn names(&self) -> &OpeningNames {
        &self.names
    }

    /// `number` is that of the line in its file.
    pub fn add(&mut self, number: usize, line: &BookLine) {
        self.names.add(line);
        for (position, LineMove { mv, marked_bad }) in line.walk() {
            let (key, weight) = (position.key(), line.weight_for(position.side_to_move()).into());
            merge(
                self.moves.entry(key).or_insert_with(|| Vec::with_capacity(1)),
                BookMove { mv, weight, marked_bad },
            );
            if marked_bad {
                let numbers = self.marked_bad_by.entry((key, mv)).or_default();
                if numbers.last() != Some(&number) {
                    numbers.push(number);
                }
            }
        }
    }

    /// The legal moves that the book knows in a position, heaviest first. Where its own lines have none to play,
    /// those of the base are included.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = self.moves.get(&position.key()).cloned().unwrap_or_default();
        moves.retain(|entry| position.is_legal(entry.mv));
        if let Some(base) = self.base
            && moves.iter().all(|entry| entry.weight == 0)
        {
            let own = std::mem::replace(&mut moves, base.moves(position));
            own.into_iter().for_each(|entry| merge(&mut moves, entry));
        }
        moves.sort_by_key(|entry| Reverse(entry.weight));
        moves
    }

    /// The moves that the engine may play, heaviest first.
    pub fn playable(&self, position: &Position) -> Vec<BookMove> {
        self.moves(position).into_iter().filter(|entry| entry.weight > 0).collect()
    }

    /// The weight of a move, and the sum of all weights in its position.
    pub fn weight_and_total(&self, position: &Position, mv: Move) -> (u64, u64) {
        let moves = self.moves(position);
        let weight = moves.iter().find(|entry| entry.mv == mv).map_or(0, |entry| entry.weight);
        (weight, moves.iter().map(|entry| entry.weight).sum())
    }

    /// A warning about the first move to which this line gives weight, but which another line marks `?`.
    pub fn conflict(&self, line: &BookLine) -> Option<String> {
        line.weighted_moves().find_map(|(position, mv)| {
            let by = match &self.marked_bad_by.get(&(position.key(), mv))?[..] {
                [only] => format!("line {only} marks"),
                [first, second] => format!("lines {first} and {second} mark"),
                all => format!("{} lines, from {} to {}, mark", all.len(), all.first()?, all.last()?),
            };
            let played = position.san_line(&[mv]);
            Some(format!("{played} is never played, because {by} it ?; remove the ? there, or add it here"))
        })
    }
}

impl FromIterator<BookLine> for TextBook {
    fn from_iter<Lines: IntoIterator<Item = BookLine>>(lines: Lines) -> Self {
        let mut book = Self::default();
        (1..).zip(lines).for_each(|(number, line)| book.add(number, &line));
        book
    }
}

/// Adds a move to those of its position; the weights of a shared move add up.
pub fn merge(moves: &mut Vec<BookMove>, new: BookMove) {
    let index = moves.iter().position(|entry| entry.mv == new.mv).unwrap_or_else(|| {
        moves.push(BookMove { weight: 0, ..new });
        moves.len() - 1
    });
    let entry = &mut moves[index];
    entry.marked_bad |= new.marked_bad;
    entry.weight = if entry.marked_bad { 0 } else { entry.weight + new.weight };
}
