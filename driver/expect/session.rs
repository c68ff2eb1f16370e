//! One running program, and the conversation with it.

mod interact;

use std::io::ErrorKind;
use std::process::Command;
use std::time::{Duration, Instant};

use lucena::support::{Error, Result};

use super::children::Child;
use super::orders::{self, Heard};
use super::system::{Exit, Key, Stream, Streams, Wiring};
use super::traffic::Trace;
use super::{Found, Pattern, Wait, signals};

/// How often a wait checks for what no stream shows: a death behind a wrapper, or a wish to stop.
const TICK: Duration = Duration::from_millis(25);
/// How long a program has to leave by itself.
const FAREWELL_TIME: Duration = Duration::from_millis(500);
/// How far apart a dying program's exit status and the ends of its streams may come.
const DYING_TIME: Duration = Duration::from_millis(200);

/// Why a program did not do its part. A message names it, and on later lines quotes its last output.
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
    heard: Heard,
    trace: Trace,
    /// Whether it has exited and been read out. What it started may still hold its streams open.
    is_drained: bool,
    /// How long it may refuse to read.
    timeout: Duration,
    /// The line that asks it to leave. A program that has failed is not asked.
    farewell: Option<String>,
}

impl Session {
    /// `name` stands for the program in messages. Of the command, only the program's full path, its arguments and
    /// its folder count.
    pub fn spawn(name: &str, command: Command, wiring: Wiring, timeout: Duration) -> Result<Self> {
        let (program, mut trace) = (command.get_program().display().to_string(), Trace::new(name));
        let arguments: Vec<_> = command.get_args().map(|word| word.to_string_lossy()).collect();
        trace.show('*', format!("{program} {}", arguments.join(" ")).as_bytes());
        let spawned = Child::start(command, wiring);
        signals::check()?;
        let (child, streams) =
            spawned.map_err(|error| Error::run(format!("{name}: cannot run {program}: {error}")))?;
        Ok(Self {
            child,
            streams,
            heard: Heard::default(),
            trace,
            is_drained: false,
            timeout,
            farewell: None,
        })
    }

    pub fn name(&self) -> &str {
        &self.trace.name
    }

    pub fn set_timeout(&mut self, timeout: Duration) {
        self.timeout = timeout;
    }

    pub fn set_farewell(&mut self, line: &str) {
        self.farewell = Some(line.into());
    }

    /// Sends a line, or several at once.
    pub fn send(&mut self, text: &str) -> Result<(), Failure> {
        self.heard.output.mark();
        self.send_aside(text)
    }

    /// Sends a line that has no answer, so that [`Session::rewind`] still finds the last one.
    pub fn send_aside(&mut self, text: &str) -> Result<(), Failure> {
        let line = [text.as_bytes(), b"\n"].concat();
        self.trace.show('<', &line);
        self.write(&line)
    }

    /// Sends exactly these bytes.
    pub fn send_bytes(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.heard.output.mark();
        self.trace.show('<', bytes);
        self.write(bytes)
    }

    /// Gives `false` if its wiring cannot give the key its effect.
    pub fn press(&mut self, key: Key) -> Result<bool, Failure> {
        self.trace.show('<', if key == Key::CtrlC { b"^C" } else { b"^D" });
        self.streams.press(key, &self.child).map_or(Ok(false), |bytes| self.write(bytes).map(|()| true))
    }

    fn write(&mut self, mut rest: &[u8]) -> Result<(), Failure> {
        let wait = Wait::at_most(self.timeout, "");
        while !rest.is_empty() {
            match self.streams.write(rest).map_err(|error| error.kind()) {
                Ok(written) => rest = &rest[written..],
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) if self.child.exit().is_none() => {
                    if wait.left().is_zero() {
                        let seconds = self.timeout.as_secs_f32();
                        return Err(Failure::Timeout(self.blame(&format!("read nothing for {seconds} s"))));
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

    /// [`Session::line`], or `None` if there is none within a moment.
    pub fn try_line(&mut self, wait: &mut Wait) -> Result<Option<String>, Failure> {
        if let Some(line) = self.heard.output.take_line() {
            return Ok(Some(line));
        }
        self.listen(wait)?;
        Ok(self.heard.output.take_line())
    }

    /// Reads up to the end of the first match of any pattern, and gives the standing answers on the way.
    pub fn expect(&mut self, patterns: &[&Pattern], wait: &mut Wait) -> Result<Found, Failure> {
        self.heard.heed_orders(&self.trace.name);
        let answers = orders::answers();
        let all: Vec<&Pattern> = patterns.iter().copied().chain(answers.iter().map(|it| &it.0)).collect();
        loop {
            let Some(found) = self.heard.output.take_match(&all) else {
                self.listen(wait)?;
                continue;
            };
            self.trace.show('=', found.text().as_bytes());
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
            Err(Failure::Ended(_, None)) if !orders::is_breached() => self.await_exit(wait.left()),
            _ => self.child.exit(),
        };
        let seconds = wait.limit().as_secs_f32();
        match exit {
            _ if signals::interrupted() => Err(Failure::Interrupted),
            Some(exit) => Ok(exit),
            None => Err(Failure::Timeout(self.blame(&format!("did not end within {seconds:.1} s")))),
        }
    }

    /// Has what it printed since the last line sent be read again.
    pub fn rewind(&mut self) {
        self.heard.output.rewind();
    }

    /// Passes over what it has printed so far.
    pub fn skip_output(&mut self) {
        self.pump(Duration::ZERO, false);
        while self.heard.output.take_line().is_some() {}
    }

    /// Gives it a moment to act on its last line, and to leave if that was the order.
    pub fn let_finish(&mut self) {
        self.heard.heed_orders(&self.trace.name);
        if self.await_exit(FAREWELL_TIME).is_some() {
            self.drain();
        }
    }

    /// Its last words, on lines of their own, to end a message with.
    pub fn last_output(&self) -> String {
        let quote =
            |title: &str, lines: String| if lines.is_empty() { lines } else { format!("\n{title}{lines}") };
        quote("It last printed:", self.heard.output.quote()) + &quote("On stderr:", self.heard.errors.quote())
    }

    fn is_open(&self, stream: Stream) -> bool {
        !self.is_drained && self.streams.is_open(stream)
    }

    fn listen(&mut self, wait: &mut Wait) -> Result<(), Failure> {
        if !self.is_open(Stream::Output) {
            return Err(self.ended("closed its output", wait.awaited));
        }
        let left = self.time_left(wait)?;
        let heard = self.pump(left.min(TICK), false);
        wait.hear(heard);
        if heard == 0 {
            self.trace.flush();
            if self.child.exit().is_some() {
                self.drain();
            }
        }
        Ok(())
    }

    /// Fails if the wait is over.
    fn time_left(&mut self, wait: &Wait) -> Result<Duration, Failure> {
        let left = wait.left();
        if signals::interrupted() {
            return Err(Failure::Interrupted);
        }
        if left.is_zero() || (wait.ends_at_breach && orders::is_breached()) {
            let what = format!("did not print {} within {:.1} s", wait.awaited, wait.limit().as_secs_f32());
            return Err(Failure::Timeout(self.blame(&what)));
        }
        Ok(left)
    }

    /// Waits for output, or with `to_write` for room to write too. Gives the number of bytes on standard output.
    fn pump(&mut self, time: Duration, to_write: bool) -> usize {
        let mut length = 0;
        self.streams.read(time, to_write, |stream, bytes| {
            self.trace.heard(stream, bytes);
            self.heard.push(&self.trace.name, stream, bytes);
            length += if stream == Stream::Output { bytes.len() } else { 0 };
        });
        length
    }

    /// Reads what a program that has exited left in its streams, its last words among it.
    fn drain(&mut self) {
        let wait = Wait::at_most(DYING_TIME, "");
        while (self.is_open(Stream::Output) || self.is_open(Stream::Errors)) && !wait.left().is_zero() {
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

    fn ended(&mut self, symptom: &str, awaited: &str) -> Failure {
        let exit = self.await_exit(DYING_TIME);
        if signals::interrupted() {
            return Failure::Interrupted;
        }
        if exit.is_some() {
            self.drain();
        }
        let mut what = exit.map_or(symptom.into(), |exit| exit.to_string());
        self.trace.show('*', what.as_bytes());
        if !awaited.is_empty() {
            what = format!("{what} before it printed {awaited}");
        }
        Failure::Ended(self.blame(&what), exit)
    }

    fn blame(&mut self, what: &str) -> String {
        self.farewell = None;
        format!("{} {what}{}", self.name(), self.last_output())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.timeout = Duration::ZERO;
        if self.farewell.take().is_some_and(|line| self.send(&line).is_ok()) {
            self.streams.close_input();
            self.await_exit(FAREWELL_TIME);
        }
    }
}
