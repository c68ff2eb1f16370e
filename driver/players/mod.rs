//! Whoever can take a side in a game, behind one trait.
//!
//! From the bottom up: `player` is the trait, `spec` a player as the user writes it, `conversation` what the
//! protocols share, then the protocols, and `program`, which starts the one that a spec names.

mod builtin;
mod conversation;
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

pub use limits::{Clock, Limits, TimeControl, parse_seconds};
pub use locate::engine_path;
pub use option::OptionKind;
pub use player::{Action, Fault, Identity, Player, Seed, Thought, Turn};
pub use prompt::shipped_files;
pub use score::Score;
pub use spec::{Kind, PlayerSpec, Protocol, checksum, distinguish, distinguish_by, join_words, split_words};
pub use warning::{Warning, WarningKind};
