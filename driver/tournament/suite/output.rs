//! One player's results in a suite, as text and as JSON.

use std::collections::HashMap;
use std::time::Duration;

use lucena::Move;
use lucena::support::excerpt;
use serde_json::{Value, json};

use super::problem::Problem;
use crate::players::SearchInfo;
use crate::tournament::summary::Table;

/// The test positions of one EPD file.
pub struct Suite {
    pub name: String,
    pub problems: Vec<Problem>,
    pub skipped: usize,
}

pub struct Answer {
    /// `None` after a forfeit or a resignation.
    pub mv: Option<Move>,
    pub search: SearchInfo,
    pub time: Duration,
    pub fault: Option<String>,
    pub solved: bool,
}

/// A player's answers, in the order of the files and their positions.
pub struct Run<'a> {
    pub player: &'a str,
    pub answers: Vec<Answer>,
}

pub const HEADINGS: [&str; 6] = ["Suite", "Positions", "Solved", "Score", "Points", "Seconds"];

type Answered<'a> = (&'a Problem, &'a Answer);

#[derive(Default)]
struct SuiteScore {
    positions: usize,
    solved: usize,
    /// The points scored, and the maximum.
    points: Option<[u64; 2]>,
    time: Duration,
}

impl SuiteScore {
    fn of<'a>(attempts: impl IntoIterator<Item = &'a Answered<'a>>) -> Self {
        let mut total = Self::default();
        for (problem, answer) in attempts {
            total.positions += 1;
            total.solved += usize::from(answer.solved);
            total.time += answer.time;
            if let Some([earned, possible]) = problem.points_for(answer.mv) {
                let sums = total.points.get_or_insert_default();
                *sums = [sums[0] + earned, sums[1] + possible];
            }
        }
        total
    }

    fn row(&self, name: &str) -> Vec<String> {
        let percent = 100.0 * self.solved as f64 / self.positions.max(1) as f64;
        let points = self.points.map_or("-".into(), |[earned, possible]| format!("{earned}/{possible}"));
        let seconds = format!("{:.1}", self.time.as_secs_f64());
        let [positions, solved] = [self.positions, self.solved].map(|count| count.to_string());
        vec![name.into(), positions, solved, format!("{percent:.1}%"), points, seconds]
    }

    fn json(&self) -> Value {
        let [points, max] = [0, 1].map(|index| self.points.map(|points| points[index]));
        json!({"positions": self.positions, "solved": self.solved, "points": points, "max_points": max})
    }
}

/// Each file's problems with their answers. After Ctrl-C there are fewer answers than problems.
fn attempts<'a>(suites: &'a [Suite], answers: &'a [Answer]) -> Vec<Vec<Answered<'a>>> {
    let mut answers = answers.iter();
    suites.iter().map(|suite| suite.problems.iter().zip(&mut answers).collect()).collect()
}

fn by_theme<'a>(attempts: &[Answered<'a>]) -> Vec<(&'a str, Vec<Answered<'a>>)> {
    let (mut themes, mut indices) = (Vec::new(), HashMap::new());
    for (theme, attempt) in attempts.iter().filter_map(|attempt| Some((attempt.0.theme()?, *attempt))) {
        let index = *indices.entry(theme).or_insert_with(|| {
            themes.push((theme, Vec::new()));
            themes.len() - 1
        });
        themes[index].1.push(attempt);
    }
    themes
}

pub fn miss(problem: &Problem, answer: &Answer) -> String {
    let played = match (answer.mv.map(|mv| problem.position.san(mv)), answer.search.score) {
        (Some(san), Some(score)) => format!("played {san} ({score})"),
        (Some(san), None) => format!("played {san}"),
        (None, _) => answer.fault.clone().unwrap_or_else(|| "resigned".into()),
    };
    format!("{}: {played}; expected {}", excerpt(&problem.id), problem.solution())
}

/// A row under [`HEADINGS`] for each file, and for each of its themes.
pub fn rows(suites: &[Suite], run: &Run) -> Vec<Vec<String>> {
    let attempts = attempts(suites, &run.answers);
    let mut rows = Vec::new();
    for (suite, attempts) in suites.iter().zip(&attempts) {
        rows.push(SuiteScore::of(attempts).row(&suite.name));
        rows.extend(
            by_theme(attempts)
                .iter()
                .map(|(theme, attempts)| SuiteScore::of(attempts).row(&format!("  {theme}"))),
        );
    }
    rows
}

pub fn total(suites: &[Suite], run: &Run) -> String {
    let SuiteScore { positions, solved, points, .. } =
        SuiteScore::of(attempts(suites, &run.answers).iter().flatten());
    let points =
        points.map_or(String::new(), |[earned, possible]| format!(", for {earned} of {possible} points"));
    format!("{} solved {solved} of {positions}{points}.", run.player)
}

pub fn text(suites: &[Suite], run: &Run) -> String {
    let gap = if run.answers.iter().all(|answer| answer.solved) { "" } else { "\n" };
    format!("{gap}{}\n{}", Table::new(HEADINGS, rows(suites, run)), total(suites, run))
}

pub fn json(suites: &[Suite], run: &Run) -> Value {
    let attempts = attempts(suites, &run.answers);
    let result = |(problem, answer): &Answered| {
        json!({
            "id": problem.id, "line": problem.line, "solved": answer.solved,
            "move": answer.mv.map(|mv| problem.position.uci(mv)), "expected": problem.solution(),
            "points": problem.points_for(answer.mv).map(|[earned, _]| earned),
            "score": answer.search.score.map(|score| score.centipawns()), "depth": answer.search.depth,
            "seconds": answer.time.as_millis() as f64 / 1000.0, "fault": answer.fault,
        })
    };
    let file = |(suite, attempts): (&Suite, &Vec<Answered>)| {
        let mut entry = SuiteScore::of(attempts).json();
        entry["file"] = suite.name.as_str().into();
        entry["skipped"] = suite.skipped.into();
        entry["results"] = attempts.iter().map(result).collect();
        entry
    };
    let mut whole = SuiteScore::of(attempts.iter().flatten()).json();
    whole["player"] = run.player.into();
    whole["files"] = suites.iter().zip(&attempts).map(file).collect();
    whole
}
