//! Puzzle files in the CSV format of the Lichess database, read and written a row at a time.

mod fields;
mod layout;
mod reader;
mod row;

pub use reader::PuzzleReader;
pub use row::{Column, PuzzleRow, csv_header};
