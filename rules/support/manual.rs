//! The commands that describe a program to the system: shell completions and man pages.

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Command, Subcommand};
use clap_complete::Shell;

use super::files::{Existing, Files, Force, OutputFile, write_error};
use super::output::write_stdout;
use super::{Error, Result};

#[derive(Subcommand)]
pub enum Manual {
    /// Print a script that completes this program's commands in a shell
    #[command(after_help = "Example:\n  source <(lucena completions bash; lucena-driver completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
    /// Print this program's man page, or write one for each command
    #[command(after_help = "Examples:\n  lucena man | man -l -\n  lucena-driver man --out man1")]
    Man {
        /// Write every page into this folder
        #[arg(long, value_name = "FOLDER")]
        out: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
    },
}

impl Manual {
    pub fn run(self, program: Command) -> Result<()> {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        match self {
            Self::Completions { shell } => {
                let (name, mut script) = (program.get_name().to_owned(), Vec::new());
                clap_complete::generate(shell, &mut program, name, &mut script);
                write_stdout(&script)
            }
            Self::Man { out: None, .. } => write_stdout(page(&program)?.as_bytes()),
            Self::Man { out: Some(folder), force } => {
                fs::create_dir_all(&folder).map_err(|error| write_error(&folder, error))?;
                let mut pages = Vec::new();
                declare_pages(&program, &folder, &mut Files::new(force), &mut pages)?;
                pages.into_iter().try_for_each(|(mut file, text)| file.replace(text))
            }
        }
    }
}

fn declare_pages(
    command: &Command,
    folder: &Path,
    files: &mut Files,
    pages: &mut Vec<(OutputFile, String)>,
) -> Result<()> {
    let name = format!("{}.1", command.get_display_name().unwrap_or(command.get_name()));
    let existing = Existing::ReplaceOwn(|head| head.contains("\n.TH lucena"));
    pages.push((files.writes(&name, &folder.join(&name), existing)?, page(command)?));
    let mut shown = command.get_subcommands().filter(|inner| !inner.is_hide_set());
    shown.try_for_each(|inner| declare_pages(inner, folder, files, pages))
}

fn page(command: &Command) -> Result<String> {
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page).map_err(Error::run)?;
    // What follows the options in `--help` is examples, whose lines `man` must not fill.
    let page =
        ["Example:", "Examples:"].iter().fold(String::from_utf8_lossy(&page).into_owned(), |page, title| {
            page.replace(&format!(".SH EXTRA\n{title}\n"), ".SH EXAMPLES\n.nf\n")
        });
    Ok(page)
}
