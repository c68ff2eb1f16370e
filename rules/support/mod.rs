//! What any program needs, with no chess in it: errors, text in, files and lines out, threads.

mod appender;
pub mod error;
pub mod files;
pub mod manual;
pub mod markup;
pub mod output;
pub mod pool;
mod progress;
pub mod shipped;
mod storage;
mod table;
pub mod text;
pub mod toml;
pub mod warnings;
mod words;

pub use appender::Appender;
pub use error::{Error, Result};
pub use progress::Progress;
pub use table::table;
pub use words::{excerpt, nearest, one_line};
