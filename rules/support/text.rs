//! Reading text files as people save them: UTF-8, UTF-16 or a code page, with or without
//! a byte-order mark, with any line ending, plain or compressed with gzip or zstd.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, Cursor, Read};
use std::path::Path;

use super::storage::{Buffered, Storage};
use super::warnings::warn_once;
use super::{Error, Result};

pub const MAX_LINE_BYTES: usize = 16 << 20;
/// The limit for a file that is held whole; files that are streamed have none.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Streams the lines of a text.
pub struct TextReader {
    name: String,
    storage: Storage,
    source: Buffered,
    bytes: Vec<u8>,
    line: String,
    line_number: usize,
    /// The latest line ending seen, and whether the last line had one.
    ending: &'static str,
    line_has_ended: bool,
    is_quiet: bool,
    first_warning: Option<Box<(usize, String)>>,
}

impl TextReader {
    /// Opens a file; `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin());
        }
        Self::new(path.display(), File::open(path).map_err(|error| read_error(path.display(), error))?)
    }

    /// `name` stands for the source in messages.
    pub fn new(name: impl Display, source: impl Read + Send + 'static) -> Result<Self> {
        let (storage, source) = Storage::open(Box::new(source)).map_err(|error| read_error(&name, error))?;
        let name = name.to_string();
        Ok(Self {
            name,
            storage,
            source,
            bytes: Vec::new(),
            line: String::new(),
            line_number: 0,
            ending: "\n",
            line_has_ended: true,
            is_quiet: false,
            first_warning: None,
        })
    }

    pub fn from_bytes(name: impl Display, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::new(name, Cursor::new(bytes.into()))
    }

    /// Prints no warning, for a caller that shows [`TextReader::first_warning`] itself.
    pub fn quiet(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    /// The number of the first line that may have been decoded wrongly, and why.
    pub fn first_warning(&self) -> Option<&(usize, String)> {
        self.first_warning.as_deref()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line last read, from 1.
    pub fn line_number(&self) -> usize {
        self.line_number
    }

    /// The line last read.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// An error on the line last read.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::at(&self.name, self.line_number, cause)
    }

    /// The next 16 kB, which stay to be read, to tell the format by. Only their ASCII is reliable.
    pub fn upcoming(&mut self) -> Result<String> {
        let mut head = Vec::new();
        self.source.by_ref().take(1 << 14).read_to_end(&mut head).map_err(|it| read_error(&self.name, it))?;
        let text = String::from_utf8_lossy(&head).into_owned();
        let rest = std::mem::replace(&mut self.source, Buffered::new(Box::new(io::empty())));
        self.source = Buffered::with_capacity(rest.capacity(), Box::new(Cursor::new(head).chain(rest)));
        Ok(text)
    }

    /// The next line without its ending, or `None` at the end of the text.
    pub fn next_line(&mut self) -> Result<Option<&str>> {
        self.bytes.clear();
        let line_number = self.line_number + 1;
        loop {
            let mut chunk = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other
                    .map_err(|error| Error::at(&self.name, line_number, format!("cannot read: {error}")))?,
            };
            if chunk.is_empty() && self.bytes.is_empty() {
                return Ok(None);
            }
            if self.ending == "\r" && self.bytes.is_empty() && chunk.first() == Some(&b'\n') {
                self.ending = "\r\n";
                self.source.consume(1);
                continue;
            }
            let ending = memchr::memchr2(b'\n', b'\r', chunk);
            self.line_has_ended = ending.is_some();
            if let Some(end) = ending {
                self.ending = if chunk[end] == b'\r' { "\r" } else { "\n" };
                chunk = &chunk[..end];
            }
            self.bytes.extend_from_slice(chunk);
            let taken = chunk.len();
            self.source.consume(taken + usize::from(ending.is_some()));
            if self.bytes.len() > MAX_LINE_BYTES {
                let cause = format!("the line is longer than {} MB", MAX_LINE_BYTES >> 20);
                return Err(Error::at(&self.name, line_number, cause));
            }
            if ending.is_some() || taken == 0 {
                break;
            }
        }
        self.line_number = line_number;
        self.decode_line()?;
        Ok(Some(&self.line))
    }

    fn decode_line(&mut self) -> Result<()> {
        // DOS ends a file with Ctrl-Z.
        let bytes = self.bytes.strip_suffix(b"\x1a").unwrap_or(&self.bytes);
        let (text, warning) =
            self.storage.decode(bytes, self.source.buffer()).map_err(|cause| self.error(cause))?;
        text.as_ref().clone_into(&mut self.line);
        if let Some(warning) = warning
            && self.first_warning.is_none()
        {
            if !self.is_quiet {
                warn_once(&self.name, self.error(&warning));
            }
            self.first_warning = Some(Box::new((self.line_number, warning)));
        }
        Ok(())
    }

    /// The bytes that append lines to the text, in its line ending, encoding and compression. Read it all first.
    pub fn continuation(&self, lines: &[&str]) -> io::Result<Vec<u8>> {
        let start = if self.line_has_ended { "" } else { self.ending };
        self.storage.encode(&[start, &lines.join(self.ending), self.ending].concat())
    }

    /// The bytes of another text in this one's line ending, encoding and compression. Read it all first.
    pub fn stored_alike(&self, text: &str) -> io::Result<Vec<u8>> {
        self.storage.encode(&text.lines().flat_map(|line| [line, self.ending]).collect::<String>())
    }

    /// Reads on until the encoding is known. That of a text in ASCII is UTF-8.
    pub(super) fn into_encoding(mut self) -> Result<&'static encoding_rs::Encoding> {
        while self.storage.encoding.is_none() && self.next_line()?.is_some() {}
        Ok(self.storage.encoding.unwrap_or(encoding_rs::UTF_8))
    }

    /// The rest of the text, with `\n` after every line.
    pub fn read_all(&mut self) -> Result<String> {
        let mut text = String::new();
        while let Some(line) = self.next_line()? {
            text.push_str(line);
            text.push('\n');
            if text.len() > MAX_FILE_BYTES {
                return Err(self.error(format!("the file is larger than {} MB", MAX_FILE_BYTES >> 20)));
            }
        }
        Ok(text)
    }
}

/// A whole file as text; `-` is stdin.
pub fn read_text(path: &Path) -> Result<String> {
    TextReader::open(path)?.read_all()
}

pub fn read_error(name: impl Display, error: io::Error) -> Error {
    Error::input(format!("{name}: cannot read: {error}"))
}

/// Undoes what a word processor does to syntax: curly quotes, typographic dashes and special spaces.
pub fn plain_punctuation(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let plain = |c| match c {
        '“' | '”' | '„' | '‟' => Some('"'),
        '‘' | '’' | '‚' | '‛' => Some('\''),
        '‐'..='―' | '−' => Some('-'),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '\u{200b}' | '\u{feff}' => None,
        other => Some(other),
    };
    Cow::Owned(text.chars().filter_map(plain).collect())
}
