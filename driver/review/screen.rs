//! Reviews as text for a terminal.

use lucena::support::{one_line, table, wrap};
use lucena::{Move, Position};

use super::habits::PlayerSummary;
use super::homework::Assignment;
use super::ideas::EnteredIdea;
use super::report::GameReport;
use super::types::ReviewedMove;
use crate::terminal::board::{self, Appearance, Marks};

/// With its indent, an idea's text fits 80 columns.
const IDEA_WIDTH: usize = 78;

/// The structures and endings, the moments that decided the game, the other mistakes, the praise, and then accuracy
/// and counts.
pub fn game(report: &GameReport, appearance: Appearance) -> String {
    let heading = [report.title()].into_iter().chain(report.details());
    let mut paragraphs = vec![heading.map(|line| one_line(&line) + "\n").collect()];
    paragraphs.extend(report.ideas().map(|(heading, entered)| idea(&heading, entered)));
    let (moments, others) = (report.key_moments(), report.other_errors());
    if moments.is_empty() {
        paragraphs.push(one_line(&report.no_mistakes_text()) + "\n");
    }
    for reviewed in moments {
        let (title, board) = (title(&reviewed), draw(reviewed.position, reviewed.played, appearance));
        paragraphs.push(format!("{title}{board}{}", explanation(report, &reviewed)));
    }
    let (mistakes, inaccuracies): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|it| it.analysis.is_serious());
    paragraphs.extend(mistakes.iter().map(|reviewed| title(reviewed) + &explanation(report, reviewed)));
    let brief = |it: &ReviewedMove| format!("{}  {}\n", it.notation(), one_line(&it.analysis.comment));
    if !inaccuracies.is_empty() {
        paragraphs.push(inaccuracies.iter().map(brief).collect());
    }
    paragraphs.extend(report.praised_moves().map(|reviewed| praise(&reviewed, appearance)));
    paragraphs.push(table(&report.counts(), &[0]));
    paragraphs.join("\n")
}

pub fn summary(summary: &PlayerSummary, appearance: Appearance) -> String {
    let mut paragraphs = vec![summary.overview().iter().map(|line| one_line(line) + "\n").collect()];
    paragraphs.extend(summary.tables().map(|rows| table(&rows, &[0, rows[0].len() - 1])));
    paragraphs.push(summary.homework_heading() + "\n");
    paragraphs
        .extend(summary.homework.iter().zip(1..).map(|(it, number)| assignment(number, it, appearance)));
    paragraphs.join("\n")
}

fn assignment(number: usize, assignment: &Assignment, appearance: Appearance) -> String {
    let Assignment { examples, task, command, .. } = assignment;
    let board = examples.first().map(|it| draw(&it.position, it.played, appearance)).unwrap_or_default();
    let examples: String =
        examples.iter().map(|it| format!("  In {}  {}\n", it.location(), one_line(&it.comment))).collect();
    format!("{number}. {}\n{board}{examples}  {task}\n    {command}\n", one_line(&assignment.heading()))
}

fn praise(reviewed: &ReviewedMove, appearance: Appearance) -> String {
    let (board, [(_, line), _]) = (draw(reviewed.position, reviewed.played, appearance), reviewed.lines());
    format!("{}  {}\n{board}  Line: {line}\n", reviewed.notation(), one_line(&reviewed.analysis.comment))
}

fn idea(heading: &str, entered: &EnteredIdea) -> String {
    let sentences = [entered.idea.text.clone()].into_iter().chain(entered.advice());
    let lines = sentences.flat_map(|sentence| wrap(&one_line(&sentence), IDEA_WIDTH));
    format!("{}\n{}", one_line(heading), lines.map(|line| format!("  {line}\n")).collect::<String>())
}

fn title(reviewed: &ReviewedMove) -> String {
    format!("{}  {}\n", reviewed.notation(), reviewed.headline())
}

fn explanation(report: &GameReport, reviewed: &ReviewedMove) -> String {
    let [better, worse] = reviewed.lines().map(|(label, moves)| format!("{label}: {moves}"));
    let lines = [one_line(reviewed.analysis.main_reason()), better, worse];
    lines.into_iter().chain(report.avoidable_text(reviewed)).map(|line| format!("  {line}\n")).collect()
}

/// The position before a move, from the mover's side.
fn draw(position: &Position, mv: Move, appearance: Appearance) -> String {
    let last_move = mv.from.bitboard() | position.landing_square(mv).bitboard();
    let lines =
        board::draw(position, position.side_to_move(), Marks { last_move, ..Marks::default() }, appearance);
    lines.iter().map(|line| format!("  {}\n", line.trim_end())).collect()
}
