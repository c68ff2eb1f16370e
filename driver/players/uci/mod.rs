//! UCI engines, for games and for analysis.

mod connection;
mod info;
mod player;
mod validator;

pub use connection::{Query, UciEngine};
pub use info::{PvLine, Reply, first_error, is_command};
pub(super) use player::UciPlayer;
pub use validator::InfoValidator;
