//! The summary as one page that needs no script and no other file.

use lucena::support::markup::escape;

use super::plot::{Point, Series, plot};
use super::{Summary, Table};
use crate::tournament::stats::{Pairing, Sprt, ratings};

/// The test that is plotted when none was asked for.
const USUAL_SPRT: Sprt = Sprt { elo0: 0.0, elo1: 5.0 };

impl Summary<'_> {
    pub fn html(&self) -> String {
        let title = match &self.tally.players[..] {
            [first, second] => escape(&format!("{} against {}", first.name, second.name)),
            players => format!("A tournament of {} players", players.len()),
        };
        let warning = |text: &String| format!("<p class=\"warning\">Warning: {}</p>\n", escape(text));
        let detail = |(label, value): (String, String)| {
            format!("<dt>{}</dt><dd>{}</dd>\n", escape(&label), escape(&value))
        };
        [
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n".into(),
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n".into(),
            format!("<title>{title}</title>\n<style>\n{}</style>\n", include_str!("page.css")),
            format!("<h1>{title}</h1>\n<p class=\"verdict\">{}</p>\n", escape(&self.verdict())),
            self.warnings.iter().map(warning).collect(),
            table("Standings", &self.standings()),
            format!("<dl>\n{}</dl>\n", self.details().into_iter().map(detail).collect::<String>()),
            table("Crosstable", &self.crosstable()),
            self.elo_plot(),
            self.llr_plot(),
            table("Style", &self.style()),
            "</html>\n".into(),
        ]
        .concat()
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
            for (series, elo) in series.iter_mut().zip(ratings(players.len(), pairings)) {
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
            Some(Point { games, value: sprt.llr(&pairings.first()?.sample.pairs), error: None })
        };
        let series = Series { name: first.name.clone(), points: self.moments().filter_map(point).collect() };
        let title = format!("LLR of {} against {} logistic Elo", sprt.elo0, sprt.elo1);
        plot(&title, &[series], &[(Sprt::bound(), "accept H1"), (-Sprt::bound(), "accept H0")])
    }
}

fn table(title: &str, Table(rows): &Table) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        let cells: String = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect();
        format!("<tr>{}</tr>\n", cells.replace(" +/- ", " ± "))
    };
    let rows: String = rows.iter().enumerate().map(row).collect();
    format!("<h2>{title}</h2>\n<div class=\"scroll\"><table>\n{rows}</table></div>\n")
}
