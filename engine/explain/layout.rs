//! Numbers, squares and columns as the tables of `explain` print them.

use lucena::{BitBoard, Color, color_name};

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

    /// Whether there are so many squares that their names would say little.
    pub fn is_crowd(self, squares: BitBoard) -> bool {
        self == Self::Brief && squares.len() > 4
    }

    pub fn squares(self, squares: BitBoard) -> String {
        if self.is_crowd(squares) {
            format!("{} squares", squares.len())
        } else {
            square_names(squares).join(" ")
        }
    }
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

pub fn rounded(value: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

/// The squares in the order a1, a2 … h8.
pub fn square_names(squares: BitBoard) -> Vec<String> {
    let mut names: Vec<String> = squares.into_iter().map(|square| square.to_string()).collect();
    names.sort();
    names
}

/// What there is to say of each side, as in `White c2 c3; Black h6`.
pub fn by_side(describe: impl Fn(usize) -> String) -> String {
    let said = Color::ALL.into_iter().map(|side| (color_name(side), describe(side as usize)));
    let said = said.filter(|(_, text)| !text.is_empty()).map(|(side, text)| format!("{side} {text}"));
    said.collect::<Vec<_>>().join("; ")
}

/// Lines up rows of cells: the first and the last column to the left, the numbers between to the right.
pub fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    let cell = |(column, text): (usize, &String)| {
        let width = widths[column];
        if column == 0 || column == N - 1 { format!("{text:<width$}") } else { format!("{text:>width$}") }
    };
    let line = |row: &[String; N]| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

/// The lines that make a table's printed scores add up to `total`: the rows left out, and the rounding.
pub fn balancing_lines(shown: &[f64], hidden: &[f64], total: f64) -> Vec<(String, String)> {
    let rest = rounded(hidden.iter().sum(), 1);
    let rounding = rounded(total - rest - shown.iter().map(|&score| rounded(score, 1)).sum::<f64>(), 1);
    let mut lines = Vec::new();
    lines.extend((!hidden.is_empty()).then(|| (format!("{} more terms", hidden.len()), signed(rest))));
    lines.extend((rounding != 0.0).then(|| ("rounding".to_owned(), signed(rounding))));
    lines
}
