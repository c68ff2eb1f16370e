//! Files that the page sends, and the temporary files that pass them on to engines.

use std::io::Write;

use lucena::support::text::TextReader;
use oxhttp::model::StatusCode;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::error::{ApiError, ApiResult};
use super::http::MAX_REQUEST_BYTES;

/// A placeholder for the file's name in messages, which the page replaces.
pub const FILE_NAME: &str = "file";
/// The limit for weights and books, which the page keeps and sends with its requests.
pub const MAX_STORED_BYTES: usize = 1 << 20;

/// The start of a file, decoded.
pub struct FileStart {
    pub text: String,
    /// The file goes on, so its last entry here may be incomplete.
    pub is_truncated: bool,
}

/// Of a long file the page sends only as much as a request may hold.
pub fn read_start(body: &[u8]) -> ApiResult<FileStart> {
    let mut start = FileStart { text: String::new(), is_truncated: body.len() == MAX_REQUEST_BYTES };
    let mut reader = TextReader::from_bytes(FILE_NAME, body)?;
    loop {
        match reader.next_line() {
            Ok(Some(line)) if start.text.len() + line.len() <= MAX_REQUEST_BYTES => {
                start.text.extend([line, "\n"])
            }
            Ok(Some(_)) => return Ok(FileStart { is_truncated: true, ..start }),
            // A truncated compressed stream ends in an error, which is expected.
            Err(error) if !start.is_truncated => return Err(error.into()),
            Ok(None) | Err(_) => return Ok(start),
        }
    }
}

/// Decodes a file that must not be truncated.
pub fn read_whole(body: &[u8]) -> ApiResult<String> {
    let FileStart { text, is_truncated } = read_start(body)?;
    if is_truncated || text.len() > MAX_STORED_BYTES {
        let message = format!("the page takes weights and books of up to {} MB", MAX_STORED_BYTES >> 20);
        return Err(ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(text)
}

/// The reply that lists a file's entries under `key`. Without any, the first warning or `if_empty` is the error.
pub fn listing(key: &str, entries: Vec<Value>, warnings: &[String], if_empty: &str) -> ApiResult {
    if entries.is_empty() {
        return Err(ApiError::bad_request(warnings.first().map_or(if_empty, String::as_str)));
    }
    Ok(json!({ key: entries, "warning": warnings.join("; ") }))
}

/// A file under a random name, which is removed when this is dropped.
pub struct TempFile(NamedTempFile);

impl TempFile {
    pub fn with_text(text: &str) -> ApiResult<Self> {
        let file = NamedTempFile::with_prefix("lucena-")
            .and_then(|mut file| file.write_all(text.as_bytes()).map(|()| file));
        let file = file.map_err(|error| format!("cannot write a temporary file: {error}"));
        file.map(Self).map_err(|message| ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, message))
    }

    pub fn path(&self) -> String {
        self.0.path().display().to_string()
    }
}
