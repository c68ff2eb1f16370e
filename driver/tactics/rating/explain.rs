//! Saying why a puzzle has its rating.

use super::features::{Readings, Section, StepReadings};
use super::model::{Model, StepEstimate};
use super::scene::Step;
use crate::tactics::{Puzzle, themes_of};

/// How many features are named for a step, and for the puzzle. The others are summed.
const REASONS_NAMED: usize = 4;

/// Rating points, and what earned them.
type Reason = (f32, String);

impl Model {
    /// Lines of text. A heading's points are the sum of those below it.
    pub fn explain(&self, puzzle: &Puzzle) -> String {
        let steps = Step::all(puzzle);
        let readings = Readings::of_steps(puzzle, &steps);
        let estimate = self.estimate(&readings);
        let mut text = format!("rated {}: {}\n", estimate.rating(), themes_of(puzzle).join(" "));
        text += &format!("{:6.0}  base\n", self.base);
        text += &line(0, estimate.of_steps, "the steps: the hardest, and a little for each of the others");
        for ((step, readings), estimate) in steps.iter().zip(&readings.steps).zip(&estimate.steps) {
            text += &self.explain_step(step, readings, estimate);
        }
        text += &line(0, estimate.points - self.base - estimate.of_steps, "the puzzle as a whole");
        text + &weightiest(1, self.reasons(Section::Puzzle, &readings.puzzle))
    }

    fn explain_step(&self, step: &Step, readings: &StepReadings, estimate: &StepEstimate) -> String {
        let position = step.ply().before;
        let mut text = line(1, estimate.points, &position.san_line(&[step.ply().mv]));
        let rivals = step.rivals().iter().zip(&estimate.attention[1..]);
        if let Some((rival, _)) = rivals.max_by(|a, b| a.1.total_cmp(b.1)) {
            let reason = format!("wrong moves catch the eye, {} most of all", position.san(rival.mv));
            text += &line(2, estimate.temptation, &reason);
        }
        let mut reasons = self.reasons(Section::Move, &readings.moves[0]);
        reasons.extend(self.reasons(Section::Step, &readings.step));
        text + &weightiest(2, reasons)
    }

    fn reasons(&self, section: Section, readings: &[i8]) -> Vec<Reason> {
        let rows = section.features().into_iter().zip(self.section(section)).zip(readings);
        rows.map(|((feature, curve), &reading)| (curve.at(reading), feature.describe(reading))).collect()
    }
}

fn weightiest(level: usize, mut reasons: Vec<Reason>) -> String {
    reasons.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let rest = reasons.split_off(REASONS_NAMED.min(reasons.len()));
    reasons.push((rest.iter().map(|reason| reason.0).sum(), "all else".into()));
    reasons.iter().map(|(points, reason)| line(level, *points, reason)).collect()
}

fn line(level: usize, points: f32, text: &str) -> String {
    format!("{:+width$}  {text}\n", points.round() as i32, width = 6 + 4 * level)
}
