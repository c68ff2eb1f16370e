//! `lucena`, the chess engine: its command line.

#![cfg_attr(not(test), deny(clippy::disallowed_methods))]

mod analysis;
mod bench;
mod book;
mod commands;
mod cpu;
mod dialogue;
mod engine;
mod eval;
mod explain;
mod huge_pages;
mod human;
mod job;
mod level;
mod moves;
mod options;
mod perft;
mod search;
#[cfg(test)]
mod testing;
mod tuner;
mod uci;
mod weights;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;
use std::{panic, thread};

use clap::{CommandFactory, Parser, Subcommand};
use lucena::book::DEFAULT_BOOK;
use lucena::support::error::finish;
use lucena::support::manual::Manual;
use lucena::support::shipped::{self, Shipped};
use lucena::support::{Error, Result};

/// A chess engine whose every judgement can be read and edited.
///
/// With no command it plays a game in plain text, or speaks UCI if its first answer is `uci`.
#[derive(Parser)]
#[command(name = "lucena", version, propagate_version = true, after_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    dialogue: dialogue::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "Examples:
  lucena --level 5 --pgn game.pgn
  lucena --weights classic --depth 6 -v";

#[derive(Subcommand)]
enum Command {
    Uci(uci::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Moves(moves::Args),
    Explain(explain::command::Args),
    Ideas(explain::ideas::command::Args),
    Predict(human::command::PredictArgs),
    Imitate(human::command::ImitateArgs),
    Weights(commands::weights::Args),
    Samples(commands::samples::Args),
    Book(book::command::Args),
    Files(shipped::Args),
    #[command(flatten)]
    Manual(Manual),
}

fn main() -> ExitCode {
    let cli = if uci::is_in_arguments() { None } else { Some(parse_arguments()) };
    // No command needs cleanup. If the handler cannot be installed, Ctrl-C still ends the process.
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGINT,
        130,
        Arc::new(true.into()),
    );
    // Some systems give the main thread too little stack for a deep search.
    let thread = thread::Builder::new().stack_size(search::STACK_BYTES);
    finish(match thread.spawn(|| cli.map_or_else(uci::run_arguments, run)) {
        Ok(command) => command.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
        Err(error) => Err(Error::run(format!("cannot start a thread: {error}"))),
    })
}

fn run(cli: Cli) -> Result<()> {
    let Some(command) = cli.command else { return dialogue::run(cli.dialogue) };
    match command {
        Command::Uci(args) => uci::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Moves(args) => moves::run(args),
        Command::Explain(args) => explain::command::run(args),
        Command::Ideas(args) => explain::ideas::command::run(args),
        Command::Predict(args) => human::command::predict(args),
        Command::Imitate(args) => human::command::imitate(args),
        Command::Weights(args) => commands::weights::run(args),
        Command::Samples(args) => commands::samples::run(args),
        Command::Book(args) => book::command::run(args),
        Command::Files(args) => shipped::run(args, &shipped_files()),
        Command::Manual(manual) => manual.run(Cli::command()),
    }
}

fn shipped_files() -> Vec<Shipped> {
    let mut files = Shipped::folder("weights", "toml", weights::SHIPPED);
    files.extend(Shipped::folder("book", "txt", &[("default", DEFAULT_BOOK)]));
    files.extend(Shipped::folder("book", "toml", &explain::ideas::SHIPPED));
    files.extend(Shipped::folder("engine/human", "toml", &human::SHIPPED));
    files
}

/// Moves options written before a subcommand behind it, so that it uses or rejects them and never ignores them.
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
