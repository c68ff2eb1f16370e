//! What the driver asks of the operating system. `unix.rs` and `windows.rs` each supply all of it, and
//! nothing else knows which.

use std::fmt;

#[cfg(unix)]
use super::unix as this;
#[cfg(windows)]
use super::windows as this;
pub use this::{
    Group, HOW_TO_RUN, Streams, TerminalState, adopt_orphans, bury_strays, exit_at_once, give_way,
    how_to_stop, is_executable, listen_for_stop, on_interrupt, prepare_terminal, quote_word, shows_figurines,
    spawn, spellings, split_words,
};

/// How a program's standard streams reach us. With all but `Pipes`, its stderr joins its stdout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wiring {
    /// For programs with prompts, which often flush only on a terminal. Each byte reaches them at once.
    Terminal,
    /// A terminal that passes on whole lines, which it must for Ctrl-D to end the input.
    LineTerminal,
    /// For programs that flush their prompts anywhere. They are spared Windows' console, which redraws text.
    TerminalOrPipes,
    Pipes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Output,
    Errors,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    CtrlC,
    CtrlD,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    #[cfg_attr(windows, allow(dead_code))]
    Signal(i32),
}

impl Exit {
    /// As a shell gives it: 130 after SIGINT.
    pub fn code(self) -> i32 {
        match self {
            Self::Status(status) => status,
            Self::Signal(signal) => 128 + signal,
        }
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            // Windows' codes for a crash are known by their hexadecimal form.
            Self::Status(status @ ..0) => write!(f, "exited with status {status:#X}"),
            Self::Status(status) => write!(f, "exited with status {status}"),
            Self::Signal(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(f, "was killed by {name}"),
                None => write!(f, "was killed by signal {signal}"),
            },
        }
    }
}
