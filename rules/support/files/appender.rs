//! A locked file to which whole records are appended, and from which a later run can resume.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::write_error;
use crate::support::output::write_stdout;
use crate::support::text::{TextReader, read_error};
use crate::support::{Error, Result};

/// To resume: find where its last complete record ends, [`truncate`](Self::truncate) to that, and append.
pub struct Appender {
    path: PathBuf,
    target: Target,
    length: u64,
    /// Whether the file holds nothing beyond `length`.
    is_trimmed: bool,
    /// That of the text that the file already holds.
    encoding: &'static Encoding,
}

pub(super) enum Target {
    File(File),
    /// A pipe or a device, which cannot be read back or truncated.
    Stream(File),
    Stdout,
}

impl Appender {
    pub(super) fn new(path: PathBuf, target: Target, length: u64) -> Self {
        Self { path, target, length, is_trimmed: length > 0, encoding: UTF_8 }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How many bytes the file holds. A stream holds none.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// What the file holds from byte `start` on. The reader shares the file's cursor, so drop it before the next call.
    pub fn read_from(&self, start: u64) -> Result<Box<dyn Read + Send>> {
        let Target::File(file) = &self.target else { return Ok(Box::new(io::empty())) };
        let reader = file.try_clone().and_then(|mut file| file.seek(SeekFrom::Start(start)).map(|_| file));
        let reader = reader.map_err(|error| read_error(self.path.display(), error))?;
        Ok(Box::new(reader.take(self.length.saturating_sub(start))))
    }

    /// At most `length` bytes, from `start` on.
    pub fn bytes(&self, start: u64, length: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.read_from(start)?.take(length).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|error| read_error(self.path.display(), error))
    }

    /// Prepares [`Appender::append_text`]. It refuses a file that is compressed or in UTF-16, or named so, and one
    /// whose encoding cannot spell the `names`.
    pub fn require_plain_text(&mut self, names: &str) -> Result<()> {
        let cause = if self.path.extension().is_some_and(|extension| extension == "gz" || extension == "zst")
        {
            "it is written as plain text; give it another name, and compress it afterwards"
        } else if let [0x1f, 0x8b]
        | [0x28, 0xb5]
        | [0xff, 0xfe]
        | [0xfe, 0xff]
        | [0, 1..=255]
        | [1..=255, 0] = self.bytes(0, 2)?[..]
        {
            "nothing can be added to a file that is compressed or in UTF-16"
        } else {
            self.encoding = TextReader::new(self.path.display(), self.read_from(0)?)?.into_encoding()?;
            let Some(letter) = names.split_inclusive(|_| true).find(|letter| self.encoding.encode(letter).2)
            else {
                return Ok(());
            };
            &format!(
                "it is read as {}, which lacks the letter {letter}; save it as UTF-8",
                self.encoding.name()
            )
        };
        Err(Error::input(format!("{}: {cause}", self.path.display())))
    }

    /// Drops what follows the first `length` bytes.
    pub fn truncate(&mut self, length: u64) -> Result<()> {
        if let Target::File(file) = &self.target
            && (length < self.length || !self.is_trimmed)
        {
            let length = length.min(self.length);
            file.set_len(length).map_err(|error| write_error(&self.path, error))?;
            (self.length, self.is_trimmed) = (length, true);
        }
        Ok(())
    }

    /// Adds what the file lacks of `count` line ends at its end, unless it is empty.
    pub fn end_with_line_ends(&mut self, count: usize) -> Result<()> {
        let tail = self.bytes(self.length.saturating_sub(2 * count as u64), u64::MAX)?;
        let ends = tail.iter().rev().take_while(|byte| b"\r\n".contains(byte)).filter(|&&byte| byte == b'\n');
        if tail.is_empty() { Ok(()) } else { self.append("\n".repeat(count.saturating_sub(ends.count()))) }
    }

    /// [`Appender::append`], in the file's own encoding.
    pub fn append_text(&mut self, text: &str) -> Result<()> {
        self.append(self.encode(text))
    }

    /// A text in the file's own encoding. A letter that this lacks is spelled in ASCII.
    pub fn encode<'a>(&self, text: &'a str) -> Cow<'a, [u8]> {
        if self.encoding == UTF_8 {
            return text.as_bytes().into();
        }
        let encode = |letter: &str| match self.encoding.encode(letter) {
            (bytes, _, false) => bytes.into_owned(),
            _ => deunicode::deunicode(letter).replace(['"', '{', '}'], "'").into_bytes(),
        };
        text.split_inclusive(|_| true).flat_map(encode).collect()
    }

    /// Appends a record: all of it or, if the write fails, none.
    pub fn append(&mut self, record: impl AsRef<[u8]>) -> Result<()> {
        self.truncate(self.length)?;
        let (record, failed) = (record.as_ref(), |error| write_error(&self.path, error));
        match &mut self.target {
            Target::Stdout => write_stdout(record),
            Target::Stream(stream) => stream.write_all(record).map_err(failed),
            Target::File(file) => {
                let end = file.seek(SeekFrom::End(0)).map_err(failed)?;
                if let Err(error) = file.write_all(record) {
                    // If this fails too, a resumed run cuts the record off.
                    let _ = file.set_len(end);
                    return Err(failed(error));
                }
                self.length = end + record.len() as u64;
                Ok(())
            }
        }
    }

    /// Replaces all that follows the first `start` bytes. Unlike truncating first, it never leaves less than either.
    pub fn rewrite_from(&mut self, start: u64, tail: &str) -> Result<()> {
        let Target::File(file) = &mut self.target else { return self.append(tail) };
        let length = start + tail.len() as u64;
        let written = file.seek(SeekFrom::Start(start)).and_then(|_| file.write_all(tail.as_bytes()));
        written.and_then(|()| file.set_len(length)).map_err(|error| write_error(&self.path, error))?;
        (self.length, self.is_trimmed) = (length, true);
        Ok(())
    }

    /// Deletes a file that has served its purpose.
    pub fn remove(self) -> Result<()> {
        // Windows cannot remove an open file.
        drop(self.target);
        fs::remove_file(&self.path).map_err(|error| write_error(&self.path, error))
    }

    /// Flushes to disk, so that what was appended survives a power cut.
    pub fn sync(&self) -> Result<()> {
        let Target::File(file) = &self.target else { return Ok(()) };
        match file.sync_data() {
            Err(error) if error.kind() != io::ErrorKind::InvalidInput => Err(write_error(&self.path, error)),
            _ => Ok(()),
        }
    }
}
