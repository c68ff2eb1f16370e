//! The `files` command: lists, prints and writes out the files that are compiled into a program.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{refuse_to_overwrite, replace, write_error};
use super::{Error, Result};
use crate::{note, outln};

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

    fn answers_to(&self, word: &str) -> bool {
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
    /// Write the files into this folder; none that differs is overwritten
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub fn run(args: Args, all: &[Shipped]) -> Result<()> {
    let chosen = match &args.name {
        Some(name) => vec![find(name, all)?],
        None => all.iter().collect(),
    };
    match (&args.out, &args.name) {
        (Some(folder), _) => write_out(&chosen, folder),
        (None, Some(_)) => replace(Path::new("-"), chosen[0].text),
        (None, None) => all.iter().try_for_each(|file| outln!("{:<16} {}", file.name, file.path)),
    }
}

fn find<'a>(name: &str, all: &'a [Shipped]) -> Result<&'a Shipped> {
    let matching: Vec<_> = all.iter().filter(|file| file.answers_to(name)).collect();
    if let [only] = matching[..] {
        return Ok(only);
    }
    let candidates = all.iter().filter(|file| matching.is_empty() || file.answers_to(name));
    let paths: Vec<_> = candidates.map(|file| file.path.as_str()).collect();
    Err(Error::input(format!("`{name}` names no single shipped file; give one of {}", paths.join(", "))))
}

fn write_out(files: &[&Shipped], folder: &Path) -> Result<()> {
    for file in files {
        let path = folder.join(&file.path);
        if !fs::read(&path).is_ok_and(|existing| existing == file.text.as_bytes()) {
            refuse_to_overwrite(&path, "remove it, or name another folder")?;
        }
    }
    for file in files {
        let path = folder.join(&file.path);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| write_error(&path, error))?;
        replace(&path, file.text)?;
        note!("wrote {}", path.display());
    }
    Ok(())
}
