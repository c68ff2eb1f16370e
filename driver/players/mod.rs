//! Everything that can play a side in a game, behind the `Player` trait.
//!
//! `spec` parses a player as the user writes it, and `program` starts it. `uci`, `xboard` and `prompt` each implement
//! the trait in `adapter` for one protocol.

mod adapter;
mod book;
mod builtin;
pub mod endgame;
mod limits;
pub mod locate;
mod option;
mod player;
mod program;
mod prompt;
mod score;
mod spec;
pub mod uci;
mod warning;
mod xboard;

pub use builtin::{Builtin, best_by};
pub use limits::{Clock, Limits, TimeControl, parse_seconds};
pub use option::OptionKind;
pub use player::{Action, Fault, Identity, MoveRequest, Player, SearchInfo, Seed};
pub use prompt::shipped_files;
pub use score::Score;
pub use spec::{Conduct, Kind, PlayerSpec, Protocol, make_names_unique, make_names_unique_with, split_words};
pub use warning::{Warning, WarningKind};
