//! A log. Unlike other outputs it is not locked, so that the shards of a match can share one.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::{Existing, OutputFile, is_stream, open_to_append, write_error};
use crate::support::Result;
use crate::support::output::write_stdout;

/// The start of each line, with zeros for digits.
const TIME: &[u8] = b"0000-00-00T00:00:00";

/// A log that is declared, and not yet opened.
pub struct PendingLog {
    path: PathBuf,
    /// `None` if there is already a log to add to.
    new: Option<OutputFile>,
}

/// Unbuffered, so that it is complete however the program exits.
pub struct Log {
    path: PathBuf,
    /// `None` is stdout.
    file: Option<File>,
}

impl PendingLog {
    pub(super) fn claim(path: &Path, existing: Existing, force: Option<bool>) -> Result<Self> {
        let is_own = !matches!(existing, Existing::Replace) && is_log(path);
        let claimed = if is_own { None } else { Some(OutputFile::claim(path, existing, force)?) };
        Ok(Self { path: path.into(), new: claimed.filter(|file| file.is_stdout() || !existing.is_kept()) })
    }

    pub fn open(self) -> Result<Log> {
        let Self { path, new } = self;
        if let Some(mut new) = new {
            if new.is_stdout() {
                return Ok(Log { path, file: None });
            } else if new.holds_something() {
                new.replace("")?;
            }
        }
        Ok(Log { file: Some(open_to_append(&path)?), path })
    }
}

impl Log {
    /// A later run knows the file for a log if its lines start with a time.
    pub fn write(&self, lines: impl AsRef<[u8]>) -> Result<()> {
        let Some(mut file) = self.file.as_ref() else { return write_stdout(lines.as_ref()) };
        file.write_all(lines.as_ref()).map_err(|error| write_error(&self.path, error))
    }
}

/// An empty file counts, since another shard may have just created it.
fn is_log(path: &Path) -> bool {
    let mut head = Vec::new();
    let fits = |(found, wanted): (&u8, &u8)| found == wanted || (found.is_ascii_digit() && *wanted == b'0');
    !is_stream(path)
        && File::open(path).and_then(|file| file.take(TIME.len() as u64).read_to_end(&mut head)).is_ok()
        && (head.is_empty() || head.len() == TIME.len())
        && head.iter().zip(TIME).all(fits)
}
