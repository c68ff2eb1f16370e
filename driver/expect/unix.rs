//! The system calls on Unix. Each child leads a session of its own, so one signal reaches whatever a shell
//! wrapper started too.

mod spawn;
mod streams;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{env, fs, io, process, thread};

use nix::errno::Errno;
use nix::sys::signal::{SigHandler, Signal, kill, killpg, signal};
use nix::sys::termios::{SetArg, Termios, tcgetattr, tcsetattr};
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, getpgrp, getsid, tcgetpgrp};
use rustix::process::{WaitId, WaitIdOptions, waitid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1};
pub use signal_hook::low_level::exit as exit_at_once;

use super::system::Exit;
pub use spawn::spawn;
pub use streams::Streams;

/// A program with all that it starts: a process group.
pub struct Group(Pid);

impl Group {
    /// How it ended, if it has. It is not reaped, so that its number is not reused before its group is killed.
    pub fn exit(&self) -> Option<Exit> {
        let leader = WaitId::Pid(rustix::process::Pid::from_raw(self.0.as_raw())?);
        let status =
            waitid(leader, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT).ok()??;
        status.exit_status().map(Exit::Status).or(status.terminating_signal().map(Exit::Signal))
    }

    pub fn kill(&self) {
        let _ = killpg(self.0, Signal::SIGKILL);
    }

    pub fn wait_until_gone(&self) {
        reap(Pid::from_raw(-self.0.as_raw()));
    }
}

/// A negative number is a process group.
fn reap(target: Pid) {
    while waitpid(target, None) != Err(Errno::ECHILD) {}
}

/// Makes the driver a subreaper, so that it can find even the descendants that left their process group.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
}

/// Kills the descendants that have left their process groups.
pub fn kill_orphans() {
    // Each round orphans one more generation.
    for _ in 0..8 {
        let orphans = orphans();
        if orphans.is_empty() {
            break;
        }
        for orphan in orphans {
            let _ = kill(orphan, Signal::SIGKILL);
            reap(orphan);
        }
    }
}

/// Our children in other sessions. Those in our own, such as a shell's `>(tee log)`, must not be killed.
fn orphans() -> Vec<Pid> {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: Vec<String> =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    let children = lists.iter().flat_map(|list| list.split_whitespace()).filter_map(|pid| pid.parse().ok());
    children.map(Pid::from_raw).filter(|&pid| getsid(Some(pid)) != getsid(None)).collect()
}

/// Calls `handle` on another thread with the number of the first signal that asks the driver to end.
pub fn on_interrupt(handle: impl FnOnce(i32) + Send + 'static) -> io::Result<()> {
    // Under `nohup`, SIGHUP stays ignored.
    // SAFETY: an ignored signal runs no handler, and the old handler is only looked at.
    let is_ignored = matches!(unsafe { signal(Signal::SIGHUP, SigHandler::SigIgn) }?, SigHandler::SigIgn);
    let wanted = [SIGINT, SIGTERM, SIGQUIT].into_iter().chain((!is_ignored).then_some(SIGHUP));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    thread::spawn(move || signals.forever().next().map(handle));
    Ok(())
}

/// Sets the flag on SIGUSR1, the request to stop after the current work.
pub fn listen_for_stop(flag: Arc<AtomicBool>) -> io::Result<()> {
    signal_hook::flag::register(SIGUSR1, flag).map(drop)
}

/// What the user does to set that flag.
pub fn how_to_stop() -> String {
    format!("kill -USR1 {}", process::id())
}

/// The settings of the terminal on standard input, if there is one.
pub struct TerminalState(Option<Termios>);

pub fn prepare_terminal() -> TerminalState {
    TerminalState(tcgetattr(io::stdin()).ok())
}

impl TerminalState {
    pub fn restore(self) {
        // In the background, this would suspend us with SIGTTOU.
        if let Some(settings) = self.0
            && tcgetpgrp(io::stdin()) == Ok(getpgrp())
        {
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &settings);
        }
    }
}

pub fn supports_figurines() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].iter().flat_map(env::var).find(|value| !value.is_empty());
    locale.is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
}

/// Splits as a shell does. `None` if a quote is not closed.
pub fn split_words(text: &str) -> Option<Vec<String>> {
    shlex::split(text)
}

/// A word as the user would type it in a command.
pub fn quote_word(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

/// Applies to the threads and children that start afterwards.
pub fn lower_priority() {
    let _ = rustix::process::nice(10);
}

pub const NOT_EXECUTABLE_HINT: &str = "try chmod +x";

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// The files that a program's name may stand for.
pub fn executable_candidates(program: &Path) -> Vec<PathBuf> {
    vec![program.into()]
}
