//! Files that the page sends, and the temporary files that pass them on to engines.

use std::io::Write;

use lucena::support::text::TextReader;
use oxhttp::model::StatusCode;
use serde_json::Value;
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
    /// Says that its letters may have been decoded wrongly.
    pub warning: Option<String>,
}

impl FileStart {
    /// The text of a file with an entry on each line, without a last one that may be incomplete.
    pub fn whole_lines(&self) -> &str {
        if !self.is_truncated {
            return &self.text;
        }
        self.text.trim_end_matches('\n').rsplit_once('\n').map_or("", |(lines, _)| lines)
    }
}

/// Of a long file the page sends only as much as a request may hold.
pub fn read_start(body: &[u8]) -> ApiResult<FileStart> {
    let (mut text, mut is_truncated) = (String::new(), body.len() == MAX_REQUEST_BYTES);
    let mut reader = TextReader::from_bytes(FILE_NAME, body)?.quiet();
    loop {
        match reader.next_line() {
            Ok(Some(line)) if text.len() + line.len() <= MAX_REQUEST_BYTES => text.extend([line, "\n"]),
            Ok(Some(_)) => {
                is_truncated = true;
                break;
            }
            // A truncated compressed stream ends in an error, which is expected.
            Err(error) if !is_truncated => return Err(error.into()),
            Ok(None) | Err(_) => break,
        }
    }
    // The cut may fall inside a letter.
    let warning = reader.first_warning().filter(|(line, _)| !is_truncated || *line < reader.line_number());
    Ok(FileStart {
        text,
        is_truncated,
        warning: warning.map(|(line, cause)| format!("line {line}: {cause}")),
    })
}

/// Decodes a file that must not be truncated.
pub fn read_whole(body: &[u8]) -> ApiResult<String> {
    let FileStart { text, is_truncated, .. } = read_start(body)?;
    if is_truncated || text.len() > MAX_STORED_BYTES {
        let message = format!("the page takes weights and books of up to {} MB", MAX_STORED_BYTES >> 20);
        return Err(ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(text)
}

/// The reply about a file that was [read whole](read_whole), with any warning about its encoding.
pub fn with_warning(mut reply: Value, body: &[u8]) -> ApiResult {
    let about_encoding = read_start(body)?.warning;
    let warnings: Vec<_> = about_encoding.as_deref().into_iter().chain(reply["warning"].as_str()).collect();
    reply["warning"] = warnings.join("\n").trim_end().into();
    Ok(reply)
}

/// A message without the file's name, which the page puts before it.
pub fn without_file_name(message: &str) -> &str {
    message.strip_prefix(FILE_NAME).and_then(|rest| rest.strip_prefix(": ")).unwrap_or(message)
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
