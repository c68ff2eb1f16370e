//! Working out which field is which column, from a header or else from the first row.

use super::fields::{self, CsvSplitter, DELIMITERS};
use super::row::{COLUMN_NAMES, Column, PuzzleRow, parse_rating};
use crate::tactics::Puzzle;

const MAX_COLUMNS: usize = 1000;

pub struct ColumnLayout {
    pub splitter: CsvSplitter,
    /// For each field of a line, its index in a [`PuzzleRow`]; none for a column without a name.
    indices: Vec<Option<usize>>,
    pub extra_columns: Vec<String>,
}

impl ColumnLayout {
    /// The layout from a header line, if it names `FEN` and `Moves`.
    pub fn from_header(line: &str) -> Option<Self> {
        splits(line).find_map(|(splitter, names)| {
            let layout = Self::from_names(splitter, &names);
            let has = |column: Column| layout.indices.contains(&Some(column as usize));
            if has(Column::Fen) && has(Column::Moves) { Some(layout) } else { None }
        })
    }

    /// The layout of a file with no header, if this line holds a puzzle.
    pub fn from_row(line: &str) -> Option<Self> {
        splits(line).find_map(|(splitter, values)| {
            let fen = values.iter().position(|value| fields::holds_fen(value))?;
            let moves = values.iter().position(|value| Puzzle::parse(&values[fen], value).is_ok())?;
            let rating_follows =
                values.get(moves + 1).is_none_or(|value| value.is_empty() || parse_rating(value).is_some());
            let is_full_row = fen == Column::Fen as usize && values.len() >= COLUMN_NAMES.len();
            let lichess_order = moves == fen + 1 && (rating_follows || is_full_row);
            let name = |index: usize| {
                let column = match index {
                    _ if lichess_order => (index + 1).checked_sub(fen),
                    _ if index == fen => Some(Column::Fen as usize),
                    _ if index == moves => Some(Column::Moves as usize),
                    _ => None,
                };
                column.and_then(|column| COLUMN_NAMES.get(column)).unwrap_or(&"").to_string()
            };
            // Later rows may have the last columns that this one leaves out.
            let width = values.len().max(if lichess_order { fen + COLUMN_NAMES.len() - 1 } else { 0 });
            Some(Self::from_names(splitter, &(0..width).map(name).collect::<Vec<_>>()))
        })
    }

    fn from_names(splitter: CsvSplitter, names: &[String]) -> Self {
        let mut layout = Self { splitter, indices: Vec::new(), extra_columns: Vec::new() };
        for name in names {
            let known = column_named(name).filter(|&index| !layout.indices.contains(&Some(index)));
            let is_extra = known.is_none() && !name.is_empty();
            let index = if is_extra { Some(layout.add_column(name.clone())) } else { known };
            layout.indices.push(index);
        }
        layout
    }

    /// Returns its index.
    fn add_column(&mut self, name: String) -> usize {
        self.extra_columns.push(name);
        COLUMN_NAMES.len() + self.extra_columns.len() - 1
    }

    /// Makes room for the fields that this line has beyond the header's.
    pub fn widen_for(&mut self, line: &str) {
        let width = self.splitter.split(line).0.len();
        self.indices.resize(width.clamp(self.indices.len(), MAX_COLUMNS.max(self.indices.len())), None);
    }

    pub fn has_unnamed_columns(&self) -> bool {
        self.indices.contains(&None)
    }

    /// An unnamed column is a spreadsheet's padding, unless some line has a value in it.
    pub fn name_columns_used_by(&mut self, line: &str) {
        let values = self.splitter.split(line).0;
        for (index, value) in values.iter().enumerate().take(self.indices.len()) {
            if self.indices[index].is_none() && !value.is_empty() {
                self.indices[index] = Some(self.add_column(format!("Column{}", index + 1)));
            }
        }
    }

    pub fn row(&self, values: Vec<String>, line: usize) -> PuzzleRow {
        let mut fields = vec![String::new(); COLUMN_NAMES.len() + self.extra_columns.len()];
        let mut stray_field = None;
        for (index, value) in values.into_iter().enumerate() {
            match self.indices.get(index) {
                Some(&Some(column_index)) => fields[column_index] = value,
                _ if value.is_empty() => {}
                _ => {
                    stray_field.get_or_insert(index + 1);
                    fields.push(value);
                }
            }
        }
        PuzzleRow { fields, stray_field, line }
    }
}

/// The ways to split a line, the one with the most fields first.
fn splits(line: &str) -> impl Iterator<Item = (CsvSplitter, Vec<String>)> {
    let mut ways = DELIMITERS.map(CsvSplitter::new).map(|mut splitter| {
        let values = splitter.split(line).0;
        (splitter, values)
    });
    ways.sort_by_key(|(_, values)| std::cmp::Reverse(values.len()));
    ways.into_iter().filter(|(_, values)| values.len() <= MAX_COLUMNS)
}

/// Case, spaces and punctuation are ignored: `puzzle_id` is `PuzzleId`.
fn column_named(name: &str) -> Option<usize> {
    let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    let name = if letters.eq_ignore_ascii_case("id") { "PuzzleId" } else { &letters };
    COLUMN_NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))
}
