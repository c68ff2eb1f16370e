//! Warnings on stderr, kept from flooding it.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Mutex;

use super::Error;

/// A file of another kind would otherwise fill the screen.
const MAX_PRINTED: usize = 100;

/// Prints a warning, unless this run has printed one with the same `key`.
pub fn warn_once(key: &str, warning: impl Display) {
    static PRINTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if PRINTED.lock().is_ok_and(|mut keys| keys.insert(key.to_owned())) {
        crate::note!("warning: {warning}");
    }
}

/// Prints warnings to stderr, unless it is given another destination.
#[derive(Default)]
pub struct Warnings {
    destination: Option<Box<dyn FnMut(String) + Send>>,
    printed: usize,
}

impl Warnings {
    pub fn to(destination: impl FnMut(String) + Send + 'static) -> Self {
        Self { destination: Some(Box::new(destination)), printed: 0 }
    }

    pub fn at(&mut self, file: &str, line: usize, cause: impl Display) {
        let message = Error::at(file, line, cause).to_string();
        if let Some(destination) = &mut self.destination {
            return destination(message);
        }
        self.printed += 1;
        if self.printed <= MAX_PRINTED {
            crate::note!("warning: {message}");
        } else if self.printed == MAX_PRINTED + 1 {
            crate::note!("warning: {file}: further warnings are not shown");
        }
    }
}
