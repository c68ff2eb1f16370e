//! The commands that describe a program to the system: shell completions and man pages.

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Command, Subcommand};
use clap_complete::Shell;

use super::Result;
use super::files::{replace, write_error};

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
    },
}

impl Manual {
    pub fn run(self, program: Command) -> Result<()> {
        let stdout = Path::new("-");
        let mut program = program.disable_help_subcommand(true);
        program.build();
        match self {
            Self::Completions { shell } => {
                let (name, mut script) = (program.get_name().to_owned(), Vec::new());
                clap_complete::generate(shell, &mut program, name, &mut script);
                replace(stdout, script)
            }
            Self::Man { out: None } => write_page(&program, stdout),
            Self::Man { out: Some(folder) } => {
                fs::create_dir_all(&folder).map_err(|error| write_error(&folder, error))?;
                write_pages(&program, &folder)
            }
        }
    }
}

fn write_pages(command: &Command, folder: &Path) -> Result<()> {
    let name = command.get_display_name().unwrap_or(command.get_name());
    write_page(command, &folder.join(format!("{name}.1")))?;
    command
        .get_subcommands()
        .filter(|inner| !inner.is_hide_set())
        .try_for_each(|inner| write_pages(inner, folder))
}

fn write_page(command: &Command, path: &Path) -> Result<()> {
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page).map_err(|error| write_error(path, error))?;
    // What follows the options in `--help` is examples, whose lines `man` must not fill.
    let page =
        ["Example:", "Examples:"].iter().fold(String::from_utf8_lossy(&page).into_owned(), |page, title| {
            page.replace(&format!(".SH EXTRA\n{title}\n"), ".SH EXAMPLES\n.nf\n")
        });
    replace(path, page)
}
