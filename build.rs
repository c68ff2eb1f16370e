//! Solves the three-piece endgames, so that the programs carry the answers and need no files.

#[path = "rules/endgame/layout.rs"]
mod layout;
#[path = "rules/endgame/retrograde.rs"]
mod retrograde;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // Cargo also reruns a build script whenever one of its modules changes.
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo did not set OUT_DIR"))?;
    fs::write(PathBuf::from(folder).join("endgames.bin"), retrograde::solve())
}
