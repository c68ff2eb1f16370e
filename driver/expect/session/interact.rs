//! Connects a program to the keyboard, like Expect's `interact`.

use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use lucena::support::output::write_stdout;
use lucena::support::{Error, Result};

use super::{Failure, Session, TICK};
use crate::expect::system::Stream;
use crate::expect::{Wait, signals};

/// When input from a file or a pipe ends, output is still shown until the program has been silent for this long.
const FINAL_OUTPUT_TIMEOUT: Duration = Duration::from_secs(2);

/// Standard input. An empty chunk is the end of input, after which a terminal can be read again. A read cannot be
/// cancelled, so one thread does all the reading.
static KEYBOARD: LazyLock<Mutex<Receiver<Vec<u8>>>> = LazyLock::new(|| {
    let (sender, receiver) = mpsc::sync_channel(0);
    let mut typed = [0; 4096];
    let mut read = move || io::stdin().read(&mut typed).map(|length| typed[..length].to_vec());
    thread::spawn(move || while sender.send(read().unwrap_or_default()).is_ok() {});
    Mutex::new(receiver)
});

impl Session {
    /// Relays lines both ways until the program or the input ends. Our own terminal does the echo and editing.
    pub fn interact(&mut self) -> Result<()> {
        self.pause_warnings(true);
        let result = self.relay_keyboard();
        self.pause_warnings(false);
        result
    }

    fn relay_keyboard(&mut self) -> Result<()> {
        let keyboard = KEYBOARD.lock().unwrap_or_else(PoisonError::into_inner);
        self.rewind();
        while self.is_open(Stream::Stdout) {
            let received = self.pump(Duration::ZERO, false);
            self.show_output()?;
            let typed = match keyboard.recv_timeout(if received > 0 { Duration::ZERO } else { TICK }) {
                Ok(typed) if !typed.is_empty() => typed,
                Err(RecvTimeoutError::Timeout) => Vec::new(),
                _ => break,
            };
            match self.write(&typed) {
                Err(Failure::Timeout(message)) => return Err(Error::Run(message)),
                Ok(()) if received > 0 || self.child.exit().is_none() => {}
                _ => break,
            }
        }
        if io::stdin().is_terminal() && self.child.exit().is_some() {
            self.drain();
        } else if !io::stdin().is_terminal() {
            let mut wait = Wait::until_silent(Duration::ZERO, FINAL_OUTPUT_TIMEOUT, "");
            while self.poll_output(&mut wait).is_ok() {
                self.show_output()?;
            }
        }
        self.show_output()?;
        if self.received.output.ends_mid_line() { lucena::outln!("") } else { Ok(()) }
    }

    fn show_output(&mut self) -> Result<()> {
        signals::check()?;
        write_stdout(self.received.output.take_all())?;
        // A prompt does not end its line, so only a flush shows it.
        lucena::out!("")
    }
}
