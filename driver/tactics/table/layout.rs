//! Working out which field is which column, from a header or else from the first row.

use super::fields::{self, DELIMITERS};
use super::row::{COLUMN_NAMES, Column, Row, parse_rating};
use crate::tactics::Puzzle;

pub const MAX_COLUMNS: usize = 1000;

pub struct Layout {
    pub delimiter: char,
    /// For each field of a line, its place in a [`Row`]; none for a header's unnamed columns.
    places: Vec<Option<usize>>,
    pub extra_columns: Vec<String>,
}

impl Layout {
    /// The layout that a header line gives, if it names `FEN` and `Moves`.
    pub fn from_header(line: &str) -> Option<Self> {
        splittings(line).find_map(|(delimiter, names)| {
            let layout = Self::from_names(delimiter, &names);
            let has = |column: Column| layout.places.contains(&Some(column as usize));
            (has(Column::Fen) && has(Column::Moves)).then_some(layout)
        })
    }

    /// The layout of a file with no header, if this line holds a puzzle.
    pub fn from_row(line: &str) -> Option<Self> {
        splittings(line).find_map(|(delimiter, values)| {
            let fen = values.iter().position(|value| fields::holds_fen(value))?;
            let moves = values.iter().position(|value| Puzzle::parse(&values[fen], value).is_ok())?;
            let rating_follows =
                values.get(moves + 1).is_none_or(|value| value.is_empty() || parse_rating(value).is_some());
            let lichess_order = moves == fen + 1 && rating_follows;
            let name = |index: usize| {
                let column = match index {
                    _ if lichess_order => (index + 1).checked_sub(fen),
                    _ if index == fen => Some(Column::Fen as usize),
                    _ => (index == moves).then_some(Column::Moves as usize),
                };
                let known = column.and_then(|column| COLUMN_NAMES.get(column));
                known.map_or_else(|| format!("Column{}", index + 1), |name| name.to_string())
            };
            // Later rows may have the last columns that this one leaves out.
            let width = values.len().max(if lichess_order { fen + COLUMN_NAMES.len() - 1 } else { 0 });
            Some(Self::from_names(delimiter, &(0..width).map(name).collect::<Vec<_>>()))
        })
    }

    fn from_names(delimiter: char, names: &[String]) -> Self {
        let mut layout = Self { delimiter, places: Vec::new(), extra_columns: Vec::new() };
        for name in names {
            let known = column_named(name).filter(|&place| !layout.places.contains(&Some(place)));
            let place = known.or_else(|| {
                (!name.is_empty()).then(|| {
                    layout.extra_columns.push(name.clone());
                    COLUMN_NAMES.len() + layout.extra_columns.len() - 1
                })
            });
            layout.places.push(place);
        }
        layout
    }

    pub fn row(&self, values: Vec<String>, line: usize) -> Row {
        let mut fields = vec![String::new(); COLUMN_NAMES.len() + self.extra_columns.len()];
        for (value, place) in values.into_iter().zip(&self.places) {
            if let Some(place) = place {
                fields[*place] = value;
            }
        }
        Row { fields, line }
    }
}

/// The ways to split a line, the one with the most fields first.
fn splittings(line: &str) -> impl Iterator<Item = (char, Vec<String>)> {
    let mut ways = DELIMITERS.map(|delimiter| (delimiter, fields::split(line, delimiter).values));
    ways.sort_by_key(|(_, values)| std::cmp::Reverse(values.len()));
    ways.into_iter().filter(|(_, values)| values.len() <= MAX_COLUMNS)
}

/// Case, spaces and punctuation do not count: `puzzle_id` is `PuzzleId`.
fn column_named(name: &str) -> Option<usize> {
    let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    let column = COLUMN_NAMES.iter().position(|known| known.eq_ignore_ascii_case(&letters));
    column.or(letters.eq_ignore_ascii_case("id").then_some(Column::PuzzleId as usize))
}
