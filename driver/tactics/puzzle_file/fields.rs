//! Splitting CSV into fields, one row at a time, so that a stray quote spoils one row and not the whole file.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};
use std::sync::LazyLock;

use regex::{Captures, Regex};

pub const DELIMITERS: [u8; 4] = *b",;\t|";

pub struct CsvSplitter {
    reader: csv::Reader<Cursor<String>>,
    /// Reused, to save allocations.
    fields: csv::StringRecord,
    delimiter: u8,
}

impl CsvSplitter {
    pub fn new(delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(Cursor::default()), fields: csv::StringRecord::new(), delimiter }
    }

    /// The fields, and whether the last has an open quote, so that it may continue on the next line.
    pub fn split(&mut self, row: &str) -> (Vec<String>, bool) {
        let row = self.with_standard_quotes(row);
        let Self { reader, fields, .. } = self;
        let text = reader.get_mut().get_mut();
        text.clear();
        text.extend([&row, "\n"]);
        // Reading from memory cannot fail.
        let _ = reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| reader.read_record(fields));
        let is_open = fields.iter().next_back().is_some_and(|last| last.ends_with('\n'));
        (fields.iter().map(|field| field.trim().to_owned()).collect(), is_open)
    }

    /// People type a space before a quote, word processors curl it, and spreadsheets write digits as `="0042"`.
    fn with_standard_quotes<'a>(&self, row: &'a str) -> Cow<'a, str> {
        static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(^|[,;\t|])[^\S\t]*(?:=?("(?:[^"]|"")*"?)|“([^”]*)”)"#).expect("a valid pattern")
        });
        let standard = |found: &Captures| match found.get(3) {
            _ if found[1].bytes().any(|byte| byte != self.delimiter) => found[0].to_owned(),
            Some(curly) => format!("{}\"{}\"", &found[1], curly.as_str().replace('"', "\"\"")),
            None => format!("{}{}", &found[1], &found[2]),
        };
        if row.contains('"') || !row.is_ascii() { QUOTED.replace_all(row, standard) } else { row.into() }
    }
}

/// Whether some word has the eight ranks of a FEN.
pub fn holds_fen(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '/');
    words.any(|word| word.matches('/').count() == 7 && !word.contains("//"))
}
