//! The section on one player's games.

use lucena::support::markup::{escape, table};

use super::diagram::diagram;
use super::{anchor, answer, collapsible, element, paragraphs};
use crate::review::habits::{Habit, HabitExample, PlayerSummary};
use crate::review::homework::Assignment;

/// It is written last, and the style sheet shows it first.
pub fn summary(summary: &PlayerSummary) -> String {
    let [title, sentences @ ..] = summary.overview();
    let of_habit = |habit: &Habit| collapsible(&habit.title, &figures(&habit.examples));
    let examples: String = summary.recurring.iter().map(of_habit).collect();
    [
        format!("<section class=\"summary\">\n{}{}", element("h2", &title), paragraphs(&sentences)),
        summary.tables().map(|rows| table(&rows)).collect(),
        collapsible("Examples of each row", &examples),
        element("h3", &summary.homework_heading()),
        summary.homework.iter().zip(1..).map(|(it, number)| assignment(number, it)).collect(),
        "</section>\n".into(),
    ]
    .concat()
}

fn assignment(number: usize, assignment: &Assignment) -> String {
    [
        element("h4", &format!("{number}. {}", assignment.heading())),
        figures(&assignment.examples),
        element("p", &assignment.task),
        element("pre", &assignment.command),
    ]
    .concat()
}

fn figures(examples: &[HabitExample]) -> String {
    let figure = |example: &HabitExample| {
        let (location, comment) = (example.location(), element("p", &example.comment));
        let board = diagram(&example.position, &location, (example.played, "played"), None, example.best);
        // A loss on time has no better move, and its last move has no note to link to.
        let (anchor, remark) = match example.best {
            Some(_) => (anchor(example.game, example.ply), answer(&comment)),
            None => (format!("game{}", example.game), comment),
        };
        let link = format!("<a href=\"#{anchor}\">{}</a>", escape(&location));
        format!("<figure>{board}<figcaption>{link}{remark}</figcaption></figure>\n")
    };
    format!("<div class=\"examples\">{}</div>", examples.iter().map(figure).collect::<String>())
}
