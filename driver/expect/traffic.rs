//! Logs the traffic between the driver and its programs: to stderr for `--debug`, to a file for `--log`.

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use lucena::support::files::{Log, PendingLog};
use lucena::support::{Error, Result, one_line};
use memchr::memrchr;

use super::system::Stream;

/// A line that goes on beyond this is shown in pieces.
const MAX_LINE_BYTES: usize = 64 << 10;

static DEBUG: AtomicBool = AtomicBool::new(false);
static LOG: OnceLock<LogFile> = OnceLock::new();

thread_local! {
    static GAME: Cell<Option<u64>> = const { Cell::new(None) };
}

struct LogFile {
    file: Log,
    failure: OnceLock<Error>,
}

/// Shows every session's traffic on stderr.
pub fn set_debug(on: bool) {
    DEBUG.store(on, Ordering::Relaxed);
}

pub fn is_debugging() -> bool {
    DEBUG.load(Ordering::Relaxed)
}

/// From now on every session's traffic goes to this file.
pub fn log_to(log: PendingLog) -> Result<()> {
    LOG.set(LogFile { file: log.open()?, failure: OnceLock::new() })
        .map_err(|_| Error::input("there can be only one log"))
}

/// The game that this thread's lines in the log belong to.
pub fn set_game(number: Option<u64>) {
    GAME.set(number);
}

/// Adds a message from the driver itself to the log.
pub fn note(text: &str) {
    log(&lines("driver", '#', text.as_bytes()));
}

/// Fails if any write to the log has failed.
pub fn finish() -> Result<()> {
    LOG.get().and_then(|log| log.failure.get().cloned()).map_or(Ok(()), Err)
}

fn lines(name: &str, sign: char, bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    text.lines().map(|line| format!("{name} {sign} {}", one_line(line))).collect()
}

fn log(lines: &[String]) {
    let Some(log) = LOG.get() else { return };
    let (now, game) = (jiff::Timestamp::now(), GAME.get().map_or("-".into(), |number| number.to_string()));
    let text: String = lines.iter().map(|line| format!("{now:.6} game {game} {line}\n")).collect();
    if let Err(error) = log.file.write(&text) {
        let _ = log.failure.set(error);
    }
}

fn is_enabled() -> bool {
    is_debugging() || LOG.get().is_some()
}

/// One session's traffic, assembled into whole lines.
pub(super) struct SessionLog {
    pub name: String,
    /// The line that each [`Stream`] has begun.
    unfinished: [Vec<u8>; 2],
}

impl SessionLog {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), unfinished: Default::default() }
    }

    pub fn received(&mut self, stream: Stream, bytes: &[u8]) {
        if is_enabled() {
            let pending = &mut self.unfinished[stream as usize];
            pending.extend_from_slice(bytes);
            let whole_lines = memrchr(b'\n', pending).map_or(0, |end| end + 1);
            let length = if pending.len() > MAX_LINE_BYTES { pending.len() } else { whole_lines };
            self.write_pending(stream, length);
        }
    }

    /// Logs an action of the driver's, after all the output that came before it.
    pub fn show(&mut self, sign: char, bytes: &[u8]) {
        if is_enabled() {
            self.flush();
            self.write(sign, bytes);
        }
    }

    /// Shows lines that have not ended, such as a prompt.
    pub fn flush(&mut self) {
        for stream in [Stream::Stdout, Stream::Stderr] {
            self.write_pending(stream, self.unfinished[stream as usize].len());
        }
    }

    fn write_pending(&mut self, stream: Stream, length: usize) {
        if length > 0 {
            let sign = if stream == Stream::Stdout { '>' } else { '!' };
            self.write(sign, &self.unfinished[stream as usize][..length]);
            self.unfinished[stream as usize].drain(..length);
        }
    }

    fn write(&self, sign: char, bytes: &[u8]) {
        let lines = lines(&self.name, sign, bytes);
        log(&lines);
        if is_debugging() {
            lines.iter().for_each(|line| lucena::note!("{line}"));
        }
    }
}

impl Drop for SessionLog {
    fn drop(&mut self) {
        self.flush();
    }
}
