//! Why a line of a book may not be played as its author meant.

use super::{BASE_LINE, BookLine, MAX_WEIGHT, TextBook, TypedLines};
use crate::{Position, color_name};

/// A move with a smaller share of its position's weight gets a warning.
const RARE_SHARE: f64 = 0.05;
/// How many lines loading a book warns about.
const MAX_LINES_WARNED: usize = 5;

impl TypedLines {
    /// Each typed line that the book never or seldom plays, by its number.
    pub fn unplayed(&self, book: &TextBook) -> impl DoubleEndedIterator<Item = (usize, String)> {
        self.lines.iter().filter_map(|(number, line)| {
            // Someone who has written every weight of a book means a small one.
            let may_be_rare = !self.has_other_weights && line.weight > 1;
            let cause = has_no_move(line)
                .or_else(|| book.conflict(line))
                .or_else(|| if may_be_rare { None } else { rarely_played(book, line) })?;
            Some((*number, cause))
        })
    }

    /// What loading says: the last few of [`TypedLines::unplayed`], since new lines tend to go at the end.
    pub fn warnings(&self, book: &TextBook) -> Vec<String> {
        let mut unplayed = self.unplayed(book).rev().map(|(number, cause)| format!("line {number}: {cause}"));
        let mut warnings: Vec<_> = unplayed.by_ref().take(MAX_LINES_WARNED).collect();
        warnings.reverse();
        if unplayed.next().is_some() {
            warnings.push("more lines are never or seldom played; `lucena book check` lists them".into());
        }
        warnings
    }
}

pub fn duplicate_warning(first_line: usize) -> String {
    format!("duplicate of line {first_line}; their weights add up")
}

/// The warnings about a line that has just been added. They include what is often meant, and so is said only once.
pub(super) fn of_new_line(book: &TextBook, line: &BookLine) -> Vec<String> {
    let unplayed = has_no_move(line)
        .or_else(|| rules_itself_out(line))
        .or_else(|| book.conflict(line))
        .or_else(|| rarely_played(book, line));
    unplayed.into_iter().chain(fixes_first_move(book, line)).collect()
}

fn has_no_move(line: &BookLine) -> Option<String> {
    let side = line.side?;
    if line.moves.len() > 1 || line.start.side_to_move() == side {
        return None;
    }
    let side = color_name(side);
    Some(format!("the line is never played, because it is for {side} alone, and has no move of that side"))
}

fn rules_itself_out(line: &BookLine) -> Option<String> {
    let own_bad_move =
        line.walk().find(|(position, it)| it.marked_bad && line.side == Some(position.side_to_move()));
    let cause = match own_bad_move {
        _ if line.weight == 0 => "its weight is 0, so it only gives a name".to_owned(),
        Some((position, bad)) => {
            let (side, played) = (color_name(position.side_to_move()), position.san_line(&[bad.mv]));
            format!("it is for {side} alone, and marks that side's own {played} with ?")
        }
        None if line.weighted_moves().next().is_some() => return None,
        None => "each of its moves is marked ?".to_owned(),
    };
    Some(format!("the line is never played, because {cause}"))
}

/// Names the first rare move, and a weight that gives every rare move at least half of its games.
fn rarely_played(book: &TextBook, line: &BookLine) -> Option<String> {
    let mut rare = line
        .weighted_moves()
        .map(|(position, mv)| (book.weight_and_total(&position, mv), position, mv))
        .filter(|&((weight, total), ..)| (weight as f64) < RARE_SHARE * total as f64);
    let ((weight, total), position, mv) = rare.next()?;
    let enough = rare.map(|((_, total), ..)| total).fold(total, u64::max).min(MAX_WEIGHT.into());
    let side = line.side.map(|side| format!(" {}", color_name(side).to_lowercase())).unwrap_or_default();
    let mut fix = format!("end the line with @{enough}{side}");
    if !book.has_base() {
        fix += &format!(", or put it in a book of its own under `{BASE_LINE}`");
    }
    let played = position.san_line(&[mv]);
    Some(format!("{played} is seldom played, with a weight of {weight} in {total}; {fix}"))
}

/// A line that is meant for Black, but lacks `@black`, also replaces all of the base's first moves for White.
fn fixes_first_move(book: &TextBook, line: &BookLine) -> Option<String> {
    let (start, first) = line.weighted_moves().next()?;
    let seems_for_black = start == Position::startpos() && line.moves.len().is_multiple_of(2);
    let is_only_move = book.playable(&start).iter().map(|entry| entry.mv).eq([first]);
    if !(book.has_base() && line.side.is_none() && seems_for_black && is_only_move) {
        return None;
    }
    let played = start.san_line(&[first]);
    Some(format!(
        "as White the engine now always plays {played}; if the line is only for Black, end it with `@black`"
    ))
}
