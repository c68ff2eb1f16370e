//! The one place where signals are handled.
//!
//! A signal kills every child, so that each wait on one ends with `Interrupted` and the command can save its
//! work. A command that has not returned soon after is ended by force.

use std::mem::MaybeUninit;
use std::process::ExitCode;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::thread;
use std::time::{Duration, Instant};

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use lucena::note;
use lucena::support::{Error, Result};
use signal_hook::iterator::Signals;

use super::children;

/// How long a command has to return by itself, and how much longer a write may hold the exit up.
const GRACE: Duration = Duration::from_millis(500);
const WRITE_GRACE: Duration = Duration::from_millis(400);

static RECEIVED: AtomicI32 = AtomicI32::new(0);
static WRITES: RwLock<()> = RwLock::new(());

/// Runs the whole program. However it ends, no child is left; after a signal the exit code is the signal's.
pub fn supervise(program: impl FnOnce() -> ExitCode) -> ExitCode {
    let _children = children::Guardian::appoint();
    let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    match Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup)) {
        Ok(mut signals) => {
            let terminal = terminal_settings();
            thread::spawn(move || signals.forever().next().map(|signal| shut_down(signal, terminal)));
        }
        Err(error) => note!("warning: cannot handle Ctrl-C: {error}"),
    }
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

/// While the guard lives, a forced exit waits: hold it around a write that must not be cut.
pub fn defer_exit() -> RwLockReadGuard<'static, ()> {
    WRITES.read().unwrap_or_else(PoisonError::into_inner)
}

fn shut_down(signal: i32, terminal: Option<libc::termios>) {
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
    children::bury_all();
    // A line editor may have left the terminal raw. From the background, touching it would stop us.
    // SAFETY: the settings are a valid struct, and `_exit` runs nothing that other threads could be using.
    unsafe {
        if let Some(settings) = terminal.filter(|_| libc::tcgetpgrp(libc::STDIN_FILENO) == libc::getpgrp()) {
            libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &settings);
        }
        libc::_exit(128 + signal)
    }
}

/// Under `nohup` a hang-up stays ignored.
fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action this only reads, and all zeroes is a valid `sigaction`.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}

/// The settings of the terminal on standard input, if there is one.
pub(super) fn terminal_settings() -> Option<libc::termios> {
    let mut settings = MaybeUninit::uninit();
    // SAFETY: `tcgetattr` fills the struct when it returns 0.
    unsafe {
        (libc::tcgetattr(libc::STDIN_FILENO, settings.as_mut_ptr()) == 0).then(|| settings.assume_init())
    }
}
