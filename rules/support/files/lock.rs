//! Locking a file against other runs. The lock lasts while the file is open, and keeps no reader out.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

use same_file::Handle;

/// Opens a file to read and write it. `None` while another writer has it.
pub(super) fn open(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    // Not in append mode, in which Windows neither locks nor shortens a file.
    let file = open_exclusive(options.read(true).write(true), path)?;
    // The last writer may have renamed a new file over the one that was opened.
    Ok(file.filter(|file| is_at(file, path)))
}

pub(super) fn is_at(file: &File, path: &Path) -> bool {
    let opened = file.try_clone().and_then(Handle::from_file);
    opened.is_ok_and(|opened| Handle::from_path(path).is_ok_and(|named| named == opened))
}

/// Where the file system has no locks, the work goes on without one.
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
