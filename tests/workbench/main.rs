//! Books, weights files and `explain`, end to end.

#[path = "../common/mod.rs"]
mod common;

mod book;
mod book_build;
mod dials;
mod explain;
mod headline;
mod ideas;
mod output;
mod overlays;
mod plans;
mod polyglot;
mod reasons;
mod terms;
mod weights;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder in which to run the engine.
struct Workdir(TempDir);

impl Workdir {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `lucena` with these arguments, split as a shell would.
    fn lucena(&self, arguments: &str) -> Command {
        let mut command = common::engine();
        command.current_dir(self.0.path()).args(shlex::split(arguments).unwrap());
        command
    }

    fn run(&self, arguments: &str) -> String {
        common::stdout_of(&mut self.lucena(arguments))
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    fn error(&self, arguments: &str) -> String {
        common::stderr_of(&mut self.lucena(arguments), 2)
    }

    /// A book's moves after a line of play, as `e2e4:3 d2d4:1`.
    fn probe(&self, book: &str, line: &str) -> String {
        let moves = self.json(&format!("book probe --book {book} {line}"));
        let show = |row: &Value| format!("{}:{}", row["move"].as_str().unwrap(), row["weight"]);
        moves.as_array().unwrap().iter().map(show).collect::<Vec<_>>().join(" ")
    }
}

const SAME: &str = "The weights are the same.\n";

/// A scratch folder with these weights in `w.toml`.
fn with_weights(weights: impl AsRef<[u8]>) -> Workdir {
    Workdir::new().with("w.toml", weights)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// The row of `explain --json` with this name.
#[track_caller]
fn row<'a>(explained: &'a Value, name: &str) -> &'a Value {
    explained["terms"].as_array().unwrap().iter().find(|row| row["name"] == name).expect(name)
}
