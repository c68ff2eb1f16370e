//! Reviews as text for a terminal.

use lucena::support::{one_line, table};
use lucena::{Move, Position};

use super::habits::Summary;
use super::report::Report;
use super::verdict::Moment;
use crate::terminal::board::{self, Look, Marks};

/// How many of a player's habits are shown with a board.
const HABITS_DRAWN: usize = 3;

/// The moments that decided the game, the other mistakes, and then accuracy and counts.
pub fn game(report: &Report, look: Look) -> String {
    let heading = [report.title()].into_iter().chain(report.details());
    let mut paragraphs = vec![heading.map(|line| one_line(&line) + "\n").collect()];
    let (moments, others) = (report.key_moments(), report.other_errors());
    paragraphs.extend(moments.is_empty().then(|| one_line(&report.all_clear()) + "\n"));
    for moment in moments {
        let (title, board) = (title(&moment), draw(moment.position, moment.played, look));
        paragraphs.push(format!("{title}{board}{}", explanation(&moment)));
    }
    let (mistakes, inaccuracies): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|it| it.verdict.is_serious());
    paragraphs.extend(mistakes.iter().map(|moment| title(moment) + &explanation(moment)));
    let brief = |moment: &Moment| format!("{}  {}\n", moment.name(), one_line(&moment.verdict.comment));
    paragraphs.extend((!inaccuracies.is_empty()).then(|| inaccuracies.iter().map(brief).collect()));
    paragraphs.push(table(&report.counts(), &[0]));
    paragraphs.join("\n")
}

pub fn summary(summary: &Summary, look: Look) -> String {
    let mut paragraphs = vec![summary.overview().iter().map(|line| one_line(line) + "\n").collect()];
    paragraphs.extend(summary.tables().map(|rows| table(&rows, &[0, rows[0].len() - 1])));
    for habit in summary.commonest().take(HABITS_DRAWN) {
        let Some(example) = habit.examples.first() else { continue };
        let board = draw(&example.position, example.played, look);
        paragraphs.push(format!(
            "{}, as in {}\n{board}  {}\n",
            habit.title,
            example.place(),
            example.comment
        ));
    }
    paragraphs.join("\n")
}

fn title(moment: &Moment) -> String {
    format!("{}  {}\n", moment.name(), moment.charge())
}

fn explanation(moment: &Moment) -> String {
    let why = Some(one_line(moment.why())).filter(|why| !why.is_empty());
    let lines = moment.lines().map(|(label, moves)| format!("{label}: {moves}"));
    why.into_iter().chain(lines).map(|line| format!("  {line}\n")).collect()
}

/// The position before a move, from the mover's side.
fn draw(position: &Position, mv: Move, look: Look) -> String {
    let last_move = mv.from.bitboard() | position.landing_square(mv).bitboard();
    let lines = board::draw(position, position.side_to_move(), Marks { last_move, ..Marks::default() }, look);
    lines.iter().map(|line| format!("  {}\n", line.trim_end())).collect()
}
