//! Streams the rows of a puzzle file, in any CSV dialect.

use std::collections::VecDeque;
use std::path::Path;

use lucena::support::text::TextReader;
use lucena::support::{Error, Result};

use super::fields;
use super::layout::ColumnLayout;
use super::{Column, PuzzleRow};

/// The header, or else the first valid row, must be within this many lines. It also limits a quoted field.
const MAX_LEADING_LINES: usize = 200;
const MAX_ROW_BYTES: usize = 1 << 20;

/// An iterator over rows. Its own errors are fatal; an error in a single row comes from [`PuzzleRow::puzzle`].
pub struct PuzzleReader {
    text: TextReader,
    layout: ColumnLayout,
    /// Lines that were read ahead, with their numbers.
    read_ahead: VecDeque<(usize, String)>,
}

impl PuzzleReader {
    /// `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(TextReader::open(path)?)
    }

    pub fn new(mut text: TextReader) -> Result<Self> {
        let mut read_ahead = VecDeque::new();
        while text.line_number() < MAX_LEADING_LINES
            && let Some((number, line)) = numbered_line(&mut text)?
        {
            if let Some(layout) = ColumnLayout::from_header(&line) {
                return Self { text, layout, read_ahead }.with_used_columns_named();
            }
            if fields::holds_fen(&line) {
                let layout = ColumnLayout::from_row(&line);
                read_ahead.push_back((number, line));
                if let Some(layout) = layout {
                    return Self { text, layout, read_ahead }.with_used_columns_named();
                }
            }
        }
        let wanted = "a puzzle CSV has the columns FEN and Moves, and its moves start with the mistake";
        Err(match read_ahead.front() {
            Some((number, _)) => Error::at(text.name(), *number, format!("no legal line of moves: {wanted}")),
            None => Error::input(format!("{}: no puzzles: {wanted}", text.name())),
        })
    }

    /// The first row sets the number of columns, and the first rows show which columns are in use.
    fn with_used_columns_named(mut self) -> Result<Self> {
        if self.read_ahead.is_empty() {
            self.read_ahead.extend(numbered_line(&mut self.text)?);
        }
        if let Some((_, first_row)) = self.read_ahead.back() {
            self.layout.widen_for(first_row);
            self.layout.name_columns_used_by(first_row);
        }
        while self.layout.has_unnamed_columns()
            && self.read_ahead.len() < MAX_LEADING_LINES
            && let Some((number, line)) = numbered_line(&mut self.text)?
        {
            self.layout.name_columns_used_by(&line);
            self.read_ahead.push_back((number, line));
        }
        Ok(self)
    }

    /// The file, as messages name it.
    pub fn name(&self) -> &str {
        self.text.name()
    }

    /// The names of the columns that are not Lichess's.
    pub fn extra_columns(&self) -> &[String] {
        &self.layout.extra_columns
    }

    fn next_line(&mut self) -> Result<Option<(usize, String)>> {
        self.read_ahead.pop_front().map_or_else(|| numbered_line(&mut self.text), |line| Ok(Some(line)))
    }

    fn next_row(&mut self) -> Result<Option<PuzzleRow>> {
        while let Some((number, line)) = self.next_line()? {
            let is_comment = (line.starts_with('#') || line.starts_with("```")) && !fields::holds_fen(&line);
            let values = if is_comment { Vec::new() } else { self.fields_from(line)? };
            if values.iter().all(String::is_empty) {
                continue;
            }
            let row = self.layout.row(values, number);
            // Concatenated files repeat their header.
            if !row.get(Column::Fen).eq_ignore_ascii_case("FEN") {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// Splits a row, and follows a quoted field into further lines, but not into the next puzzle.
    fn fields_from(&mut self, mut text: String) -> Result<Vec<String>> {
        let (mut values, mut is_open) = self.layout.splitter.split(&text);
        for _ in 0..MAX_LEADING_LINES {
            if !is_open || text.len() > MAX_ROW_BYTES {
                break;
            }
            let Some((number, line)) = self.next_line()? else { break };
            if fields::holds_fen(&line) && fields::holds_fen(&text) {
                self.read_ahead.push_front((number, line));
                break;
            }
            text = text + "\n" + &line;
            (values, is_open) = self.layout.splitter.split(&text);
        }
        Ok(values)
    }
}

impl Iterator for PuzzleReader {
    type Item = Result<PuzzleRow>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_row().transpose()
    }
}

fn numbered_line(text: &mut TextReader) -> Result<Option<(usize, String)>> {
    let number = text.line_number() + 1;
    match text.next_line()? {
        Some(line) if line.len() > MAX_ROW_BYTES => Err(text.error("the row is longer than 1 MB")),
        line => Ok(line.map(|line| (number, line.to_owned()))),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::mutation::seeded;

    const FEN: &str = "6k1/p4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 1";

    fn rows(text: &str) -> Vec<PuzzleRow> {
        let text = TextReader::from_bytes("test.csv", text.replace('@', FEN)).unwrap();
        PuzzleReader::new(text).unwrap().map(Result::unwrap).collect()
    }

    #[test]
    fn every_dialect_gives_the_same_row() {
        for text in [
            "PuzzleId,FEN,Moves,Rating,Themes\nx,@,a7a6 d1d8,1200,mate short",
            "x,@,a7a6 d1d8,1200,80,90,5,mate short,,\n",
            "My puzzles\n```\nsep=;\nx;@;a7a6 d1d8;1.200;;;;mate short\n;;;\n```",
            "themes\tnote\tMOVES\tfen\tpuzzle_id\trating\nmate short\t\"a\n\"\"b\"\ta6 Rd8#\t@\tx\t1200.0",
            "id, FEN, Moves, Rating, Themes\nid,FEN,Moves\n\"x\", “@”, a7a6 d1d8, \"1,200\", \"mate, short\"",
        ] {
            let [row] = &rows(text)[..] else { panic!("not one row: {text}") };
            assert_eq!(row.puzzle().unwrap().uci_moves(), "a7a6 d1d8", "{text}");
            assert_eq!((row.get(Column::PuzzleId), row.rating()), ("x", Some(1200)), "{text}");
            assert_eq!(row.themes().collect::<Vec<_>>(), ["mate", "short"], "{text}");
        }
    }

    #[test]
    fn without_a_header_the_fen_and_the_moves_are_found_anywhere() {
        assert_eq!(rows("a7a6 d1d8,7,@")[0].to_csv(), format!(",{FEN},a7a6 d1d8,,,,,,,,7\n"));
    }

    #[test]
    fn without_a_header_one_odd_rating_does_not_hide_the_others() {
        let rows = rows("a,@,a7a6 d1d8,n/a,,,,mate,,,\nb,@,a7a6 d1d8,900,,,,mate,,,");
        assert_eq!(rows[1].to_csv(), format!("b,{FEN},a7a6 d1d8,900,,,,mate,,\n"));
    }

    #[test]
    fn a_bad_row_spoils_only_itself() {
        let rows = rows("a,@,a7a4 d1d8\nb,@,a7a6 d1d8\nc,\"@,a7a6 d1d8\nd,@,a7a6 d1d8");
        let valid: Vec<_> = rows.iter().map(|row| (row.line, row.puzzle().is_ok())).collect();
        assert_eq!(valid, [(1, false), (2, true), (3, false), (4, true)]);
    }

    #[test]
    fn a_column_without_a_name_is_kept_if_it_is_used() {
        let rows = rows("FEN,,Moves,,\n@,,a7a6 d1d8,,\n@,,a7a6 d1d8,my note,");
        assert_eq!(rows[1].to_csv(), format!(",{FEN},a7a6 d1d8,,,,,,,,my note\n"));
        assert!(rows[1].puzzle().is_ok());
    }

    #[test]
    fn a_row_wider_than_the_header_and_the_first_row_is_an_error_and_loses_nothing() {
        assert!(rows("FEN,Moves\n@,a7a6 d1d8,my note")[0].puzzle().is_ok());
        let row = &rows("FEN,Moves,Rating\n@,a7a6 d1d8,900\n@,a7a6 d1d8,1,200")[1];
        assert!(row.puzzle().unwrap_err().starts_with("field 4 has no column"));
        assert!(row.to_csv().ends_with(",200\n"));
    }

    #[test]
    fn a_formula_is_written_as_text_and_a_number_as_a_number() {
        let written = rows("\"=1+\"\"a\"\"\",@,a7a6 d1d8,900,80,-5")[0].to_csv();
        assert_eq!(written, format!("\"'=1+\"\"a\"\"\",{FEN},a7a6 d1d8,900,80,-5,,,,\n"));
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn mutated_puzzle_files_never_panic(
            header in any::<bool>(),
            edits in prop::collection::vec((any::<usize>(), "[\",;\t\n/ 0-9a-hKQk“”=é]{0,3}"), 0..8),
        ) {
            let header = if header { "PuzzleId,FEN,Moves,Rating\n" } else { "" };
            let mut bytes = format!("{header}a,{FEN},a7a6 d1d8,900\nb,\"{FEN}\",a6 Rc8,1\n").into_bytes();
            for (place, text) in edits {
                let place = place % bytes.len();
                bytes.splice(place..=place, text.bytes());
            }
            let reader = TextReader::from_bytes("test.csv", bytes).and_then(PuzzleReader::new);
            for row in reader.into_iter().flatten().flatten() {
                let _ = (row.puzzle(), row.rating(), row.to_csv());
            }
        }
    }
}
