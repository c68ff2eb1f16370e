//! Where a tuning run stands: a line, a table and a page.

use lucena::support::excerpt;

use super::estimate::Estimate;
use crate::tournament::summary::plot::{Point, Series, plot};
use crate::tournament::summary::{Table, page, table};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const PATH_WIDTH: usize = 24;
const MOST_IN_HEADLINE: usize = 3;

impl Estimate<'_> {
    /// The parameters that have moved the most, for the size of their nudges.
    pub fn headline(&self) -> String {
        let mut all: Vec<_> = self.parameters.iter().zip(&self.values).collect();
        all.sort_by_key(|(parameter, value)| {
            -(1000.0 * (*value - parameter.start).abs() / parameter.c_end) as i64
        });
        let shown = all
            .iter()
            .take(MOST_IN_HEADLINE)
            .map(|(it, value)| format!("{} {}", excerpt(&it.name), it.written(**value)));
        shown.collect::<Vec<_>>().join(", ")
    }

    pub fn table(&self) -> Table {
        let rows = self.parameters.iter().enumerate().map(|(index, parameter)| {
            let figures =
                [parameter.least, parameter.most, parameter.start, parameter.written(self.values[index])];
            [parameter.name.clone()]
                .into_iter()
                .chain(figures.map(|it| it.to_string()))
                .chain([self.bars(index)])
                .collect()
        });
        Table::new(["Parameter", "Least", "Most", "Start", "Tuned", "Path"], rows)
    }

    /// A path in little. Its height is a nudge at least, so that a value that hardly moved looks flat.
    fn bars(&self, index: usize) -> String {
        let path: Vec<_> = self.path_of(index).map(|(_, value)| value).collect();
        let [low, high] = [f64::min, f64::max].map(|pick| path.iter().copied().fold(path[0], pick));
        let height = (high - low).max(self.parameters[index].c_end);
        let bar = |column: usize| {
            let value = path[column * (path.len() - 1) / (PATH_WIDTH - 1)];
            BARS[((value - low) / height * (BARS.len() - 1) as f64).round() as usize]
        };
        (0..PATH_WIDTH).map(bar).collect()
    }

    pub fn html(&self, player: &str) -> String {
        let plots = self.parameters.iter().enumerate().map(|(index, parameter)| {
            let points =
                self.path_of(index).map(|(games, value)| Point { games: games as f64, value, error: None });
            let series = Series { name: parameter.name.clone(), points: points.collect() };
            plot(&parameter.name, &[series], &[(parameter.start, "start")])
        });
        let body = table("Parameters", &self.table()) + &plots.collect::<String>();
        page(&format!("Tuning {player}: {} games", 2 * self.pairs), &body)
    }
}
