//! One game between two players: the referee's loop, its scoresheet, and the odds that a game may start with.

pub mod clock_text;
mod flag;
pub mod odds;
mod referee;
mod scoresheet;

pub use flag::flag_outcome;
pub use referee::{Clocks, GivenMove, Observer, Referee};
pub use scoresheet::{MoveRecord, Scoresheet, moves_by};
