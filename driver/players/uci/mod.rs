//! UCI engines, for games and for analysis.

mod audit;
mod connection;
mod info;
mod player;

pub use audit::Audit;
pub use connection::{Query, Uci};
pub use info::{Line, Reply, first_error, is_word};
pub(super) use player::UciPlayer;
