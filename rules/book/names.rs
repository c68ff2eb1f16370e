//! Naming openings by the named lines of a book.

use std::collections::HashMap;

use super::{BookLine, TextBook};
use crate::Position;

#[derive(Clone, Debug, Default)]
pub struct OpeningNames {
    names: Vec<String>,
    by_position: HashMap<u64, PositionNames>,
}

/// What the named lines through a position call it, as indices into `names`.
#[derive(Clone, Copy, Debug)]
struct PositionNames {
    /// The first line that ends here.
    ending: Option<usize>,
    heaviest: usize,
    heaviest_weight: u32,
    /// Whether every line through here has the same name.
    unanimous: bool,
}

impl OpeningNames {
    /// The names of the compiled-in book.
    pub fn shipped() -> &'static Self {
        TextBook::shipped().names()
    }

    /// Adds the names of a book's base, which apply where the book's own lines give none.
    pub(super) fn add_base(&mut self, base: &Self) {
        let offset = self.names.len();
        self.names.extend_from_slice(&base.names);
        for (&key, theirs) in &base.by_position {
            let ending = theirs.ending.map(|index| index + offset);
            (self.by_position.entry(key))
                .and_modify(|ours| (ours.ending, ours.unanimous) = (ours.ending.or(ending), false))
                .or_insert(PositionNames { ending, heaviest: theirs.heaviest + offset, ..*theirs });
        }
    }

    pub fn add(&mut self, line: &BookLine) {
        let Some(name) = &line.name else { return };
        let index = self.names.len();
        self.names.push(name.clone());
        let mut position = line.start.clone();
        let first =
            PositionNames { ending: None, heaviest: index, heaviest_weight: line.weight, unanimous: true };
        for (ply, line_move) in line.moves.iter().enumerate() {
            position.play(line_move.mv);
            let here = self.by_position.entry(position.key()).or_insert(first);
            here.unanimous &= self.names[here.heaviest] == *name;
            if line.weight > here.heaviest_weight {
                (here.heaviest, here.heaviest_weight) = (index, line.weight);
            }
            if ply + 1 == line.moves.len() {
                here.ending.get_or_insert(index);
            }
        }
    }

    /// The opening of a game, from its positions: the one line that it is now following, or else the
    /// last line that it played to the end, or else the one line that it followed for a while.
    pub fn of_game(&self, positions: &[Position]) -> Option<&str> {
        let names_at = |position: &Position| self.by_position.get(&position.key());
        let unique = |here: &PositionNames| here.ending.or(here.unanimous.then_some(here.heaviest));
        let followed = |position| Some(self.names[unique(names_at(position)?)?].as_str());
        (positions.last().and_then(followed))
            .or_else(|| self.last_completed(positions))
            .or_else(|| positions.iter().rev().find_map(followed))
    }

    /// The name of the last line that a game played to its end.
    pub fn last_completed(&self, positions: &[Position]) -> Option<&str> {
        let ending = |position: &Position| self.by_position.get(&position.key())?.ending;
        Some(&self.names[positions.iter().rev().find_map(ending)?])
    }

    /// Where a position leads: the name of the line that ends in it, or else of the heaviest through it.
    pub fn of_position(&self, position: &Position) -> Option<&str> {
        let here = self.by_position.get(&position.key())?;
        Some(&self.names[here.ending.unwrap_or(here.heaviest)])
    }
}
