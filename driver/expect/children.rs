//! The register of running children, which sees to it that none outlives the driver.
//!
//! Each child leads a session of its own, so one signal reaches whatever a shell wrapper started too.

use std::fmt;
use std::io;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, PoisonError};

use libc::pid_t;

use super::signals;

static RUNNING: Mutex<Vec<pid_t>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<pid_t>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A running program. Dropping it kills its whole process group.
pub struct Child(pid_t);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Signal(i32),
}

impl Child {
    /// Children start one at a time, so that none inherits a descriptor that was meant for another.
    pub fn start<T>(spawn: impl FnOnce() -> io::Result<(pid_t, T)>) -> io::Result<(Self, T)> {
        let mut running = running();
        if signals::interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let (pid, connection) = spawn()?;
        running.push(pid);
        Ok((Self(pid), connection))
    }

    /// How it ended, if it has. It is not reaped, so that its number is not reused before its group is killed.
    pub fn exit(&self) -> Option<Exit> {
        let mut info = MaybeUninit::<libc::siginfo_t>::zeroed();
        let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeroes is a valid `siginfo_t`, which `waitid` fills only for a child that has ended.
        let (pid, code, status) = unsafe {
            libc::waitid(libc::P_PID, self.0 as libc::id_t, info.as_mut_ptr(), flags);
            let info = info.assume_init();
            (info.si_pid(), info.si_code, info.si_status())
        };
        (pid != 0).then_some(if code == libc::CLD_EXITED {
            Exit::Status(status)
        } else {
            Exit::Signal(status)
        })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        kill(-self.0);
        running().retain(|&pid| pid != self.0);
        reap(-self.0);
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Status(status) => write!(f, "exited with status {status}"),
            Self::Signal(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(f, "was killed by {name}"),
                None => write!(f, "was killed by signal {signal}"),
            },
        }
    }
}

/// Ends every descendant when it is dropped, in a panic too.
pub struct Guardian;

impl Guardian {
    pub fn appoint() -> Self {
        // Orphans then come to us and not to init, so even those that left their group can be found.
        #[cfg(target_os = "linux")]
        // SAFETY: this `prctl` takes no pointer.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong)
        };
        Self
    }
}

impl Drop for Guardian {
    fn drop(&mut self) {
        bury_all();
    }
}

pub fn kill_all() {
    running().iter().for_each(|&pid| kill(-pid));
}

/// Kills every descendant, and waits until they are gone.
pub fn bury_all() {
    // Held to the end, so that no other thread starts a child meanwhile.
    let running = running();
    running.iter().for_each(|&pid| kill(-pid));
    running.iter().for_each(|&pid| reap(-pid));
    // Each round orphans one more generation.
    for _ in 0..8 {
        let strays = strays();
        if strays.is_empty() {
            break;
        }
        strays.iter().for_each(|&pid| kill(pid));
        strays.iter().for_each(|&pid| reap(pid));
    }
}

/// Our children in other sessions. Those in our own, such as a shell's `>(tee log)`, are not ours to end.
fn strays() -> Vec<pid_t> {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists: Vec<String> =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok()).collect();
    let children = lists.iter().flat_map(|list| list.split_whitespace()).filter_map(|pid| pid.parse().ok());
    // SAFETY: `getsid` takes no pointer.
    children.filter(|&pid| unsafe { libc::getsid(pid) != libc::getsid(0) }).collect()
}

/// A negative number is a process group, here and in [`reap`].
fn kill(target: pid_t) {
    // SAFETY: `kill` takes no pointer.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

fn reap(target: pid_t) {
    // SAFETY: `waitpid` allows a null status.
    while unsafe { libc::waitpid(target, std::ptr::null_mut(), 0) } > 0
        || io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    {}
}
