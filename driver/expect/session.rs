//! A running program, with its input and output.

mod interact;

use std::io::ErrorKind;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lucena::support::files::Log;
use lucena::support::warnings::warn_once;
use lucena::support::{Error, Result};

use super::cancel::is_cancelled;
use super::children::Child;
use super::endings::{self, Ending};
use super::expect_before::{self, Received};
use super::relay::WarningRelay;
use super::system::{Exit, IoMode, Key, Stream, Streams};
use super::traffic::SessionLog;
use super::{Match, Pattern, Wait, signals};

/// How often a wait polls for Ctrl-C, and for an exit that a child's open streams hide.
const TICK: Duration = Duration::from_millis(25);
/// How long a program has to exit after its quit command.
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);
/// How long to wait between a program's exit and the end of its streams, in either order.
const EXIT_TIMEOUT: Duration = Duration::from_millis(200);

/// Why a send or a wait failed. The message names the program, and on later lines quotes its last output.
#[derive(Debug)]
pub enum Failure {
    Timeout(String),
    Ended(String, Option<Exit>),
    Interrupted,
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Session {
    // Declared before the streams, to be dropped before them.
    child: Child,
    streams: Streams,
    received: Received,
    log: SessionLog,
    /// Whether it has exited and all its output has been read. Its children may still hold its streams open.
    is_drained: bool,
    /// How long a write to it may block.
    timeout: Duration,
    /// Sent on drop, unless the program has failed.
    quit_command: Option<String>,
    relay: Option<WarningRelay>,
    stderr_file: Option<Arc<Log>>,
    has_prompts: bool,
    /// Whether `expect_exit` has told the caller how it ended.
    is_exit_known: bool,
    got_ctrl_c: bool,
}

impl Session {
    /// `name` is for messages. Only the program's full path, the arguments and the working directory of `command` are
    /// used.
    pub fn spawn(name: &str, command: Command, io_mode: IoMode, timeout: Duration) -> Result<Self> {
        let (program, mut log) = (command.get_program().display().to_string(), SessionLog::new(name));
        let arguments: Vec<_> = command.get_args().map(|word| word.to_string_lossy()).collect();
        log.show('*', format!("{program} {}", arguments.join(" ")).as_bytes());
        let spawned = Child::start(command, io_mode);
        signals::check()?;
        let (child, streams) =
            spawned.map_err(|error| Error::run(format!("{name}: cannot run {program}: {error}")))?;
        Ok(Self {
            child,
            streams,
            received: Received::default(),
            log,
            is_drained: false,
            timeout,
            quit_command: None,
            relay: None,
            stderr_file: None,
            has_prompts: io_mode != IoMode::Pipes,
            is_exit_known: false,
            got_ctrl_c: false,
        })
    }

    pub fn name(&self) -> &str {
        &self.log.name
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout;
    }

    pub fn set_quit_command(&mut self, line: &str) {
        self.quit_command = Some(line.into());
    }

    /// Shows the user each line that starts with `warning: `, after `prefix` or without it.
    pub fn relay_warnings(&mut self, prefix: &'static str) {
        self.relay = Some(WarningRelay::new(prefix));
    }

    pub fn copy_stderr_to(&mut self, file: Option<Arc<Log>>) {
        self.stderr_file = file;
    }

    /// For as long as the user is shown all its output.
    pub fn pause_warnings(&mut self, is_paused: bool) {
        self.relay.iter_mut().for_each(|relay| relay.is_paused = is_paused);
    }

    /// Sends a line, or several at once.
    pub fn send(&mut self, text: &str) -> Result<(), Failure> {
        self.received.output.mark();
        self.send_unmarked(text)
    }

    /// Sends a line that has no answer, and leaves the mark of [`Session::rewind`] where it is.
    pub fn send_unmarked(&mut self, text: &str) -> Result<(), Failure> {
        let line = [text.as_bytes(), b"\n"].concat();
        self.log.show('<', &line);
        self.write(&line)
    }

    /// Sends exactly these bytes.
    pub fn send_bytes(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.received.output.mark();
        self.log.show('<', bytes);
        self.write(bytes)
    }

    /// Returns `false` if the key cannot be sent in this session's [`IoMode`].
    pub fn press(&mut self, key: Key) -> Result<bool, Failure> {
        self.log.show('<', if key == Key::CtrlC { b"^C" } else { b"^D" });
        self.got_ctrl_c |= key == Key::CtrlC;
        self.streams.press(key, &self.child).map_or(Ok(false), |bytes| self.write(bytes).map(|()| true))
    }

    fn write(&mut self, mut rest: &[u8]) -> Result<(), Failure> {
        if let Some(relay) = &mut self.relay
            && self.has_prompts
            && !rest.is_empty()
        {
            relay.end_prompt();
        }
        let wait = Wait::at_most(self.timeout, "");
        while !rest.is_empty() {
            match self.streams.write(rest).map_err(|error| error.kind()) {
                Ok(written) => rest = &rest[written..],
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) if self.child.exit().is_none() => {
                    if wait.left().is_zero() {
                        let seconds = self.timeout.as_secs_f32();
                        return Err(Failure::Timeout(
                            self.failure_message(&format!("read nothing for {seconds} s")),
                        ));
                    }
                    // It may be blocked on its own output, so that is read meanwhile.
                    self.pump(TICK, true);
                }
                Err(_) => return Err(self.ended("closed its input", "")),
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

    /// Like [`Session::line`], but returns `None` if no line comes within one poll.
    pub fn try_line(&mut self, wait: &mut Wait) -> Result<Option<String>, Failure> {
        if let Some(line) = self.received.output.take_line() {
            return Ok(Some(line));
        }
        self.poll_output(wait)?;
        Ok(self.received.output.take_line())
    }

    /// Reads to the end of the first match of any pattern, and answers the prompts of `ExpectBefore` on the way.
    pub fn expect(&mut self, patterns: &[&Pattern], wait: &mut Wait) -> Result<Match, Failure> {
        self.received.apply_rules(&self.log.name);
        let answers = expect_before::answers();
        let all: Vec<&Pattern> = patterns.iter().copied().chain(answers.iter().map(|it| &it.0)).collect();
        loop {
            let Some(found) = self.received.output.take_match(&all) else {
                self.poll_output(wait)?;
                continue;
            };
            self.log.show('=', found.text().as_bytes());
            let Some(answer) = found.index.checked_sub(patterns.len()) else { return Ok(found) };
            self.send(&answers[answer].1(&found))?;
            self.time_left(wait)?;
        }
    }

    /// Reads on until the program has ended.
    pub fn expect_exit(&mut self, wait: &mut Wait) -> Result<Exit, Failure> {
        let exit = match self.expect(&[], wait) {
            Err(Failure::Interrupted) => return Err(Failure::Interrupted),
            // It may close its streams well before it exits.
            Err(Failure::Ended(_, None)) if !expect_before::is_violated() => self.await_exit(wait.left()),
            _ => self.child.exit(),
        };
        self.is_exit_known = exit.is_some();
        let seconds = wait.limit.as_secs_f32();
        match exit {
            _ if signals::interrupted() => Err(Failure::Interrupted),
            Some(exit) => Ok(exit),
            None => {
                Err(Failure::Timeout(self.failure_message(&format!("did not end within {seconds:.1} s"))))
            }
        }
    }

    /// Makes the output since the last line sent unread again.
    pub fn rewind(&mut self) {
        self.received.output.rewind();
    }

    /// Discards the complete lines that it has printed so far.
    pub fn skip_output(&mut self) {
        self.pump(Duration::ZERO, false);
        while self.received.output.take_line().is_some() {}
    }

    /// Gives it a moment to act on the last line sent, which may have told it to exit.
    pub fn wait_briefly(&mut self) {
        self.received.apply_rules(&self.log.name);
        if self.await_exit(QUIT_TIMEOUT).is_some() {
            self.drain();
        }
    }

    /// Its last lines on stdout and stderr, to append to an error message.
    pub fn last_output(&self) -> String {
        let quote =
            |title: &str, lines: String| if lines.is_empty() { lines } else { format!("\n{title}{lines}") };
        quote("It last printed:", self.received.output.quote())
            + &quote("On stderr:", self.received.errors.quote())
    }

    /// What it has printed since the last match or line.
    pub fn unread_output(&self) -> String {
        self.received.output.unread_text()
    }

    fn is_open(&self, stream: Stream) -> bool {
        !self.is_drained && self.streams.is_open(stream)
    }

    fn poll_output(&mut self, wait: &mut Wait) -> Result<(), Failure> {
        if !self.is_open(Stream::Stdout) {
            return Err(self.ended("closed its output", wait.expected));
        }
        let left = self.time_left(wait)?;
        let received = self.pump(left.min(TICK), false);
        wait.on_output(received);
        if received == 0 {
            self.log.flush();
            if self.child.exit().is_some() {
                self.drain();
            }
        }
        Ok(())
    }

    /// Fails if the wait is over.
    fn time_left(&mut self, wait: &Wait) -> Result<Duration, Failure> {
        let left = wait.left();
        if signals::interrupted() || is_cancelled() {
            return Err(Failure::Interrupted);
        }
        if left.is_zero() || (wait.until_rejected && expect_before::is_violated()) {
            let what = format!("did not print {} within {:.1} s", wait.expected, wait.limit.as_secs_f32());
            return Err(Failure::Timeout(self.failure_message(&what)));
        }
        Ok(left)
    }

    /// Waits for output or, with `until_writable`, for room to write. Returns the number of bytes read from stdout.
    fn pump(&mut self, time: Duration, until_writable: bool) -> usize {
        let mut length = 0;
        self.streams.read(time, until_writable, |stream, bytes| {
            self.log.received(stream, bytes);
            self.received.push(&self.log.name, stream, bytes);
            self.relay.iter_mut().for_each(|relay| relay.push(&self.log.name, stream, bytes));
            if let (Stream::Stderr, Some(file)) = (stream, &self.stderr_file)
                && let Err(error) = file.write(bytes)
            {
                warn_once(&error.to_string(), &error);
            }
            length += if stream == Stream::Stdout { bytes.len() } else { 0 };
        });
        length
    }

    /// Reads the remaining output of a program that has exited.
    fn drain(&mut self) {
        let wait = Wait::at_most(EXIT_TIMEOUT, "");
        while (self.is_open(Stream::Stdout) || self.is_open(Stream::Stderr)) && !wait.left().is_zero() {
            self.pump(TICK, false);
        }
        self.is_drained = true;
    }

    /// Reads on until it has exited, or for this long.
    fn await_exit(&mut self, time: Duration) -> Option<Exit> {
        let start = Instant::now();
        while self.child.exit().is_none() && start.elapsed() < time && !signals::interrupted() {
            self.pump(Duration::from_millis(1), false);
        }
        self.pump(Duration::ZERO, false);
        self.child.exit()
    }

    fn ended(&mut self, symptom: &str, expected: &str) -> Failure {
        let exit = self.await_exit(EXIT_TIMEOUT);
        if signals::interrupted() {
            return Failure::Interrupted;
        }
        if exit.is_some() {
            self.drain();
        }
        let mut what = exit.map_or(symptom.into(), |exit| exit.to_string());
        self.log.show('*', what.as_bytes());
        if !expected.is_empty() {
            what = format!("{what} before it printed {expected}");
        }
        Failure::Ended(self.failure_message(&what), exit)
    }

    fn failure_message(&mut self, what: &str) -> String {
        self.quit_command = None;
        format!("{} {what}{}", self.name(), self.last_output())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.timeout = Duration::ZERO;
        let was_told_to_quit = self
            .quit_command
            .take()
            .is_some_and(|line| self.child.exit().is_none() && self.send(&line).is_ok());
        if was_told_to_quit {
            self.streams.close_input();
            self.await_exit(QUIT_TIMEOUT);
        }
        if !endings::are_watched() {
            return;
        }
        // It may be about to crash, just after its last output.
        if !was_told_to_quit {
            self.wait_briefly();
        }
        if let Some(exit) = self.child.exit()
            && !(self.is_exit_known || (self.got_ctrl_c && exit.is_by_ctrl_c()) || signals::interrupted())
        {
            let (name, last_output) = (self.name().into(), self.last_output());
            endings::record(Ending { name, exit, was_told_to_quit, last_output });
        }
    }
}
