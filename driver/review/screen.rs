//! Reviews as text for a terminal.

use lucena::support::{one_line, table, wrap};
use lucena::{Move, Position};

use super::habits::PlayerSummary;
use super::ideas::EnteredIdea;
use super::report::GameReport;
use super::types::ReviewedMove;
use crate::terminal::board::{self, Appearance, Marks};

/// How many of a player's habits are shown with a board.
const HABITS_DRAWN: usize = 3;
/// With its indent, an idea's text fits 80 columns.
const IDEA_WIDTH: usize = 78;

/// The structures and endings, the moments that decided the game, the other mistakes, and then accuracy and counts.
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
        paragraphs.push(format!("{title}{board}{}", explanation(&reviewed)));
    }
    let (mistakes, inaccuracies): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|it| it.analysis.is_serious());
    paragraphs.extend(mistakes.iter().map(|reviewed| title(reviewed) + &explanation(reviewed)));
    let brief = |it: &ReviewedMove| format!("{}  {}\n", it.notation(), one_line(&it.analysis.comment));
    if !inaccuracies.is_empty() {
        paragraphs.push(inaccuracies.iter().map(brief).collect());
    }
    paragraphs.push(table(&report.counts(), &[0]));
    paragraphs.join("\n")
}

pub fn summary(summary: &PlayerSummary, appearance: Appearance) -> String {
    let mut paragraphs = vec![summary.overview().iter().map(|line| one_line(line) + "\n").collect()];
    paragraphs.extend(summary.tables().map(|rows| table(&rows, &[0, rows[0].len() - 1])));
    for habit in summary.most_frequent().take(HABITS_DRAWN) {
        let Some(example) = habit.examples.first() else { continue };
        let board = draw(&example.position, example.played, appearance);
        let (title, location, comment) = (&habit.title, example.location(), &example.comment);
        paragraphs.push(format!("{title}, as in {location}\n{board}  {comment}\n"));
    }
    paragraphs.join("\n")
}

fn idea(heading: &str, entered: &EnteredIdea) -> String {
    let sentences = [entered.idea.text.clone()].into_iter().chain(entered.advice());
    let lines = sentences.flat_map(|sentence| wrap(&one_line(&sentence), IDEA_WIDTH));
    format!("{}\n{}", one_line(heading), lines.map(|line| format!("  {line}\n")).collect::<String>())
}

fn title(reviewed: &ReviewedMove) -> String {
    format!("{}  {}\n", reviewed.notation(), reviewed.headline())
}

fn explanation(reviewed: &ReviewedMove) -> String {
    let [better, worse] = reviewed.lines().map(|(label, moves)| format!("{label}: {moves}"));
    let lines = [one_line(reviewed.analysis.main_reason()), better, worse];
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

/// The position before a move, from the mover's side.
fn draw(position: &Position, mv: Move, appearance: Appearance) -> String {
    let last_move = mv.from.bitboard() | position.landing_square(mv).bitboard();
    let lines =
        board::draw(position, position.side_to_move(), Marks { last_move, ..Marks::default() }, appearance);
    lines.iter().map(|line| format!("  {}\n", line.trim_end())).collect()
}
