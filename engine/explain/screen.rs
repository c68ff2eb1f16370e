//! A position on one screen: the threats and the headline, the ideas and plans, and then the themes.

use lucena::{GameResult, color_name};

use super::Explainer;
use super::assessment::Assessment;
use super::ideas::Kind;
use super::layout::{SCREEN_HEIGHT, indented, pawns, wrapped};
use super::overview::Overview;

/// The opening counts as one.
const MAX_IDEAS: usize = 2;

impl Explainer<'_> {
    /// With no assessment, the static summary stands in place of all that a search gives.
    pub(super) fn overview(&self, assessment: Option<&Assessment>) -> String {
        let breakdown = self.unbiased_breakdown();
        let mut overview = Overview::of(&breakdown);
        let known = || self.ideas.known_ending(self.game.position())?.result();
        if assessment.map_or_else(|| known().is_some_and(|it| it != GameResult::Draw), |it| it.is_won) {
            overview.drop_doubts();
        }
        let mut paragraphs = match assessment {
            Some(it) => vec![[it.threat_sentences(), vec![it.headline.text.clone()]].concat().join(" ")],
            None => vec![
                self.static_verdict().unwrap_or_else(|| overview.summary.clone()),
                "Nothing is searched, so tactics may overturn this.".to_owned(),
            ],
        };
        if assessment.is_some_and(|it| it.contradicts_rows) {
            paragraphs
                .push("The static evaluation below says otherwise, since it sees no moves ahead.".to_owned());
        }
        let mut head: String = paragraphs.iter().map(|text| wrapped(text)).collect();
        let ideas = assessment.map_or_else(String::new, |it| self.ideas_and_plans(it));
        if !ideas.is_empty() {
            head += &format!("\n{ideas}");
        }
        let foot = format!(
            "Pawns from White's side, weighed as {}.\n{}\
             `explain king safety` opens a theme, and `explain all` shows every term.\n",
            breakdown.stages(),
            self.bias(breakdown.total)
        );
        let room = SCREEN_HEIGHT.saturating_sub(head.lines().count() + 1 + foot.lines().count());
        format!("{head}\n{}{foot}", overview.table_within(room))
    }

    /// With no search, and no limit to their number.
    pub(super) fn every_idea(&self) -> String {
        let mut paragraphs: Vec<String> =
            self.opening(self.game).iter().map(|it| wrapped(&it.sentence())).collect();
        for idea in self.ideas.in_position(self.game.position()) {
            paragraphs.push(wrapped(&idea.titled_text()));
            paragraphs
                .extend(idea.verdict().iter().chain(&idea.advice_sentences()).map(|text| indented(text)));
        }
        if paragraphs.is_empty() { "No idea holds here.\n".to_owned() } else { paragraphs.concat() }
    }

    /// Only the first idea that has advice gives it.
    fn ideas_and_plans(&self, assessment: &Assessment) -> String {
        let mut ideas = assessment.ideas(self.ideas, self.game.position());
        // A forced mate leaves nothing to say of a structure.
        ideas.retain(|it| !assessment.is_mate() || it.idea.kind == Kind::Ending);
        let opening = self.opening(self.game).filter(|_| !assessment.is_mate());
        let mut paragraphs: Vec<String> = opening.iter().map(|it| wrapped(&it.sentence())).collect();
        ideas.truncate(MAX_IDEAS - paragraphs.len());
        let advised = ideas.iter().position(|it| !it.advice().is_empty());
        for (index, idea) in ideas.iter().enumerate() {
            paragraphs.push(wrapped(&idea.titled_text()));
            if advised == Some(index) {
                paragraphs.extend(idea.advice_sentences().iter().map(|text| indented(text)));
            }
            let agreed = assessment.textbook_move(idea).map(|(_, text)| format!("The search agrees: {text}"));
            paragraphs.extend(agreed.as_deref().map(indented));
        }
        paragraphs.extend(assessment.plans.iter().map(|plan| wrapped(&plan.text)));
        paragraphs.concat()
    }

    /// A line on how the engine's own score differs from `unbiased`, if it does.
    fn bias(&self, unbiased: i32) -> String {
        let position = self.game.position();
        let bias = self.evaluator.evaluate(position).total - unbiased;
        if bias == 0 {
            return String::new();
        }
        let (side, bias) = (color_name(position.side_to_move()), pawns(bias.into()));
        format!("Both sides are weighed alike. Playing {side}, these weights add a bias of {bias}.\n")
    }
}
