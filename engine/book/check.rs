//! Looking a book over for lines that repeat or contradict one another.

use std::collections::{HashMap, HashSet};

use lucena::book::{BookLine, TextBook};
use lucena::{Move, Position};

use super::Book;

/// A line of a text book, with its number in the file.
pub type Numbered = (usize, BookLine);

/// What is legal but seldom meant, by line number.
pub fn doubts(book: &TextBook, lines: &[Numbered]) -> Vec<(usize, String)> {
    let (mut doubts, mut first_at) = (Vec::new(), HashMap::new());
    for (number, line) in lines {
        let first = *first_at.entry(line.identity()).or_insert(*number);
        if first != *number {
            doubts.push((*number, format!("duplicate of line {first}; their weights add up")));
        }
        doubts.extend(book.overruled(line).map(|doubt| (*number, doubt)));
    }
    doubts
}

/// A move that the engine may play from the book, and where to find it.
pub struct Playable {
    pub place: String,
    pub position: Position,
    pub mv: Move,
}

/// Each playable move of a text book once, at the first line that has it.
pub fn playable_in_text(book: &TextBook, lines: &[Numbered]) -> Vec<Playable> {
    let mut seen = HashSet::new();
    let mut playable = Vec::new();
    for (number, line) in lines {
        for (position, step) in line.walk() {
            let is_played =
                || book.moves(&position).iter().any(|known| known.mv == step.mv && known.weight > 0);
            if seen.insert((position.key(), step.mv)) && is_played() {
                playable.push(Playable { place: format!("line {number}"), position, mv: step.mv });
            }
        }
    }
    playable
}

/// Each playable move of a Polyglot book that its own moves reach from the usual start.
pub fn playable_in_polyglot(book: &Book) -> Vec<Playable> {
    let mut seen = HashSet::new();
    let mut playable = Vec::new();
    let mut waiting = vec![Position::startpos()];
    while let Some(position) = waiting.pop() {
        if !seen.insert(position.key()) {
            continue;
        }
        for known in book.moves(&position) {
            waiting.push(position.after(known.mv));
            if known.weight > 0 {
                playable.push(Playable { place: position.epd(), position: position.clone(), mv: known.mv });
            }
        }
    }
    playable
}
