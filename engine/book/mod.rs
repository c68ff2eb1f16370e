//! The opening book: moves looked up by position, from a text file or a Polyglot one.

mod build;
mod check;
pub mod command;
mod filter;
mod polyglot;
mod polyglot_keys;
mod probe;
mod soundness;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use lucena::support::Result;
use lucena::support::book::{self as text, BookLine, OpeningNames};
use lucena::{Game, Move, Position, note};
use rand::Rng;
use rand::seq::IndexedRandom;

use polyglot::Polyglot;

/// `Book::default()` is empty; the compiled-in book is [`Book::shipped`].
#[derive(Default)]
pub struct Book {
    moves: HashMap<u64, Vec<BookMove>>,
    polyglot: Option<Polyglot>,
    names: OpeningNames,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub mv: Move,
    /// 0 for a move that the book knows but never plays.
    pub weight: u64,
    /// Some line marks it `?`, which outweighs every line that does not.
    pub shunned: bool,
}

impl Book {
    pub fn shipped() -> Self {
        text::default_lines().collect()
    }

    /// Reads a text book, a Polyglot `.bin`, or the compiled-in book by the name `default`.
    pub fn load(path: &Path) -> Result<Self> {
        let mut book = Self::default();
        if text::is_polyglot(path) {
            book.polyglot = Some(Polyglot::read(path)?);
            // The format has no names of its own.
            book.names = OpeningNames::shipped().clone();
        } else {
            text::read_lines(text::open(path)?, |_, line| line.map(|line| book.add(&line)))?;
        }
        if book.moves.is_empty() && book.polyglot.as_ref().is_none_or(|binary| binary.entries().is_empty()) {
            note!("warning: {}: the book is empty", path.display());
        }
        Ok(book)
    }

    fn add(&mut self, line: &BookLine) {
        self.names.add(line);
        for (position, step) in line.walk() {
            let known = self.moves.entry(position.key()).or_insert_with(|| Vec::with_capacity(1));
            let weight = line.weight_for(position.side_to_move()).into();
            merge(known, BookMove { mv: step.mv, weight, shunned: step.shunned });
        }
    }

    /// The legal moves that the book knows in a position, heaviest first.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = match &self.polyglot {
            Some(polyglot) => polyglot.moves(position),
            None => self.moves.get(&position.key()).cloned().unwrap_or_default(),
        };
        moves.retain(|known| position.is_legal(known.mv));
        moves.sort_by_key(|known| Reverse(known.weight));
        moves
    }

    /// A move drawn at random by weight, or `None` out of book.
    pub fn choose(&self, position: &Position, random: &mut impl Rng) -> Option<Move> {
        self.moves(position).choose_weighted(random, |known| known.weight).ok().map(|known| known.mv)
    }

    /// The name of the opening that a game has reached.
    pub fn opening(&self, game: &Game) -> Option<&str> {
        self.names.of_game(game.positions())
    }
}

impl FromIterator<BookLine> for Book {
    fn from_iter<Lines: IntoIterator<Item = BookLine>>(lines: Lines) -> Self {
        let mut book = Self::default();
        lines.into_iter().for_each(|line| book.add(&line));
        book
    }
}

/// Adds a move to those of its position; the weights of a shared move add up.
fn merge(moves: &mut Vec<BookMove>, new: BookMove) {
    let index = moves.iter().position(|known| known.mv == new.mv).unwrap_or_else(|| {
        moves.push(BookMove { weight: 0, ..new });
        moves.len() - 1
    });
    let known = &mut moves[index];
    known.shunned |= new.shunned;
    known.weight = if known.shunned { 0 } else { known.weight + new.weight };
}
