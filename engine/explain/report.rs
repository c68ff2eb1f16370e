//! One position's evaluation as a table of terms, as the details of one term, and as JSON.

use lucena::support::{rounded, table};
use lucena::{Color, color_name};
use serde_json::{Value, json};

use super::breakdown::{Breakdown, Row, Subject, WeightedCount};
use super::facts;
use super::layout::*;
use super::overview::Overview;
use super::words::square_names;
use crate::weights::{Stage, Term, Theme};

impl Breakdown {
    /// Every term that scores, theme by theme, or those of one theme.
    pub fn term_table(&self, only: Option<Theme>) -> String {
        let mut themes: Vec<Theme> = only.map_or(Theme::ALL.into(), |theme| vec![theme]);
        themes.sort_by(|&a, &b| self.theme_score(b).abs().total_cmp(&self.theme_score(a).abs()));
        let mut lines = vec![["term", "White", "Black", "weight", "score", "squares"].map(String::from)];
        let mut scores = Vec::new();
        for theme in themes {
            let matters = |row: &&Row| row.subject.theme() == theme && rounded(row.score, 1) != 0.0;
            let rows: Vec<&Row> = self.ranked().into_iter().filter(matters).collect();
            if only.is_none() && !rows.is_empty() {
                lines.push([&format!("[{}]", theme.key()), "", "", "", "", ""].map(String::from));
            }
            lines.extend(
                rows.iter()
                    .map(|row| self.cells(row, if only.is_some() { Detail::Brief } else { Detail::All })),
            );
            scores.extend(rows.iter().map(|row| row.score));
        }
        let total = only.map_or(self.total.into(), |theme| self.theme_score(theme));
        let mut closing = balancing_lines(&scores, &[], total);
        closing.push(("total".to_owned(), signed(total)));
        lines.extend(closing.iter().map(|(title, score)| [title, "", "", "", score, ""].map(String::from)));
        let terms =
            if scores.is_empty() { "No term scores here.\n".to_owned() } else { table(&lines, &[0, 5]) };
        format!("Centipawns from White's side, weighed as {}.\n\n{terms}", self.stages())
    }

    /// A row's title. That of a drawish ending is its cause.
    pub fn title(&self, subject: Subject) -> &'static str {
        let percent = self.row(Subject::Scaling).counts[self.leader as usize];
        match subject {
            Subject::Scaling if percent < 0.0 => "a lead that is easy to win with",
            Subject::Scaling if percent > 0.0 => {
                facts::cause(self).map_or(subject.title(), |(cause, _)| cause)
            }
            _ => subject.title(),
        }
    }

    /// The title, and the key unless that is the same.
    pub fn name(&self, subject: Subject) -> String {
        let (title, key) = (self.title(subject), subject.key());
        if title == key { key.to_owned() } else { format!("{title} ({key})") }
    }

    fn cells(&self, row: &Row, detail: Detail) -> [String; 6] {
        let no_weight = if matches!(row.subject, Subject::Term(_)) { "table" } else { "" };
        let weight = row.weight.map_or(no_weight.to_owned(), number);
        let shows_squares =
            row.subject.shows_squares() && !row.squares.iter().all(|&squares| detail.is_too_many(squares));
        let squares =
            if shows_squares { by_side(|side| detail.squares(row.squares[side])) } else { String::new() };
        [self.name(row.subject), row.count_text(0), row.count_text(1), weight, signed(row.score), squares]
    }

    /// `opening`, or `75% opening and 25% middle game`.
    pub fn stages(&self) -> String {
        let name = |stage| if stage == Stage::Opening { format!("{stage}") } else { format!("{stage} game") };
        let share = |stage: Stage| match self.shares[stage as usize] {
            0.0 => None,
            1.0 => Some(name(stage)),
            share => Some(format!("{:.0}% {}", 100.0 * share, name(stage))),
        };
        Stage::ALL.into_iter().filter_map(share).collect::<Vec<_>>().join(" and ")
    }

    /// Every weight of a file that went into one row.
    pub fn term_details(&self, subject: Subject) -> String {
        let mut lines = vec![["entry", "side", "count", "weight", "product", "squares"].map(String::from)];
        for side in Color::ALL {
            let mut entries: Vec<&WeightedCount> = self
                .entries_of(subject)
                .filter(|entry| entry.count.side == side && entry.weight != 0.0)
                .collect();
            entries.sort_by(|a, b| b.product().abs().total_cmp(&a.product().abs()));
            lines.extend(entries.iter().map(|entry| entry.cells()));
            if entries.len() > 1 {
                let sum = signed(entries.iter().map(|entry| entry.product()).sum());
                lines.push(["sum", color_name(side), "", "", &sum, ""].map(String::from));
            }
        }
        let score = self.row(subject).score;
        let entries =
            if lines.len() > 1 { table(&lines, &[0, 5]) } else { "Nothing scores for it here.\n".to_owned() };
        let (name, help, score, stages) = (self.name(subject), subject.help(), signed(score), self.stages());
        format!("{name}: {help}\n\n{entries}\nIt scores {score} from White's side, weighed as {stages}.\n")
    }

    pub fn json(&self) -> Value {
        let is_table = |row: &Row| row.subject.kind() == "table";
        let is_weighed = |row: &Row| self.entries_of(row.subject).any(|entry| entry.weight != 0.0);
        let rows = self.ranked().into_iter().filter(|row| !is_table(row) || is_weighed(row));
        let stages = Stage::ALL.map(|stage| (stage.name(), json_number(self.shares[stage as usize])));
        let overview = Overview::of(self);
        json!({
            "total": self.total,
            "summary": overview.summary,
            "themes": overview.json(),
            "terms": rows.map(|row| row.json(self.title(row.subject))).collect::<Value>(),
            "stages": stages.into_iter().collect::<Value>(),
        })
    }
}

impl Subject {
    fn kind(self) -> &'static str {
        match self {
            _ if self.is_dial() => "dial",
            Self::Term(_) => "table",
            _ => "step",
        }
    }

    /// Every piece counts as material, so listing their squares would say nothing.
    pub fn shows_squares(self) -> bool {
        self != Self::Term(Term::MaterialBalance)
    }
}

impl WeightedCount {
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

    fn json(&self, title: &str) -> Value {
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
        row["theme"] = self.subject.theme().key().into();
        row["title"] = title.into();
        row["description"] = self.subject.help().into();
        row
    }
}

/// A whole number where it is one.
pub fn json_number(value: f64) -> Value {
    let value = rounded(value, 3);
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}
