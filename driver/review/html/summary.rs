//! The section on one player's games.

use lucena::support::markup::{escape, table};

use super::diagram::diagram;
use super::{anchor, answer, collapsible, element, paragraphs};
use crate::review::habits::{HabitExample, PlayerSummary};

/// It is written last, and the style sheet shows it first.
pub fn summary(summary: &PlayerSummary) -> String {
    let [title, sentences @ ..] = summary.overview();
    let examples = summary.recurring.iter().map(|habit| collapsible(&habit.title, &figures(&habit.examples)));
    [
        format!("<section class=\"summary\">\n{}{}", element("h2", &title), paragraphs(&sentences)),
        summary.tables().map(|rows| table(&rows)).collect(),
        if summary.recurring.is_empty() { String::new() } else { element("h3", "Examples") },
        examples.collect(),
        "</section>\n".into(),
    ]
    .concat()
}

fn figures(examples: &[HabitExample]) -> String {
    let figure = |example: &HabitExample| {
        let (location, anchor) = (example.location(), anchor(example.game, example.ply));
        let board = diagram(&example.position, &location, (example.played, "played"), None, example.best);
        let (link, answer) = (escape(&location), answer(&element("p", &example.comment)));
        format!("<figure>{board}<figcaption><a href=\"#{anchor}\">{link}</a>{answer}</figcaption></figure>\n")
    };
    format!("<div class=\"examples\">{}</div>", examples.iter().map(figure).collect::<String>())
}
