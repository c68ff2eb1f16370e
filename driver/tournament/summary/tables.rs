//! The tables and lines that the text and the page both show.

use std::fmt::{self, Display};

use super::{Figure, Summary, elo_text, figures, list, rounded};
use crate::tournament::results::{Style, Wdl};
use crate::tournament::stats::{Anchor, Decision, Sprt};

/// A crosstable has the best of the players, so many at most.
const MOST_CROSSED: usize = 24;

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
        f.write_str(&lucena::support::table(&self.0, &[0]))
    }
}

impl Summary<'_> {
    /// Two players have one normalised Elo between them, which is among the details.
    pub(super) fn standings(&self) -> Table {
        let is_field = self.ratings.len() > 2;
        let row = |index: usize| {
            let player = &self.tally.players[index];
            let wdl = player.wdl();
            let mut row = vec![player.name.clone()];
            row.extend([wdl.games(), wdl.wins, wdl.draws, wdl.losses].map(|count| count.to_string()));
            row.push(format!("{:.1}", wdl.points()));
            row.push(wdl.score().map_or("-".into(), |score| format!("{:.1}%", 100.0 * score)));
            row.push(elo_text(self.listed_ratings[index]));
            row.extend(is_field.then(|| elo_text(self.normalized[index])));
            row
        };
        let headings = ["Player", "Games", "Wins", "Draws", "Losses", "Points", "Score", "Elo (95%)"];
        let headings = headings.into_iter().chain(is_field.then_some("nElo (95%)"));
        Table::new(headings, self.ranking().into_iter().map(row))
    }

    /// Each row's wins, draws and losses against each column.
    pub(super) fn crosstable(&self) -> Table {
        let mut order = self.ranking();
        order.truncate(MOST_CROSSED);
        let row = |(rank, &player): (usize, &usize)| {
            let cell = |&other: &usize| match self.tally.between(player, other) {
                Some(Wdl { wins, draws, losses }) => format!("{wins}-{draws}-{losses}"),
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
        let mut lines = vec![("Games".into(), self.tally.games.to_string())];
        if self.tally.games > 0 {
            let Wdl { wins, losses, .. } = self.tally.of_white();
            lines.push(("Endings".into(), list(&self.tally.endings)));
            lines.push(("Wins by colour".into(), format!("White {wins}, Black {losses}")));
        }
        for player in self.tally.players.iter().filter(|_| self.tally.players.len() <= MOST_CROSSED) {
            let warnings: Vec<_> = player.warnings.iter().collect();
            let faults = [("Forfeits by", list(&player.forfeits)), ("Warnings for", list(&warnings))];
            let faults = faults.into_iter().filter(|(_, counts)| !counts.is_empty());
            lines.extend(faults.map(|(label, counts)| (format!("{label} {}", player.name), counts)));
        }
        if let Some(Anchor { player, elo }) = self.anchor {
            lines.push((
                format!("Ratings are anchored on {}", self.tally.players[player].name),
                elo.to_string(),
            ));
        }
        if let Some(sample) = self.tally.duel() {
            let first = &self.tally.players[0].name;
            let pairs = sample.pairs.map(|count| count.to_string()).join(", ");
            lines.push((format!("Pairs in which {first} scored 0, 0.5, 1, 1.5, 2"), pairs));
            lines.push(("Normalised Elo (nElo)".into(), elo_text(self.normalized[0])));
            lines.push(("Likelihood of superiority".into(), format!("{:.1}%", 100.0 * sample.superiority())));
        }
        if let Some((sprt @ Sprt { elo0, elo1, model, .. }, llr)) = self.sprt {
            let state = match sprt.decide(llr) {
                Decision::Continue => "continue",
                Decision::H0 => "H0 accepted",
                Decision::H1 => "H1 accepted",
            };
            let [lower, upper] = sprt.bounds();
            let figures = format!("LLR {:.2} ({lower:.2}, {upper:.2}), {state}", rounded(llr, 2));
            lines.push((format!("SPRT of {elo0} against {elo1} {model}"), figures));
        }
        lines
    }
}
