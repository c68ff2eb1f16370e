//! A position's book moves, for people and as JSON.

use lucena::Position;
use lucena::book::{Book, BookMove};
use serde_json::{Value, json};

/// A line for each move, with its share, its weight and the opening that it leads to.
pub fn text(book: &Book, position: &Position) -> String {
    let moves = book.moves(position);
    let total: u64 = moves.iter().map(|entry| entry.weight).sum();
    let row = |entry: &BookMove| {
        let san = position.san(entry.mv) + if entry.marked_bad { "?" } else { "" };
        let share = match entry.weight {
            0 => "never".to_owned(),
            weight => format!("{:.1}%", 100.0 * weight as f64 / total as f64),
        };
        let name = name_after(book, position, entry).unwrap_or_default();
        format!("{san:<8}{share:>6}{:>8}  {name}", entry.weight).trim_end().to_owned() + "\n"
    };
    if moves.is_empty() {
        return "The book has no move here.\n".to_owned();
    }
    "move     share  weight  opening\n".to_owned() + &moves.iter().map(row).collect::<String>()
}

/// The moves that the engine may play: `[{"move":"e2e4","weight":3,"name":"…","san":"e4","share":0.6}]`.
pub fn json(book: &Book, position: &Position) -> Value {
    let moves = book.moves(position);
    let total: u64 = moves.iter().map(|entry| entry.weight).sum();
    let row = |entry: &BookMove| {
        json!({
            "move": position.uci(entry.mv),
            "weight": entry.weight,
            "name": name_after(book, position, entry),
            "san": position.san(entry.mv),
            "share": entry.weight as f64 / total as f64,
        })
    };
    moves.iter().filter(|entry| entry.weight > 0).map(row).collect()
}

fn name_after<'a>(book: &'a Book, position: &Position, entry: &BookMove) -> Option<&'a str> {
    book.names().of_position(&position.after(entry.mv))
}
