//! Two evaluations side by side: before and after a move, under two weights files, or after two lines.

use lucena::{Color, Move, Position};
use serde_json::{Value, json};

use super::breakdown::{Breakdown, Row, Subject, sign};
use super::layout::*;
use super::report::json_number;
use crate::analysis::end_of;
use crate::eval::Stage;
use crate::weights::Weights;

pub struct Comparison {
    pub labels: [String; 2],
    pub breakdowns: [Breakdown; 2],
    /// The side for which a score above zero is good.
    pub viewer: Color,
}

/// One subject's rows in the two evaluations.
pub struct Change<'a> {
    old: &'a Row,
    new: &'a Row,
    viewer: Color,
}

impl Comparison {
    pub fn of_moves(start: &Position, moves: &[Move], weights: &Weights, earliest: Stage) -> Self {
        Self {
            labels: ["before", "after"].map(String::from),
            breakdowns: [start, &end_of(start, moves)]
                .map(|position| Breakdown::of(position, weights, earliest)),
            viewer: Color::White,
        }
    }

    /// The subjects that score differently, biggest difference first.
    pub fn changes(&self) -> Vec<Change<'_>> {
        let [first, second] = &self.breakdowns;
        let pairs = first.rows.iter().zip(&second.rows);
        let mut changes: Vec<Change> =
            pairs.map(|(old, new)| Change { old, new, viewer: self.viewer }).collect();
        changes.retain(|change| rounded(change.score(), 3) != 0.0);
        changes.sort_by(|a, b| b.score().abs().total_cmp(&a.score().abs()));
        changes
    }

    pub fn totals(&self) -> [f64; 2] {
        self.breakdowns.each_ref().map(|breakdown| sign(self.viewer) * f64::from(breakdown.total))
    }

    pub fn table(&self, detail: Detail) -> String {
        columns(&self.lines(detail))
    }

    /// The table's cells, down to its total.
    pub fn lines(&self, detail: Detail) -> Vec<[String; 5]> {
        let (shown, hidden) = detail.abridge(self.changes(), |change| change.subject().is_dial());
        let scores = |changes: &[Change]| changes.iter().map(Change::score).collect::<Vec<_>>();
        let ([first, second], [old, new]) = (&self.labels, self.totals());
        let mut lines = vec![["term", first, second, "change", "what differs"].map(String::from)];
        lines.extend(shown.iter().map(|change| change.cells(detail)));
        for (title, score) in balancing_lines(&scores(&shown), &scores(&hidden), new - old) {
            lines.push([&title, "", "", &score, ""].map(String::from));
        }
        lines.push(score_line("total", [old, new]));
        lines
    }

    /// From White's side, `total` and each `score` are the second evaluation less the first. `compared`
    /// holds both whole.
    pub fn json(&self) -> Value {
        let row = |Change { old, new, .. }: &Change| {
            json!({
                "name": old.subject.key(),
                "white": json_number(new.counts[0] - old.counts[0]),
                "black": json_number(new.counts[1] - old.counts[1]),
                "score": json_number(new.score - old.score),
            })
        };
        let whole = |(label, breakdown): (&String, &Breakdown)| {
            let mut whole = breakdown.json();
            whole["label"] = label.as_str().into();
            whole
        };
        json!({
            "total": self.breakdowns[1].total - self.breakdowns[0].total,
            "terms": self.changes().iter().map(row).collect::<Value>(),
            "compared": self.labels.iter().zip(&self.breakdowns).map(whole).collect::<Value>(),
        })
    }
}

pub fn score_line(title: &str, [old, new]: [f64; 2]) -> [String; 5] {
    [title.to_owned(), signed(old), signed(new), signed(new - old), String::new()]
}

impl Change<'_> {
    pub fn subject(&self) -> Subject {
        self.old.subject
    }

    pub fn score(&self) -> f64 {
        sign(self.viewer) * (self.new.score - self.old.score)
    }

    fn cells(&self, detail: Detail) -> [String; 5] {
        let [old, new] = [self.old, self.new].map(|row| signed(sign(self.viewer) * row.score));
        [self.subject().name(detail), old, new, signed(self.score()), self.cause(detail)]
    }

    /// The counts and squares that changed or, where none did, the weight.
    fn cause(&self, detail: Detail) -> String {
        let men = by_side(|side| self.cause_for(side, detail));
        match (self.old.weight, self.new.weight) {
            (Some(old), Some(new)) if men.is_empty() && old != new => {
                format!("weight {} -> {}", number(old), number(new))
            }
            _ => men,
        }
    }

    fn cause_for(&self, side: usize, detail: Detail) -> String {
        let (old, new) = (self.old.squares[side], self.new.squares[side]);
        let telling = self.subject().has_telling_squares() && !detail.is_crowd(old ^ new);
        let squares = match (detail.squares(old - new), detail.squares(new - old)) {
            _ if !telling => String::new(),
            (lost, gained) if lost.is_empty() => gained,
            (lost, gained) if gained.is_empty() => format!("no longer {lost}"),
            (lost, gained) => format!("{lost} -> {gained}"),
        };
        let (before, after) = (self.old.count_text(side), self.new.count_text(side));
        match (before == after, squares.is_empty()) {
            (true, _) => squares,
            (false, true) => format!("{before} -> {after}"),
            (false, false) => format!("{before} -> {after} ({squares})"),
        }
    }
}
