//! `stderr=`: the file to which a program's stderr is added.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use lucena::epd::is_epd;
use lucena::support::Result;
use lucena::support::files::{Existing, Files, Log, PendingLog};

use super::PlayerSpec;

/// Each file is opened once, for all the processes that share it.
static OPEN: Mutex<BTreeMap<PathBuf, Arc<Log>>> = Mutex::new(BTreeMap::new());

impl PlayerSpec {
    pub(super) fn declare_stderr(&self, files: &mut Files) -> Result<Option<PendingLog>> {
        // A program may print anything, so only what is plainly other work can be refused.
        let existing = Existing::ContinueIf(|head| {
            !head.contains("[Event \"") && !is_epd(head.lines().next().unwrap_or(""))
        });
        self.stderr.as_ref().map(|path| files.shares_log("stderr=", path, existing)).transpose()
    }

    pub(super) fn open_stderr(&self) -> Result<Option<Arc<Log>>> {
        let Some(path) = &self.stderr else { return Ok(None) };
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        if !open.contains_key(path) {
            // Not every command has files of its own to declare.
            let mut files = Files::default();
            self.declare_inputs(&mut files)?;
            let log = self.declare_stderr(&mut files)?.map(PendingLog::open).transpose()?;
            open.extend(log.map(|log| (path.clone(), Arc::new(log))));
        }
        Ok(open.get(path).cloned())
    }
}
