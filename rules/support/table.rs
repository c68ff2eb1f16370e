//! Rows of cells, lined up for a terminal.

use super::one_line;

/// A longer cell does not widen its column.
const MAX_COLUMN_WIDTH: usize = 60;

/// The columns named in `text_columns` are aligned left, and the others, which hold figures, right.
pub fn table<Row: AsRef<[String]>>(rows: &[Row], text_columns: &[usize]) -> String {
    let mut widths = Vec::new();
    for row in rows.iter().map(Row::as_ref) {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().clamp(*width, MAX_COLUMN_WIDTH);
        }
    }
    let cell = |(column, text): (usize, &String)| {
        let (text, width) = (one_line(text), widths[column]);
        if text_columns.contains(&column) { format!("{text:<width$}") } else { format!("{text:>width$}") }
    };
    let line = |row: &Row| row.as_ref().iter().enumerate().map(cell).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}
