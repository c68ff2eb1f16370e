//! Talking to a program: spawn it, send it lines, await lines or patterns, end it. It knows nothing of chess.

mod buffer;
mod children;
mod interact;
pub mod priority;
pub mod signals;
mod spawn;
mod wait;

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use lucena::note;
use lucena::support::{Error, Result};

use buffer::Buffer;
pub use buffer::{Found, Pattern, printable};
use children::Child;
pub use children::Exit;
use spawn::Streams;
pub use spawn::Wiring;
pub use wait::Wait;

/// How often a wait checks for what no descriptor shows: a death behind a wrapper, or a wish to stop.
const TICK: Duration = Duration::from_millis(25);
/// How long a program has to leave by itself.
const FAREWELL_TIME: Duration = Duration::from_millis(500);
/// How long after closing a stream a dying program may take to show its exit status.
const DYING_TIME: Duration = Duration::from_millis(200);
const CHUNK_BYTES: usize = 64 << 10;

static DEBUG: AtomicBool = AtomicBool::new(false);

/// Shows every session's traffic on stderr.
pub fn set_debug(on: bool) {
    DEBUG.store(on, Ordering::Relaxed);
}

pub fn is_debugging() -> bool {
    DEBUG.load(Ordering::Relaxed)
}

/// Why a program did not do its part. A message names it, and on later lines quotes its last output.
#[derive(Debug)]
pub enum Failure {
    Timeout(String),
    Ended(String, Option<Exit>),
    Interrupted,
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Session {
    name: String,
    // Declared before the streams, to be dropped before them.
    child: Child,
    streams: Streams,
    output: Buffer,
    errors: Buffer,
    chunk: Box<[u8]>,
    /// How long it may refuse to read.
    timeout: Duration,
    /// The line that asks it to leave. A program that has failed is not asked.
    farewell: Option<String>,
}

impl Session {
    /// `name` stands for the program in messages.
    pub fn spawn(name: &str, command: Command, wiring: Wiring, timeout: Duration) -> Result<Self> {
        let program = command.get_program().display().to_string();
        if DEBUG.load(Ordering::Relaxed) {
            let arguments: Vec<_> = command.get_args().map(|word| word.to_string_lossy()).collect();
            note!("{name} * {program} {}", arguments.join(" "));
        }
        let spawned = Child::start(|| spawn::spawn(command, wiring));
        signals::check()?;
        let (child, streams) =
            spawned.map_err(|error| Error::run(format!("{name}: cannot run {program}: {error}")))?;
        let (output, errors, chunk) = (Buffer::default(), Buffer::default(), vec![0; CHUNK_BYTES].into());
        Ok(Self { name: name.into(), child, streams, output, errors, chunk, timeout, farewell: None })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout;
    }

    pub fn set_farewell(&mut self, line: &str) {
        self.farewell = Some(line.into());
    }

    /// Sends a line, or several at once.
    pub fn send(&mut self, text: &str) -> Result<(), Failure> {
        self.output.mark();
        self.send_aside(text)
    }

    /// Sends a line that has no answer, so that [`Session::rewind`] still finds the last one.
    pub fn send_aside(&mut self, text: &str) -> Result<(), Failure> {
        self.trace('<', text.as_bytes());
        self.write(&[text.as_bytes(), b"\n"].concat())
    }

    fn write(&mut self, mut rest: &[u8]) -> Result<(), Failure> {
        let wait = Wait::at_most(self.timeout, "");
        while !rest.is_empty() {
            match self.streams.input.as_ref().map(|mut input| input.write(rest)) {
                Some(Ok(written)) => rest = &rest[written..],
                Some(Err(error)) if is_transient(&error) && self.child.exit().is_none() => {
                    if wait.left().is_zero() {
                        let seconds = self.timeout.as_secs_f32();
                        return Err(Failure::Timeout(self.blame(&format!("read nothing for {seconds} s"))));
                    }
                    // It may be blocked on its own output, so that is read meanwhile.
                    self.pump(TICK, descriptor(&self.streams.input).map(|input| (input, libc::POLLOUT)));
                }
                _ => return Err(self.ended("closed its input", "")),
            }
        }
        Ok(())
    }

    /// The next line of its standard output.
    pub fn line(&mut self, wait: &mut Wait) -> Result<String, Failure> {
        loop {
            if let Some(line) = self.try_line(wait)? {
                return Ok(line);
            }
        }
    }

    /// [`Session::line`], or `None` if there is none within a moment.
    pub fn try_line(&mut self, wait: &mut Wait) -> Result<Option<String>, Failure> {
        if let Some(line) = self.output.take_line() {
            return Ok(Some(line));
        }
        self.listen(wait)?;
        Ok(self.output.take_line())
    }

    /// Reads up to the end of the first match of any pattern.
    pub fn expect(&mut self, patterns: &[&Pattern], wait: &mut Wait) -> Result<Found, Failure> {
        loop {
            if let Some(found) = self.output.take_match(patterns) {
                self.trace('=', found.text().as_bytes());
                return Ok(found);
            }
            self.listen(wait)?;
        }
    }

    /// Has what it printed since the last line sent be read again.
    pub fn rewind(&mut self) {
        self.output.rewind();
    }

    /// Passes over what it has printed so far.
    pub fn skip_output(&mut self) {
        self.pump(Duration::ZERO, None);
        while self.output.take_line().is_some() {}
    }

    /// Gives it a moment to act on its last line, and to leave if that was the order.
    pub fn let_finish(&mut self) {
        self.await_exit(FAREWELL_TIME);
    }

    /// Its last words, on lines of their own, to end a message with.
    pub fn last_output(&self) -> String {
        let quote =
            |title: &str, lines: String| if lines.is_empty() { lines } else { format!("\n{title}{lines}") };
        quote("It last printed:", self.output.quote()) + &quote("On stderr:", self.errors.quote())
    }

    fn listen(&mut self, wait: &mut Wait) -> Result<(), Failure> {
        let left = wait.left();
        if self.streams.output.is_none() {
            return Err(self.ended("closed its output", wait.awaited));
        }
        if signals::interrupted() {
            return Err(Failure::Interrupted);
        }
        if left.is_zero() {
            let what = format!("did not print {} within {:.1} s", wait.awaited, wait.limit().as_secs_f32());
            return Err(Failure::Timeout(self.blame(&what)));
        }
        let (heard, _) = self.pump(left.min(TICK), None);
        wait.hear(heard);
        // What it started may hold its output open after its death.
        if heard == 0 && self.child.exit().is_some() && self.pump(Duration::ZERO, None).0 == 0 {
            self.streams.output = None;
        }
        Ok(())
    }

    /// Waits for output or for an event on one more descriptor. Gives the number of bytes that came on
    /// standard output, and whether the event happened.
    fn pump(&mut self, time: Duration, other: Option<(RawFd, i16)>) -> (usize, bool) {
        let reading = |stream| descriptor(stream).map(|stream| (stream, libc::POLLIN));
        let [output, errors, other] =
            poll([reading(&self.streams.output), reading(&self.streams.errors), other], time);
        if errors {
            let length = read(&mut self.streams.errors, &mut self.chunk);
            self.trace('!', &self.chunk[..length]);
            self.errors.push(&self.chunk[..length]);
            self.errors.take_all();
        }
        let length = if output { read(&mut self.streams.output, &mut self.chunk) } else { 0 };
        self.trace('>', &self.chunk[..length]);
        self.output.push(&self.chunk[..length]);
        (length, other)
    }

    /// Reads on until it has exited, or for this long.
    fn await_exit(&mut self, time: Duration) -> Option<Exit> {
        let end = Instant::now() + time;
        while self.child.exit().is_none() && Instant::now() < end && !signals::interrupted() {
            self.pump(Duration::from_millis(1), None);
        }
        self.pump(Duration::ZERO, None);
        self.child.exit()
    }

    fn ended(&mut self, symptom: &str, awaited: &str) -> Failure {
        let exit = self.await_exit(DYING_TIME);
        if signals::interrupted() {
            return Failure::Interrupted;
        }
        let mut what = exit.map_or(symptom.into(), |exit| exit.to_string());
        if !awaited.is_empty() {
            what = format!("{what} before it printed {awaited}");
        }
        Failure::Ended(self.blame(&what), exit)
    }

    fn blame(&mut self, what: &str) -> String {
        self.farewell = None;
        format!("{} {what}{}", self.name, self.last_output())
    }

    fn trace(&self, sign: char, bytes: &[u8]) {
        if DEBUG.load(Ordering::Relaxed) {
            for line in String::from_utf8_lossy(bytes).lines() {
                note!("{} {sign} {}", self.name, line.replace(char::is_control, " "));
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.timeout = Duration::ZERO;
        if self.farewell.take().is_some_and(|line| self.send(&line).is_ok()) {
            self.streams.input = None;
            self.await_exit(FAREWELL_TIME);
        }
    }
}

fn descriptor(stream: &Option<File>) -> Option<RawFd> {
    stream.as_ref().map(File::as_raw_fd)
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}

/// Closes the stream at its end, which a terminal reports as an error.
fn read(stream: &mut Option<File>, chunk: &mut [u8]) -> usize {
    match stream.as_mut().map(|stream| stream.read(chunk)) {
        Some(Ok(length)) if length > 0 => return length,
        Some(Err(error)) if is_transient(&error) => {}
        _ => *stream = None,
    }
    0
}

/// Which of the descriptors have their event, or have been closed.
fn poll<const N: usize>(watched: [Option<(RawFd, i16)>; N], time: Duration) -> [bool; N] {
    let mut entries = watched.map(|entry| {
        let (fd, events) = entry.unwrap_or((-1, 0));
        libc::pollfd { fd, events, revents: 0 }
    });
    // SAFETY: the pointer and the count describe the array.
    unsafe { libc::poll(entries.as_mut_ptr(), N as libc::nfds_t, time.as_micros().div_ceil(1000) as i32) };
    entries.map(|entry| entry.revents != 0)
}
