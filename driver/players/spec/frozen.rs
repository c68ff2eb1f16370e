//! Detects that a player's files have changed since it first started.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lucena::support::resume::checksum;

/// A file's size, time and checksum, or the fact that it did not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub path: PathBuf,
    stamp: Option<(u64, SystemTime)>,
    checksum: Option<u32>,
}

impl Snapshot {
    pub fn of(path: PathBuf) -> Self {
        Self { stamp: stamp(&path), checksum: checksum(&path), path }
    }

    /// A file that was only touched, or saved again as it was, has not changed.
    pub fn has_changed(&self) -> bool {
        stamp(&self.path) != self.stamp && (self.checksum.is_none() || checksum(&self.path) != self.checksum)
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((file.len(), file.modified().ok()?))
}
