//! `lucena weights`: show, check, diff, set, scale, squares and tune.

use std::fs;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use lucena::support::files::{Existing, Files, Force, write_error};
use lucena::support::text::{TextReader, read_error};
use lucena::support::{Error, Result, shipped};
use lucena::{note, out, outln};

use super::{squares, tune};
use crate::weights::{Edited, Listing, MAX_PERCENT, SHIPPED, Weights, edit, inspect, scale};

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
        #[arg(value_name = "KEY=VALUE", value_parser = parse_change, required_unless_present = "out")]
        changes: Vec<(String, String)>,
        #[command(flatten)]
        output: Output,
    },
    /// Multiply the weights of themes or terms, and keep the file's comments
    #[command(
        after_help = "Example:\n  lucena weights scale default threats=120 'danger_*=110' --out mine.toml"
    )]
    Scale {
        /// A weights file or a shipped name
        file: PathBuf,
        /// A theme, a term, an entry such as piece_value.knight, or a pattern such as danger_*. Where keys overlap,
        /// the narrowest applies
        #[arg(value_name = "KEY=PERCENT", value_parser = parse_percent, required = true)]
        percents: Vec<(String, f64)>,
        #[command(flatten)]
        output: Output,
    },
    Squares(squares::Args),
    Tune(tune::Args),
}

#[derive(clap::Args)]
struct Output {
    /// Write the result here, or with `-` to stdout, and leave the file as it is
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: Args) -> Result<()> {
    match args.command {
        Command::Show { file } => out!("{}", Weights::load(&file)?.to_toml("", Listing::Everything)),
        Command::Set { file, changes, output } => {
            // Where the file was forgotten, the first change stands in its place.
            let may_create = !file.to_string_lossy().contains('=');
            rewrite(&file, may_create, output, |name, text| edit(name, text, &changes))
        }
        Command::Scale { file, percents, output } => {
            rewrite(&file, false, output, |name, text| scale(name, text, &percents))
        }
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

fn parse_percent(text: &str) -> Result<(String, f64), String> {
    let (key, percent) = text.split_once('=').ok_or("expected KEY=PERCENT, such as threats=120")?;
    match percent.trim().trim_end_matches('%').parse() {
        Ok(percent) if (0.0..=MAX_PERCENT.into()).contains(&percent) => Ok((key.into(), percent)),
        _ => Err(format!("a percentage is a number from 0 to {MAX_PERCENT}, where 100 changes nothing")),
    }
}

/// Changes a file in place, under its lock, or writes the result to `--out`. `change` takes its name and its text.
fn rewrite(
    file: &Path,
    may_create: bool,
    Output { out, force }: Output,
    change: impl FnOnce(&str, &str) -> Result<Edited>,
) -> Result<()> {
    let (name, mut files, is_new) = (file.display().to_string(), Files::new(force), !file.exists());
    let read = || shipped::read(file, "weights", SHIPPED);
    let mut output = match &out {
        Some(out) => {
            files.reads("the file to change", [file])?;
            files.writes("--out", out, Existing::Refuse)?
        }
        None if shipped::text(file, SHIPPED).is_some() => {
            return Err(Error::input(format!(
                "{name} is compiled in; name a file for the result with --out"
            )));
        }
        None if is_new && !may_create && file != Path::new("-") => return read().map(drop),
        None => files.edits("the file to change", file)?,
    };
    let old = read()?;
    let Edited { text, warnings } = change(&name, &old)?;
    if out.is_some() || output.is_stream() {
        output.replace(&text)?;
    } else if text != old {
        let is_created = is_new && !output.holds_something();
        output.replace(stored_like(file, &text)?)?;
        if is_created {
            note!("created {name}: there was no such file");
        }
    }
    let result = if output.is_stream() { "the result".into() } else { output.path().display().to_string() };
    warn(&result, Weights::parse_with_warnings(&result, &text)?.1, warnings);
    Ok(())
}

/// A text in the line endings, encoding and compression that a file has.
fn stored_like(file: &Path, text: &str) -> Result<Vec<u8>> {
    let (name, failed) = (file.display(), |error| write_error(file, error));
    let read = |bytes: Vec<u8>| {
        let mut reader = TextReader::from_bytes(&name, bytes)?;
        reader.read_all().map(|text| (reader, text))
    };
    let old = fs::read(file).map_err(|error| read_error(&name, error))?;
    let mark = if encoding_rs::Encoding::for_bom(&old).is_some() { "\u{feff}" } else { "" };
    let (reader, old_text) = read(old.clone())?;
    let is_misread = old_text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(&old).is_err();
    let bytes = reader.stored_alike(&format!("{mark}{text}")).map_err(failed)?;
    if is_misread || !read(bytes.clone())?.1.lines().eq(text.lines()) {
        return Err(Error::input(format!("{name}: some of its letters would be lost; save it as UTF-8")));
    }
    Ok(bytes)
}

fn check(file: &Path) -> Result<()> {
    let (weights, of_lines) = Weights::load_with_warnings(file)?;
    let (name, mut of_file) = (file.display().to_string(), inspect::warnings(&weights));
    let is_default = file.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("default"));
    if weights == Weights::default() && !is_default {
        of_file.push("it changes none of the default weights".into());
    }
    let verdict = if of_lines.is_empty() && of_file.is_empty() { "ok" } else { "ok, with warnings" };
    warn(&name, of_lines, of_file);
    outln!("{name}: {verdict}")
}

/// The warnings of single lines name the file themselves.
fn warn(name: &str, of_lines: Vec<String>, of_file: Vec<String>) {
    let of_file = of_file.into_iter().map(|warning| format!("{name}: {warning}"));
    of_lines.into_iter().chain(of_file).for_each(|warning| note!("warning: {warning}"));
}
