//! Talking to a program: spawn it, send it lines, await lines or patterns, end it. It knows nothing of chess.

mod buffer;
mod children;
mod orders;
pub mod pauses;
mod session;
pub mod signals;
mod system;
pub mod traffic;
#[cfg(unix)]
mod unix;
mod wait;
#[cfg(windows)]
mod windows;

pub use buffer::{Found, Pattern};
pub use orders::StandingOrders;
pub use session::{Failure, Session};
pub use system::{
    Exit, HOW_TO_RUN, Key, Wiring, is_executable, quote_word, shows_figurines, spellings, split_words,
};
pub use traffic::{is_debugging, set_debug};
pub use wait::Wait;

/// How much of a busy processor the driver and its children get.
pub mod priority {
    pub use super::system::give_way;
}
