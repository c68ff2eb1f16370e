//! Explaining a puzzle's rating, feature by feature.

use super::features::{FeatureValues, Section, StepValues};
use super::model::{RatingModel, StepEstimate};
use super::step::SolutionStep;
use crate::tactics::{Puzzle, themes_of};

/// How many features are listed for each step, and for the puzzle. The others are summed.
const FEATURES_LISTED: usize = 4;

/// Rating points, and the feature that they come from.
type Contribution = (f32, String);

impl RatingModel {
    /// Lines of text. A heading's points are the sum of those below it.
    pub fn explain(&self, puzzle: &Puzzle) -> String {
        let steps = SolutionStep::all(puzzle);
        let values = FeatureValues::of_steps(puzzle, &steps);
        let estimate = self.estimate(&values);
        let mut text = format!("rated {}: {}\n", estimate.rating(), themes_of(puzzle).join(" "));
        text += &format!("{:6.0}  base\n", self.base);
        text += &line(0, estimate.of_steps, "the steps: the hardest, and a little for each of the others");
        for ((step, values), estimate) in steps.iter().zip(&values.steps).zip(&estimate.steps) {
            text += &self.explain_step(step, values, estimate);
        }
        text += &line(0, estimate.points - self.base - estimate.of_steps, "the puzzle as a whole");
        text + &top_features(1, self.contributions(Section::Puzzle, &values.puzzle))
    }

    fn explain_step(&self, step: &SolutionStep, values: &StepValues, estimate: &StepEstimate) -> String {
        let position = step.ply().before;
        let mut text = line(1, estimate.points, &position.san_line(&[step.ply().mv]));
        let wrong_moves = step.wrong_moves().iter().zip(&estimate.probabilities[1..]);
        if let Some((wrong, _)) = wrong_moves.max_by(|a, b| a.1.total_cmp(b.1)) {
            let reason = format!("wrong moves are tempting, above all {}", position.san(wrong.mv));
            text += &line(2, estimate.temptation, &reason);
        }
        let mut contributions = self.contributions(Section::Move, &values.moves[0]);
        contributions.extend(self.contributions(Section::Step, &values.step));
        text + &top_features(2, contributions)
    }

    fn contributions(&self, section: Section, values: &[i8]) -> Vec<Contribution> {
        let rows = section.features().into_iter().zip(self.section(section)).zip(values);
        rows.map(|((feature, curve), &value)| (curve.at(value), feature.describe(value))).collect()
    }
}

fn top_features(level: usize, mut contributions: Vec<Contribution>) -> String {
    contributions.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let rest = contributions.split_off(FEATURES_LISTED.min(contributions.len()));
    contributions.push((rest.iter().map(|reason| reason.0).sum(), "other features".into()));
    contributions.iter().map(|(points, reason)| line(level, *points, reason)).collect()
}

fn line(level: usize, points: f32, text: &str) -> String {
    format!("{:+width$}  {text}\n", points.round() as i32, width = 6 + 4 * level)
}
