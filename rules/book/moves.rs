//! A text book's moves by position, and why a line of it may not be played.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::{BASE_LINE, BookLine, OpeningNames, Step, default_lines, read_lines};
use crate::support::Result;
use crate::support::text::TextReader;
use crate::{Color, Move, Position, color_name};

/// A move with less than this share of its position's weight is seldom seen.
const SELDOM: f64 = 0.05;

#[derive(Clone, Default)]
pub struct TextBook {
    moves: HashMap<u64, Vec<BookMove>>,
    /// The first line that marks a move `?`.
    shunned_at: HashMap<(u64, Move), usize>,
    names: OpeningNames,
    base: Option<&'static Self>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub mv: Move,
    /// 0 for a move that the book knows but never plays.
    pub weight: u64,
    /// Some line marks it `?`, which outweighs every line that does not.
    pub shunned: bool,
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

    /// Shows each line to `see`, with its number.
    pub fn read_with(reader: &mut TextReader, mut see: impl FnMut(usize, &BookLine)) -> Result<Self> {
        let mut book = Self::default();
        if read_lines(reader, |number, line| {
            line.inspect(|line| see(number, line)).map(|line| book.add(number, &line))
        })? {
            book.take_base();
        }
        Ok(book)
    }

    /// Puts the compiled-in book behind the lines.
    pub fn take_base(&mut self) {
        self.base = Some(Self::shipped());
        self.names.put_before(Self::shipped().names());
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
        for (position, Step { mv, shunned }) in line.walk() {
            let (key, weight) = (position.key(), line.weight_for(position.side_to_move()).into());
            merge(
                self.moves.entry(key).or_insert_with(|| Vec::with_capacity(1)),
                BookMove { mv, weight, shunned },
            );
            if shunned {
                self.shunned_at.entry((key, mv)).or_insert(number);
            }
        }
    }

    /// The legal moves that the book knows in a position, heaviest first. Where its own lines have none to play,
    /// those of the base join them.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = self.moves.get(&position.key()).cloned().unwrap_or_default();
        moves.retain(|known| position.is_legal(known.mv));
        if let Some(base) = self.base.filter(|_| moves.iter().all(|known| known.weight == 0)) {
            let own = std::mem::replace(&mut moves, base.moves(position));
            own.into_iter().for_each(|known| merge(&mut moves, known));
        }
        moves.sort_by_key(|known| Reverse(known.weight));
        moves
    }

    /// The first move that a line wants played and that another line's `?` rules out.
    pub fn overruled(&self, line: &BookLine) -> Option<String> {
        wanted(line).find_map(|(position, mv)| {
            let by = self.shunned_at.get(&(position.key(), mv))?;
            Some(format!("{} is never played, because line {by} marks it ?", position.san_line(&[mv])))
        })
    }

    /// Sentences for someone who has just added this line: why it is never played, or seldom, or does more than
    /// was likely meant.
    pub fn advice(&self, line: &BookLine) -> Vec<String> {
        let obstacle = why_idle(line).or_else(|| self.overruled(line)).or_else(|| self.why_seldom(line));
        obstacle.into_iter().chain(self.side_effect(line)).collect()
    }

    fn why_seldom(&self, line: &BookLine) -> Option<String> {
        wanted(line).find_map(|(position, mv)| {
            let moves = self.moves(&position);
            let total: u64 = moves.iter().map(|known| known.weight).sum();
            let weight = moves.iter().find(|known| known.mv == mv)?.weight;
            let base = if self.has_base() { String::new() } else { format!(", or put it in a book of its own under `{BASE_LINE}`") };
            ((weight as f64) < SELDOM * total as f64).then(|| {
                let played = position.san_line(&[mv]);
                format!("{played} is seldom played, with a weight of {weight} in {total}; end the line with @{total}{base}")
            })
        })
    }

    /// A reply that is meant for Black also takes the choice of White's first move from the base.
    fn side_effect(&self, line: &BookLine) -> Option<String> {
        let (start, first) = wanted(line).next().filter(|(position, _)| *position == Position::startpos())?;
        let is_alone =
            self.moves(&start).iter().filter(|known| known.weight > 0).map(|known| known.mv).eq([first]);
        (self.has_base() && is_alone && line.side.is_none() && line.steps.len().is_multiple_of(2)).then(|| {
            let played = start.san_line(&[first]);
            format!("as White the engine now always plays {played}; if the line is only for Black, end it with `@black`")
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

/// The moves to which a line gives weight.
fn wanted(line: &BookLine) -> impl Iterator<Item = (Position, Move)> {
    let is_wanted =
        |(position, step): &(Position, Step)| !step.shunned && line.weight_for(position.side_to_move()) > 0;
    line.walk().filter(is_wanted).map(|(position, step)| (position, step.mv))
}

/// Why a line is never played, whatever else its book holds.
fn why_idle(line: &BookLine) -> Option<String> {
    let marked =
        |side: Color| line.walk().find(|(position, step)| step.shunned && position.side_to_move() == side);
    let cause = match (line.side, line.side.and_then(marked)) {
        _ if line.weight == 0 => "its weight is 0, so it only gives a name".to_owned(),
        (Some(side), Some((position, step))) => {
            format!(
                "it is for {} alone, and marks that side's own {} with ?",
                color_name(side),
                position.san_line(&[step.mv])
            )
        }
        _ if wanted(line).next().is_some() => return None,
        (Some(side), None) => format!("it is for {} alone, and has no move of that side", color_name(side)),
        (None, _) => "each of its moves is marked ?".to_owned(),
    };
    Some(format!("the line is never played, because {cause}"))
}

/// Adds a move to those of its position; the weights of a shared move add up.
pub fn merge(moves: &mut Vec<BookMove>, new: BookMove) {
    let index = moves.iter().position(|known| known.mv == new.mv).unwrap_or_else(|| {
        moves.push(BookMove { weight: 0, ..new });
        moves.len() - 1
    });
    let known = &mut moves[index];
    known.shunned |= new.shunned;
    known.weight = if known.shunned { 0 } else { known.weight + new.weight };
}
