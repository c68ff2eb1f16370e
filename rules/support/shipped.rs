//! The files that are compiled into a program: when a name means one, and the `files` command.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::files::{Existing, Files, Force, write_error};
use super::text::read_text;
use super::{Error, Result};
use crate::{note, out, outln};

/// Whether a path means the shipped file of this name. A local file takes precedence, unless it is a program:
/// `student` may name a profile, and beside it the program that the profile describes.
pub fn is_named(path: &Path, name: &str) -> bool {
    path.as_os_str().eq_ignore_ascii_case(name) && (!path.is_file() || is_program(path))
}

/// A script, or an executable of Linux or macOS. Those of Windows have an extension.
fn is_program(path: &Path) -> bool {
    let mut head = [0; 4];
    fs::File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && matches!(
            &head,
            [b'#', b'!', b'/' | b' ', _] | b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe"
        )
}

/// The text of the shipped file that a path names, among names and their texts.
pub fn text(path: &Path, files: &[(&str, &'static str)]) -> Option<&'static str> {
    files.iter().find(|(name, _)| is_named(path, name)).map(|&(_, text)| text)
}

/// The text of a file, shipped or not. `kind` is what the shipped ones are called, such as `profiles`.
pub fn read(path: &Path, kind: &str, files: &[(&str, &'static str)]) -> Result<String> {
    if let Some(text) = text(path, files) {
        return Ok(text.to_owned());
    }
    read_text(path).map_err(|error| {
        if path.exists() || path == Path::new("-") {
            return error;
        }
        let names: Vec<&str> = files.iter().map(|&(name, _)| name).collect();
        Error::input(format!("{error}; the shipped {kind} are {}", names.join(", ")))
    })
}

/// A compiled-in file: the name that commands take for it, its place in the source tree, and its text.
pub struct Shipped {
    pub name: &'static str,
    pub path: String,
    pub text: &'static str,
}

impl Shipped {
    /// A folder's files, from their names and texts.
    pub fn folder(folder: &str, extension: &str, files: &[(&'static str, &'static str)]) -> Vec<Self> {
        files
            .iter()
            .map(|&(name, text)| Self { name, path: format!("{folder}/{name}.{extension}"), text })
            .collect()
    }

    fn matches(&self, word: &str) -> bool {
        let file_name = self.path.rsplit('/').next().unwrap_or_default();
        [self.name, &self.path, file_name].iter().any(|name| name.eq_ignore_ascii_case(word))
    }
}

/// List the files that are compiled in, or write them out to edit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  lucena files classic > mine.toml
  lucena files --out workshop
  lucena-driver files")]
pub struct Args {
    /// Print this file, given by its name or its path
    name: Option<String>,
    /// Write the files into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: Args, all: &[Shipped]) -> Result<()> {
    let chosen = match &args.name {
        Some(name) => vec![find(name, all)?],
        None => all.iter().collect(),
    };
    match (&args.out, &args.name) {
        (Some(folder), _) => write_out(&chosen, folder, args.force),
        (None, Some(_)) => out!("{}", chosen[0].text),
        (None, None) => all.iter().try_for_each(|file| outln!("{:<16} {}", file.name, file.path)),
    }
}

fn find<'a>(name: &str, all: &'a [Shipped]) -> Result<&'a Shipped> {
    let matching: Vec<_> = all.iter().filter(|file| file.matches(name)).collect();
    if let [only] = matching[..] {
        return Ok(only);
    }
    let candidates = all.iter().filter(|file| matching.is_empty() || file.matches(name));
    let paths: Vec<_> = candidates.map(|file| file.path.as_str()).collect();
    Err(Error::input(format!("`{name}` names no single shipped file; give one of {}", paths.join(", "))))
}

fn write_out(shipped: &[&Shipped], folder: &Path, force: Force) -> Result<()> {
    let (mut files, mut outputs) = (Files::new(force), Vec::new());
    for file in shipped {
        let path = folder.join(&file.path);
        if !fs::read(&path).is_ok_and(|existing| existing == file.text.as_bytes()) {
            path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| write_error(&path, error))?;
            outputs.push((
                files.writes(&file.path, &path, Existing::RefuseWith("name another folder"))?,
                file.text,
            ));
        }
    }
    for (mut output, text) in outputs {
        output.replace(text)?;
        note!("wrote {}", output.path().display());
    }
    Ok(())
}
