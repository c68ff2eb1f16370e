//! One position's evaluation as a table, as the small print of one term, and as JSON.

use lucena::{Color, color_name};
use serde_json::{Value, json};

use super::breakdown::{Breakdown, Entry, Row, Subject};
use super::layout::*;
use crate::eval::Stage;
use crate::weights::Term;

impl Breakdown {
    pub fn table(&self, detail: Detail) -> String {
        let matters = |row: &&Row| {
            let in_play = row.subject.is_dial() && row.weight != Some(0.0) && row.counts != [0.0; 2];
            in_play || rounded(row.score, 1) != 0.0
        };
        let rows = self.ranked().into_iter().filter(matters).collect();
        let (shown, hidden) = detail.abridge(rows, |row| row.subject.is_dial());
        let scores = |rows: &[&Row]| rows.iter().map(|row| row.score).collect::<Vec<_>>();

        let mut lines = vec![["term", "White", "Black", "weight", "score", "squares"].map(String::from)];
        lines.extend(shown.iter().map(|row| row.cells(detail)));
        let mut closing = balancing_lines(&scores(&shown), &scores(&hidden), self.total.into());
        closing.push(("total".to_owned(), signed(self.total.into())));
        lines.extend(closing.iter().map(|(title, score)| [title, "", "", "", score, ""].map(String::from)));
        format!("Centipawns from White's side, weighed as {}.\n\n{}", self.stages(), columns(&lines))
    }

    /// `opening`, or `75% opening and 25% middle game`.
    fn stages(&self) -> String {
        let name = |stage| if stage == Stage::Opening { format!("{stage}") } else { format!("{stage} game") };
        let share = |stage: Stage| match self.shares[stage as usize] {
            0.0 => None,
            1.0 => Some(name(stage)),
            share => Some(format!("{:.0}% {}", 100.0 * share, name(stage))),
        };
        Stage::ALL.into_iter().filter_map(share).collect::<Vec<_>>().join(" and ")
    }

    /// Every weight of a file that went into one row.
    pub fn small_print(&self, subject: Subject) -> String {
        let mut lines = vec![["entry", "side", "count", "weight", "product", "squares"].map(String::from)];
        for side in Color::ALL {
            let mut entries: Vec<&Entry> =
                self.entries_of(subject).filter(|entry| entry.count.side == side).collect();
            entries.sort_by(|a, b| b.product().abs().total_cmp(&a.product().abs()));
            lines.extend(entries.iter().map(|entry| entry.cells()));
            if entries.len() > 1 {
                let sum = signed(entries.iter().map(|entry| entry.product()).sum());
                lines.push(["sum", color_name(side), "", "", &sum, ""].map(String::from));
            }
        }
        let score = self.rows.iter().find(|row| row.subject == subject).map_or(0.0, |row| row.score);
        let entries = if lines.len() > 1 { columns(&lines) } else { "Neither side has any.\n".to_owned() };
        let (name, help, score, stages) =
            (subject.name(Detail::All), subject.help(), signed(score), self.stages());
        format!("{name}: {help}\n\n{entries}\nIt scores {score} from White's side, weighed as {stages}.\n")
    }

    pub fn json(&self) -> Value {
        let is_table = |row: &Row| row.subject.kind() == "table";
        let is_weighed = |row: &Row| self.entries_of(row.subject).any(|entry| entry.weight != 0.0);
        let rows = self.ranked().into_iter().filter(|row| !is_table(row) || is_weighed(row));
        let stages = Stage::ALL.map(|stage| (stage.name(), json_number(self.shares[stage as usize])));
        json!({
            "total": self.total,
            "terms": rows.map(Row::json).collect::<Value>(),
            "stages": stages.into_iter().collect::<Value>(),
        })
    }
}

impl Subject {
    pub fn name(self, detail: Detail) -> String {
        match detail {
            Detail::All if self.title() != self.key() => format!("{} ({})", self.title(), self.key()),
            _ => self.title().to_owned(),
        }
    }

    fn kind(self) -> &'static str {
        match self {
            _ if self.is_dial() => "dial",
            Self::Term(_) => "table",
            _ => "step",
        }
    }

    /// Every man counts as material, so naming their squares would say nothing.
    pub fn has_telling_squares(self) -> bool {
        self != Self::Term(Term::MaterialBalance)
    }
}

impl Entry {
    fn cells(&self) -> [String; 6] {
        [
            self.count.slot.to_string(),
            color_name(self.count.side).to_owned(),
            self.count.count.to_string(),
            number(self.weight),
            signed(self.product()),
            Detail::All.squares(self.count.squares),
        ]
    }
}

impl Row {
    pub fn count_text(&self, side: usize) -> String {
        number(self.counts[side]) + if self.subject == Subject::Scaling { "%" } else { "" }
    }

    fn cells(&self, detail: Detail) -> [String; 6] {
        let no_weight = if matches!(self.subject, Subject::Term(_)) { "table" } else { "" };
        let weight = self.weight.map_or(no_weight.to_owned(), number);
        let telling =
            self.subject.has_telling_squares() && !self.squares.iter().all(|&men| detail.is_crowd(men));
        let squares =
            if telling { by_side(|side| detail.squares(self.squares[side])) } else { String::new() };
        [
            self.subject.name(detail),
            self.count_text(0),
            self.count_text(1),
            weight,
            signed(self.score),
            squares,
        ]
    }

    fn json(&self) -> Value {
        let mut row = json!({
            "name": self.subject.key(),
            "white": json_number(self.counts[0]),
            "black": json_number(self.counts[1]),
            "score": json_number(self.score),
        });
        if let Some(weight) = self.weight {
            row["weight"] = json_number(weight);
        }
        let [white, black] = self.squares;
        row["squares"] = square_names(white | black).into();
        row["white_squares"] = square_names(white).into();
        row["black_squares"] = square_names(black).into();
        row["kind"] = self.subject.kind().into();
        row["title"] = self.subject.title().into();
        row["description"] = self.subject.help().into();
        row
    }
}

/// A whole number where it is one.
pub fn json_number(value: f64) -> Value {
    let value = rounded(value, 3);
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}
