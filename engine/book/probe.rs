//! A position's book moves, for people and as JSON.

use lucena::Position;
use lucena::book::BookMove;
use serde_json::{Value, json};

use super::Book;

impl Book {
    /// A line for each move, with its share, its weight and the opening that it leads to.
    pub fn probe_text(&self, position: &Position) -> String {
        let moves = self.moves(position);
        let total: u64 = moves.iter().map(|entry| entry.weight).sum();
        let row = |entry: &BookMove| {
            let san = position.san(entry.mv) + if entry.marked_bad { "?" } else { "" };
            let share = match entry.weight {
                0 => "never".to_owned(),
                weight => format!("{:.1}%", 100.0 * weight as f64 / total as f64),
            };
            let name = self.name_after(position, entry).unwrap_or_default();
            format!("{san:<8}{share:>6}{:>8}  {name}", entry.weight).trim_end().to_owned() + "\n"
        };
        if moves.is_empty() {
            return "The book has no move here.\n".to_owned();
        }
        "move     share  weight  opening\n".to_owned() + &moves.iter().map(row).collect::<String>()
    }

    /// The moves that the engine may play: `[{"move":"e2e4","weight":3,"name":"…","san":"e4","share":0.6}]`.
    pub fn probe_json(&self, position: &Position) -> Value {
        let moves = self.moves(position);
        let total: u64 = moves.iter().map(|entry| entry.weight).sum();
        let row = |entry: &BookMove| {
            json!({
                "move": position.uci(entry.mv),
                "weight": entry.weight,
                "name": self.name_after(position, entry),
                "san": position.san(entry.mv),
                "share": entry.weight as f64 / total as f64,
            })
        };
        moves.iter().filter(|entry| entry.weight > 0).map(row).collect()
    }

    fn name_after(&self, position: &Position, entry: &BookMove) -> Option<&str> {
        self.text.names().of_position(&position.after(entry.mv))
    }
}
