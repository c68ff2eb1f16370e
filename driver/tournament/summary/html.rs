//! The summary as a self-contained HTML page without scripts.

use lucena::support::markup::{self, escape};

use super::plot::{Point, Series, plot};
use super::{Summary, Table};
use crate::tournament::stats::{Pairing, Sprt, ratings};

/// The SPRT whose LLR is plotted when none was asked for.
const DEFAULT_SPRT: Sprt = Sprt::logistic(0.0, 5.0);

impl Summary<'_> {
    pub fn html(&self) -> String {
        let title = match &self.totals.players[..] {
            [first, second] => format!("{} against {}", first.name, second.name),
            players => format!("A tournament of {} players", players.len()),
        };
        let warning = |text: &String| format!("<p class=\"warning\">Warning: {}</p>\n", escape(text));
        let detail = |(label, value): (String, String)| {
            format!("<dt>{}</dt><dd>{}</dd>\n", escape(&label), escape(&value))
        };
        let sections = [
            format!("<p class=\"verdict\">{}</p>\n", escape(&self.verdict())),
            self.warnings.iter().map(warning).collect(),
            table("Standings", &self.standings()),
            format!("<dl>\n{}</dl>\n", self.details().into_iter().map(detail).collect::<String>()),
            table("Crosstable", &self.crosstable()),
            self.elo_plot(),
            self.llr_plot(),
            table("Style", &self.style()),
        ];
        page(&title, &sections.concat())
    }

    /// The number of games and the pairings, at intervals and at the end.
    fn snapshots(&self) -> impl Iterator<Item = (f64, &[Pairing])> {
        let history = self.totals.history.ending_with(self.totals.games, &self.totals.distinct.pairings);
        history.map(|(games, pairings)| (games as f64, &pairings[..]))
    }

    fn elo_plot(&self) -> String {
        if self.totals.history.is_empty() {
            return String::new();
        }
        let players = &self.totals.players;
        let has_two_players = players.len() == 2;
        let shown = if has_two_players { &players[..1] } else { players };
        let mut series: Vec<_> =
            shown.iter().map(|player| Series { name: player.name.clone(), points: Vec::new() }).collect();
        for (games, pairings) in self.snapshots() {
            for (series, elo) in series.iter_mut().zip(ratings(players.len(), pairings, None)) {
                let Some(elo) = elo else { continue };
                let error = if has_two_players { elo.error } else { None };
                series.points.push(Point { games, value: elo.value, error });
            }
        }
        let title = if has_two_players { "Elo, with its 95% interval" } else { "Elo above the average" };
        plot(title, &series, &[])
    }

    fn llr_plot(&self) -> String {
        let [first, _] = &self.totals.players[..] else { return String::new() };
        let sprt = self.sprt.map_or(DEFAULT_SPRT, |(sprt, _)| sprt);
        let point = |(games, pairings): (f64, &[Pairing])| {
            Some(Point { games, value: sprt.llr(pairings.first()?.sample.pairs), error: None })
        };
        let series =
            Series { name: first.name.clone(), points: self.snapshots().filter_map(point).collect() };
        let title = format!("LLR of {} against {} {}", sprt.elo0, sprt.elo1, sprt.model);
        let [lower, upper] = sprt.bounds();
        plot(&title, &[series], &[(upper, "accept H1"), (lower, "accept H0")])
    }
}

pub fn page(title: &str, body: &str) -> String {
    format!("{}<h1>{}</h1>\n{body}</html>\n", markup::head(title, include_str!("page.css")), escape(title))
}

/// Whether a file starts as a [`page`] does, with a first table of this title.
pub fn is_page(head: &str, table: &str) -> bool {
    head.starts_with("<!doctype html>") && head.contains(&format!("<h2>{table}</h2>\n<div class=\"scroll\">"))
}

pub fn table(title: &str, Table(rows): &Table) -> String {
    format!("<h2>{title}</h2>\n{}", markup::table(rows).replace(" +/- ", " ± "))
}
