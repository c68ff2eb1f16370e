//! Numbers, squares and sentences as `explain` prints them.

use lucena::support::{rounded, wrap};
use lucena::{BitBoard, Color, color_name};

use super::words::square_names;

pub const SCREEN_WIDTH: usize = 79;
/// One line of a terminal is left for the prompt.
pub const SCREEN_HEIGHT: usize = 23;

/// How much of a long table to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The dials and the biggest of the other rows.
    Brief,
    /// Every row with its key, and every square.
    All,
}

impl Detail {
    /// Splits rows, biggest first, into those to show and those to sum up in one line.
    pub fn abridge<Row>(self, rows: Vec<Row>, always: impl Fn(&Row) -> bool) -> (Vec<Row>, Vec<Row>) {
        const BRIEF_ROWS: usize = 10;
        let optional = rows.iter().filter(|row| !always(row)).count();
        let mut room = if self == Self::All || optional <= BRIEF_ROWS + 1 { optional } else { BRIEF_ROWS };
        rows.into_iter()
            .partition(|row| always(row) || room.checked_sub(1).inspect(|&left| room = left).is_some())
    }

    /// Whether there are too many squares to list.
    pub fn is_too_many(self, squares: BitBoard) -> bool {
        self == Self::Brief && squares.len() > 4
    }

    pub fn squares(self, squares: BitBoard) -> String {
        if self.is_too_many(squares) {
            format!("{} squares", squares.len())
        } else {
            square_names(squares).join(" ")
        }
    }
}

/// A paragraph as lines that fit the screen.
pub fn wrapped(text: &str) -> String {
    wrap(text, SCREEN_WIDTH).into_iter().map(|line| line + "\n").collect()
}

/// The same, set in by two spaces.
pub fn indented(text: &str) -> String {
    wrap(text, SCREEN_WIDTH - 2).into_iter().map(|line| format!("  {line}\n")).collect()
}

/// A number to two places at most: `3`, `12.5`.
pub fn number(value: f64) -> String {
    rounded(value, 2).to_string()
}

/// A score to one place, with its sign: `+12.5`.
pub fn signed(score: f64) -> String {
    let score = rounded(score, 1);
    if score == 0.0 { "0.0".to_owned() } else { format!("{score:+.1}") }
}

/// Centipawns as pawns, with the sign: `+0.25`.
pub fn pawns(centipawns: f64) -> String {
    let pawns = rounded(centipawns / 100.0, 2);
    if pawns == 0.0 { "0.00".to_owned() } else { format!("{pawns:+.2}") }
}

/// Rounds the scores so that they add up to `total`, by largest remainder. A zero stays zero.
pub fn round_to_total(scores: &[f64], total: i32) -> Vec<i32> {
    let mut whole: Vec<i32> = scores.iter().map(|score| score.round() as i32).collect();
    let shortfall = total - whole.iter().sum::<i32>();
    for _ in 0..shortfall.abs() {
        let slack =
            |&index: &usize| f64::from(shortfall.signum()) * (scores[index] - f64::from(whole[index]));
        let nonzero = (0..scores.len()).filter(|&index| scores[index] != 0.0);
        if let Some(index) = nonzero.max_by(|a, b| slack(a).total_cmp(&slack(b))) {
            whole[index] += shortfall.signum();
        }
    }
    whole
}

/// What there is to say of each side, as in `White c2 c3; Black h6`.
pub fn by_side(describe: impl Fn(usize) -> String) -> String {
    let said = Color::ALL.into_iter().map(|side| (color_name(side), describe(side as usize)));
    let said = said.filter(|(_, text)| !text.is_empty()).map(|(side, text)| format!("{side} {text}"));
    said.collect::<Vec<_>>().join("; ")
}

/// The lines that make a table's printed scores add up to `total`: the rows left out, and the rounding.
pub fn balancing_lines(shown: &[f64], hidden: &[f64], total: f64) -> Vec<(String, String)> {
    let rest = rounded(hidden.iter().sum(), 1);
    let rounding = rounded(total - rest - shown.iter().map(|&score| rounded(score, 1)).sum::<f64>(), 1);
    let mut lines = Vec::new();
    if !hidden.is_empty() {
        lines.push((format!("{} more terms", hidden.len()), signed(rest)));
    }
    if rounding != 0.0 {
        lines.push(("rounding".to_owned(), signed(rounding)));
    }
    lines
}
