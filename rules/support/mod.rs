//! Utilities with no chess in them: errors, reading text, writing files, printing and threads.

pub mod error;
pub mod files;
mod format;
pub mod manual;
pub mod markup;
pub mod output;
pub mod pool;
mod progress;
pub mod resume;
pub mod shipped;
mod storage;
mod table;
pub mod text;
pub mod toml;
pub mod warnings;
mod words;

pub use error::{Error, Result};
pub use format::{rounded, today};
pub use progress::Progress;
pub use table::table;
pub use words::{excerpt, nearest, one_line, wrap};
