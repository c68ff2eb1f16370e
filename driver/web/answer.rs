//! What a route gives: JSON, or why there is none.

use lucena::support::Error;
use oxhttp::model::StatusCode;
use serde_json::Value;

use crate::players::Fault;

pub const MAX_REQUEST_BYTES: usize = 8 << 20;

pub type Answer = Result<Value, Refusal>;

/// Why a request gets no answer. The page shows the message.
#[derive(Debug)]
pub struct Refusal {
    pub status: StatusCode,
    pub message: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn input(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// The page tells the user, and asks again.
    pub fn engine_failed(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_GATEWAY, message)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(message) => Self::input(message),
            Error::Run(message) => Self::engine_failed(message),
            Error::Interrupted | Error::OutputClosed => {
                Self::new(StatusCode::SERVICE_UNAVAILABLE, "The server is stopping.")
            }
        }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Error::from(fault).into()
    }
}
