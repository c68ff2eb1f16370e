//! The result of a route: JSON, or an error with its HTTP status.

use lucena::support::Error;
use oxhttp::model::StatusCode;
use serde_json::Value;

use crate::players::Fault;

pub type ApiResult<T = Value> = Result<T, ApiError>;

/// The page shows the message.
#[derive(Debug)]
pub struct ApiError {
    pub status: StatusCode,
    pub message: String,
}

impl ApiError {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn bad_request(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "There is nothing here.")
    }

    /// The page tells the user, and retries.
    pub fn engine_failed(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_GATEWAY, message)
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        match error {
            Error::Input { .. } => Self::bad_request(error),
            Error::Run(message) => Self::engine_failed(message),
            Error::Interrupted | Error::OutputClosed => {
                Self::new(StatusCode::SERVICE_UNAVAILABLE, "The server is stopping.")
            }
        }
    }
}

impl From<Fault> for ApiError {
    fn from(fault: Fault) -> Self {
        Error::from(fault).into()
    }
}
