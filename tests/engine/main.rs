//! The engine's front ends, through the real binary.

#[path = "../common/mod.rs"]
mod common;
mod moves;
mod perft;
