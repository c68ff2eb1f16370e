//! An `expect` library: spawn a program, send it lines, wait for lines or patterns, kill it. It knows nothing of chess.

mod buffer;
mod cancel;
mod children;
pub mod cores;
mod endings;
mod expect_before;
mod near_miss;
pub mod pauses;
mod relay;
mod session;
pub mod signals;
mod system;
pub mod traffic;
#[cfg(unix)]
mod unix;
mod wait;
#[cfg(windows)]
mod windows;

pub use buffer::{Match, Pattern};
pub use cancel::cancellable;
pub use endings::{Ending, Endings};
pub use expect_before::ExpectBefore;
pub use near_miss::nearest_pattern;
pub use session::{Failure, Session};
pub use system::{
    Exit, IoMode, Key, NOT_EXECUTABLE_HINT, executable_candidates, is_executable, lower_priority, quote_word,
    split_words, supports_figurines,
};
pub use wait::Wait;
