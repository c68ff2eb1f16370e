//! Whether two paths are one file, however they are spelled or linked, and even if it does not exist yet.

use std::fs;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// Linux follows no more.
const MAX_LINKS: usize = 40;

/// A device such as `/dev/null` has none, since any number of writers may share it.
#[derive(PartialEq)]
pub(super) enum Identity {
    File(Handle),
    /// Where a missing file would be created.
    Path(PathBuf),
    /// Standard output, where it is not a file.
    Stdout,
}

impl Identity {
    pub(super) fn of_input(path: &Path) -> Option<Self> {
        if path == Path::new("-") { Self::of_stream(Handle::stdin().ok()?) } else { Self::of_path(path) }
    }

    pub(super) fn of_output(path: &Path) -> Option<Self> {
        if path != Path::new("-") {
            return Self::of_path(path);
        }
        Some(Handle::stdout().ok().and_then(Self::of_stream).unwrap_or(Self::Stdout))
    }

    fn of_stream(stream: Handle) -> Option<Self> {
        stream.as_file().metadata().is_ok_and(|file| file.is_file()).then_some(Self::File(stream))
    }

    fn of_path(path: &Path) -> Option<Self> {
        if path.exists() && !path.is_file() {
            return None;
        }
        Some(Handle::from_path(path).map_or_else(|_| Self::Path(fold_case(resolve(path))), Self::File))
    }
}

/// Whether two outputs are one. `-` is the file that stdout is redirected to, if any.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    Identity::of_output(first).is_some_and(|first| Identity::of_output(second) == Some(first))
}

/// The absolute path at which a write lands. Unlike `canonicalize`, it follows a link to a missing file.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    match (folder_of(&path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The usual file systems of Windows and macOS ignore letter case.
fn fold_case(path: PathBuf) -> PathBuf {
    if cfg!(any(windows, target_os = "macos")) { path.to_string_lossy().to_lowercase().into() } else { path }
}
