//! The interface to the operating system, implemented by `unix.rs` and by `windows.rs`.

use std::fmt;

#[cfg(unix)]
use super::unix as platform;
#[cfg(windows)]
use super::windows as platform;
pub use platform::{
    Group, NOT_EXECUTABLE_HINT, Streams, TerminalState, adopt_orphans, executable_candidates, exit_at_once,
    how_to_stop, is_executable, kill_orphans, listen_for_stop, lower_priority, on_interrupt,
    prepare_terminal, quote_word, spawn, split_words, supports_figurines,
};

/// How a program's standard streams are connected. Except with `Pipes`, stderr is merged into stdout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IoMode {
    /// A pseudo-terminal in raw mode, for programs with prompts, which often flush only on a terminal.
    Pty,
    /// A pseudo-terminal in canonical (line by line) mode, which Ctrl-D needs to end the input.
    CanonicalPty,
    /// Pipes on Windows, whose console rewrites the text. For programs that always flush their prompts.
    PtyOnUnix,
    Pipes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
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
    /// The exit code as a shell reports it: 130 after SIGINT.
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
