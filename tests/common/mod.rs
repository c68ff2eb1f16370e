//! What the end-to-end tests share. Each test file uses only a part of it.
#![allow(dead_code)]

pub mod folder;

use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;

pub const ENGINE: &str = env!("CARGO_BIN_EXE_lucena");
pub const DRIVER: &str = env!("CARGO_BIN_EXE_lucena-driver");

/// Only a guard against a hang: no test may depend on how fast the machine is.
const PATIENCE: Duration = Duration::from_secs(300);

pub fn engine() -> Command {
    command(ENGINE)
}

pub fn driver() -> Command {
    command(DRIVER)
}

fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.timeout(PATIENCE);
    command
}

/// Runs a command that must succeed, and gives its stdout.
pub fn stdout_of(command: &mut Command) -> String {
    String::from_utf8_lossy(&command.assert().success().get_output().stdout).into_owned()
}

/// Runs a command that must exit with `code`, and gives its stderr.
pub fn stderr_of(command: &mut Command, code: i32) -> String {
    String::from_utf8_lossy(&command.assert().code(code).get_output().stderr).into_owned()
}

/// A file of this project.
pub fn project_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// A public data file, for ignored tests. Their reason must hold the word `data`, by which `.ci/run` leaves
/// them out where there is none.
pub fn data_path(relative: &str) -> PathBuf {
    project_path(&std::env::var("LUCENA_DATA").unwrap_or_else(|_| "../shared/data".into())).join(relative)
}

/// A Debian chess program, for ignored tests.
pub fn peer(name: &str) -> String {
    let in_games = Path::new("/usr/games").join(name);
    if in_games.exists() { in_games.display().to_string() } else { name.to_owned() }
}
