//! The summary as one page that needs no script and no other file.

use lucena::support::markup::{self, escape};

use super::plot::{Point, Series, plot};
use super::{Summary, Table};
use crate::tournament::stats::{Pairing, Sprt, ratings};

/// The test that is plotted when none was asked for.
const USUAL_SPRT: Sprt = Sprt::logistic(0.0, 5.0);

impl Summary<'_> {
    pub fn html(&self) -> String {
        let title = match &self.tally.players[..] {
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

    /// The pairings as they stood from time to time, and at the end.
    fn moments(&self) -> impl Iterator<Item = (f64, &[Pairing])> {
        let earlier = self.tally.history.iter().filter(|(games, _)| *games < self.tally.games);
        let moments = earlier.map(|(games, pairings)| (*games, pairings));
        moments.chain([(self.tally.games, &self.tally.pairings)]).map(|(games, at)| (games as f64, &at[..]))
    }

    fn elo_plot(&self) -> String {
        if self.tally.history.is_empty() {
            return String::new();
        }
        let players = &self.tally.players;
        let is_duel = players.len() == 2;
        let shown = if is_duel { &players[..1] } else { players };
        let mut series: Vec<_> =
            shown.iter().map(|player| Series { name: player.name.clone(), points: Vec::new() }).collect();
        for (games, pairings) in self.moments() {
            for (series, elo) in series.iter_mut().zip(ratings(players.len(), pairings, None)) {
                let point =
                    elo.map(|elo| Point { games, value: elo.value, error: elo.error.filter(|_| is_duel) });
                series.points.extend(point);
            }
        }
        plot(if is_duel { "Elo, with its 95% interval" } else { "Elo above the average" }, &series, &[])
    }

    fn llr_plot(&self) -> String {
        let [first, _] = &self.tally.players[..] else { return String::new() };
        let sprt = self.sprt.map_or(USUAL_SPRT, |(sprt, _)| sprt);
        let point = |(games, pairings): (f64, &[Pairing])| {
            Some(Point { games, value: sprt.llr(pairings.first()?.sample.pairs), error: None })
        };
        let series = Series { name: first.name.clone(), points: self.moments().filter_map(point).collect() };
        let title = format!("LLR of {} against {} {}", sprt.elo0, sprt.elo1, sprt.model);
        let [lower, upper] = sprt.bounds();
        plot(&title, &[series], &[(upper, "accept H1"), (lower, "accept H0")])
    }
}

pub fn page(title: &str, body: &str) -> String {
    format!("{}<h1>{}</h1>\n{body}</html>\n", markup::head(title, include_str!("page.css")), escape(title))
}

pub fn table(title: &str, Table(rows): &Table) -> String {
    format!("<h2>{title}</h2>\n{}", markup::table(rows).replace(" +/- ", " ± "))
}
