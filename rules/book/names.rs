//! Naming openings by the named lines of a book.

use std::collections::HashMap;

use super::{BookLine, TextBook};
use crate::Position;

#[derive(Clone, Debug, Default)]
pub struct OpeningNames {
    names: Vec<String>,
    by_position: HashMap<u64, Naming>,
}

/// What the named lines through a position call it, as indices into `names`.
#[derive(Clone, Copy, Debug)]
struct Naming {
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

    /// Takes in the names of another book, which count where these give none.
    pub(super) fn put_before(&mut self, base: &Self) {
        let shift = self.names.len();
        self.names.extend_from_slice(&base.names);
        for (&key, theirs) in &base.by_position {
            let ending = theirs.ending.map(|index| index + shift);
            (self.by_position.entry(key))
                .and_modify(|ours| (ours.ending, ours.unanimous) = (ours.ending.or(ending), false))
                .or_insert(Naming { ending, heaviest: theirs.heaviest + shift, ..*theirs });
        }
    }

    pub fn add(&mut self, line: &BookLine) {
        let Some(name) = &line.name else { return };
        let index = self.names.len();
        self.names.push(name.clone());
        let mut position = line.start.clone();
        for (ply, step) in line.steps.iter().enumerate() {
            position.play(step.mv);
            let first =
                Naming { ending: None, heaviest: index, heaviest_weight: line.weight, unanimous: true };
            let naming = self.by_position.entry(position.key()).or_insert(first);
            naming.unanimous &= self.names[naming.heaviest] == *name;
            if line.weight > naming.heaviest_weight {
                (naming.heaviest, naming.heaviest_weight) = (index, line.weight);
            }
            if ply + 1 == line.steps.len() {
                naming.ending.get_or_insert(index);
            }
        }
    }

    /// The opening of a game, from its positions: the one line that it is now following, or else the
    /// last line that it played to the end, or else the one line that it followed for a while.
    pub fn of_game(&self, positions: &[Position]) -> Option<&str> {
        let naming = |position: &Position| self.by_position.get(&position.key());
        let sole = |naming: &Naming| naming.ending.or(naming.unanimous.then_some(naming.heaviest));
        let followed = |position| Some(self.names[sole(naming(position)?)?].as_str());
        (positions.last().and_then(followed))
            .or_else(|| self.reached(positions))
            .or_else(|| positions.iter().rev().find_map(followed))
    }

    /// The name of the last line that a game played to its end.
    pub fn reached(&self, positions: &[Position]) -> Option<&str> {
        let ending = |position: &Position| self.by_position.get(&position.key())?.ending;
        Some(&self.names[positions.iter().rev().find_map(ending)?])
    }

    /// Where a position leads: the name of the line that ends in it, or else of the heaviest through it.
    pub fn ahead_of(&self, position: &Position) -> Option<&str> {
        let naming = self.by_position.get(&position.key())?;
        Some(&self.names[naming.ending.unwrap_or(naming.heaviest)])
    }
}
