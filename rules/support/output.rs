//! Printing that never panics, unlike `println!` on a closed pipe or a full disk.

use std::fmt::Arguments;
use std::io::{self, Write};

use super::progress::suspend;
use super::{Error, Result};

/// Prints to stdout and flushes; gives a `Result`.
#[doc(hidden)]
#[macro_export]
macro_rules! out {
    ($($argument:tt)*) => { $crate::support::output::to_stdout(format_args!($($argument)*), "") };
}

/// Prints a line to stdout and flushes; gives a `Result`.
#[doc(hidden)]
#[macro_export]
macro_rules! outln {
    () => { $crate::outln!("") };
    ($($argument:tt)*) => { $crate::support::output::to_stdout(format_args!($($argument)*), "\n") };
}

/// Prints a line of progress or warning to stderr.
#[doc(hidden)]
#[macro_export]
macro_rules! note {
    ($($argument:tt)*) => { $crate::support::output::to_stderr(format_args!($($argument)*)) };
}

pub fn to_stdout(text: Arguments, end: &str) -> Result<()> {
    write_stdout(format!("{text}{end}").as_bytes())
}

pub fn write_stdout(bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes).and_then(|()| stdout.flush())
    };
    suspend(&io::stdout(), write).map_err(stdout_error)
}

pub fn to_stderr(text: Arguments) {
    let line = format!("{text}\n");
    // With stderr gone there is nowhere left to complain.
    let _ = suspend(&io::stderr(), || io::stderr().write_all(line.as_bytes()));
}

pub fn stdout_error(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::OutputClosed,
        _ => Error::run(format!("cannot write to standard output: {error}")),
    }
}
