//! Lets another thread end this thread's wait for a program, as Ctrl-C would.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static FLAG: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// Once `flag` is set, each wait in `work` fails as interrupted.
pub fn cancellable<T>(flag: Arc<AtomicBool>, work: impl FnOnce() -> T) -> T {
    let outer = FLAG.replace(Some(flag));
    let result = work();
    FLAG.set(outer);
    result
}

pub(super) fn is_cancelled() -> bool {
    FLAG.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)))
}
