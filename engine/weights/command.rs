//! `lucena weights`: show, check, diff and tune.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use lucena::support::Result;
use lucena::{note, out, outln};

use super::{Weights, review};
use crate::tuner::tune;

/// Show, check, compare and fit the evaluation's weights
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
    /// Read a file, and name its fault or what in it is unlikely to be meant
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
    Tune(tune::Args),
}

pub const PREFACE: &str = "Lucena's weights, complete. A position scores each weight times White's count less \
Black's, in centipawns, blended between the three stages by the pieces left. A piece is a knight, bishop, rook \
or queen. Ranks count from the side's own end, and distance is in king steps. This file has no base, so a term \
that is missing here is off.";

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Show { file } => out!("{}", Weights::load(&file)?.to_toml(PREFACE)),
        Command::Tune(args) => tune::run(args),
        Command::Check { file } => check(&file),
        Command::Diff { a, b, all } => {
            let names = [&a, &b].map(|file| file.display().to_string());
            out!("{}", review::diff(names, [&Weights::load(&a)?, &Weights::load(&b)?], all))
        }
    }
}

fn check(file: &Path) -> Result<()> {
    let weights = Weights::load(file)?;
    let is_default = file.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("default"));
    if weights == Weights::default() && !is_default {
        note!("warning: {}: it changes none of the default weights", file.display());
    }
    for doubt in review::doubts(&weights) {
        note!("warning: {}: {doubt}", file.display());
    }
    outln!("{}: ok", file.display())
}
