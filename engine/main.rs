//! `lucena`, the chess engine: its command line.

mod bench;
mod book;
mod eval;
mod moves;
mod options;
mod perft;
mod search;
mod weights;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use lucena::support::error::finish;
use lucena::support::manual::Manual;
use lucena::support::{Error, Result};

use options::Options;

/// A chess engine whose every judgement can be read and edited.
///
/// With no command it plays a game in plain text, or speaks UCI if its first answer is `uci`.
#[derive(Parser)]
#[command(name = "lucena", version, propagate_version = true, after_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "Examples:
  lucena --level 5 --pgn game.pgn
  lucena --weights classic --depth 6 -v";

#[derive(Subcommand)]
enum Command {
    Perft(perft::Args),
    Bench(bench::Args),
    Moves(moves::Args),
    #[command(flatten)]
    Manual(Manual),
}

fn main() -> ExitCode {
    finish(run(parse_arguments()))
}

fn run(cli: Cli) -> Result<()> {
    let Some(command) = cli.command else { return Err(Error::input("name a command; see --help")) };
    match command {
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Moves(args) => moves::run(args),
        Command::Manual(manual) => manual.run(Cli::command()),
    }
}

/// Options before a command are handed to it, so that it obeys or refuses them and never ignores them.
fn parse_arguments() -> Cli {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let starts_command = |&index: &usize| {
        Cli::command().find_subcommand(&words[index]).is_some()
            && Cli::try_parse_from(&words[..index]).is_ok()
    };
    if let Some(index) = (1..words.len()).find(starts_command) {
        words[1..].rotate_left(index - 1);
    }
    Cli::parse_from(words)
}
