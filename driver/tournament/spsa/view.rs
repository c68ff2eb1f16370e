//! The state of a tuning run, as a progress line, a table or HTML.

use lucena::support::excerpt;

use super::estimate::Estimate;
use crate::tournament::summary::plot::{Point, Series, plot};
use crate::tournament::summary::{Table, page, table};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const SPARKLINE_WIDTH: usize = 24;
const MAX_IN_PROGRESS_LINE: usize = 3;

impl Estimate<'_> {
    /// The parameters that have moved furthest, relative to their `c_end`.
    pub fn progress_line(&self) -> String {
        let mut all: Vec<_> = self.parameters.iter().zip(&self.values).collect();
        all.sort_by_key(|(parameter, value)| {
            -(1000.0 * (*value - parameter.start).abs() / parameter.c_end) as i64
        });
        all.truncate(MAX_IN_PROGRESS_LINE);
        let shown = all.iter().map(|(it, value)| format!("{} {}", excerpt(&it.name), it.quantize(**value)));
        shown.collect::<Vec<_>>().join(", ")
    }

    pub fn table(&self) -> Table {
        let rows = self.parameters.iter().enumerate().map(|(index, parameter)| {
            let mut row = vec![parameter.name.clone()];
            let tuned = parameter.quantize(self.values[index]);
            row.extend([parameter.min, parameter.max, parameter.start, tuned].map(|it| it.to_string()));
            row.push(self.sparkline(index));
            row
        });
        Table::new(["Parameter", "Min", "Max", "Start", "Tuned", "Trend"], rows)
    }

    /// The value over time. The vertical scale is at least `c_end`, so a value that hardly moved looks flat.
    fn sparkline(&self, index: usize) -> String {
        let values: Vec<_> = self.trajectory(index).map(|(_, value)| value).collect();
        let [low, high] = [f64::min, f64::max].map(|pick| values.iter().copied().fold(values[0], pick));
        let height = (high - low).max(self.parameters[index].c_end);
        let bar = |column: usize| {
            let value = values[column * (values.len() - 1) / (SPARKLINE_WIDTH - 1)];
            BARS[((value - low) / height * (BARS.len() - 1) as f64).round() as usize]
        };
        (0..SPARKLINE_WIDTH).map(bar).collect()
    }

    pub fn html(&self, player: &str) -> String {
        let plots = self.parameters.iter().enumerate().map(|(index, parameter)| {
            let point = |(games, value)| Point { games: games as f64, value, error: None };
            let points = self.trajectory(index).map(point).collect();
            let series = Series { name: parameter.name.clone(), points };
            plot(&parameter.name, &[series], &[(parameter.start, "start")])
        });
        let body = table("Parameters", &self.table()) + &plots.collect::<String>();
        page(&format!("Tuning {player}: {} games", 2 * self.pairs), &body)
    }
}
