//! The tables and lines that the text and HTML summaries share.

use std::fmt::{self, Display};

use lucena::support::rounded;

use super::{StyleStat, Summary, elo_text, list, style_stats};
use crate::tournament::results::{Style, Wdl};
use crate::tournament::stats::{Anchor, Decision, Sprt};

/// The crosstable shows only this many of the best players.
const MAX_CROSSTABLE_ROWS: usize = 24;

/// Rows of cells under a row of headings. The first column is text, the others are numbers.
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
    /// With two players, normalised Elo is a single number, which [`Self::details`] shows.
    pub(super) fn standings(&self) -> Table {
        let has_many = self.ratings.len() > 2;
        let row = |index: usize| {
            let player = &self.totals.players[index];
            let wdl = player.wdl();
            let mut row = vec![player.name.clone()];
            row.extend([wdl.games(), wdl.wins, wdl.draws, wdl.losses].map(|count| count.to_string()));
            row.push(format!("{:.1}", wdl.points()));
            row.push(wdl.score().map_or("-".into(), |score| format!("{:.1}%", 100.0 * score)));
            row.push(elo_text(self.listed_ratings[index]));
            row.extend(has_many.then(|| elo_text(self.normalized[index])));
            row
        };
        let headings = ["Player", "Games", "Wins", "Draws", "Losses", "Points", "Score", "Elo (95%)"];
        let headings = headings.into_iter().chain(has_many.then_some("nElo (95%)"));
        Table::new(headings, self.ranking().into_iter().map(row))
    }

    /// Each row's wins, draws and losses against each column.
    pub(super) fn crosstable(&self) -> Table {
        let mut order = self.ranking();
        order.truncate(MAX_CROSSTABLE_ROWS);
        let row = |(rank, &player): (usize, &usize)| {
            let cell = |&other: &usize| match self.totals.between(player, other) {
                Some(Wdl { wins, draws, losses }) => format!("{wins}-{draws}-{losses}"),
                None => ".".into(),
            };
            let name = format!("{} {}", rank + 1, self.totals.players[player].name);
            [name].into_iter().chain(order.iter().map(cell)).collect()
        };
        let ranks = (1..=order.len()).map(|rank| rank.to_string());
        let suffix = if order.len() < self.ratings.len() { " of the best" } else { "" };
        let headings = [format!("Wins-draws-losses{suffix}")].into_iter().chain(ranks);
        Table::new(headings, order.iter().enumerate().map(row))
    }

    pub(super) fn style(&self) -> Table {
        let cell = |StyleStat { decimals, mean, .. }| match (mean.value(), mean.error()) {
            (Some(value), Some(error)) => format!("{value:.decimals$} +/- {error:.decimals$}"),
            (Some(value), None) => format!("{value:.decimals$}"),
            (None, _) => "-".into(),
        };
        let row = |index: usize| {
            let player = &self.totals.players[index];
            [player.name.clone()].into_iter().chain(style_stats(&player.style).map(cell)).collect()
        };
        let headings = ["Style"].into_iter().chain(style_stats(&Style::default()).map(|stat| stat.heading));
        Table::new(headings, self.ranking().into_iter().map(row))
    }

    /// The remaining statistics, as labels and values.
    pub(super) fn details(&self) -> Vec<(String, String)> {
        let mut lines = vec![("Games".into(), self.totals.games.to_string())];
        if self.totals.repeats > 0 {
            let distinct = self.totals.games - self.totals.repeats;
            lines.push(("Distinct games, on which the statistics rest".into(), distinct.to_string()));
        }
        if self.totals.games > 0 {
            let Wdl { wins, losses, .. } = self.totals.white_wdl();
            lines.push(("Endings".into(), list(self.totals.endings.clone())));
            lines.push(("Wins by colour".into(), format!("White {wins}, Black {losses}")));
        }
        let players = &self.totals.players;
        for player in if players.len() <= MAX_CROSSTABLE_ROWS { &players[..] } else { &[] } {
            let problems = [
                ("Forfeits by", list(player.forfeits.clone())),
                ("Warnings for", list(player.warnings.iter())),
            ];
            let problems = problems.into_iter().filter(|(_, counts)| !counts.is_empty());
            lines.extend(problems.map(|(label, counts)| (format!("{label} {}", player.name), counts)));
        }
        if let Some(Anchor { player, elo }) = self.anchor {
            lines.push((format!("Ratings are anchored on {}", players[player].name), elo.to_string()));
        }
        if let Some(sample) = self.totals.head_to_head() {
            let first = &players[0].name;
            let pairs = sample.pairs.map(|count| count.to_string()).join(", ");
            lines.push((format!("Pairs in which {first} scored 0, 0.5, 1, 1.5, 2"), pairs));
            lines.push(("Normalised Elo (nElo)".into(), elo_text(self.normalized[0])));
            lines.push(("Likelihood of superiority".into(), format!("{:.1}%", 100.0 * sample.los())));
        }
        if let Some((sprt @ Sprt { elo0, elo1, model, .. }, llr)) = self.sprt {
            let state = match sprt.decide(llr) {
                Decision::Continue => "continue",
                Decision::H0 => "H0 accepted",
                Decision::H1 => "H1 accepted",
            };
            let [lower, upper] = sprt.bounds();
            let value = format!("LLR {:.2} ({lower:.2}, {upper:.2}), {state}", rounded(llr, 2));
            lines.push((format!("SPRT of {elo0} against {elo1} {model}"), value));
        }
        lines
    }
}
