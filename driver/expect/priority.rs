//! How much of a busy processor the driver and its children get.

use std::fs;

use libc::pid_t;

const GIVING_WAY: i32 = 10;

/// Lets other programs go first. It holds for the threads and children that start after it.
pub fn give_way() {
    // SAFETY: `nice` takes no pointer.
    unsafe { libc::nice(GIVING_WAY) };
}

/// Linux shares the processor between sessions before it looks at niceness, and each child has its own.
pub(super) fn pass_on(child: pid_t) {
    // SAFETY: `getpriority` takes no pointer.
    let niceness = unsafe { libc::getpriority(libc::PRIO_PROCESS, 0) };
    if niceness > 0 {
        // Other systems have no such file.
        let _ = fs::write(format!("/proc/{child}/autogroup"), niceness.to_string());
    }
}
