//! Files that the page sends, and the temporary files in which engines are handed them.

use std::io::Write;

use lucena::support::text::TextReader;
use oxhttp::model::StatusCode;
use tempfile::NamedTempFile;

use super::answer::{MAX_REQUEST_BYTES, Refusal};

/// Stands for the file in messages; the page puts the real name in its place.
pub const NAME: &str = "file";
/// The limit for weights and books, which the page keeps and sends with its requests.
pub const MAX_KEPT_BYTES: usize = 1 << 20;

/// The start of a file, decoded.
pub struct Start {
    pub text: String,
    /// The file goes on, so its last entry here may be incomplete.
    pub is_cut: bool,
}

/// Of a long file the page sends only as much as a request may hold.
pub fn start_of(body: &[u8]) -> Result<Start, Refusal> {
    let mut start = Start { text: String::new(), is_cut: body.len() == MAX_REQUEST_BYTES };
    let mut reader = TextReader::from_bytes(NAME, body)?;
    loop {
        match reader.next_line() {
            Ok(Some(line)) if start.text.len() + line.len() <= MAX_REQUEST_BYTES => {
                start.text.extend([line, "\n"])
            }
            Ok(Some(_)) => return Ok(Start { is_cut: true, ..start }),
            // A compressed stream breaks off where it was cut.
            Err(error) if !start.is_cut => return Err(error.into()),
            Ok(None) | Err(_) => return Ok(start),
        }
    }
}

/// A file that is of use only whole.
pub fn whole(body: &[u8]) -> Result<String, Refusal> {
    let Start { text, is_cut } = start_of(body)?;
    if is_cut || text.len() > MAX_KEPT_BYTES {
        let message = format!("the page takes weights and books of up to {} MB", MAX_KEPT_BYTES >> 20);
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(text)
}

/// A file under a random name, which is removed when this is dropped.
pub struct Scratch(NamedTempFile);

impl Scratch {
    pub fn holding(text: &str) -> Result<Self, Refusal> {
        let file = NamedTempFile::with_prefix("lucena-")
            .and_then(|mut file| file.write_all(text.as_bytes()).map(|()| file));
        file.map(Self).map_err(|error| {
            Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("cannot write a temporary file: {error}"))
        })
    }

    pub fn path(&self) -> String {
        self.0.path().display().to_string()
    }
}
