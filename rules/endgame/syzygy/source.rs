//! A file's bytes. The file is not mapped, because a mapped file that is cut short kills the process that reads it.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A file up to this size is kept in memory, as all are for four pieces. Any file's header is far shorter.
const MAX_KEPT_BYTES: u64 = 512 << 10;

pub enum Source {
    Memory(Vec<u8>),
    Disk { file: File, length: usize },
}

impl Source {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length > MAX_KEPT_BYTES {
            raise_open_file_limit();
            return Ok(Self::Disk { file, length: length.try_into().map_err(io::Error::other)? });
        }
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(length).read_to_end(&mut bytes)?;
        Ok(Self::Memory(bytes))
    }

    pub fn length(&self) -> usize {
        match self {
            Self::Memory(bytes) => bytes.len(),
            Self::Disk { length, .. } => *length,
        }
    }

    /// Enough of its start to hold the header.
    pub fn head(&self) -> Option<Cow<'_, [u8]>> {
        self.read(0, self.length().min(MAX_KEPT_BYTES as usize))
    }

    pub fn read(&self, start: usize, length: usize) -> Option<Cow<'_, [u8]>> {
        match self {
            Self::Memory(bytes) => bytes.get(start..)?.get(..length).map(Cow::Borrowed),
            Self::Disk { file, .. } => {
                let mut bytes = vec![0; length];
                read_exact_at(file, &mut bytes, start as u64).ok()?;
                Some(Cow::Owned(bytes))
            }
        }
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(windows)]
fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    let length = std::os::windows::fs::FileExt::seek_read(file, bytes, offset)?;
    if length == bytes.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

/// A full set has 3,000 files, and the usual soft limit is 256 or 1,024.
fn raise_open_file_limit() {
    #[cfg(unix)]
    {
        use nix::sys::resource::{Resource::RLIMIT_NOFILE, getrlimit, setrlimit};
        const WANTED: nix::libc::rlim_t = 8_192;
        if let Ok((soft, hard)) = getrlimit(RLIMIT_NOFILE) {
            let _ = setrlimit(RLIMIT_NOFILE, soft.max(WANTED.min(hard)), hard);
        }
    }
}
