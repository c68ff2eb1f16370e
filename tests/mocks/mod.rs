//! Mock engines, for tests to run: `uci`, `xboard`, `tunable`, `teacher`, `student` and `dialects`, each in its own file.
//!
//! They are the package's examples, so `cargo test` builds them and `cargo install` leaves them out.
#![allow(dead_code)]

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::Mutex;

/// The mock's program. `cargo test --test AREA` builds no examples, so one that is out of date is built here.
pub fn program(name: &str) -> PathBuf {
    static ONE_BUILD: Mutex<()> = Mutex::new(());
    let _building = ONE_BUILD.lock();
    let examples = Path::new(env!("CARGO_BIN_EXE_lucena-driver")).with_file_name("examples");
    let program = examples.join(format!("mock-{name}{EXE_SUFFIX}"));
    let source = |name: &str| Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/mocks/{name}.rs"));
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if [name, "mock"].iter().any(|name| modified(&source(name)) > modified(&program)) {
        // Other test processes may be building or running it too.
        let scratch = examples.join(process::id().to_string());
        fs::create_dir_all(&scratch).unwrap();
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition", "2024", "--out-dir"]).arg(&scratch).arg(source(name));
        assert!(rustc.status().unwrap().success());
        fs::rename(scratch.join(format!("{name}{EXE_SUFFIX}")), &program).unwrap();
        fs::remove_dir_all(scratch).unwrap();
    }
    program
}

/// Links or copies the mock into a folder, where `cmd=./NAME` runs it.
pub fn place(name: &str, folder: &Path) {
    let place = folder.join(format!("{name}{EXE_SUFFIX}"));
    // A copy cannot be run on Linux while a fork in another thread holds it open for writing.
    #[cfg(unix)]
    std::os::unix::fs::symlink(program(name), place).unwrap();
    #[cfg(windows)]
    fs::copy(program(name), place).unwrap();
}

/// Whether a mock that writes to this log is still running, or a child of one.
pub fn is_running(log: &Path) -> bool {
    fs::File::open(log.with_added_extension("alive")).unwrap().try_lock().is_err()
}

#[cfg(unix)]
pub fn signal(process: u32, signal: nix::sys::signal::Signal) {
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(process as i32), signal).unwrap();
}
