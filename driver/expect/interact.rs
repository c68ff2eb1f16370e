//! Handing a program to the keyboard.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::Duration;

use lucena::support::files::replace;
use lucena::support::{Error, Result};

use super::{Failure, Session, TICK, Wait, descriptor, read, signals};

/// After the end of input from a file or a pipe, the program's answers are shown until it is this long silent.
const LAST_WORDS_TIME: Duration = Duration::from_secs(2);

impl Session {
    /// Relays lines both ways until the program or the input ends. Our own terminal does the echo and editing.
    pub fn interact(&mut self) -> Result<()> {
        // Unbuffered, or `poll` would miss what was read ahead.
        let mut keyboard = io::stdin().as_fd().try_clone_to_owned().map(File::from).ok();
        let mut typed = [0; 4096];
        self.rewind();
        while keyboard.is_some() && self.streams.output.is_some() {
            self.show_output()?;
            let (heard, ready) =
                self.pump(TICK, descriptor(&keyboard).map(|keyboard| (keyboard, libc::POLLIN)));
            let length = if ready { read(&mut keyboard, &mut typed) } else { 0 };
            match self.write(&typed[..length]) {
                Err(Failure::Timeout(message)) => return Err(Error::Run(message)),
                Ok(()) if heard > 0 || self.child.exit().is_none() => {}
                _ => break,
            }
        }
        if !io::stdin().is_terminal() {
            let mut wait = Wait::while_alive(Duration::ZERO, LAST_WORDS_TIME, "");
            while self.listen(&mut wait).is_ok() {
                self.show_output()?;
            }
        }
        self.show_output()?;
        if self.output.ends_mid_line() { lucena::outln!("") } else { Ok(()) }
    }

    fn show_output(&mut self) -> Result<()> {
        signals::check()?;
        replace(Path::new("-"), self.output.take_all())?;
        // A prompt does not end its line, so only a flush shows it.
        lucena::out!("")
    }
}
