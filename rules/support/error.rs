//! The programs' one error type: a message and the exit code that goes with it.

use std::fmt::{self, Display};
use std::process::ExitCode;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read, or a command failed. It displays as a message that names the file and the line.
///
/// ```
/// let error = lucena::pgn::PgnReader::open("missing.pgn".as_ref()).err().unwrap();
/// assert!(matches!(error, lucena::Error::Input { .. }));
/// assert!(error.to_string().starts_with("missing.pgn: cannot read"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// A run failed: an expectation, a program that will not start, a write. Exit 1.
    Run(String),
    /// Bad usage or a bad input file. Exit 2.
    Input {
        /// The file's name and the line's number, if the error is on one line.
        location: Option<(String, usize)>,
        /// What is wrong.
        cause: String,
    },
    /// Ctrl-C. Exit 130.
    Interrupted,
    /// Whoever read our output has gone, as `head` does. A quiet exit 0.
    OutputClosed,
}

#[doc(hidden)]
impl Error {
    pub fn run(message: impl Display) -> Self {
        Self::Run(message.to_string())
    }

    pub fn input(message: impl Display) -> Self {
        Self::Input { location: None, cause: message.to_string() }
    }

    /// An error on a line of an input file.
    pub fn at(file: impl Display, line: usize, cause: impl Display) -> Self {
        Self::Input { location: Some((file.to_string(), line)), cause: cause.to_string() }
    }

    /// An error at a byte of a file's text.
    pub fn at_offset(file: impl Display, text: &str, offset: usize, cause: impl Display) -> Self {
        Self::at(file, 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(), cause)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Input { location: Some((file, line)), cause } => {
                return write!(f, "{file}: line {line}: {cause}");
            }
            Self::Run(cause) | Self::Input { cause, .. } => cause,
            Self::Interrupted => "interrupted",
            Self::OutputClosed => "the output was closed",
        })
    }
}

impl std::error::Error for Error {}

/// Ends a `main`: prints the error, if any, and gives its exit code.
pub fn finish(result: Result<()>) -> ExitCode {
    ExitCode::from(match result {
        Ok(()) | Err(Error::OutputClosed) => 0,
        Err(Error::Interrupted) => 130,
        Err(error) => {
            crate::note!("error: {error}");
            if matches!(error, Error::Run(_)) { 1 } else { 2 }
        }
    })
}
