//! Writing files without losing what they held.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::output::write_stdout;
use super::{Error, Result};

pub fn write_error(path: &Path, error: io::Error) -> Error {
    Error::run(format!("{}: cannot write: {error}", path.display()))
}

/// Replaces a file atomically: a reader sees the old contents or the new, never a part. `-` is stdout.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if path == Path::new("-") {
        return write_stdout(contents.as_ref());
    }
    replace_with(path, |file| file.write_all(contents.as_ref()).map_err(|error| write_error(path, error)))
}

/// [`replace`], for contents that are streamed.
pub fn replace_with(path: &Path, write: impl FnOnce(&mut fs::File) -> Result<()>) -> Result<()> {
    let failed = |error| write_error(path, error);
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe cannot be renamed over.
        return write(&mut fs::OpenOptions::new().write(true).open(path).map_err(failed)?);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |path: &Path| fs::OpenOptions::new().write(true).create_new(true).open(path);
    let mut temporary = tempfile::Builder::new().prefix(".lucena").make_in(folder, create).map_err(failed)?;
    write(temporary.as_file_mut())?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions()).map_err(failed)?;
    }
    temporary.as_file().sync_all().map_err(failed)?;
    // Unlike `persist`, this replaces a file that is open on Windows too.
    let mut temporary = temporary.into_temp_path();
    fs::rename(&temporary, target).map_err(failed)?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// Refuses a file that already holds something; `advice` tells the user what to do instead.
pub fn refuse_to_overwrite(path: &Path, advice: &str) -> Result<()> {
    match fs::metadata(path) {
        Ok(existing) if existing.is_file() && existing.len() > 0 => {
            Err(Error::input(format!("{} already exists; {advice}", path.display())))
        }
        _ => Ok(()),
    }
}

/// Whether a path is a pipe or a device, which cannot be truncated.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-") || (path.exists() && !path.is_file() && !path.is_dir())
}
