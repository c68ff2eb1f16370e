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
    /// Quicker than a terminal, where each line takes a detour through the kernel's work queue.
    MergedPipes,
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

    /// Whether it was killed, and did not choose to exit.
    pub fn is_crash(self) -> bool {
        match self {
            Self::Signal(_) => true,
            // How a wrapper in a shell reports SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGKILL and SIGSEGV.
            Self::Status(132 | 134..=137 | 139) => cfg!(unix),
            // Windows' codes for a fault, a breakpoint and an uncaught exception. `exit(-1)` is none of them.
            Self::Status(status) => matches!(status as u32 >> 28, 0xC | 0x8 | 0xE),
        }
    }

    /// Whether this is how Ctrl-C ends a program.
    pub(super) fn is_by_ctrl_c(self) -> bool {
        const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32 as i32;
        matches!(self.code(), 130 | STATUS_CONTROL_C_EXIT)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_on_windows_is_a_crash_and_a_chosen_status_is_not() {
        let is_crash = |status: u32| Exit::Status(status as i32).is_crash();
        // An access violation, `abort`, a breakpoint, and an uncaught C++ exception.
        assert!([0xC000_0005, 0xC000_0409, 0x8000_0003, 0xE06D_7363].into_iter().all(is_crash));
        assert!(![0, 1, 255, u32::MAX].into_iter().any(is_crash));
    }
}
