//! Handing a program to the keyboard.

use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use lucena::support::files::replace;
use lucena::support::{Error, Result};

use super::{Failure, Session, TICK};
use crate::expect::system::Stream;
use crate::expect::{Wait, signals};

/// After the end of input from a file or a pipe, the program's answers are shown until it is this long silent.
const LAST_WORDS_TIME: Duration = Duration::from_secs(2);

/// What is typed; nothing stands for the end of input, after which a terminal can be read again. A read cannot be
/// called off, so one thread reads for all the time.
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
        let keyboard = KEYBOARD.lock().unwrap_or_else(PoisonError::into_inner);
        self.rewind();
        while self.is_open(Stream::Output) {
            let heard = self.pump(Duration::ZERO, false);
            self.show_output()?;
            let typed = match keyboard.recv_timeout(if heard > 0 { Duration::ZERO } else { TICK }) {
                Ok(typed) if !typed.is_empty() => typed,
                Err(RecvTimeoutError::Timeout) => Vec::new(),
                _ => break,
            };
            match self.write(&typed) {
                Err(Failure::Timeout(message)) => return Err(Error::Run(message)),
                Ok(()) if heard > 0 || self.child.exit().is_none() => {}
                _ => break,
            }
        }
        if io::stdin().is_terminal() && self.child.exit().is_some() {
            self.drain();
        } else if !io::stdin().is_terminal() {
            let mut wait = Wait::while_alive(Duration::ZERO, LAST_WORDS_TIME, "");
            while self.listen(&mut wait).is_ok() {
                self.show_output()?;
            }
        }
        self.show_output()?;
        if self.heard.output.ends_mid_line() { lucena::outln!("") } else { Ok(()) }
    }

    fn show_output(&mut self) -> Result<()> {
        signals::check()?;
        replace(Path::new("-"), self.heard.output.take_all())?;
        // A prompt does not end its line, so only a flush shows it.
        lucena::out!("")
    }
}
