//! Checking a book for duplicates and lines that it does not play, and listing the moves that it plays.

use std::collections::{HashMap, HashSet};

use lucena::book::{Book, BookLine, LineMove, TextBook, TypedLines, duplicate_warning};
use lucena::{Move, Position};

/// A line of a text book, with its number in the file.
pub type NumberedLine = (usize, BookLine);

/// What is valid but probably a mistake, by line number.
pub fn warnings(book: &TextBook, lines: &[NumberedLine], typed: &TypedLines) -> Vec<(usize, String)> {
    let mut unplayed: HashMap<_, _> = typed.unplayed(book).collect();
    let (mut warnings, mut first_at) = (Vec::new(), HashMap::new());
    for (number, line) in lines {
        let first = *first_at.entry(line.duplicate_key()).or_insert(*number);
        if first != *number {
            warnings.push((*number, duplicate_warning(first)));
        }
        let cause = unplayed.remove(number).or_else(|| book.conflict(line));
        warnings.extend(cause.map(|cause| (*number, cause)));
    }
    warnings
}

/// A move that the engine may play from the book, and where to find it.
pub struct PlayableMove {
    pub location: String,
    pub position: Position,
    pub mv: Move,
}

/// Each playable move of a text book once, at the first line that has it.
pub fn playable_in_text(book: &TextBook, lines: &[NumberedLine]) -> Vec<PlayableMove> {
    let mut seen = HashSet::new();
    let mut playable = Vec::new();
    for (number, line) in lines {
        for (position, LineMove { mv, .. }) in line.walk() {
            if seen.insert((position.key(), mv))
                && book.playable(&position).iter().any(|entry| entry.mv == mv)
            {
                playable.push(PlayableMove { location: format!("line {number}"), position, mv });
            }
        }
    }
    playable
}

/// Each playable move of a Polyglot book that its own moves reach from the usual start.
pub fn playable_in_polyglot(book: &Book) -> Vec<PlayableMove> {
    let mut seen = HashSet::new();
    let mut playable = Vec::new();
    let mut stack = vec![Position::startpos()];
    while let Some(position) = stack.pop() {
        if !seen.insert(position.key()) {
            continue;
        }
        for entry in book.moves(&position) {
            stack.push(position.after(entry.mv));
            if entry.weight > 0 {
                playable.push(PlayableMove {
                    location: position.epd(),
                    position: position.clone(),
                    mv: entry.mv,
                });
            }
        }
    }
    playable
}
