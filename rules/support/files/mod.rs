//! The one way to write a file. Before any work, a command tells [`Files`] all that it reads and writes, and gets its
//! writers in return. So no output is an input, another output, another run's file, or a file that holds other work.

#![allow(clippy::disallowed_methods)]

mod appender;
mod identity;
mod lock;
mod log;
mod output_file;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::{Error, Result};
pub use appender::Appender;
use identity::Identity;
pub use identity::is_same_file;
pub use log::{Log, PendingLog};
pub use output_file::OutputFile;

/// The flag of every command that writes a file.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Force {
    /// Replace an output file that already holds something else
    #[arg(long)]
    pub force: bool,
}

/// What becomes of an output file that already holds something.
#[derive(Clone, Copy)]
pub enum Existing {
    /// It is refused, unless `--force` is given.
    Refuse,
    /// The same, with advice on what else the user may have meant.
    RefuseWith(&'static str),
    /// The same, unless its first bytes pass this test for the command's own earlier output.
    ReplaceOwn(fn(&str) -> bool),
    /// The user has asked to replace it.
    Replace,
    /// The command reads it, and resumes it or adds to it.
    Continue,
    /// It is added to if its first bytes pass this test for the right kind of file, and else refused.
    ContinueIf(fn(&str) -> bool),
}

impl Existing {
    fn is_kept(self) -> bool {
        matches!(self, Self::Continue | Self::ContinueIf(_))
    }
}

/// The files of one command. Declaring them creates and changes nothing.
#[derive(Default)]
pub struct Files {
    /// `None` if the command has no such flag.
    force: Option<bool>,
    inputs: Vec<Declared>,
    outputs: Vec<Declared>,
    saved: Vec<OutputFile>,
}

struct Declared {
    /// What the file is to the command, as in `--pgn` or `the games`.
    role: String,
    path: PathBuf,
}

impl Files {
    pub fn new(Force { force }: Force) -> Self {
        Self { force: Some(force), ..Self::default() }
    }

    /// Declares inputs. `-` is stdin.
    pub fn reads(&mut self, role: &str, paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
        for path in paths {
            let input = Declared { role: role.into(), path: path.as_ref().into() };
            self.outputs.iter().try_for_each(|output| refuse_clash(output, &input, Identity::of_input))?;
            self.inputs.push(input);
        }
        Ok(())
    }

    /// Declares an output, and locks it if it exists. `-` is stdout.
    pub fn writes(&mut self, role: &str, path: &Path, existing: Existing) -> Result<OutputFile> {
        self.declare(role, path, |force| OutputFile::claim(path, existing, force))
    }

    /// [`Files::writes`], for a flag that may be absent.
    pub fn may_write(
        &mut self,
        role: &str,
        path: Option<&Path>,
        existing: Existing,
    ) -> Result<Option<OutputFile>> {
        path.map(|path| self.writes(role, path, existing)).transpose()
    }

    /// Declares a file that is read and then changed in place. It waits for another edit to end, so read the file
    /// after this. A missing file is created, and removed again if nothing is written.
    pub fn edits(&mut self, role: &str, path: &Path) -> Result<OutputFile> {
        self.declare(role, path, |_| OutputFile::claim_to_edit(path))
    }

    /// Declares a log. An earlier log is added to, unless `existing` is [`Existing::Replace`].
    pub fn logs(&mut self, role: &str, path: &Path, existing: Existing) -> Result<PendingLog> {
        self.declare(role, path, |force| PendingLog::claim(path, existing, force))
    }

    /// [`Files::logs`], for a file that may be declared in the same role again.
    pub fn shares_log(&mut self, role: &str, path: &Path, existing: Existing) -> Result<PendingLog> {
        self.outputs.retain(|output| output.role != role || !is_same_file(&output.path, path));
        self.logs(role, path, existing)
    }

    /// Whether one of the outputs is stdout, which then has no room for other text.
    pub fn takes_stdout(&self) -> bool {
        self.outputs.iter().any(|output| is_same_file(&output.path, Path::new("-")))
    }

    /// Carries out `save FILE` at a prompt. It replaces only what an earlier `save` wrote.
    pub fn save(&mut self, path: &Path, contents: &str) -> Result<()> {
        if let Some(file) = self.saved.iter_mut().find(|file| file.is(path)) {
            return file.replace(contents);
        }
        self.check_clashes(&Declared { role: "save".into(), path: path.into() })?;
        let mut file = OutputFile::claim(path, Existing::Refuse, None)?;
        file.replace(contents)?;
        self.saved.push(file);
        Ok(())
    }

    /// For a new game, which must not be saved over the last one.
    pub fn forget_saves(&mut self) {
        self.saved.clear();
    }

    fn declare<T>(
        &mut self,
        role: &str,
        path: &Path,
        claim: impl FnOnce(Option<bool>) -> Result<T>,
    ) -> Result<T> {
        let output = Declared { role: role.into(), path: path.into() };
        self.check_clashes(&output)?;
        let file = claim(self.force)?;
        self.outputs.push(output);
        Ok(file)
    }

    fn check_clashes(&self, output: &Declared) -> Result<()> {
        self.inputs.iter().try_for_each(|input| refuse_clash(output, input, Identity::of_input))?;
        self.outputs.iter().try_for_each(|other| refuse_clash(output, other, Identity::of_output))
    }
}

fn refuse_clash(output: &Declared, other: &Declared, identify: fn(&Path) -> Option<Identity>) -> Result<()> {
    let (path, role, other_role) = (output.path.display(), &output.role, &other.role);
    match Identity::of_output(&output.path).filter(|own| identify(&other.path).as_ref() == Some(own)) {
        None => Ok(()),
        Some(Identity::Stdout) => {
            Err(Error::input(format!("{other_role} and {role} cannot both be stdout; name a file for one")))
        }
        Some(_) => {
            Err(Error::input(format!("{path}: this is also {other_role}; {role} needs a file of its own")))
        }
    }
}

pub fn write_error(path: &Path, error: io::Error) -> Error {
    Error::run(format!("{}: cannot write: {error}", path.display()))
}

/// Whether a path is `-`, a pipe or a device, which cannot be read back or truncated.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-") || (path.exists() && !path.is_file() && !path.is_dir())
}

fn open_to_append(path: &Path) -> Result<File> {
    File::options().create(true).append(true).open(path).map_err(|error| write_error(path, error))
}
