//! The tables and lines that the text and the page both show.

use std::fmt::{self, Display};

use super::{Figure, Summary, by_frequency, elo_text, figures, points, rounded, score};
use crate::expect::printable;
use crate::tournament::results::Style;
use crate::tournament::stats::{Decision, Sprt};

/// A crosstable has the best of the players, so many at most.
const MOST_CROSSED: usize = 24;
/// A longer cell does not widen its column.
const WIDEST_COLUMN: usize = 60;

/// Rows of cells under a row of headings. The first column is text, the others are figures.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn new(
        headings: impl IntoIterator<Item: ToString>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let headings = headings.into_iter().map(|heading| heading.to_string()).collect();
        Self([headings].into_iter().chain(rows).collect())
    }

    /// The columns before this one, and the rest. Both have the first column.
    pub fn split_at(self, column: usize) -> [Self; 2] {
        let (left, right) = self
            .0
            .into_iter()
            .map(|row| (row[..column].to_vec(), [&row[..1], &row[column..]].concat()))
            .unzip();
        [Self(left), Self(right)]
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.0[0].len()).map(|column| width(column).min(WIDEST_COLUMN)).collect();
        for row in &self.0 {
            write!(f, "{:1$}", printable(&row[0]), widths[0])?;
            row.iter().zip(&widths).skip(1).try_for_each(|(cell, &width)| write!(f, "  {cell:>width$}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

impl Summary<'_> {
    pub(super) fn standings(&self) -> Table {
        let row = |index: usize| {
            let player = &self.tally.players[index];
            let [losses, draws, wins] = player.record;
            let mut row = vec![player.name.clone()];
            row.extend([wins + draws + losses, wins, draws, losses].map(|count| count.to_string()));
            row.push(format!("{:.1}", points(player.record)));
            row.push(score(player.record).map_or("-".into(), |score| format!("{:.1}%", 100.0 * score)));
            row.push(elo_text(self.ratings[index]));
            row
        };
        let headings = ["Player", "Games", "Wins", "Draws", "Losses", "Points", "Score", "Elo (95%)"];
        Table::new(headings, self.ranking().into_iter().map(row))
    }

    /// Each row's wins, draws and losses against each column.
    pub(super) fn crosstable(&self) -> Table {
        let mut order = self.ranking();
        order.truncate(MOST_CROSSED);
        let row = |(rank, &player): (usize, &usize)| {
            let cell = |&other: &usize| match self.tally.record(player, other) {
                Some([losses, draws, wins]) => format!("{wins}-{draws}-{losses}"),
                None => ".".into(),
            };
            let name = format!("{} {}", rank + 1, self.tally.players[player].name);
            [name].into_iter().chain(order.iter().map(cell)).collect()
        };
        let ranks = (1..=order.len()).map(|rank| rank.to_string());
        let whom = if order.len() < self.ratings.len() { " of the best" } else { "" };
        let headings = [format!("Wins-draws-losses{whom}")].into_iter().chain(ranks);
        Table::new(headings, order.iter().enumerate().map(row))
    }

    pub(super) fn style(&self) -> Table {
        let cell = |Figure { places, mean, .. }| match (mean.value(), mean.error()) {
            (Some(value), Some(error)) => format!("{value:.places$} +/- {error:.places$}"),
            (Some(value), None) => format!("{value:.places$}"),
            (None, _) => "-".into(),
        };
        let row = |index: usize| {
            let player = &self.tally.players[index];
            [player.name.clone()].into_iter().chain(figures(&player.style).map(cell)).collect()
        };
        let headings = ["Style"].into_iter().chain(figures(&Style::default()).map(|figure| figure.heading));
        Table::new(headings, self.ranking().into_iter().map(row))
    }

    /// The remaining figures, each under its label.
    pub(super) fn details(&self) -> Vec<(String, String)> {
        let list = |counts| {
            by_frequency(counts)
                .iter()
                .map(|(name, count)| format!("{name} {count}"))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let mut lines = vec![("Games".into(), self.tally.games.to_string())];
        lines.extend((self.tally.games > 0).then(|| ("Endings".into(), list(&self.tally.endings))));
        let at_fault = self.tally.players.iter().filter(|player| !player.forfeits.is_empty());
        let forfeits =
            at_fault.map(|player| (format!("Forfeits by {}", player.name), list(&player.forfeits)));
        lines.extend(forfeits.filter(|_| self.tally.players.len() <= MOST_CROSSED));
        if let Some(sample) = self.tally.duel() {
            let first = &self.tally.players[0].name;
            let pairs = sample.pairs.map(|count| count.to_string()).join(", ");
            lines.push((format!("Pairs in which {first} scored 0, 0.5, 1, 1.5, 2"), pairs));
            lines.push(("Likelihood of superiority".into(), format!("{:.1}%", 100.0 * sample.superiority())));
        }
        if let Some((Sprt { elo0, elo1 }, llr)) = self.sprt {
            let state = match Decision::of(llr) {
                Decision::Continue => "continue",
                Decision::H0 => "H0 accepted",
                Decision::H1 => "H1 accepted",
            };
            let figures = format!("LLR {:.2} (-{1:.2}, {1:.2}), {state}", rounded(llr, 2), Sprt::bound());
            lines.push((format!("SPRT of {elo0} against {elo1} logistic Elo"), figures));
        }
        lines
    }
}
