//! The engine's front ends, through the real binary.

mod clients;
#[path = "../common/mod.rs"]
mod common;
mod dialogue;
mod dialogue_files;
mod gui;
mod manual;
mod moves;
mod mutated;
#[path = "../common/mutation.rs"]
mod mutation;
mod perft;
mod uci;
mod uci_extras;
mod uci_options;
