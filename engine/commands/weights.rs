//! `lucena weights`: show, check, diff, set, squares and tune.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use lucena::support::files::{Existing, Files, Force};
use lucena::support::{Error, Result, shipped};
use lucena::{note, out, outln};

use super::{squares, tune};
use crate::weights::{Listing, SHIPPED, Weights, edit, inspect};

/// Show, check, compare, change and fit the evaluation's weights
#[derive(clap::Args)]
#[command(after_help = "Example:\n  lucena weights diff default center")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a complete, commented file, which plays the same in later releases
    #[command(after_help = "Example:\n  lucena weights show classic > mine.toml")]
    Show {
        /// A weights file or a shipped name
        #[arg(default_value = "default")]
        file: PathBuf,
    },
    /// Report a file's errors, and warn of likely mistakes
    #[command(after_help = "Example:\n  lucena weights check mine.toml")]
    Check {
        /// A weights file or a shipped name
        file: PathBuf,
    },
    /// List the weights in which two files differ, their bases included
    #[command(after_help = "Example:\n  lucena weights diff default mine.toml")]
    Diff {
        /// A weights file or a shipped name
        a: PathBuf,
        /// Another
        b: PathBuf,
        /// List each entry of a table, however many differ
        #[arg(long)]
        all: bool,
    },
    /// Change single lines of a file, and keep its comments
    #[command(
        after_help = "Example:\n  lucena weights set mine.toml themes.king_safety=200 all.piece_value.knight=325"
    )]
    Set {
        /// A weights file, which need not exist yet, or a shipped name
        file: PathBuf,
        /// Such as middle.fork=25 or terms.NAME.count=own.knights; with no value, the key is removed
        #[arg(value_name = "KEY=VALUE", value_parser = parse_change)]
        changes: Vec<(String, String)>,
        /// Write the result here, or with `-` to stdout, and leave the file as it is
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
    },
    Squares(squares::Args),
    Tune(tune::Args),
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Show { file } => out!("{}", Weights::load(&file)?.to_toml("", Listing::Everything)),
        Command::Set { file, changes, out, force } => set(&file, &changes, out.as_deref(), force),
        Command::Squares(args) => squares::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Check { file } => check(&file),
        Command::Diff { a, b, all } => {
            let names = [&a, &b].map(|file| file.display().to_string());
            out!("{}", inspect::diff(names, [&Weights::load(&a)?, &Weights::load(&b)?], all))
        }
    }
}

fn parse_change(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as middle.fork=25")?;
    Ok((key.into(), value.into()))
}

fn set(file: &Path, changes: &[(String, String)], out: Option<&Path>, force: Force) -> Result<()> {
    let (name, mut files) = (file.display().to_string(), Files::new(force));
    let mut output = match out {
        Some(out) => {
            files.reads("the file to change", [file])?;
            files.writes("--out", out, Existing::Refuse)?
        }
        None if shipped::text(file, SHIPPED).is_some() => {
            return Err(Error::input(format!(
                "{name} is compiled in; name a file for the result with --out"
            )));
        }
        None => files.edits("the file to change", file)?,
    };
    output.replace(edit(&name, &shipped::read(file, "weights", SHIPPED)?, changes)?)
}

fn check(file: &Path) -> Result<()> {
    let weights = Weights::load(file)?;
    let is_default = file.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("default"));
    if weights == Weights::default() && !is_default {
        note!("warning: {}: it changes none of the default weights", file.display());
    }
    for warning in inspect::warnings(&weights) {
        note!("warning: {}: {warning}", file.display());
    }
    outln!("{}: ok", file.display())
}
