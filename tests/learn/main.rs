//! What learners use: the solved endgames, the `endgame` and `play` commands, and the levels.

#[path = "../common/mod.rs"]
mod common;
mod endgame;
mod levels;
mod mates;
#[path = "../mocks/mod.rs"]
mod mocks;
mod play;
mod syzygy;
mod tables;
mod terminal;
