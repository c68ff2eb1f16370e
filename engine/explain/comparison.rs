//! Two evaluations side by side: before and after a move, under two weights files, or after two lines.

use lucena::support::{rounded, table};
use lucena::{Color, Move, Position};
use serde_json::{Value, json};

use super::breakdown::{Breakdown, Row, Subject, TermEvaluator, sign};
use super::layout::*;
use super::overview::Overview;
use super::report::json_number;
use crate::analysis::position_after;
use crate::weights::Theme;

pub struct Comparison {
    pub labels: [String; 2],
    pub breakdowns: [Breakdown; 2],
    /// The side for which a score above zero is good.
    pub viewer: Color,
}

/// One subject's rows in the two evaluations.
pub struct RowChange<'a> {
    pub subject: Subject,
    old: &'a Row,
    new: &'a Row,
    viewer: Color,
}

impl Comparison {
    /// Before and after some moves, with the same side to move in both, so that the turn makes no difference.
    pub fn of_moves(start: &Position, moves: &[Move], evaluator: &TermEvaluator) -> Self {
        let end = position_after(start, moves);
        let breakdowns = match (
            start.side_to_move() == end.side_to_move(),
            start.after_null_move(),
            end.after_null_move(),
        ) {
            (true, ..) => [evaluator.evaluate(start), evaluator.evaluate(&end)],
            (_, Some(start), _) => [evaluator.evaluate(&start), evaluator.evaluate(&end)],
            (_, _, Some(end)) => [evaluator.evaluate(start), evaluator.evaluate(&end)],
            // With a check on both boards, neither side can pass.
            _ => [start, &end].map(|position| evaluator.evaluate_without_tempo(position)),
        };
        Self { labels: ["before", "after"].map(String::from), breakdowns, viewer: Color::White }
    }

    /// The subjects that score differently, biggest difference first.
    pub fn changes(&self) -> Vec<RowChange<'_>> {
        let [first, second] = &self.breakdowns;
        // Two files need not define the same terms.
        let only_second = second.rows.iter().filter(|new| first.find_row(new.subject).is_none());
        let subjects = first.rows.iter().chain(only_second).map(|row| row.subject);
        let mut changes: Vec<RowChange> = subjects
            .map(|subject| RowChange {
                subject,
                old: first.row(subject),
                new: second.row(subject),
                viewer: self.viewer,
            })
            .collect();
        changes.retain(|change| rounded(change.score(), 3) != 0.0);
        changes.sort_by(|a, b| b.score().abs().total_cmp(&a.score().abs()));
        changes
    }

    pub fn totals(&self) -> [f64; 2] {
        self.breakdowns.each_ref().map(|breakdown| sign(self.viewer) * f64::from(breakdown.total))
    }

    /// The terms that differ: all, or those of one theme.
    pub fn table(&self, only: Option<Theme>, detail: Detail) -> String {
        table(&self.rows(only, detail), &[0, 4])
    }

    /// The table's cells, down to its total.
    pub fn rows(&self, only: Option<Theme>, detail: Detail) -> Vec<[String; 5]> {
        let mut changes = self.changes();
        changes.retain(|change| only.is_none_or(|theme| change.subject.theme() == theme));
        changes.retain(|change| rounded(change.score(), 1) != 0.0);
        let (shown, hidden) = detail.abridge(changes, |change| change.subject.is_dial());
        let scores = |changes: &[RowChange]| changes.iter().map(RowChange::score).collect::<Vec<_>>();
        let of_theme = |theme| self.breakdowns.each_ref().map(|it| sign(self.viewer) * it.theme_score(theme));
        let ([first, second], [old, new]) = (&self.labels, only.map_or(self.totals(), of_theme));
        let mut lines = vec![["term", first, second, "change", "what differs"].map(String::from)];
        lines.extend(shown.iter().map(|change| change.cells(self.name(change, detail), detail)));
        for (title, score) in balancing_lines(&scores(&shown), &scores(&hidden), new - old) {
            lines.push([&title, "", "", &score, ""].map(String::from));
        }
        lines.push(score_line("total", [old, new]));
        lines
    }

    /// The row's name in the evaluation where it scores more.
    fn name(&self, change: &RowChange, detail: Detail) -> String {
        let breakdown = &self.breakdowns[usize::from(change.new.score.abs() >= change.old.score.abs())];
        match detail {
            Detail::All => breakdown.name(change.subject),
            Detail::Brief => breakdown.title(change.subject).to_owned(),
        }
    }

    /// From White's side, `total` and each `score` are the second evaluation less the first. `compared`
    /// holds both whole.
    pub fn json(&self) -> Value {
        let row = |RowChange { subject, old, new, .. }: &RowChange| {
            json!({
                "name": subject.key(),
                "theme": subject.theme().key(),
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
            "themes": Overview::of_change(self).json(),
            "terms": self.changes().iter().map(row).collect::<Value>(),
            "compared": self.labels.iter().zip(&self.breakdowns).map(whole).collect::<Value>(),
        })
    }
}

pub fn score_line(title: &str, [old, new]: [f64; 2]) -> [String; 5] {
    [title.to_owned(), signed(old), signed(new), signed(new - old), String::new()]
}

impl RowChange<'_> {
    pub fn score(&self) -> f64 {
        sign(self.viewer) * (self.new.score - self.old.score)
    }

    fn cells(&self, name: String, detail: Detail) -> [String; 5] {
        let [old, new] = [self.old, self.new].map(|row| signed(sign(self.viewer) * row.score));
        [name, old, new, signed(self.score()), self.cause(detail)]
    }

    /// The counts and squares that changed or, where none did, the weight.
    fn cause(&self, detail: Detail) -> String {
        let counts = by_side(|side| self.cause_for(side, detail));
        match (self.old.weight, self.new.weight) {
            (Some(old), Some(new)) if counts.is_empty() && old != new => {
                format!("weight {} -> {}", number(old), number(new))
            }
            _ => counts,
        }
    }

    fn cause_for(&self, side: usize, detail: Detail) -> String {
        let (old, new) = (self.old.squares[side], self.new.squares[side]);
        let shows_squares = self.subject.shows_squares() && !detail.is_too_many(old ^ new);
        let squares = match (detail.squares(old - new), detail.squares(new - old)) {
            _ if !shows_squares => String::new(),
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
