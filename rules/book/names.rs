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
    /// Whether that line is the book's own, and not its base's.
    is_own_ending: bool,
    heaviest: usize,
    heaviest_weight: u32,
    /// Whether every line through here has the same name.
    unanimous: bool,
    /// Whether one of the book's own lines is under way here. A trap is not, before its first move marked `?`.
    is_under_way: bool,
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
                .or_insert(PositionNames {
                    ending,
                    is_own_ending: false,
                    heaviest: theirs.heaviest + offset,
                    is_under_way: false,
                    ..*theirs
                });
        }
    }

    pub fn add(&mut self, line: &BookLine) {
        let Some(name) = &line.name else { return };
        let index = self.names.len();
        self.names.push(name.clone());
        let mut position = line.start.clone();
        let first = PositionNames {
            ending: None,
            is_own_ending: false,
            heaviest: index,
            heaviest_weight: line.weight,
            unanimous: true,
            is_under_way: false,
        };
        let first_bad = line.moves.iter().position(|line_move| line_move.marked_bad).unwrap_or(0);
        for (ply, line_move) in line.moves.iter().enumerate() {
            position.play(line_move.mv);
            let here = self.by_position.entry(position.key()).or_insert(first);
            here.unanimous &= self.names[here.heaviest] == *name;
            here.is_under_way |= ply >= first_bad;
            if line.weight > here.heaviest_weight {
                (here.heaviest, here.heaviest_weight) = (index, line.weight);
            }
            if ply + 1 == line.moves.len() {
                here.ending.get_or_insert(index);
                here.is_own_ending = true;
            }
        }
    }

    /// The opening of a game, from its positions: the last line that it played to the end. Until it has finished
    /// one of the book's own, the one line that it is following comes before that, and the one that it followed
    /// for a while after, so that a book of long lines names them too.
    pub fn of_game(&self, positions: &[Position]) -> Option<&str> {
        let names_at = |position: &Position| self.by_position.get(&position.key());
        if positions.iter().filter_map(names_at).any(|here| here.is_own_ending) {
            return self.last_completed(positions);
        }
        let followed = |position| {
            let here = names_at(position).filter(|here| here.unanimous && here.is_under_way)?;
            Some(self.names[here.heaviest].as_str())
        };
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
