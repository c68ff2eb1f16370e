//! A locked file to which whole records are appended, and from which a later run can resume.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::files::{is_stream, write_error};
use super::output::write_stdout;
use super::text::read_error;
use super::{Error, Result};

/// To resume: open it, find where its last complete record ends, [`truncate`](Self::truncate) that, and append.
pub struct Appender {
    path: PathBuf,
    target: Target,
    length: u64,
}

enum Target {
    File(File),
    /// A pipe or a device, which cannot be read back or truncated.
    Stream(File),
    Stdout,
}

/// `None` while another writer has the file.
#[cfg(not(windows))]
fn open_exclusive(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    Ok((!matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))).then_some(file))
}

/// A lock would keep readers out too here, so the file is shared with all but writers instead.
#[cfg(windows)]
fn open_exclusive(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};
    match options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32) => Ok(None),
        opened => opened.map(Some),
    }
}

impl Appender {
    /// Opens or creates the file, and changes nothing in it. It fails while another process has the lock. `-` is stdout.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_with(path, open_exclusive)
    }

    /// [`Appender::open`], but it waits for the lock: for a file that nobody holds for long.
    pub fn open_blocking(path: &Path) -> Result<Self> {
        Self::open_with(path, |options, path| {
            let file = options.open(path)?;
            let _ = file.lock();
            Ok(Some(file))
        })
    }

    /// Where the file system has no locks, the work goes on without one.
    fn open_with(path: &Path, open: fn(&mut OpenOptions, &Path) -> io::Result<Option<File>>) -> Result<Self> {
        let failed = |error| write_error(path, error);
        let (target, length) = if path == Path::new("-") {
            (Target::Stdout, 0)
        } else if is_stream(path) {
            (Target::Stream(OpenOptions::new().append(true).open(path).map_err(failed)?), 0)
        } else {
            // Not in append mode, in which Windows neither locks nor shortens a file.
            let file = open(File::options().read(true).write(true).create(true).truncate(false), path);
            let locked = || Error::input(format!("{}: another run is writing to it", path.display()));
            let file = file.map_err(failed)?.ok_or_else(locked)?;
            let length = file.metadata().map_err(failed)?.len();
            (Target::File(file), length)
        };
        Ok(Self { path: path.to_owned(), target, length })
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
        Ok(Box::new(reader.map_err(|error| read_error(self.path.display(), error))?))
    }

    /// At most `length` bytes, from `start` on.
    pub fn bytes(&self, start: u64, length: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.read_from(start)?.take(length).read_to_end(&mut bytes);
        read.map(|_| bytes).map_err(|error| read_error(self.path.display(), error))
    }

    /// Refuses a file that UTF-8 text would corrupt: one that is compressed or in UTF-16, or named so.
    pub fn require_plain_text(&self) -> Result<()> {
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
            return Ok(());
        };
        Err(Error::input(format!("{}: {cause}", self.path.display())))
    }

    /// Drops what follows the first `length` bytes.
    pub fn truncate(&mut self, length: u64) -> Result<()> {
        if let Target::File(file) = &self.target
            && length < self.length
        {
            file.set_len(length).map_err(|error| write_error(&self.path, error))?;
            self.length = length;
        }
        Ok(())
    }

    /// Appends a record: all of it or, if the write fails, none.
    pub fn append(&mut self, record: impl AsRef<[u8]>) -> Result<()> {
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

    /// Flushes to disk, so that what was appended survives a power cut.
    pub fn sync(&self) -> Result<()> {
        let Target::File(file) = &self.target else { return Ok(()) };
        match file.sync_data() {
            Err(error) if error.kind() != io::ErrorKind::InvalidInput => Err(write_error(&self.path, error)),
            _ => Ok(()),
        }
    }
}
