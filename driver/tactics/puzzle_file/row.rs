//! One row of a puzzle file, as text in the Lichess columns.

use crate::tactics::Puzzle;

/// The columns that are read or set. A variant's value is its index in [`COLUMN_NAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    PuzzleId,
    Fen,
    Moves,
    Rating,
    Themes = 7,
    GameUrl,
    OpeningTags,
}

pub(super) const COLUMN_NAMES: [&str; 10] = [
    "PuzzleId",
    "FEN",
    "Moves",
    "Rating",
    "RatingDeviation",
    "Popularity",
    "NbPlays",
    "Themes",
    "GameUrl",
    "OpeningTags",
];

/// The Lichess columns in their order, then any others that the file had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleRow {
    pub(super) fields: Vec<String>,
    /// The number of the first field that has no column. If there is one, the other fields may be misaligned.
    pub(super) stray_field: Option<usize>,
    /// Its line number in the input.
    pub line: usize,
}

impl PuzzleRow {
    /// A row with the puzzle's id, FEN and moves.
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut row = Self { fields: vec![String::new(); COLUMN_NAMES.len()], stray_field: None, line: 0 };
        row.set(Column::PuzzleId, puzzle.id());
        row.set(Column::Fen, puzzle.line().start().fen());
        row.set(Column::Moves, puzzle.uci_moves());
        row
    }

    /// Empty where the file lacks the column.
    pub fn get(&self, column: Column) -> &str {
        &self.fields[column as usize]
    }

    pub fn set(&mut self, column: Column, text: String) {
        self.fields[column as usize] = text;
    }

    /// The puzzle, or why the row holds none.
    pub fn puzzle(&self) -> Result<Puzzle, String> {
        if let Some(number) = self.stray_field {
            return Err(format!("field {number} has no column: name one, or quote a field that was split"));
        }
        Puzzle::parse(self.get(Column::Fen), self.get(Column::Moves))
    }

    pub fn rating(&self) -> Option<u32> {
        parse_rating(self.get(Column::Rating))
    }

    pub fn themes(&self) -> impl Iterator<Item = &str> {
        self.get(Column::Themes).split(|c: char| !c.is_alphanumeric()).filter(|theme| !theme.is_empty())
    }

    /// A line of CSV, with its ending.
    pub fn to_csv(&self) -> String {
        csv_line(self.fields.iter().map(String::as_str))
    }
}

/// The header line: the Lichess columns and then `extra_columns`.
pub fn csv_header(extra_columns: &[String]) -> String {
    csv_line(COLUMN_NAMES.into_iter().chain(extra_columns.iter().map(String::as_str)))
}

fn csv_line<'a>(fields: impl Iterator<Item = &'a str>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(fields.map(escape_formula));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Keeps a spreadsheet from running text as a formula.
fn escape_formula(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@']) && text.len() > 1 && text.parse::<f64>().is_err();
    [if is_formula { "'" } else { "" }, text].concat()
}

/// Parses a rating as spreadsheets write it: `1520`, `1,520`, `1 520`, `1520.0`, `1.52E+03`. No real rating is near
/// 1.5, so a point or comma between one digit and three more is a thousands separator.
pub(super) fn parse_rating(text: &str) -> Option<u32> {
    let mut number = text.replace([' ', '\'', '’', '\u{a0}', '\u{202f}'], "").replace(',', ".");
    let is_grouped = matches!(number.as_bytes(), [_, b'.', _, _, _] | [_, b'.', _, _, _, b'.', ..]);
    if is_grouped && !number.contains(['e', 'E']) {
        number.remove(1);
    }
    let rating = number.parse::<f64>().ok().filter(|rating| (0.0..=f64::from(u32::MAX)).contains(rating));
    rating.map(|rating| rating.round() as u32)
}

#[test]
fn a_rating_is_read_as_spreadsheets_write_it() {
    for text in ["1266", "1,266", "1.266", "1 266", "1'266", "1266,0", "1,266.00", "1.266E+03", "1,266e3"] {
        assert_eq!(parse_rating(text), Some(1266), "{text}");
    }
    for text in ["", "n/a", "NaN", "inf", "-5", "1.2x", "about 1266"] {
        assert_eq!(parse_rating(text), None, "{text}");
    }
}
