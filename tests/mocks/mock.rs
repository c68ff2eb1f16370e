//! What the mocks share. Each takes `[MODE [LOG]]`. LOG gains `start PID` for each process, and every line
//! received. With a LOG, `MODE-once` misbehaves in the first process only.
#![allow(dead_code)]

use std::fs::{self, File};
use std::io::{self, Write};
use std::time::Duration;
use std::{env, process, thread};

pub struct Mock {
    pub mode: String,
    log: Option<File>,
    /// `LOG.alive`, locked for as long as the process lives.
    alive: Option<File>,
}

impl Mock {
    pub fn from_args() -> Self {
        let mut arguments = env::args().skip(1);
        let (mode, log) = (arguments.next().unwrap_or("normal".into()), arguments.next());
        let is_first = log.as_ref().is_none_or(|log| fs::read(log).unwrap_or_default().is_empty());
        let mode = match mode.strip_suffix("-once") {
            Some(mode) if is_first => mode,
            Some(_) => "normal",
            None => &mode,
        };
        let open = |path: String| File::options().create(true).read(true).append(true).open(path).unwrap();
        let alive = log.as_ref().map(|log| open(format!("{log}.alive")));
        alive.iter().for_each(|file| file.lock_shared().unwrap());
        let mock = Self { mode: mode.into(), log: log.map(open), alive };
        if mode != "asleep" {
            mock.log(&format!("start {}", process::id()));
        }
        mock
    }

    pub fn log(&self, line: &str) {
        if let Some(mut log) = self.log.as_ref() {
            // One write, since several processes share the file.
            log.write_all(format!("{line}\n").as_bytes()).unwrap();
        }
    }

    /// The next line of input, which is logged.
    pub fn read_line(&self) -> Option<String> {
        io::stdin().lines().next()?.ok().inspect(|line| self.log(line))
    }
}

/// The king's knights go out and back, so two mocks draw by repetition in four moves.
pub fn knight_move(plies: usize) -> &'static str {
    ["g1f3", "g8f6", "f3g1", "f6g8"][plies % 4]
}

/// Whether it looks like `e2e4`.
pub fn is_coordinates(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8'])
}

pub fn sleep(seconds: f64) {
    thread::sleep(Duration::from_secs_f64(seconds));
}

/// For longer than any test waits.
pub fn hang() {
    sleep(600.0);
}
