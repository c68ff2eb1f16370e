//! `lucena-driver`, which drives any chess program: its command line.

#![cfg_attr(not(test), deny(clippy::disallowed_methods))]

mod analysis;
mod check;
mod endgame;
mod expect;
mod game;
#[cfg(test)]
#[path = "../tests/common/mutation.rs"]
mod mutation;
mod play;
mod players;
mod review;
mod script;
mod tactics;
mod terminal;
mod tournament;
mod web;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use lucena::support::Result;
use lucena::support::error::finish;
use lucena::support::manual::Manual;
use lucena::support::shipped;

use expect::signals;

/// Plays, tests and measures any chess program.
#[derive(Parser)]
#[command(name = "lucena-driver", version, propagate_version = true, after_help = EXAMPLES)]
struct Cli {
    /// Show on stderr every line sent to a program, received from it and matched
    #[arg(long, global = true)]
    debug: bool,
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  lucena-driver play --black 'lucena level=5'
  lucena-driver match --engine greedy --engine random --games 100
  lucena-driver -engine cmd=A -engine cmd=B -each tc=10+0.1      as fastchess or cutechess-cli

A PLAYER is one argument: human, random, greedy, lucena or cmd=PROGRAM, and then settings.
  name= proto=prompt|uci|xboard profile=FILE arg= dir= option.NAME=VALUE seed= timeout=SECONDS
  depth= nodes= st=SECONDS tc=[MOVES/]SECONDS[+INCREMENT] timemargin=MS nodestime=N
  elo= syzygy=FOLDERS ponder=on restart=on book=FILE|none bookdepth=MOVES stderr=FILE
  weights= ideas=FILE human=FILE level=  for lucena";

#[derive(Subcommand)]
enum Command {
    /// Find puzzles in games, rate them and solve them
    #[command(subcommand, after_help = tactics::EXAMPLES)]
    Tactics(tactics::Tactics),
    Play(play::Args),
    Review(Box<review::Args>),
    Endgame(endgame::Args),
    Match(Box<tournament::matches::Args>),
    Report(tournament::report::Args),
    Suite(tournament::suite::Args),
    Spsa(Box<tournament::spsa::Args>),
    Check(check::Args),
    Script(script::Args),
    Files(shipped::Args),
    Serve(web::Args),
    #[command(flatten)]
    Manual(Manual),
}

fn main() -> ExitCode {
    if let Some(command) = tournament::compat::CommandLine::of_this_process() {
        return signals::supervise(|| finish(command.run()));
    }
    let cli = Cli::parse();
    expect::traffic::set_debug(cli.debug);
    signals::supervise(|| finish(run(cli.command)))
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Tactics(tactics) => tactics.run(),
        Command::Play(args) => play::run(args),
        Command::Review(args) => review::run(*args),
        Command::Endgame(args) => endgame::run(args),
        Command::Match(args) => tournament::matches::run(*args),
        Command::Report(args) => tournament::report::run(args),
        Command::Suite(args) => tournament::suite::run(args),
        Command::Spsa(args) => tournament::spsa::run(*args),
        Command::Check(args) => check::run(args),
        Command::Script(args) => script::run(args),
        Command::Files(args) => shipped::run(args, &players::shipped_files()),
        Command::Serve(args) => web::run(args),
        Command::Manual(manual) => manual.run(Cli::command()),
    }
}
