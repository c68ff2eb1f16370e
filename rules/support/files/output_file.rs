//! An output that a command has declared: whether it may be written, and replacing it whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::appender::{Appender, Target};
use super::identity::{folder_of, resolve};
use super::{Existing, is_same_file, is_stream, lock, open_to_append, write_error};
use crate::support::output::write_stdout;
use crate::support::{Error, Result};

/// How long an edit waits for other edits of the same file.
const EDIT_WAIT: Duration = Duration::from_secs(30);
/// How much of a file is read to tell its kind.
const HEAD_BYTES: u64 = 16 << 10;

pub struct OutputFile {
    path: PathBuf,
    existing: Existing,
    /// `None` if the command has no such flag.
    force: Option<bool>,
    state: State,
}

enum State {
    Stdout,
    /// A pipe or a device.
    Stream,
    /// Created only when it is written, so that a run that fails leaves no empty file.
    Missing,
    Locked(File),
    /// Locked, and created by this run, which has written nothing yet.
    Created(File),
}

impl OutputFile {
    pub(super) fn claim(path: &Path, existing: Existing, force: Option<bool>) -> Result<Self> {
        let mut this = Self::new(path, existing, force)?;
        if matches!(this.state, State::Missing) && path.exists() {
            this.lock(Duration::ZERO)?;
        }
        Ok(this)
    }

    pub(super) fn claim_to_edit(path: &Path) -> Result<Self> {
        let mut this = Self::new(path, Existing::Continue, None)?;
        this.lock(EDIT_WAIT).map(|()| this)
    }

    /// Fails now if the file could not be written at the end of a long run.
    fn new(path: &Path, existing: Existing, force: Option<bool>) -> Result<Self> {
        let with = |state| Ok(Self { path: path.into(), existing, force, state });
        let refuse = |cause: &str| Err(Error::input(format!("{}: {cause}", path.display())));
        if is_same_file(path, Path::new("-")) {
            return with(State::Stdout);
        } else if is_stream(path) {
            return with(State::Stream);
        }
        let real = resolve(path);
        match fs::metadata(path) {
            Ok(file) if file.is_dir() => refuse("it is a folder; name a file"),
            Ok(file) if file.permissions().readonly() => refuse("it is read-only"),
            Ok(_) if existing.is_kept() => with(State::Missing),
            _ if !folder_of(&real).is_dir() => {
                Err(write_error(path, io::Error::other("there is no such folder")))
            }
            _ => match tempfile::tempfile_in(folder_of(&real)) {
                Ok(_) => with(State::Missing),
                Err(error) => Err(write_error(path, error)),
            },
        }
    }

    /// Takes the lock, unless this run has it, and checks what the file holds.
    fn lock(&mut self, wait: Duration) -> Result<()> {
        match &self.state {
            State::Stdout | State::Stream => return Ok(()),
            State::Locked(file) | State::Created(file) if lock::is_at(file, &self.path) => return Ok(()),
            _ => {}
        }
        let (started, failed) = (Instant::now(), |error| write_error(&self.path, error));
        let (file, is_new) = loop {
            let is_new = !self.path.exists();
            match lock::open(File::options().create(true), &self.path).map_err(failed)? {
                Some(file) => break (file, is_new),
                None if started.elapsed() < wait => sleep(Duration::from_millis(5)),
                None => {
                    return Err(Error::input(format!(
                        "{}: another run is writing to it",
                        self.path.display()
                    )));
                }
            }
        };
        let mut head = Vec::new();
        (&file).take(HEAD_BYTES).read_to_end(&mut head).map_err(failed)?;
        if !head.is_empty() {
            self.check_contents(&String::from_utf8_lossy(&head))?;
        }
        self.state = if is_new && head.is_empty() { State::Created(file) } else { State::Locked(file) };
        Ok(())
    }

    fn check_contents(&self, head: &str) -> Result<()> {
        let advice = match self.existing {
            Existing::Replace | Existing::Continue => return Ok(()),
            Existing::ContinueIf(is_right) if is_right(head) => return Ok(()),
            Existing::ContinueIf(_) => {
                let path = self.path.display();
                return Err(Error::input(format!(
                    "{path} holds something else, so nothing can be added to it; name another file"
                )));
            }
            _ if self.force == Some(true) => return Ok(()),
            Existing::ReplaceOwn(is_own) if is_own(head) => return Ok(()),
            Existing::RefuseWith(advice) => advice,
            Existing::Refuse | Existing::ReplaceOwn(_) => "name another file",
        };
        let force = if self.force.is_some() { ", or add --force to replace it" } else { "" };
        Err(Error::input(format!("{} already exists; {advice}{force}", self.path.display())))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether another path names this file too.
    pub fn is(&self, path: &Path) -> bool {
        is_same_file(&self.path, path)
    }

    pub fn holds_something(&self) -> bool {
        matches!(&self.state, State::Locked(file) if file.metadata().is_ok_and(|file| file.len() > 0))
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.state, State::Stdout)
    }

    /// Whether it is stdout, a pipe or a device, none of which can be read back or rewritten.
    pub fn is_stream(&self) -> bool {
        matches!(self.state, State::Stdout | State::Stream)
    }

    /// Replaces the file atomically: a reader sees the old contents or the new, never a part.
    pub fn replace(&mut self, contents: impl AsRef<[u8]>) -> Result<()> {
        self.replace_with(|write| write(contents.as_ref()))
    }

    /// [`OutputFile::replace`], for contents that come in pieces. `fill` is given a function that writes one.
    pub fn replace_with(
        &mut self,
        fill: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let path = self.path.clone();
        let failed = |error| write_error(&path, error);
        if self.is_stdout() {
            return fill(&mut write_stdout);
        }
        let write_to = |file: &File| {
            let mut buffered = BufWriter::new(file);
            fill(&mut |bytes| buffered.write_all(bytes).map_err(failed))?;
            buffered.flush().map_err(failed)
        };
        if self.is_stream() {
            return write_to(&open_to_append(&path)?);
        }
        let real = resolve(&path);
        let temporary = temporary_beside(&real).map_err(failed)?;
        write_to(temporary.as_file())?;
        temporary.as_file().sync_all().map_err(failed)?;
        let (file, mut temporary) = temporary.into_parts();
        // Another program may have taken the name during a long run.
        if let Err(error) = self.lock(Duration::ZERO) {
            temporary.disable_cleanup(true);
            return Err(Error::run(format!("{error}\nThe result is in {} instead.", temporary.display())));
        }
        fs::metadata(&real).and_then(|old| file.set_permissions(old.permissions())).map_err(failed)?;
        // Unlike `persist`, this replaces a file that is open on Windows too.
        fs::rename(&temporary, real).map_err(failed)?;
        temporary.disable_cleanup(true);
        (self.state, self.existing) = (State::Locked(file), Existing::Replace);
        Ok(())
    }

    /// Creates the file, to append to it. Contents that are to be replaced last until the first write.
    pub fn into_appender(mut self) -> Result<Appender> {
        self.lock(Duration::ZERO)?;
        let (target, length) = match std::mem::replace(&mut self.state, State::Missing) {
            State::Locked(file) | State::Created(file) => {
                let length = file.metadata().map_err(|error| write_error(&self.path, error))?.len();
                (Target::File(file), if self.existing.is_kept() { length } else { 0 })
            }
            State::Stdout => (Target::Stdout, 0),
            _ => (Target::Stream(open_to_append(&self.path)?), 0),
        };
        Ok(Appender::new(self.path.clone(), target, length))
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        if matches!(&self.state, State::Created(file) if lock::is_at(file, &self.path)) {
            let _ = fs::remove_file(resolve(&self.path));
        }
    }
}

/// It is locked from the start, so the lock passes to the real name with the rename.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| {
        lock::open(File::options().create_new(true), path)?
            .ok_or(io::Error::from(io::ErrorKind::AlreadyExists))
    };
    tempfile::Builder::new().prefix(".lucena").make_in(folder_of(path), create)
}
