//! Programs that have ended though nobody waited for that, so that `script` and `check` miss no crash.
//!
//! The list is thread-local, not part of a session, because a player starts and restarts its program internally.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

use super::system::Exit;

/// A program that had ended by the time its session was dropped.
pub struct Ending {
    pub name: String,
    pub exit: Exit,
    /// Whether it had been sent its quit command.
    pub was_told_to_quit: bool,
    /// To append to an error message.
    pub last_output: String,
}

thread_local! {
    static ENDINGS: RefCell<Option<Vec<Ending>>> = const { RefCell::new(None) };
}

/// Collects the endings of this thread's programs until it is dropped.
pub struct Endings(PhantomData<Rc<()>>);

impl Endings {
    pub fn watch() -> Self {
        ENDINGS.set(Some(Vec::new()));
        Self(PhantomData)
    }

    /// Those since the last call.
    pub fn take(&self) -> Vec<Ending> {
        ENDINGS.replace(Some(Vec::new())).unwrap_or_default()
    }
}

impl Drop for Endings {
    fn drop(&mut self) {
        ENDINGS.take();
    }
}

pub(super) fn are_watched() -> bool {
    ENDINGS.with_borrow(Option::is_some)
}

pub(super) fn record(ending: Ending) {
    ENDINGS.with_borrow_mut(|endings| endings.as_mut().map(|endings| endings.push(ending)));
}
