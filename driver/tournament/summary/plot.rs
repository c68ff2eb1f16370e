//! Line plots as inline SVG, with the number of games on the x axis.

use lucena::support::markup::escape;

const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 280.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = HEIGHT - 40.0;
const COLORS: [&str; 10] = [
    "#2f7fd1", "#e07b28", "#3a9d5d", "#d1495b", "#8e6bbf", "#8c6d4f", "#d474b4", "#7f8790", "#a8a420",
    "#22a7b5",
];

#[derive(Clone, Copy)]
pub struct Point {
    pub games: f64,
    pub value: f64,
    /// Drawn as a band around the line.
    pub error: Option<f64>,
}

pub struct Series {
    pub name: String,
    pub points: Vec<Point>,
}

struct Frame {
    games: f64,
    low: f64,
    high: f64,
}

impl Frame {
    /// The first tenth of the games does not set the range, since its swings would flatten the rest.
    fn around(series: &[Series], levels: &[(f64, &str)]) -> Self {
        let points = || series.iter().flat_map(|series| &series.points);
        let games = points().map(|point| point.games).fold(1.0, f64::max);
        let edges = |point: &Point| [-1.0, 1.0].map(|side| point.value + side * point.error.unwrap_or(0.0));
        let settled = points().filter(|point| point.games >= games / 10.0).flat_map(edges);
        let values =
            settled.chain(levels.iter().map(|level| level.0)).chain(levels.is_empty().then_some(0.0));
        let (low, high) =
            values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let margin = if high > low { (high - low) / 12.0 } else { 0.5 };
        Self { games, low: low - margin, high: high + margin }
    }

    fn x(&self, games: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * games / self.games
    }

    fn y(&self, value: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    fn path(&self, points: impl Iterator<Item = (f64, f64)>) -> String {
        points.map(|(games, value)| format!("{:.1},{:.1} ", self.x(games), self.y(value))).collect()
    }

    fn rule(&self, value: f64, class: &str) -> String {
        format!(r#"<path class="{class}" d="M{LEFT} {:.1}H{RIGHT}"/>"#, self.y(value))
    }

    fn axes(&self) -> String {
        let rows = ticks(self.low, self.high).map(|value| {
            self.rule(value, if value == 0.0 { "zero" } else { "grid" })
                + &label(LEFT - 8.0, self.y(value) + 4.0, "end", &value.to_string())
        });
        let columns = ticks(0.0, self.games)
            .filter(|games| games.fract() == 0.0)
            .map(|games| label(self.x(games), BOTTOM + 18.0, "middle", &games.to_string()));
        rows.chain(columns).chain([label((LEFT + RIGHT) / 2.0, HEIGHT - 4.0, "middle", "games")]).collect()
    }

    fn curve(&self, points: &[Point], color: &str) -> String {
        let edge =
            |side: f64| points.iter().filter_map(move |at| Some((at.games, at.value + side * at.error?)));
        let band = self.path(edge(1.0).chain(edge(-1.0).rev()));
        let line = self.path(points.iter().map(|at| (at.games, at.value)));
        format!(r#"<polygon fill="{color}" points="{band}"/><polyline stroke="{color}" points="{line}"/>"#)
    }
}

/// A few round numbers in a range.
fn ticks(low: f64, high: f64) -> impl Iterator<Item = f64> {
    let min_step = (high - low) / 8.0;
    let power = 10_f64.powf(min_step.log10().floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= min_step).unwrap_or(10.0);
    // Rounded, so that 0.3 is not labelled 0.30000000000000004.
    ((low / step).ceil() as i64..=(high / step).floor() as i64)
        .map(move |index| format!("{:.9e}", index as f64 * step).parse().unwrap_or(0.0))
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escape(text))
}

/// A figure with a legend. `levels` are drawn as named, dashed lines.
pub fn plot(title: &str, series: &[Series], levels: &[(f64, &str)]) -> String {
    let title = escape(title);
    if series.iter().all(|series| series.points.len() < 2) {
        return format!("<h2>{title}</h2>\n<p>These games give nothing to plot.</p>\n");
    }
    let frame = Frame::around(series, levels);
    let (mut drawing, mut legend) = (frame.axes(), String::new());
    for &(value, name) in levels {
        drawing += &(frame.rule(value, "level") + &label(LEFT + 6.0, frame.y(value) - 5.0, "start", name));
    }
    for (series, color) in series.iter().zip(COLORS) {
        drawing += &frame.curve(&series.points, color);
        legend += &format!(r#"<span><i style="background:{color}"></i>{}</span> "#, escape(&series.name));
    }
    format!(
        "<h2>{title}</h2>\n<figure><svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"{title}\">\
         {drawing}</svg>\n<figcaption>{legend}</figcaption></figure>\n"
    )
}
