//! What learners use: the solved endgames, the `endgame` and `play` commands, and the levels.

#[path = "../common/mod.rs"]
mod common;
mod endgame;
mod levels;
mod mates;
mod play;
mod tables;
mod terminal;
