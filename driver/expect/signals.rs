//! The one place where signals are handled.
//!
//! A signal kills every child, so that every wait ends with `Interrupted` and the command can save its work. If the
//! command has not returned soon after, the process exits anyway.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};
use std::thread;
use std::time::{Duration, Instant};

use lucena::note;
use lucena::support::{Error, Result};

pub use super::system::how_to_stop;
use super::system::{self, TerminalState};
use super::{children, pauses};

/// How long a command has to return, and how much longer a write in progress may delay the exit.
const GRACE: Duration = Duration::from_millis(500);
const WRITE_GRACE: Duration = Duration::from_millis(400);

static RECEIVED: AtomicI32 = AtomicI32::new(0);
static WRITES: RwLock<()> = RwLock::new(());

/// Runs the whole program. However it ends, no child is left; after a signal the exit code is the signal's.
pub fn supervise(program: impl FnOnce() -> ExitCode) -> ExitCode {
    system::adopt_orphans();
    let _children = children::KillOnDrop;
    let terminal = system::prepare_terminal();
    if let Err(error) = system::on_interrupt(|signal| shut_down(signal, terminal)) {
        note!("warning: cannot handle Ctrl-C: {error}");
    }
    pauses::watch();
    let code = program();
    if interrupted() { ExitCode::from(128 + RECEIVED.load(Ordering::SeqCst) as u8) } else { code }
}

pub fn interrupted() -> bool {
    RECEIVED.load(Ordering::SeqCst) != 0
}

/// For long loops that wait on no child.
pub fn check() -> Result<()> {
    if interrupted() { Err(Error::Interrupted) } else { Ok(()) }
}

/// A flag that is set when the user asks to stop after the current work, as [`how_to_stop`] says.
pub fn listen_for_stop() -> Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    system::listen_for_stop(Arc::clone(&flag)).map_err(Error::run)?;
    Ok(flag)
}

/// While the guard lives, a forced exit waits: hold it around a write that must not be cut.
pub fn defer_exit() -> RwLockReadGuard<'static, ()> {
    WRITES.read().unwrap_or_else(PoisonError::into_inner)
}

fn shut_down(signal: i32, terminal: TerminalState) {
    RECEIVED.store(signal, Ordering::SeqCst);
    children::kill_all();
    thread::sleep(GRACE);
    let latest = Instant::now() + WRITE_GRACE;
    let _no_more_writes = loop {
        match WRITES.try_write() {
            Err(_) if Instant::now() < latest => thread::sleep(Duration::from_millis(1)),
            taken_or_late => break taken_or_late,
        }
    };
    children::kill_and_reap_all();
    // A line editor may have left the terminal raw.
    terminal.restore();
    system::exit_at_once(128 + signal)
}
