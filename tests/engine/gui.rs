//! A running engine, spoken to line by line as a GUI would.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use lucena::Position;
use serde_json::Value;

use crate::common::ENGINE;

/// Only a guard against a hang.
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Gui {
    child: Child,
    lines: Receiver<String>,
}

impl Gui {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child = Command::new(ENGINE)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    pub fn uci() -> Self {
        Self::start(&["uci"])
    }

    #[cfg(unix)]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn send(&mut self, lines: &str) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
        self
    }

    /// All that is printed up to the first line that starts so, that line included.
    pub fn until(&mut self, start: &str) -> String {
        self.until_line(start, |line| line.starts_with(start))
    }

    pub fn until_contains(&mut self, words: &str) -> String {
        self.until_line(words, |line| line.contains(words))
    }

    fn until_line(&mut self, start: &str, is_last: impl Fn(&str) -> bool) -> String {
        let mut text = String::new();
        loop {
            let line =
                self.lines.recv_timeout(TIMEOUT).unwrap_or_else(|_| panic!("no `{start}` after:\n{text}"));
            text += &line;
            if is_last(&line) {
                return text;
            }
            text.push('\n');
        }
    }

    /// All that is printed before the engine says that it is ready.
    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines).send("isready").until("readyok").trim_end_matches("readyok").to_owned()
    }

    pub fn json(&mut self, subject: &str) -> Value {
        serde_json::from_str(&self.ask(&format!("{subject} json"))).unwrap()
    }

    /// Sends lines that end with a `go`, and returns all that is printed up to its `bestmove`.
    pub fn search(&mut self, lines: &str) -> String {
        self.send(lines).until("bestmove")
    }

    /// Closes the input, and returns the exit status and all that was still printed.
    pub fn close(&mut self) -> (ExitStatus, String) {
        self.child.stdin = None;
        self.await_exit()
    }

    pub fn await_exit(&mut self) -> (ExitStatus, String) {
        let mut text = String::new();
        loop {
            match self.lines.recv_timeout(TIMEOUT) {
                Ok(line) => text += &(line + "\n"),
                Err(RecvTimeoutError::Disconnected) => return (self.child.wait().unwrap(), text),
                Err(RecvTimeoutError::Timeout) => panic!("the engine did not exit after:\n{text}"),
            }
        }
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn bestmove(text: &str) -> &str {
    text.rsplit_once("bestmove ").unwrap().1.split_whitespace().next().unwrap()
}

pub fn assert_legal(text: &str, fen: &str) {
    assert!(Position::from_fen(fen).unwrap().parse_move(bestmove(text)).is_ok(), "{text}");
}

/// The word after the last mention of a field of `info`.
pub fn last_field<'a>(text: &'a str, name: &str) -> &'a str {
    text.rsplit_once(&format!(" {name} "))
        .unwrap_or_else(|| panic!("no {name} in {text}"))
        .1
        .split_whitespace()
        .next()
        .unwrap()
}
